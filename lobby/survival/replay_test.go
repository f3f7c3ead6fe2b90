package survival

import (
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/fixture"
	"lancade/lobby/replay"
	"lancade/lobby/room"
	"lancade/lobby/server"
)

func TestAReplayIsWholeWheneverTheHostCrashes(t *testing.T) {
	// In play, and just as the round ends and its record is asked for.
	for _, crashAt := range []time.Duration{20 * time.Second, 33*time.Second + 100*time.Millisecond, 33*time.Second + 250*time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			w := newWorld(t, fixture.Game(), internet())
			host := w.host(server.Config{Room: room.Config{Settings: games.Values{30, 2, 0}, StartWith: 1}})
			guests := []*machine{w.join("A"), w.join("B")}
			for _, m := range w.machines {
				m.autoplay()
			}
			time.Sleep(10 * time.Second)
			guests = append(guests, w.join("Late"))
			time.Sleep(crashAt - 10*time.Second)
			host.crash()
			time.Sleep(25 * time.Second)

			w.mu.Lock()
			defer w.mu.Unlock()
			for _, m := range guests {
				r, err := replay.Build(t.Context(), w.games, m.records[1], "", time.Now())
				if err != nil || r.Ticks != 30*60 || len(r.Seats) != 4 {
					t.Errorf("after a crash at %v, %s has %+v, %v", crashAt, m.name, r, err)
				}
			}
		})
	}
}

func TestAGuestWhoMissesTheEndStillGetsTheReplay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, fixture.Game(), internet())
		w.host(server.Config{Room: room.Config{Settings: games.Values{10, 2, 0}, StartWith: 1}})
		guest := w.join("A")
		for _, m := range w.machines {
			m.autoplay()
		}
		time.Sleep(10 * time.Second)
		guest.move(1)
		time.Sleep(8 * time.Second)
		guest.move(0)
		time.Sleep(5 * time.Second)

		w.mu.Lock()
		defer w.mu.Unlock()
		if _, err := replay.Build(t.Context(), w.games, guest.records[1], "", time.Now()); err != nil {
			t.Error(err)
		}
	})
}
