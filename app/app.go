// Package app is the command line, and the wiring of rooms, networks and window.
package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"lancade/app/console"
	"lancade/app/events"
	"lancade/app/prefs"
	"lancade/games"
	"lancade/games/catalog"
	"lancade/lobby/services"
	"lancade/scenes"
)

const unreleased = "0.1.0-dev"

// Release is this program's version.
var Release = unreleased //nolint:gochecknoglobals // packaging/release.sh has the linker set it, from the git tag

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
)

// app is one run of the program.
type app struct {
	games          games.Catalog
	stdout, stderr io.Writer

	// Flags that every command takes.
	json                         bool
	configDir, logLevel, logFile string
	lifetime                     time.Duration
	internet                     services.Settings // only from the commands that play

	log    *slog.Logger
	events *events.Writer
	prefs  func() *prefs.Store
	secret func() []byte // behind this installation's tickets
	// searches holds a token for each lost room that is being looked for.
	searches chan struct{}
	// warnings are for the window to show when it opens.
	warnings []scenes.Warning
	// running is set once the command line has been accepted. An error before
	// that is one of usage.
	running bool
}

// usageError is a mistake in the command line that shows only once it is acted on.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// reportedError has already been reported, and only decides the exit status.
type reportedError struct{ error }

// Run carries out a command line and returns the exit status. Commands with a
// window need the main goroutine.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{games: catalog.All(), stdout: stdout, stderr: stderr, searches: make(chan struct{}, searchesAtOnce)}
	a.prefs = sync.OnceValue(a.openPrefs)
	root := a.rootCommand()
	// Finder may pass a process serial number when it first opens a download.
	args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "-psn_0_") })
	root.SetArgs(append([]string{}, args...)) // to cobra, nil means os.Args
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if a.events == nil {
		// Parsing may have stopped short of the flag.
		a.events = events.NewWriter(stdout, a.json || slices.Contains(args, "--json"))
	}
	if _, reported := errors.AsType[reportedError](err); !reported {
		a.report(a.events, err)
	}
	if _, usage := errors.AsType[usageError](err); usage || !a.running {
		fmt.Fprintf(stderr, "See '%s --help'.\n", command.CommandPath())
		return exitUsage
	}
	return exitFailure
}

// report tells both the person and any script of a failure.
func (a *app) report(out *events.Writer, err error) {
	fmt.Fprintln(a.stderr, "lancade:", err)
	out.Error(err)
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "lancade",
		Short: "A party arcade: click Host, and friends join",
		Long:  "Lancade is a party arcade. With no command it opens the menu.",
		Example: `  lancade                      open the menu
  lancade host --bots 3        open a room with three bots in it
  lancade join lan             join the first room on this network
  lancade serve --start-with 2 run a room with no window`,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          a.run(func(ctx context.Context, _ []string) error { return a.openWindow(ctx, windowOptions{}, scenes.Start{}) }),
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "write events to standard output, one JSON object per line")
	flags.StringVar(&a.configDir, "config-dir", "", "keep settings in `DIR` instead of the system's folder for them")
	flags.StringVar(&a.logLevel, "log-level", "info", "least `LEVEL` to log: debug, info, warn or error")
	flags.StringVar(&a.logFile, "log-file", "", "append the log to `FILE` instead of standard error")
	flags.Bool(console.LeashFlag, false, "stop when standard input ends")
	flags.Lookup(console.LeashFlag).Hidden = true
	a.addLifetime(root)
	a.addInternetFlags(root)
	root.AddCommand(
		a.hostCommand(), a.joinCommand(), a.openCommand(), a.serveCommand(), a.botCommand(),
		a.relayCommand(), a.doctorCommand(), a.battlesnakeCommand(), a.consoleCommand(),
		a.listCommand(), a.replayCommand(), a.gamesCommand(), a.versionCommand(),
	)
	return root
}

// addLifetime gives --for to a command that keeps running.
func (a *app) addLifetime(command *cobra.Command) {
	command.Flags().DurationVar(&a.lifetime, "for", 0, "stop after `DURATION`, such as 90s or 5m")
}

// run wraps a command in what the common flags ask for.
func (a *app) run(command func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		var level slog.Level
		if err := level.UnmarshalText([]byte(a.logLevel)); err != nil {
			return fmt.Errorf("--log-level cannot be %q: choose from debug, info, warn, error", a.logLevel)
		}
		ctx, unleash := leashed(cmd.Context(), cmd)
		defer unleash()
		if cmd.Flags().Changed("for") {
			if a.lifetime <= 0 {
				return errors.New("--for needs a duration above zero, such as 90s")
			}
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, a.lifetime)
			defer cancel()
		}
		a.running, a.events = true, events.NewWriter(a.stdout, a.json)

		a.secret = sync.OnceValue(a.readSecret)

		logTo := a.stderr
		if a.logFile != "" {
			file, err := os.OpenFile(a.logFile, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
			if err != nil {
				return fmt.Errorf("cannot write the log: %w", err)
			}
			defer file.Close()
			logTo = file
		}
		a.log = slog.New(slog.NewTextHandler(logTo, &slog.HandlerOptions{Level: level}))
		// Some libraries chatter on the standard logger.
		slog.SetDefault(a.log)
		slog.SetLogLoggerLevel(slog.LevelDebug)
		return command(ctx, args)
	}
}
