package server_test

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"lancade/games"
	"lancade/games/flashlight"
	"lancade/games/grid"
	"lancade/lobby/client"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/server"
	"lancade/netcode/simlink"
)

// lemming goes down, and then back into itself.
type lemming struct {
	turn    int
	running atomic.Bool
}

func (*lemming) Name() string { return " Ada\x1b " }

func (l *lemming) Run(ctx context.Context, _ *slog.Logger) {
	l.running.Store(true)
	<-ctx.Done()
	l.running.Store(false)
}

func (l *lemming) Follow(at server.Seating) { l.turn, _, _ = flashlight.TurnOf(at.State) }

func (l *lemming) Input() (games.Input, bool) {
	return flashlight.Move(grid.Down.Turned(2 * l.turn)), true
}

func TestADrivenBotIsAnOrdinaryMember(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		party := roomtest.Open(t, server.Config{Hosted: true, Room: room.Config{Games: games.Catalog{flashlight.Game()}, StartWith: 1}})
		host, driver := party.Join("Ada", simlink.Conditions{}), new(lemming)
		if err := party.Server.AddDriven(driver); err != nil {
			t.Fatal(err)
		}
		host.Do(&room.Ready{On: true})
		now := party.Await(host, "the round's end", func(now client.Snapshot) bool { return now.Round.Over })
		bot := now.Members[1]
		if !bot.Bot || bot.Name != "Ada 2" || now.Round.Seats[0].Points != 2 || !driver.running.Load() {
			t.Errorf("the bot is %+v, and the seats are %+v", bot, now.Round.Seats)
		}

		host.Do(&room.Remove{Member: bot.ID})
		party.Await(host, "the driver to stop", func(client.Snapshot) bool { return !driver.running.Load() })
		var err error
		for range flashlight.Game().MaxSeats {
			err = party.Server.AddDriven(new(lemming))
		}
		if !errors.Is(err, server.ErrNoSeat) {
			t.Errorf("one too many gave %v", err)
		}
		party.Close()
		if err := party.Server.AddDriven(driver); !errors.Is(err, server.ErrStopped) {
			t.Errorf("a closed room gave %v", err)
		}
	})
}
