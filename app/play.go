package app

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lancade/app/crash"
	"lancade/app/desktop"
	"lancade/app/prefs"
	"lancade/app/window"
	"lancade/scenes"
)

const targetHelp = `TARGET is a share code, an invitation, HOST[:PORT], several of those addresses
joined by commas, a cluster's FILE.json, or "lan" for the first room found on this
network.`

// windowOptions are the flags of the commands that open the window.
type windowOptions struct {
	name    nameFlag
	room    roomOptions
	timings bool
}

func (a *app) hostCommand() *cobra.Command {
	var options windowOptions
	command := &cobra.Command{
		Use:   "host",
		Short: "Open the window in a new room",
		Example: `  lancade host
  lancade host --name Ada --bots 3 --set length=60 --set pattern=row`,
		Args: cobra.NoArgs,
		RunE: a.run(func(ctx context.Context, _ []string) error {
			if _, err := a.serverConfig(options.room, 1); err != nil {
				return err
			}
			return a.openWindow(ctx, options, scenes.Start{Host: true})
		}),
	}
	options.room.addFlags(command)
	a.addWindowFlags(command, &options)
	return command
}

func (a *app) joinCommand() *cobra.Command {
	var (
		options windowOptions
		target  targetArg
		watch   bool
	)
	command := &cobra.Command{
		Use:   "join TARGET",
		Short: "Open the window in someone's room",
		Long:  "Opens the window in someone's room.\n\n" + targetHelp,
		Example: `  lancade join lan
  lancade join 4XK7-9QMD-2TB6R
  lancade join 192.168.1.20 --name Ada
  lancade join 192.168.1.20:24817 --watch`,
		Args: target.read,
		RunE: a.run(func(ctx context.Context, _ []string) error {
			return a.openWindow(ctx, options, scenes.Start{Join: string(target), Watch: watch})
		}),
	}
	a.addWindowFlags(command, &options)
	command.Flags().BoolVar(&watch, "watch", false, "watch without taking a seat")
	return command
}

func (a *app) openCommand() *cobra.Command {
	var options windowOptions
	command := &cobra.Command{
		Use:     "open [LINK]",
		Short:   "Open the menu and offer to follow a link, as a click on one does",
		Example: "  lancade open lancade://4XK7-9QMD-2TB6R",
		Args:    cobra.MaximumNArgs(1),
		RunE: a.run(func(ctx context.Context, args []string) error {
			// Whoever clicked has no terminal, so it is the window that names a bad link's fault.
			return a.openWindow(ctx, options, scenes.Start{Link: strings.Join(args, "")})
		}),
	}
	a.addWindowFlags(command, &options)
	return command
}

func (a *app) addWindowFlags(command *cobra.Command, options *windowOptions) {
	a.addLifetime(command)
	a.addInternetFlags(command)
	command.Flags().Var(&options.name, "name", "play as `NAME` this time, and leave the stored name as it is")
	command.Flags().BoolVar(&options.timings, "timings", false, "report how long each frame took")
}

func (a *app) openWindow(ctx context.Context, options windowOptions, start scenes.Start) error {
	p := &program{app: a, prefs: a.prefs(), room: options.room, name: string(options.name)}
	links, err := desktop.Links(Release != unreleased)
	if err != nil {
		a.log.Warn("links will not open the game", "err", err)
	}
	log := a.watchForCrashes()
	var onFrame window.Timer
	if options.timings {
		onFrame = a.events.Frame
	}
	err = window.Run(ctx, p, start, links, a.log, onFrame)
	if err = errors.Join(err, log.Close(err)); err != nil {
		return err
	}
	if (start.Host || start.Join != "") && p.failed.Load() && !p.entered.Load() {
		return reportedError{errors.New("never got into the room")}
	}
	return nil
}

func (a *app) watchForCrashes() (log crash.Log) {
	dir, err := prefs.Dir(a.configDir)
	if err == nil {
		log, err = crash.Watch(dir)
	}
	if err != nil {
		a.log.Warn("crash log", "err", err)
	}
	if log.Earlier != "" {
		cause := fmt.Errorf("if you report it, please send along the release that you run and the file %s", log.Earlier)
		a.warnings = append(a.warnings, scenes.Warning{Title: "Lancade failed last time", Cause: cause})
	}
	return log
}
