package replay

import (
	"bytes"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/fixture"
	"lancade/games/wire"
	"lancade/lobby/client"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/server"
	"lancade/netcode/simlink"
)

// fidget is a bot whose every input is news, which makes a long record.
type fidget struct{ count uint16 }

func (f *fidget) Act(games.View) games.Input {
	f.count++
	return games.Input{Held: f.count, Press: 1000 + f.count}
}

func TestRecordsReachPlayersAndHoldNobodyUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game := fixture.Game()
		game.NewBot = func(games.Values, dice.Seed) games.Bot { return new(fidget) }
		var (
			mu      sync.Mutex
			records [][]byte
			got     []time.Time
			began   = map[int]time.Time{}
		)
		p := roomtest.Open(t, server.Config{Bots: 7, Room: room.Config{Games: games.Catalog{game}, Game: game, Settings: games.Values{60, 2, 0}, StartWith: 1}})
		cfg := client.Config{Name: "Ada", Ticket: room.Ticket([]byte("a ticket of mine"))}
		cfg.OnRecord = func(_ int, record []byte) {
			mu.Lock()
			defer mu.Unlock()
			records, got = append(records, record), append(got, time.Now())
		}
		cfg.OnStatus = func(now client.Snapshot) {
			mu.Lock()
			defer mu.Unlock()
			if began[now.Round.Number].IsZero() {
				began[now.Round.Number] = time.Now()
			}
		}
		ada := must(p.Try(cfg, simlink.Conditions{RTT: 150 * time.Millisecond}))
		ada.Do(&room.Ready{On: true})
		ada.Do(&room.Say{Text: "between ourselves"})
		time.Sleep(3 * time.Minute)

		mu.Lock()
		defer mu.Unlock()
		if len(records) != 2 || len(records[0]) < 20*protocol.MaxPiece || !got[0].After(began[2]) {
			t.Fatalf("%d records, at %v; rounds began at %v", len(records), got, began)
		}
		if took, want := began[2].Sub(began[1]), 64*time.Second; took > want+50*time.Millisecond {
			t.Errorf("the second round came after %v, want %v", took, want)
		}
		stub, first, second := cfg.Ticket.Stub(), build(t, game, records[0]), build(t, game, records[1])
		for _, secret := range [][]byte{[]byte("between ourselves"), cfg.Ticket[:], stub[:], wire.Encode(new(seedOf(second.Seed)))} {
			if bytes.Contains(records[0], secret) {
				t.Errorf("the record holds %q", secret)
			}
		}
		if first.Round != 1 || first.Final || second.Round != 2 || !second.Final {
			t.Errorf("got %+v and %+v", first.Info, second.Info)
		}
	})
}
