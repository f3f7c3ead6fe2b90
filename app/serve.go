package app

import (
	"context"

	"github.com/spf13/cobra"
)

func (a *app) serveCommand() *cobra.Command {
	var (
		options   roomOptions
		title     nameFlag = "Lancade server"
		startWith int
		hashes    bool
		replays   string
		timings   bool
	)
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run a room with no window",
		Long: `Runs a room with no window and no seat. A match starts once enough guests are in
and all are ready, and again after each match.`,
		Example: `  lancade serve
  lancade serve --game snake --set speed=brisk --bots 2 --start-with 2
  lancade serve --public --title "Friday night"`,
		Args: cobra.NoArgs,
		RunE: a.run(func(ctx context.Context, _ []string) error {
			cfg, err := a.serverConfig(options, startWith)
			if err != nil {
				return err
			}
			if cfg.Drivers, err = options.snakes.drivers(ctx); err != nil {
				return unlessStopped(ctx, err)
			}
			cfg.Room.Title, cfg.OnStatus = string(title), a.events.Rounds().Status
			if hashes {
				cfg.OnHash = a.events.State
			}
			if timings {
				cfg.OnTick = a.events.Tick
			}
			if err := checkReplayDir(replays); err != nil {
				return err
			} else if replays != "" {
				recorder := a.newRecorder(replays, a.events)
				defer recorder.Close()
				cfg.OnRecord = recorder.Add
			}
			r := a.newRoom(ctx, cfg)
			defer r.close()
			if err := a.listen(r, options); err != nil {
				return err
			}
			r.start()
			<-r.Done()
			return nil
		}),
	}
	options.addFlags(command)
	a.addLifetime(command)
	a.addInternetFlags(command)
	addSaveReplays(command, &replays)
	flags := command.Flags()
	flags.Var(&title, "title", "the room's `NAME` in lists")
	flags.IntVar(&startWith, "start-with", 1, "wait for `N` guests; with 0, bots play on their own")
	flags.BoolVar(&options.public, "public", false, "admit guests from any address, not only this machine's own networks")
	flags.BoolVar(&hashes, "hashes", false, "report the room's hash once a second of play")
	flags.BoolVar(&timings, "timings", false, "report how late each tick began and how long it took")
	command.MarkFlagsMutuallyExclusive("public", "lan-only")
	return command
}
