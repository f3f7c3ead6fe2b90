package server

import (
	"bytes"
	"testing"

	"lancade/games"
	"lancade/games/fixture"
	"lancade/games/wire"
	"lancade/lobby/room"
)

func newLedger() *ledger {
	return &ledger{room: room.New(room.Config{Games: games.Catalog{fixture.Game()}, StartWith: 1}), homes: map[room.ID]home{}}
}

// FuzzLedger gives a ledger in play anything as an order and as a step. Whatever
// it makes of them must still reach a new mirror whole.
func FuzzLedger(f *testing.F) {
	join := order{Command: &room.Join{Name: "Ann"}, arrives: true, visit: visit{run: 5}}
	obey := func(l *ledger, o *order) {
		if l.room.Apply(o.Entry) == nil {
			l.follow(1, o)
		}
	}
	playing := func() *ledger {
		l := newLedger()
		obey(l, &join)
		obey(l, &order{By: 1, Command: &room.Ready{On: true}})
		obey(l, &order{Command: &room.Begin{}})
		return l
	}
	_, tick := playing().room.State()
	f.Add(wire.Encode(&join))
	f.Add(wire.Encode(&step{round: 1, tick: tick + 1, notes: []note{{from: 1, round: 1, offers: []offer{{run: 5}}}}}))
	f.Add(wire.Encode(playing()))
	f.Fuzz(func(t *testing.T, data []byte) {
		_ = wire.Decode(data, newLedger())
		l := playing()
		if o := new(order); wire.Decode(data, o) == nil {
			obey(l, o)
		}
		if s, inputs := new(step), new(room.Tick); wire.Decode(data, s) == nil && l.play(s, inputs) {
			if err := l.room.Apply(room.Entry{Command: inputs}); err != nil {
				t.Fatal(err)
			}
		}
		sent, copied := wire.Encode(l), newLedger()
		if err := wire.Decode(sent, copied); err != nil || !bytes.Equal(wire.Encode(copied), sent) {
			t.Errorf("the snapshot does not survive: %v", err)
		}
	})
}
