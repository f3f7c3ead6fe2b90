package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lancade/app/console"
	"lancade/games/dragons"
	"lancade/lobby/cluster"
	"lancade/lobby/protocol"
)

type consoleOptions struct {
	room      roomOptions
	startWith int
	timing    cluster.Timing
	gameLogs  string
}

func (a *app) consoleCommand() *cobra.Command {
	var o consoleOptions
	command := &cobra.Command{
		Use:   "console",
		Short: "Start, list and kill local mirrors and bots, for trying faults",
		Long: "Runs mirrors and bots on this machine's loopback, each as a process of its own, and\n" +
			"leaves none behind. It reads commands from the keyboard or from a script:\n\n" + console.Help,
		Example: `  lancade console
  lancade console --set waves=endless --game-logs logs < faults.txt`,
		Args: cobra.NoArgs,
	}
	command.RunE = a.run(func(ctx context.Context, _ []string) error { return a.runConsole(ctx, o, command.InOrStdin()) })
	o.room.addFlags(command)
	addTimingFlags(command, &o.timing)
	a.addLifetime(command)
	flags := command.Flags()
	flags.Lookup("game").Usage = "the `GAME` to play (default " + dragons.Game().ID + ")"
	flags.Lookup("port").Usage = "give mirror 1 UDP port `P`, and the others those after it; by default any"
	flags.Lookup("snake-url").Hidden = true
	flags.IntVar(&o.startWith, "start-with", 1, "wait for `N` guests before a match")
	flags.StringVar(&o.gameLogs, "game-logs", "", "keep each mirror's game log in `DIR`")
	flags.Bool("lan-only", false, "changes nothing: the console stays on loopback")
	flags.Lookup("lan-only").Hidden = true
	return command
}

func (a *app) runConsole(ctx context.Context, o consoleOptions, in io.Reader) error {
	o.room.game = cmp.Or(o.room.game, dragons.Game().ID)
	if _, err := a.serverConfig(o.room, o.startWith); err != nil {
		return err
	} else if err := o.timing.Check(); err != nil {
		return usageError{err}
	} else if len(o.room.snakes) > 0 {
		return usagef("mirrors take no --snake-url")
	} else if last := math.MaxUint16 - protocol.MaxMirrors; o.room.port.value > last {
		return usagef("--port must be from 0 to %d", last)
	}
	program, err := os.Executable()
	if err == nil && o.gameLogs != "" {
		err = os.MkdirAll(o.gameLogs, 0o700)
	}
	if err != nil {
		return err
	}

	typed, failed := isTerminal(in), false
	err = console.Run(ctx, console.Config{
		Program: program, FirstPort: o.room.port.value, GameLogs: o.gameLogs, SecretVar: secretVariable("secret"),
		Common: []string{"--lan-only", "--config-dir", a.configDir}, Room: o.founderFlags(), Out: a.events, Log: a.log,
		Prompt: func() {
			if typed {
				fmt.Fprint(a.stderr, "lancade> ")
			}
		},
		Failed: func(err error) {
			failed = true
			a.report(a.events, err)
		},
	}, transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	if err == nil && failed && !typed {
		return reportedError{errors.New("a line of the script failed")}
	}
	return err
}

func (o consoleOptions) founderFlags() []string {
	flags := []string{
		"--game", o.room.game, "--map", o.room.mapFile, "--bots", fmt.Sprint(o.room.bots), "--start-with", fmt.Sprint(o.startWith),
		"--heartbeat", o.timing.Heartbeat.String(), "--misses", fmt.Sprint(o.timing.Misses),
	}
	if o.room.seed.given {
		flags = append(flags, "--seed", o.room.seed.String())
	}
	for _, setting := range o.room.settings {
		flags = append(flags, "--set", setting)
	}
	return flags
}

func isTerminal(in io.Reader) bool {
	file, ok := in.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// leashed returns a context that also ends with standard input, if the console asked for that.
func leashed(ctx context.Context, command *cobra.Command) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if command.Flags().Changed(console.LeashFlag) {
		go func() {
			_, _ = io.Copy(io.Discard, command.InOrStdin()) // an error is an end too
			cancel()
		}()
	}
	return ctx, cancel
}
