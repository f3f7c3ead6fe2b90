package app

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"lancade/games"
	"lancade/games/dice"
	"lancade/lobby/client"
	"lancade/lobby/room"
	"lancade/lobby/text"
	"lancade/scenes"
)

// joiningAtOnce bounds how many bots knock together. Each shakes hands with every
// mirror of a cluster, and must be in within seconds even on a busy machine.
const joiningAtOnce = 8

// largestParty is how many bots of one process may still inherit a room. They stall
// together, and so would bear each other out that a healthy server has gone.
const largestParty = 16

type botOptions struct {
	name      nameFlag
	count     optionalInt
	views     bool
	watch     bool
	malicious bool
	replays   string
}

func (a *app) botCommand() *cobra.Command {
	var (
		options botOptions
		target  targetArg
	)
	command := &cobra.Command{
		Use:   "bot TARGET",
		Short: "Join a room with no window, and let a bot play",
		Long:  "Joins over the network as a window does, readies up and plays.\n\n" + targetHelp,
		Example: `  lancade bot lan
  lancade bot 192.168.1.20 --name Tester --count 3 --for 2m
  lancade bot lan --json --views`,
		Args: target.read,
		RunE: a.run(func(ctx context.Context, _ []string) error {
			return a.runBots(ctx, string(target), options)
		}),
	}
	a.addLifetime(command)
	a.addInternetFlags(command)
	addSaveReplays(command, &options.replays)
	flags := command.Flags()
	flags.Var(&options.name, "name", "the bot's `NAME`; by default a free one")
	flags.Var(&options.count, "count", "run `N` bots, named NAME1, NAME2 and so on")
	flags.BoolVar(&options.views, "views", false, "report each change of what the server shows the bot")
	flags.BoolVar(&options.watch, "watch", false, "watch without taking a seat")
	flags.BoolVar(&options.malicious, "malicious", false, "send what a cheat would, to test a room of your own")
	return command
}

func (a *app) runBots(ctx context.Context, target string, o botOptions) error {
	if o.count.given && (o.count.value < 1 || o.count.value > games.MaxSeats) {
		return usagef("--count must be from 1 to %d", games.MaxSeats)
	}
	if err := checkReplayDir(o.replays); err != nil {
		return err
	}
	dial, err := a.locate(ctx, target, func(scenes.Progress) {})
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil // but to have found no room by the end of --for is a failure
	} else if err != nil {
		return err
	}
	var (
		bots   sync.WaitGroup
		failed atomic.Bool
		door   = make(chan struct{}, joiningAtOnce)
	)
	for i := range max(o.count.value, 1) {
		guest := visitOptions{name: o.nameOf(i), views: o.views, byCode: isCode(target), watch: o.watch, crowd: o.count.value > largestParty}
		if i == 0 {
			guest.replays = o.replays // the others would only build the same file
		}
		if door <- struct{}{}; ctx.Err() != nil {
			break
		}
		bots.Go(func() {
			var err error
			if o.malicious {
				<-door
				err = a.misbehave(ctx, dial, guest.name)
			} else {
				var v *visit
				v, err = a.enterAsBot(ctx, dial, guest, o.name == "")
				if <-door; err == nil {
					err = a.playBot(ctx, v)
				} else {
					err = unlessStopped(ctx, err)
				}
			}
			if err != nil {
				a.report(a.events.Named(guest.name), err)
				failed.Store(true)
			}
		})
	}
	bots.Wait()
	if failed.Load() {
		return reportedError{errors.New("a bot failed")}
	}
	return nil
}

// enterAsBot joins, under whichever name the room offers if anyName is set.
func (a *app) enterAsBot(ctx context.Context, dial dialer, o visitOptions, anyName bool) (*visit, error) {
	const tries = 20 // other bots may be after the same names
	for try := 1; ; try++ {
		v, err := a.enter(ctx, dial, o)
		taken, ok := errors.AsType[*room.NameTakenError](err)
		if !ok || !anyName || try == tries {
			return v, err
		}
		o.name = taken.Free
	}
}

// nameOf returns the name of the ith bot, which keeps its number however long the name.
func (o botOptions) nameOf(i int) string {
	name, number := string(o.name), ""
	if name == "" {
		name = "Bot"
		if o.malicious {
			name = "Rogue" + strconv.Itoa(rand.IntN(1e6))
		}
	}
	if o.count.given {
		number = strconv.Itoa(i + 1)
	}
	return text.Clean(name, text.MaxNameGraphemes-len(number), text.MaxNameBytes-len(number)) + number
}

// playBot plays until it is told to stop or the room closes. Any other end is a failure.
func (a *app) playBot(ctx context.Context, v *visit) error {
	v.Autoplay(ctx, dice.Seed{rand.Uint64(), rand.Uint64()})
	v.leave()
	switch err := v.Snapshot().Err; {
	case errors.Is(err, client.ErrRoomClosed):
		a.log.Info(err.Error())
	case !errors.Is(err, client.ErrLeft):
		return err
	}
	return nil
}
