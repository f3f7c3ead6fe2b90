package server_test

import (
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/dragons"
	"lancade/lobby/client"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/server"
	"lancade/netcode/simlink"
)

func TestACrowdHearsOfChangesInBatchesAndOfItsOwnAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const crowd = 100
		p := roomtest.Open(t, server.Config{Room: room.Config{Games: games.Catalog{dragons.Game()}, StartWith: crowd}})
		lan := simlink.Conditions{RTT: time.Millisecond}
		var told atomic.Int32
		first, err := p.Try(client.Config{Name: "First", OnStatus: func(client.Snapshot) { told.Add(1) }}, lan)
		if err != nil {
			t.Fatal(err)
		}
		for i := range crowd - 1 {
			p.Join(strconv.Itoa(i), lan)
		}
		time.Sleep(time.Second)
		if members := len(first.Snapshot().Members); members != crowd || told.Load() > crowd/2 {
			t.Errorf("the first guest knows of %d members, from %d statuses", members, told.Load())
		}
		for _, ready := range []bool{true, false, true} {
			first.Do(&room.Ready{On: ready})
			if time.Sleep(2 * lan.RTT); first.Snapshot().Me.Ready != ready {
				t.Error("a guest had to wait to hear of their own change")
			}
		}
	})
}

func TestACrowdsViewsAreSpreadOverTheTicksAndNobodyIsLeftOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const crowd, ticks = 80, 2 * dragons.TickRate
		game := dragons.Game()
		p := roomtest.Open(t, server.Config{Room: room.Config{Games: games.Catalog{game}, StartWith: crowd}})
		var byTick [ticks]atomic.Int32
		var byGuest [crowd]atomic.Int32
		for i := range crowd {
			g, err := p.Try(client.Config{Name: strconv.Itoa(i), OnView: func(tick int, _ games.View) {
				if tick >= 0 && tick < ticks {
					byTick[tick].Add(1)
					byGuest[i].Add(1)
				}
			}}, simlink.Conditions{RTT: time.Millisecond})
			if err != nil {
				t.Fatal(err)
			}
			p.Autoplay(g, uint64(i))
		}
		time.Sleep(7 * time.Second)
		for tick := range byTick {
			if views := byTick[tick].Load(); views > crowd/2 {
				t.Errorf("tick %d sent %d views", tick, views)
			}
		}
		for i := range byGuest {
			if views := int(byGuest[i].Load()); views < ticks/game.ViewEvery-1 {
				t.Errorf("guest %d got %d views in %d ticks", i, views, ticks)
			}
		}
	})
}
