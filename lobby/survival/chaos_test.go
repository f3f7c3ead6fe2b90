package survival

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/fixture"
	"lancade/lobby/client"
	"lancade/lobby/room"
	"lancade/lobby/server"
	"lancade/netcode/simlink"
)

// TestChaos runs seeded parties through random mishaps. LANCADE_SEEDS sets how many.
func TestChaos(t *testing.T) {
	count := 200
	if testing.Short() {
		count = 20
	}
	if asked, err := strconv.Atoi(os.Getenv("LANCADE_SEEDS")); err == nil {
		count = asked
	}
	for seed := range uint64(count) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) { chaos(t, seed) })
	}
}

// Each of these seeds once found a fault.
func TestChaosThatOnceFailed(t *testing.T) {
	for name, seed := range map[string]uint64{
		"two ways back both arrive":                 3,
		"the old link revives as a new one arrives": 307,
		"a dead run's greeting outlives a restart":  1035,
		"both sides come to the same epoch":         7391,
	} {
		t.Run(name, func(t *testing.T) { chaos(t, seed) })
	}
}

func chaos(t *testing.T, seed uint64) {
	synctest.Test(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(seed, 1))
		rtt := time.Duration(2+r.IntN(250)) * time.Millisecond
		game := fixture.Game()
		game.TickRate, game.ViewEvery = 10, 1 // what is tested here does not depend on it
		w := newWorld(t, game, simlink.Conditions{RTT: rtt, Jitter: rtt / 4, Loss: r.Float64() / 8, Duplicate: r.Float64() / 8, Seed: seed})
		w.onView = func(view games.View) {
			if v := view.(*fixture.View); v.Secret != 0 && !v.Over {
				t.Errorf("a player was shown the secret: %+v", v)
			}
		}
		cfg := server.Config{Room: room.Config{Settings: games.Values{1, 9, 0}, StartWith: 1}, Secret: [32]byte{byte(seed)}}
		var alive []*machine
		if r.IntN(3) == 0 {
			alive = append(alive, w.serve(cfg))
		} else {
			alive = append(alive, w.host(cfg))
			alive[0].autoplay()
		}
		arrive := func(name string) {
			if m := w.boot(name); m.join() == nil {
				m.autoplay()
				alive = append(alive, m)
			}
		}
		for i := range 3 {
			arrive("First " + strconv.Itoa(i))
		}

		// All within a minute, since a longer partition is meant to leave two rooms.
		for end := time.Now().Add(30 * time.Second); time.Now().Before(end) && len(alive) > 0; {
			time.Sleep(time.Duration(r.IntN(5000)) * time.Millisecond)
			i := r.IntN(len(alive))
			if hosts := w.servers(); len(hosts) > 0 && r.IntN(2) == 0 {
				i = max(slices.Index(alive, hosts[0]), 0)
			}
			switch m := alive[i]; r.IntN(8) {
			case 0, 1:
				arrive("Late " + strconv.Itoa(len(w.machines)))
			case 2:
				m.quit()
				alive = slices.Delete(alive, i, i+1)
			case 3:
				m.crash()
				if alive = slices.Delete(alive, i, i+1); r.IntN(2) == 0 {
					arrive(m.name)
				}
			case 4, 5:
				m.move(r.IntN(2))
			case 6:
				w.rewire(func() {
					for _, m := range alive {
						m.side = r.IntN(2)
					}
				})
			default:
				w.heal()
			}
		}
		w.heal()
		time.Sleep(22 * time.Second)
		checkSettled(t, w, alive)
	})
}

func (w *world) heal() {
	w.rewire(func() {
		for _, m := range w.machines {
			m.side = 0
		}
	})
}

func checkSettled(t *testing.T, w *world, alive []*machine) {
	servers := w.servers()
	if len(servers) > 1 {
		t.Fatalf("%s and %s both serve", servers[0].name, servers[1].name)
	}
	for _, m := range alive {
		if m.Client == nil {
			continue
		}
		now := m.Snapshot()
		if len(servers) == 0 {
			// The host went with no heir ready, or the heir went with it.
			if now.Lost == 0 && !errors.Is(now.Err, client.ErrHostGone) && !errors.Is(now.Err, client.ErrRoomClosed) {
				t.Errorf("%s has not noticed that there is no server: %v", m.name, now.Err)
			}
			continue
		}
		if errors.Is(now.Err, client.ErrRoomClosed) {
			continue // by a host that was cut off from its heirs
		}
		// News of the last round may be on its way.
		agreed := false
		for try := 0; try < 30 && !agreed; try++ {
			time.Sleep(100 * time.Millisecond)
			now = m.Snapshot()
			truth := servers[0].server.Status()
			agreed = now.Err == nil && now.Lost == 0 && now.Epoch == truth.Epoch && slices.Equal(scores(now.Status), scores(truth))
		}
		if !agreed {
			t.Errorf("%s has %v at %v (%v, lost for %v); the server has %v at %v", m.name, scores(now.Status), now.Epoch, now.Err, now.Lost,
				scores(servers[0].server.Status()), servers[0].server.Status().Epoch)
		}
	}
}

func scores(status *room.Status) []string {
	var all []string
	for _, m := range status.Members {
		all = append(all, m.Name+" "+strconv.Itoa(m.Score)+" "+strconv.Itoa(m.Wins))
	}
	slices.SortFunc(all, cmp.Compare)
	return all
}
