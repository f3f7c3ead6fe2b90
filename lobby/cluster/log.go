package cluster

import (
	"fmt"
	"log/slog"
	"math"

	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"
	"google.golang.org/protobuf/proto"

	"lancade/games/wire"
	"lancade/lobby/protocol"
	"lancade/netcode/link"
)

const (
	// keptEntries serve a member who is a little behind; one further back gets a snapshot.
	keptEntries = 512
	// With these, what is on its way to a slow member stays inside a link's backlog.
	maxAppend   = link.MaxMessage / 4
	maxInFlight = link.MaxBacklog / 4
)

// The first byte of an entry.
const (
	stepEntry byte = iota
	batchEntry
)

// found makes this machine's state the first entry of a new log.
func (n *Node) found() {
	n.cluster, n.index, n.indexTerm = newID(), 1, 1
	n.members = []Member{{ID: n.id, Addr: n.cfg.Addr, Door: n.cfg.Door, Voter: true}}
	n.membersChanged()
	n.storage = raft.NewMemoryStorage()
	must(n.storage.ApplySnapshot(&raftpb.Snapshot{Metadata: n.metadata()}))
	must(n.storage.SetHardState(&raftpb.HardState{Term: new(n.indexTerm), Commit: new(n.index)}))
	n.startRaft()
	must(n.raft.Campaign())
}

func (n *Node) startRaft() {
	var err error
	n.raft, err = raft.NewRawNode(&raft.Config{
		ID: uint64(n.id), Storage: storage{n.storage, n}, Applied: n.index,
		HeartbeatTick: 1, ElectionTick: n.cfg.Timing.election(), PreVote: true, CheckQuorum: true, StepDownOnRemoval: true,
		MaxSizePerMsg: maxAppend, MaxInflightMsgs: 256, MaxInflightBytes: maxInFlight,
		Logger: &raft.DefaultLogger{Logger: slog.NewLogLogger(n.log.Handler(), slog.LevelDebug)},
	})
	must(err)
}

// must guards calls that fail only if this package misuses Raft.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// storage takes a snapshot only when Raft needs one.
type storage struct {
	*raft.MemoryStorage
	node *Node
}

type snapshot struct {
	members []Member
	state   []byte
}

func (s *snapshot) Code(c *wire.Codec) {
	c.Slice(&s.members, protocol.MaxMirrors)
	c.Rest(&s.state)
}

func (s storage) Snapshot() (*raftpb.Snapshot, error) {
	n := s.node
	return &raftpb.Snapshot{Metadata: n.metadata(), Data: wire.Encode(&snapshot{n.members, n.machine.Snapshot()})}, nil
}

func (n *Node) metadata() *raftpb.SnapshotMetadata {
	conf := new(raftpb.ConfState)
	for _, m := range n.members {
		if m.Voter {
			conf.Voters = append(conf.Voters, uint64(m.ID))
		} else {
			conf.Learners = append(conf.Learners, uint64(m.ID))
		}
	}
	return &raftpb.SnapshotMetadata{ConfState: conf, Index: new(n.index), Term: new(n.indexTerm)}
}

// Propose adds a step to the log, if this member leads. It may yet be lost.
func (n *Node) Propose(step wire.Value) bool {
	return n.Leading() && n.raft.Propose(new(wire.Codec).Append([]byte{stepEntry}, step)) == nil
}

// Flush sends what there is to send, and applies what has been committed.
func (n *Node) Flush() {
	for n.raft != nil && n.err == nil {
		if n.proposeBatch(); !n.raft.HasReady() {
			return
		}
		ready := n.raft.Ready()
		if ready.SoftState != nil {
			n.follow(ID(ready.Lead))
		}
		if !raft.IsEmptyHardState(ready.HardState) {
			n.term = ready.GetTerm()
			must(n.storage.SetHardState(ready.HardState))
		}
		if !raft.IsEmptySnap(ready.Snapshot) {
			n.restore(ready.Snapshot)
		}
		must(n.storage.Append(ready.Entries))
		for _, message := range ready.Messages {
			n.sendRaft(message)
		}
		for _, entry := range ready.CommittedEntries {
			n.apply(entry)
		}
		n.raft.Advance(ready)
		if first, _ := n.storage.FirstIndex(); n.index > first+2*keptEntries {
			must(n.storage.Compact(n.index - keptEntries))
		}
	}
}

func (n *Node) follow(leader ID) {
	if leader == n.leader {
		return
	}
	n.leader, n.batchAge, n.changeWait = leader, math.MaxInt32, 0
	clear(n.missed)
	if leader == n.id {
		n.leaderless = 0
		n.log.Info("this mirror leads")
	}
}

func (n *Node) sendRaft(message *raftpb.Message) {
	to := message.GetTo()
	if p := n.peers[ID(to)]; p == nil {
		n.raft.ReportUnreachable(to)
	} else {
		data, err := proto.MarshalOptions{}.MarshalAppend([]byte{raftMessage}, message)
		must(err)
		p.Send(data)
	}
	if message.GetType() == raftpb.MsgSnap {
		// Links keep order, so Raft's next probe finds out whether it arrived.
		n.raft.ReportSnapshot(to, raft.SnapshotFinish)
	}
}

func (n *Node) takeRaft(from ID, data []byte) error {
	message := new(raftpb.Message)
	if err := proto.Unmarshal(data, message); err != nil {
		return err
	}
	if ID(message.GetTo()) != n.id {
		return nil
	}
	if kind := message.GetType(); from == n.leader && (kind == raftpb.MsgHeartbeat || kind == raftpb.MsgApp) {
		n.leaderless = 0
	}
	_ = n.raft.Step(message) // it refuses only what has come too late, and is sent again if it matters
	return nil
}

func (n *Node) restore(s *raftpb.Snapshot) {
	var content snapshot
	err := wire.Decode(s.GetData(), &content)
	if err == nil {
		n.members, n.index, n.indexTerm = content.members, s.GetMetadata().GetIndex(), s.GetMetadata().GetTerm()
		n.membersChanged()
		n.dropCommands()
		err = n.machine.Restore(content.state)
	}
	if err != nil {
		n.err = fmt.Errorf("the cluster's state cannot be read: %w", err)
	}
	must(n.storage.ApplySnapshot(&raftpb.Snapshot{Metadata: s.GetMetadata()}))
}

func (n *Node) apply(entry *raftpb.Entry) {
	n.index, n.indexTerm = entry.GetIndex(), entry.GetTerm()
	switch data := entry.GetData(); {
	case entry.GetType() == raftpb.EntryConfChange:
		n.applyChange(data)
	case len(data) == 0: // a new leader's first
	case data[0] == stepEntry:
		n.machine.Step(data[1:])
	default:
		n.applyBatch(data[1:])
	}
}
