package app

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"lancade/app/events"
	"lancade/app/prefs"
	"lancade/lobby/replay"
	"lancade/scenes"
)

func (a *app) replayCommand() *cobra.Command {
	var verify bool
	command := &cobra.Command{
		Use:   "replay FILE",
		Short: "Show a replay, or check it with no window",
		Example: `  lancade replay final.lancade
  lancade replay final.lancade --verify`,
		Args: cobra.ExactArgs(1),
		RunE: a.run(func(ctx context.Context, args []string) error {
			r, err := replay.Open(args[0], a.games)
			if err == nil && !verify {
				return a.openWindow(ctx, windowOptions{}, scenes.Start{Replay: args[0]})
			}
			if err == nil {
				err = r.Verify(ctx)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			a.events.Verified(r)
			return nil
		}),
	}
	a.addLifetime(command)
	command.Flags().BoolVar(&verify, "verify", false, "play the inputs again and compare every state's hash, with no window")
	return command
}

// addSaveReplays gives --save-replays to a command with no window.
func addSaveReplays(command *cobra.Command, dir *string) {
	command.Flags().StringVar(dir, "save-replays", "", "keep a replay of each round in `DIR`, within the budget of automatic replays")
}

// checkReplayDir fails at the start, rather than at the end of each round.
func checkReplayDir(dir string) error {
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("cannot save replays: %w", err)
	}
	return nil
}

// library returns the replays in a folder, or the player's own if that is empty.
func (a *app) library(dir string) replay.Library {
	if settings, err := prefs.Dir(a.configDir); dir == "" && err == nil {
		dir = filepath.Join(settings, "replays")
	}
	return replay.Library{Dir: dir, Games: a.games}
}

func (a *app) newRecorder(dir string, out *events.Writer) *replay.Recorder {
	return replay.NewRecorder(a.library(dir), Release, func(o replay.Outcome) {
		if o.Path != "" {
			out.Replay(o)
		}
		if o.Err != nil {
			a.log.Warn("replay", "round", o.Round, "err", o.Err)
		}
	})
}

func (p *program) Replays() replay.Library { return p.library("") }
