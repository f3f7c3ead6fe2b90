package cluster

import (
	"log/slog"
	"net/netip"
	"testing"

	"go.etcd.io/raft/v3/raftpb"
	"google.golang.org/protobuf/proto"

	"lancade/games/wire"
	"lancade/netcode/simlink"
)

// tally is a machine that counts its commands.
type tally struct{ obeyed int }

func (*tally) Snapshot() []byte     { return nil }
func (*tally) Restore([]byte) error { return nil }
func (*tally) Step([]byte)          {}
func (*tally) Hear([]byte)          {}

func (m *tally) Obey(ID, []byte) error {
	m.obeyed++
	return nil
}

// FuzzMirror offers anything as a card, and twice as each kind of entry. Raft's own
// messages are left out: it trusts its members, who have proved the secret.
func FuzzMirror(f *testing.F) {
	const self = 7
	addr := netip.MustParseAddrPort("10.0.0.1:7000")
	found := func(m Machine) *Node {
		n := New(Config{Addr: addr, Door: addr}, m, nil, "1.0", slog.New(slog.DiscardHandler))
		n.id = self
		n.found()
		return n
	}
	change, _ := proto.Marshal(&raftpb.ConfChange{
		Type: raftpb.ConfChangeAddLearnerNode.Enum(), NodeId: new(uint64(8)), Context: wire.Encode(&Member{ID: 8, Addr: addr, Door: addr}),
	})
	f.Add(change)
	f.Add(found(new(tally)).ownCard()[1:])
	f.Add(wire.Encode(&batch{from: self, number: 1, commands: [][]byte{{1}, {2}}}))
	f.Add(wire.Encode(&snapshot{members: found(new(tally)).members, state: []byte{1}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		var m tally
		n := found(&m)
		end, _ := simlink.Pipe(simlink.Conditions{})
		defer end.Close("")
		if p := (&peer{Link: end}); n.takeCard(p, data) == nil && p.timing.Check() != nil {
			t.Errorf("took the card %+v", p.card)
		}
		_ = wire.Decode(data, new(snapshot))

		n.applyBatch(data)
		once := m.obeyed
		if n.applyBatch(data); m.obeyed != once {
			t.Error("a batch counted twice")
		}
		n.applyChange(data)
		if n.applyChange(data); !n.Has(self) || len(n.members) > 2 {
			t.Errorf("the members are %+v", n.members)
		}
	})
}
