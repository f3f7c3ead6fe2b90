package survival

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/catalog"
	"lancade/games/fixture"
	"lancade/games/snake"
	"lancade/lobby/client"
	"lancade/lobby/room"
	"lancade/lobby/server"
	"lancade/netcode/simlink"
)

func internet() simlink.Conditions {
	return simlink.Conditions{RTT: 80 * time.Millisecond, Jitter: 10 * time.Millisecond}
}

// longMatch is three rounds of the fixture, of two minutes each.
func longMatch() server.Config {
	return server.Config{Room: room.Config{Settings: games.Values{120, 3, 0}, StartWith: 1}}
}

// playing runs a story in a match of a host and some guests, once it is under way.
func playing(t *testing.T, guests int, story func(t *testing.T, w *world, host *machine, guests []*machine)) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, fixture.Game(), internet())
		host, all := w.host(longMatch()), []*machine{}
		for i := range guests {
			all = append(all, w.join(string(rune('A'+i))))
		}
		for _, m := range w.machines {
			m.autoplay()
		}
		time.Sleep(10 * time.Second)
		story(t, w, host, all)
	})
}

// wantResumed checks that each machine resumed once, in time, where it was.
func wantResumed(t *testing.T, machines []*machine, how client.Resumption, within time.Duration, mishap func()) {
	t.Helper()
	var before []client.Snapshot
	for _, m := range machines {
		before = append(before, m.Snapshot())
	}
	start := time.Now()
	mishap()
	time.Sleep(within)
	for i, m := range machines {
		got := m.resumedSince(start)
		if len(got) != 1 || got[0].how != how || got[0].seat != before[i].Seat || got[0].round != before[i].Round.Number {
			t.Fatalf("%s resumed as %+v, from seat %d in round %d (%v)", m.name, got, before[i].Seat, before[i].Round.Number, m.Snapshot().Err)
		}
	}
}

func steps(t *testing.T, m *machine, seat games.Seat) int {
	t.Helper()
	frame, ok := m.Frame(m.Snapshot().Round.Number)
	if !ok {
		t.Fatalf("%s has nothing to draw", m.name)
	}
	return frame.Confirmed.(*fixture.View).Walkers[seat].X
}

func TestEveryGameOutlivesItsHost(t *testing.T) {
	for _, game := range catalog.All() {
		t.Run(game.ID, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w := newWorld(t, game, internet())
				host := w.serve(server.Config{Room: room.Config{StartWith: 3}, Bots: 1})
				guests := []*machine{w.join("A"), w.join("B"), w.join("C")}
				for _, m := range guests {
					m.autoplay()
				}
				time.Sleep(4500 * time.Millisecond)
				wantResumed(t, guests, client.NewHost, 2*time.Second, host.crash)
				before := guests[1].Stats()
				time.Sleep(40 * time.Second)
				if now := guests[1].Snapshot(); now.Err != nil || now.Lost != 0 || now.Host != room.Server || guests[1].Stats().Updates < before.Updates+100 {
					t.Errorf("afterwards: %+v, %+v", now, guests[1].Stats())
				}
			})
		})
	}
}

func TestTheRoomPassesOnAgainAndAgainAndLosesLittle(t *testing.T) {
	playing(t, 5, func(t *testing.T, w *world, host *machine, guests []*machine) {
		last := guests[4]
		for hop, c := range []struct {
			end    func(*machine)
			within time.Duration
		}{{(*machine).crash, 2 * time.Second}, {(*machine).quit, 500 * time.Millisecond}, {(*machine).crash, 2 * time.Second}, {(*machine).quit, 500 * time.Millisecond}} {
			last.Do(&room.Say{Text: "before " + host.name})
			time.Sleep(200 * time.Millisecond)
			walked := steps(t, last, 5)
			wantResumed(t, guests, client.NewHost, c.within, func() { c.end(host) })
			time.Sleep(300 * time.Millisecond)
			frame, _ := last.Frame(1)
			if lost := walked - steps(t, last, 5); lost > 30 || lost < -30 || frame.Wait <= 0 {
				t.Errorf("hop %d lost %d ticks, with %.0f to wait", hop, lost, frame.Wait)
			}
			time.Sleep(5 * time.Second)

			now := last.Snapshot()
			said := slices.DeleteFunc(slices.Clone(now.Chat), func(line room.Line) bool { return line.Notice })
			host, guests = guests[0], guests[1:]
			if len(w.servers()) != 1 || !host.Snapshot().Hosting() || len(said) != hop+1 || now.Settings[0] != 120 || steps(t, last, 5) < walked+120 {
				t.Fatalf("after hop %d: %+v, %+v", hop, now.Status, said)
			}
		}
	})
}

func TestAGuestWhoDropsIsCoveredAndComesBack(t *testing.T) {
	for _, outage := range []time.Duration{3 * time.Second, 50 * time.Second} {
		playing(t, 2, func(t *testing.T, w *world, host *machine, guests []*machine) {
			heir := guests[0]
			wantResumed(t, guests[:1], client.Reconnect, 3*time.Second, func() {
				heir.move(1)
				time.Sleep(outage)
				if seat := host.Snapshot().Round.Seats[1]; !seat.Bot || seat.Left || heir.Snapshot().Lost == 0 || len(w.servers()) != 1 {
					t.Errorf("meanwhile the seat is %+v, among %d servers", seat, len(w.servers()))
				}
				heir.move(0)
			})
			if now := host.Snapshot(); now.Round.Seats[1].Bot || now.Epoch.Number != 0 || now.Members[1].Away {
				t.Errorf("afterwards: %+v", now.Status)
			}
		})
	}
}

func TestAPlaceIsKeptForAMinute(t *testing.T) {
	playing(t, 1, func(t *testing.T, _ *world, host *machine, guests []*machine) {
		guests[0].move(1)
		time.Sleep(63 * time.Second)
		if err := guests[0].Snapshot().Err; !errors.Is(err, client.ErrHostGone) || len(host.Snapshot().Members) != 1 {
			t.Errorf("the guest has %v, and the host %+v", err, host.Snapshot().Members)
		}
	})
}

func TestARestartedProgramGetsItsSeatButASecondCopyDoesNot(t *testing.T) {
	for _, end := range []func(*machine){(*machine).crash, (*machine).quit} {
		playing(t, 2, func(t *testing.T, w *world, _ *machine, guests []*machine) {
			if _, taken := errors.AsType[*room.NameTakenError](w.boot("A").join()); !taken {
				t.Error("a second copy was not refused")
			}
			end(guests[0])
			again := w.join("A")
			if got := again.resumedSince(time.Time{}); len(got) != 1 || got[0].seat != 1 || got[0].how != client.Reconnect {
				t.Errorf("the restart resumed as %+v", got)
			}
		})
	}
}

func TestARemovedGuestDoesNotComeBackByItself(t *testing.T) {
	playing(t, 1, func(t *testing.T, _ *world, host *machine, guests []*machine) {
		guests[0].move(1)
		time.Sleep(8 * time.Second)
		host.Do(&room.Remove{Member: 2})
		guests[0].move(0)
		time.Sleep(5 * time.Second)
		if err := guests[0].Snapshot().Err; err == nil || err.Error() != room.ErrRemoved.Error() {
			t.Errorf("the guest has %v", err)
		}
	})
}

func TestAHostThatWasCutOffComesBackAsAGuest(t *testing.T) {
	for _, outage := range []time.Duration{2500 * time.Millisecond, 30 * time.Second} {
		playing(t, 2, func(t *testing.T, w *world, host *machine, guests []*machine) {
			wantResumed(t, guests, client.NewHost, 2*time.Second, func() { host.move(1) })
			time.Sleep(outage - 2*time.Second)
			wantResumed(t, []*machine{host}, client.NewHost, 10*time.Second, func() { host.move(0) })
			if now := host.Snapshot(); now.Hosting() || now.Round.Seats[0].Bot || !slices.Equal(w.servers(), guests[:1]) {
				t.Errorf("%d servers, and the old host has %+v", len(w.servers()), now.Status)
			}
		})
	}
}

func TestTheGuestsOfAHostWhoStandsDownFollowIt(t *testing.T) {
	playing(t, 4, func(t *testing.T, w *world, host *machine, guests []*machine) {
		w.rewire(func() { guests[0].side, guests[1].side = 1, 1 })
		time.Sleep(15 * time.Second) // long enough for the host to name another heir
		later := guests[0].Snapshot().Epoch
		w.heal()
		time.Sleep(15 * time.Second)
		for _, m := range w.machines {
			if now := m.Snapshot(); now.Epoch != later || later.Number != 1 || now.Lost != 0 || now.Err != nil {
				t.Errorf("%s is at %+v (%v), not %+v", m.name, now.Epoch, now.Err, later)
			}
		}
	})
}

func TestAnOnlyGuestMayGoOnWithBots(t *testing.T) {
	playing(t, 1, func(t *testing.T, w *world, host *machine, guests []*machine) {
		only := guests[0]
		time.Sleep(2 * time.Minute)
		before := only.Snapshot()
		host.crash()
		time.Sleep(10 * time.Second)
		if len(w.servers()) != 0 || only.Snapshot().Lost == 0 {
			t.Fatal("an only guest took the room")
		}
		only.GoAlone()
		time.Sleep(5 * time.Second)
		now := only.Snapshot()
		if !now.Hosting() || now.Lost != 0 || now.Round.InMatch != 1 || !now.Round.Seats[0].Bot || steps(t, only, 1) == 0 ||
			now.Round.Seats[0].Score+now.Round.Seats[1].Score == 0 || now.Me.Score != before.Me.Score {
			t.Errorf("from %+v to %+v", before.Status, now.Status)
		}
	})
}

func TestAnOnlyGuestInheritsFromAHostWhoQuits(t *testing.T) {
	playing(t, 1, func(t *testing.T, _ *world, host *machine, guests []*machine) {
		wantResumed(t, guests, client.NewHost, 500*time.Millisecond, host.quit)
	})
}

func TestAPublicRoomNeverPasses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, snake.Game(), internet())
		host := w.serve(server.Config{Public: true, Room: room.Config{StartWith: 2}})
		a, b := w.join("A"), w.join("B")
		a.autoplay()
		b.autoplay()
		time.Sleep(5 * time.Second)
		host.quit()
		time.Sleep(time.Second)
		if err := a.Snapshot().Err; !errors.Is(err, client.ErrRoomClosed) || len(w.offered) != 0 {
			t.Errorf("%v, after %d links between guests", err, len(w.offered))
		}
	})
}

func TestTheHeirIsOneWhoReachesTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, fixture.Game(), internet())
		w.apart = func(a, b *machine) bool { return a.name+b.name == "AC" || a.name+b.name == "CA" }
		host := w.host(longMatch())
		guests := []*machine{w.join("A"), w.join("B"), w.join("C")}
		time.Sleep(15 * time.Second)
		wantResumed(t, guests, client.NewHost, 2*time.Second, host.crash)
		if !slices.Equal(w.servers(), guests[1:2]) {
			t.Error("B did not inherit")
		}
	})
}

func TestAVeryBadLinkCausesNoTakeover(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, fixture.Game(), simlink.Conditions{RTT: 300 * time.Millisecond, Jitter: 40 * time.Millisecond})
		host := w.host(longMatch())
		guests := []*machine{w.join("A"), w.join("B"), w.join("C")}
		time.Sleep(5 * time.Second)
		w.rewire(func() {
			w.path.Loss = 0.2
			for _, wire := range w.wires {
				wire.end.Change(w.path)
			}
		})
		time.Sleep(10 * time.Minute) // in the lobby, where the least is said
		for _, m := range w.machines {
			m.autoplay()
		}
		time.Sleep(2 * time.Minute)
		for _, m := range guests {
			if now := m.Snapshot(); now.Epoch != host.Snapshot().Epoch || now.Epoch.Number != 0 || now.Err != nil {
				t.Errorf("%s is at %+v, %v", m.name, now.Epoch, now.Err)
			}
		}
	})
}

func TestAChokedHostKeepsTheRoomForAsLongAsItAcknowledges(t *testing.T) {
	playing(t, 2, func(t *testing.T, w *world, host *machine, guests []*machine) {
		host.move(1)
		for range 25 {
			w.pulse.Beat()
			time.Sleep(100 * time.Millisecond)
		}
		if !slices.Equal(w.servers(), []*machine{host}) || guests[0].Snapshot().Lost == 0 {
			t.Fatalf("%d servers, %v after the heir lost the host", len(w.servers()), guests[0].Snapshot().Lost)
		}
		wantResumed(t, guests, client.NewHost, 1200*time.Millisecond, host.crash)
	})
}
