package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lancade/app/metrics"
	"lancade/lobby/gamelog"
	"lancade/lobby/lan"
)

type serveOptions struct {
	room                      roomOptions
	cluster                   clusterOptions
	title                     nameFlag
	startWith                 int
	hashes, timings           bool
	replays, gameLog, metrics string
}

func (a *app) serveCommand() *cobra.Command {
	o := serveOptions{title: "Lancade server"}
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run a room with no window, alone or as one mirror of a cluster",
		Long: `Runs a room with no window and no seat. A match starts once enough guests are in
and all are ready, and again after each match.

With --cluster, several machines that share a secret are mirrors of one room, and
play goes on while most of them live. The first has no --peer, and says what the
room is. Each later one, and any that returns, names one that is running.`,
		Example: `  lancade serve
  lancade serve --game snake --set speed=brisk --bots 2 --start-with 2
  lancade serve --public --title "Friday night" --metrics 9100
  lancade serve --cluster 10.0.0.1 --secret-file secret.txt --game dragons
  lancade serve --cluster 10.0.0.2 --secret-file secret.txt --peer 10.0.0.1`,
		Args: cobra.NoArgs,
		RunE: a.run(func(ctx context.Context, _ []string) error { return a.serve(ctx, o) }),
	}
	o.room.addFlags(command)
	o.cluster.addFlags(command)
	a.addLifetime(command)
	a.addInternetFlags(command)
	addSaveReplays(command, &o.replays)
	flags := command.Flags()
	flags.Var(&o.title, "title", "the room's `NAME` in lists")
	flags.IntVar(&o.startWith, "start-with", 1, "wait for `N` guests; with 0, bots play on their own")
	flags.BoolVar(&o.room.public, "public", false, "admit guests from any address, not only this machine's own networks")
	flags.BoolVar(&o.hashes, "hashes", false, "report the room's hash once a second of play")
	flags.BoolVar(&o.timings, "timings", false, "report how late each tick began and how long it took")
	flags.StringVar(&o.gameLog, "game-log", "", "append every command and every tick's inputs to `FILE`, as JSON lines")
	flags.StringVar(&o.metrics, "metrics", "", "serve /metrics and /healthz at `ADDR:PORT`; a bare port is for this machine alone")
	command.MarkFlagsMutuallyExclusive("public", "lan-only")
	command.MarkFlagsMutuallyExclusive("cluster", "snake-url")
	return command
}

func (a *app) serve(ctx context.Context, o serveOptions) (err error) {
	cfg, err := a.serverConfig(o.room, o.startWith)
	if err != nil {
		return err
	}
	mirror, err := a.planMirror(ctx, o.cluster)
	if _, unfound := errors.AsType[lan.LookupError](err); unfound || errors.Is(err, context.Canceled) {
		return unlessStopped(ctx, err)
	} else if err != nil {
		return usageError{err}
	}
	if cfg.Drivers, err = o.room.snakes.drivers(ctx); err != nil {
		return unlessStopped(ctx, err)
	}

	var (
		r     *hostedRoom
		ticks metrics.Ticks
	)
	cfg.Room.Title, cfg.OnStatus = string(o.title), a.events.Rounds().Status
	if o.hashes {
		cfg.OnHash = func(tick int, hash string) { a.events.State(r.Status().Round.Number, tick, hash) }
	}
	cfg.OnTick = func(tick int, late, took time.Duration) {
		if ticks.Observe(late, took); o.timings {
			a.events.Tick(tick, late, took)
		}
	}
	if err := checkReplayDir(o.replays); err != nil {
		return err
	} else if o.replays != "" {
		recorder := a.newRecorder(o.replays, a.events)
		defer recorder.Close()
		cfg.OnRecord = recorder.Add
	}
	if o.gameLog != "" {
		file, failure := os.OpenFile(o.gameLog, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		if failure != nil {
			return fmt.Errorf("cannot write the game log: %w", failure)
		}
		defer file.Close()
		log := gamelog.NewWriter(file, func(cause error) {
			failure = reportedError{cause} // play goes on, and only the exit status remembers
			a.report(a.events, fmt.Errorf("the game log ends here: %w", cause))
		})
		defer func() {
			log.Close()
			err = cmp.Or(err, failure)
		}()
		cfg.OnEntry = log.Add
	}
	var scrapes net.Listener
	if o.metrics != "" {
		if scrapes, err = listenForScrapes(o.metrics); err != nil {
			return err
		}
		defer scrapes.Close()
	}

	if mirror != nil {
		r, err = a.openMirror(ctx, cfg, mirror, o.room)
	} else {
		r = a.newRoom(ctx, cfg)
		err = a.listen(r, o.room)
	}
	if err != nil {
		return err
	}
	defer r.close()
	if scrapes != nil {
		a.events.Metrics("http://" + scrapes.Addr().String())
		defer a.serveMetrics(scrapes, metrics.Handler(r, &ticks))()
	}
	r.start()
	<-r.Done()
	return r.Err()
}

func listenForScrapes(addr string) (net.Listener, error) {
	if addr = strings.TrimPrefix(strings.TrimSpace(addr), "http://"); !strings.Contains(addr, ":") {
		addr = net.JoinHostPort(loopback, addr)
	}
	at, err := net.ResolveTCPAddr("tcp", addr)
	if err != nil {
		return nil, usagef("--metrics needs a port, or an address and a port, such as 9100 or 0.0.0.0:9100")
	}
	listener, err := net.ListenTCP("tcp", at)
	if err != nil {
		return nil, fmt.Errorf("cannot serve metrics: %w", err)
	}
	return listener, nil
}

func (a *app) serveMetrics(listener net.Listener, handler http.Handler) (stop func()) {
	const patience = 10 * time.Second
	web := &http.Server{Handler: handler, ReadTimeout: patience, WriteTimeout: patience, MaxHeaderBytes: 8 << 10}
	go func() {
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			a.log.Warn("metrics are no longer served", "err", err)
		}
	}()
	return func() { web.Close() }
}
