package survival

import (
	"context"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/flashlight"
	"lancade/games/grid"
	"lancade/lobby/room"
	"lancade/lobby/server"
)

// circler stands for a Battlesnake at a URL. It never eats, so it starves on turn 100.
type circler struct {
	turn    int
	stopped atomic.Bool
}

func (*circler) Name() string { return "Circler" }

func (c *circler) Run(ctx context.Context, _ *slog.Logger) {
	<-ctx.Done()
	c.stopped.Store(true)
}

func (c *circler) Follow(at server.Seating) { c.turn, _, _ = flashlight.TurnOf(at.State) }

func (c *circler) Input() (games.Input, bool) { return flashlight.Move(grid.Up.Turned(c.turn)), true }

func TestASeatPlayedByURLPassesToTheBuiltInBot(t *testing.T) {
	for name, end := range map[string]func(*machine){"quits": (*machine).quit, "crashes": (*machine).crash} {
		synctest.Test(t, func(t *testing.T) {
			w, driver := newWorld(t, flashlight.Game(), internet()), new(circler)
			settings, err := w.games[0].Parse("ruleset=solo", "size=49", "food=20", "filter=none", "skill=sharp")
			if err != nil {
				t.Fatal(err)
			}
			host := w.host(server.Config{Drivers: []server.Driver{driver}, Room: room.Config{Settings: settings, StartWith: 1}})
			heir := w.join("A")
			w.join("B")
			for _, m := range w.machines {
				m.autoplay()
			}
			snake := func() (turn, length int) {
				round := heir.Snapshot().Round
				frame, _ := heir.Frame(1)
				for seat, player := range round.Seats {
					if v := frame.Confirmed.(*flashlight.View); player.Name == "Circler" && player.Bot && v.Snake(seat).Alive() {
						return v.Turn, len(v.Snake(seat).Body)
					}
				}
				t.Fatalf("before or after the host %s, no living snake is the bot's: %+v", name, round.Seats)
				return 0, 0
			}
			time.Sleep(10 * time.Second)
			_, before := snake()
			end(host)
			time.Sleep(25 * time.Second)
			if turn, length := snake(); turn < 110 || length <= before || !driver.stopped.Load() {
				t.Errorf("after the host %s it has grown from %d to %d by turn %d", name, before, length, turn)
			}
		})
	}
}
