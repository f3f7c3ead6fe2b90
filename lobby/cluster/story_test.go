package cluster_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/catalog"
	"lancade/games/dragons"
	"lancade/games/fixture"
	"lancade/lobby/client"
	"lancade/lobby/cluster"
	"lancade/lobby/room"
	"lancade/netcode/simlink"
)

func story(t *testing.T, name string, tell func(t *testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, tell) })
}

func onTime(guests []*guest) float64 {
	var inputs, onTime int
	for _, g := range guests {
		inputs, onTime = inputs+g.Stats().Inputs, onTime+g.Stats().InputsOnTime
	}
	return float64(onTime) / float64(inputs)
}

func TestInputsAreOnTimeHoweverFarTheLeader(t *testing.T) {
	for _, rtt := range []time.Duration{time.Millisecond, 80 * time.Millisecond} {
		story(t, rtt.String(), func(t *testing.T) {
			w := newWorld(t, walk(t, 6), 1)
			w.between = simlink.Conditions{RTT: rtt, Jitter: rtt / 10}
			mirrors := w.cluster(3)
			guests := w.join(6, mirrors[0], nearAll)
			audit := w.play(guests)
			time.Sleep(5 * time.Second)
			audit()
			if share := onTime(guests); share < 0.99 || len(guestsOf(mirrors[0], guests)) == len(guests) {
				t.Errorf("%.1f%% on time", 100*share)
			}
		})
	}
}

func TestPlayOutlivesAnyMirror(t *testing.T) {
	for _, leader := range []bool{true, false} {
		story(t, fmt.Sprint("leader ", leader), func(t *testing.T) {
			w := newWorld(t, walk(t, 8), 2)
			mirrors := w.cluster(3)
			guests := w.join(8, mirrors[0], nearAll)
			audit := w.play(guests)
			victim := slices.IndexFunc(mirrors, func(m *mirror) bool { return m.Vitals().Leading == leader })
			stranded, start := guestsOf(mirrors[victim], guests), time.Now()
			seats := map[*guest]games.Seat{}
			for _, g := range stranded {
				seats[g] = g.Snapshot().Seat
			}
			w.kill(mirrors[victim].machine)
			time.Sleep(1500 * time.Millisecond)
			for _, g := range stranded {
				if r := w.resumedSince(g, start); len(r) == 0 || r[0].how != client.NewServer || r[0].seat != seats[g] {
					t.Errorf("%s, from seat %d: %+v", g.name, seats[g], r)
				}
			}
			if stall := w.longestStall(); len(stranded) == 0 || !leader && stall > 50*time.Millisecond || stall > 1400*time.Millisecond {
				t.Errorf("play stood still for %v, with %d guests stranded", stall, len(stranded))
			}
			w.await("the eviction", whole(slices.Delete(mirrors, victim, victim+1)))
			audit()
		})
	}
}

func TestAMinorityStopsServingAndComesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, walk(t, 8), 3)
		mirrors := w.cluster(5)
		guests := w.join(8, mirrors[0], nearAll)
		audit := w.play(guests)

		// The leader, one other and their guests are on the small side.
		cut, stuck := mirrors[:2], slices.Concat(guestsOf(mirrors[0], guests), guestsOf(mirrors[1], guests))
		everyone := func(side int) {
			w.move(side, cut...)
			w.rewire(func() {
				for _, g := range stuck {
					g.side = side
				}
			})
		}
		everyone(1)
		time.Sleep(2500 * time.Millisecond)
		for _, m := range cut {
			if v := m.Vitals(); v.Serving || v.Guests > 0 || v.Leading {
				t.Errorf("in the minority: %+v", v)
			}
		}
		if len(stuck) == 0 || stuck[0].Snapshot().Lost == 0 {
			t.Error("no guest was sent on")
		}
		w.await("the evictions", whole(mirrors[2:]))
		time.Sleep(20 * time.Second) // longer than the log that is kept
		everyone(0)
		w.await("all five", whole(mirrors))
		time.Sleep(4 * time.Second)
		audit()
	})
}

func TestARollingRestartIsNotSeen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, walk(t, 8), 4)
		mirrors := w.cluster(5)
		guests := w.join(8, mirrors[0], nearAll)
		audit := w.play(guests)
		seenLost := make(chan string, 1)
		w.tasks.Go(func() {
			for ; t.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
				for _, g := range guests {
					now := g.Snapshot()
					if _, drawn := g.Frame(1); (!drawn || now.Lost > 0) && len(seenLost) == 0 {
						seenLost <- g.name
					}
				}
			}
		})
		for i, m := range mirrors {
			m.stop()
			mirrors[i] = w.start(i+1, mirrors[(i+2)%5].addr)
			w.await("all five", whole(mirrors))
			time.Sleep(500 * time.Millisecond)
		}
		audit()
		if stall, share := w.longestStall(), onTime(guests); stall > 100*time.Millisecond || share < 0.9 || len(seenLost) > 0 {
			t.Errorf("play stood still for %v, %.1f%% of inputs were on time, %d saw a break", stall, 100*share, len(seenLost))
		}

		for _, m := range mirrors {
			m.stop()
		}
		time.Sleep(time.Second)
		if err := guests[0].Snapshot().Err; !errors.Is(err, client.ErrRoomClosed) {
			t.Errorf("after the last mirror has left: %v", err)
		}
	})
}

func TestACrowdSpreadsOverTheMirrors(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game := dragons.Game()
		w := newWorld(t, room.Config{Games: games.Catalog{game}, StartWith: 101}, 5)
		mirrors := w.cluster(2)
		w.join(100, mirrors[0], nearAll)
		holding := func(least, most int) func() bool {
			return func() bool {
				return !slices.ContainsFunc(mirrors, func(m *mirror) bool { return m.Vitals().Guests < least || m.Vitals().Guests > most })
			}
		}
		mirrors = append(mirrors, w.start(3, address(2)))
		if took := w.await("a third each", holding(30, 37)); took > 5*time.Second {
			t.Errorf("the third mirror took %v to get its share", took)
		}
		mirrors = append(mirrors, w.start(4, address(1)), w.start(5, address(3)))
		time.Sleep(8 * time.Second)
		settled := time.Now()
		time.Sleep(6 * time.Second)
		if !holding(16, 24)() || slices.ContainsFunc(w.guests, func(g *guest) bool { return len(w.resumedSince(g, settled)) > 0 }) {
			t.Error("five mirrors do not settle at a fifth each")
		}
	})
}

func TestAGuestTakesTheNearMirrorAndKeepsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, walk(t, 8), 6)
		mirrors := w.cluster(3)
		guests := w.join(6, mirrors[0], func(to *mirror) simlink.Conditions {
			if to == mirrors[2] {
				return lan()
			}
			return simlink.Conditions{RTT: 90 * time.Millisecond}
		})
		time.Sleep(12 * time.Second)
		if near := guestsOf(mirrors[2], guests); len(near) != len(guests) || len(w.resumedSince(near[0], time.Time{})) > 0 {
			t.Errorf("%d of %d are with the near mirror", len(near), len(guests))
		}
	})
}

func TestEveryGamePlaysOnMirrors(t *testing.T) {
	for _, game := range catalog.All() {
		story(t, game.ID, func(t *testing.T) {
			w := newWorld(t, room.Config{Games: games.Catalog{game}, StartWith: 2}, 7)
			mirrors := w.cluster(2)
			guests := w.join(2, mirrors[1], nearAll)
			w.autoplay(guests...)
			time.Sleep(5 * time.Second)
			mirrors = append(mirrors, w.start(3, address(1))) // in mid-round
			w.kill(mirrors[leaderOf(mirrors)].machine)
			time.Sleep(3 * time.Second)
			w.longestStall()
			time.Sleep(2 * time.Second)
			for _, g := range guests {
				if now := g.Snapshot(); now.Err != nil || now.Lost != 0 || now.Me.Away || g.Stats().Updates == 0 || w.longestStall() > time.Second {
					t.Errorf("%+v", now)
				}
			}
		})
	}
}

func TestARestartedGuestGetsTheirSeatAndASecondCopyDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, walk(t, 2), 8)
		mirrors := w.cluster(3)
		guests := w.join(2, mirrors[0], nearAll)
		w.play(guests)
		time.Sleep(time.Second)
		ann := guests[0]
		away := func(to *mirror) simlink.Conditions {
			if to.addr == ann.Peer().Addr {
				return simlink.Conditions{RTT: 100 * time.Millisecond}
			}
			return lan()
		}
		if _, err := w.try(ann.name, mirrors[1], away); !errors.As(err, new(*room.NameTakenError)) {
			t.Fatalf("a second copy: %v", err)
		}
		w.kill(ann.machine)
		again, err := w.try(ann.name, mirrors[1], away)
		if err != nil || again.Snapshot().Seat != ann.Snapshot().Seat {
			t.Fatalf("after a restart: %v", err)
		}
		time.Sleep(time.Second)
		again.Steer(0, fixture.Quit)
		time.Sleep(time.Second)
		if frame, ok := again.Frame(1); !ok || !frame.Confirmed.(*fixture.View).Walkers[again.Snapshot().Seat].Out {
			t.Errorf("a press was not played: %v", again.Snapshot().Err)
		}
	})
}

func TestABotCoversWhoVanishesWithTheirMirror(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, walk(t, 6), 9)
		mirrors := w.cluster(3)
		guests := w.join(6, mirrors[0], nearAll)
		w.play(guests)
		gone := guests[0].Snapshot()
		victim := slices.IndexFunc(mirrors, func(m *mirror) bool { return m.addr == gone.Server.Addr })
		w.kill(guests[0].machine)
		w.kill(mirrors[victim].machine)
		time.Sleep(6 * time.Second)
		for seat, who := range mirrors[(victim+1)%3].Status().Round.Seats {
			if who.Bot != (who.Member == gone.Me.ID) {
				t.Errorf("seat %d: %+v", seat, who)
			}
		}
	})
}

func TestEvictionFollowsTheFoundersTiming(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, walk(t, 1), 10)
		w.timing = cluster.Timing{Heartbeat: 200 * time.Millisecond, Misses: 30}
		mirrors := w.cluster(4)
		mirrors[0].stop()
		mirrors = mirrors[1:]
		w.await("a new leader", func() bool { return leaderOf(mirrors) >= 0 && whole(mirrors)() })
		victim := (leaderOf(mirrors) + 1) % 3
		w.kill(mirrors[victim].machine)
		took := w.await("the eviction", whole(slices.Delete(mirrors, victim, victim+1)))
		if took < 5600*time.Millisecond || took > 6600*time.Millisecond {
			t.Errorf("30 heartbeats of 200 ms took %v", took)
		}
	})
}

func TestAMirrorThatCannotJoinSaysWhy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, walk(t, 1), 11)
		fails := func(m *mirror, why string) {
			if <-m.Done(); m.Err() == nil || !strings.Contains(m.Err().Error(), why) {
				t.Errorf("%v, want %q", m.Err(), why)
			}
		}
		fails(w.launch(9, address(8)), "no mirror of a running cluster answered")

		// One of two is no majority. Nor does it fall in with a new cluster at the other's address.
		mirrors := w.cluster(2)
		w.kill(mirrors[0].machine)
		fresh := w.start(1)
		fails(w.launch(3, address(2)), "most of its mirrors are down")
		if mirrors[1].Vitals().Serving || fresh.Vitals().Mirrors != 1 {
			t.Errorf("the old: %+v; the new: %+v", mirrors[1].Vitals(), fresh.Vitals())
		}
	})
}

// A service manager restarts the first mirror with its first command line, which
// founds a second cluster at an address that guests know.
func TestGuestsStayOutOfANewRoomAtAnOldAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, walk(t, 8), 12)
		mirrors := w.cluster(3)
		guests := w.join(8, mirrors[0], nearAll)
		audit := w.play(guests)
		stranded := len(guestsOf(mirrors[0], guests))
		w.kill(mirrors[0].machine)
		fresh := w.start(1)
		audit()
		if members := len(fresh.Status().Members); members > 0 || stranded == 0 {
			t.Errorf("of %d stranded guests, %d are in the new room", stranded, members)
		}
	})
}
