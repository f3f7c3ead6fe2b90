package cluster

import (
	"slices"

	"go.etcd.io/raft/v3"
	"go.etcd.io/raft/v3/raftpb"
	"go.etcd.io/raft/v3/tracker"
	"google.golang.org/protobuf/proto"

	"lancade/games/wire"
	"lancade/lobby/protocol"
)

// The leader makes one change at a time. It adds whoever is linked to it and is no
// member, first without a vote. That also brings back one who was evicted but
// lives: it has forgotten nothing, so it may keep its ID.

// Plan is what a member means to do.
type Plan uint8

// The plans, in the order in which a member has them.
const (
	Staying  Plan = iota
	Retiring      // it still follows the log, but is not to lead
	Leaving       // it is to be removed
)

type roster struct {
	plan       Plan
	missed     map[ID]int // a leader's count of each member's silence
	changeWait int        // heartbeats until the leader may propose another change
}

// Announce tells the others what this member means to do.
func (n *Node) Announce(plan Plan) {
	if plan > n.plan {
		n.plan = plan
		n.sendCards()
	}
}

// Last reports whether every other member is known to be going too.
func (n *Node) Last() bool {
	return n.Has(n.id) && !slices.ContainsFunc(n.members, func(m Member) bool { return m.ID != n.id && !n.going[m.ID] })
}

func (n *Node) tendRoster() {
	for _, m := range n.members {
		if m.ID != n.id {
			n.missed[m.ID]++
		}
	}
	if n.changeWait--; n.changeWait > 0 || !n.Leading() {
		return
	}
	progress := map[ID]uint64{} // of those who keep up
	n.raft.WithProgress(func(id uint64, _ raft.ProgressType, p tracker.Progress) {
		if p.State == tracker.StateReplicate && n.peers[ID(id)] != nil && !n.going[ID(id)] {
			progress[ID(id)] = p.Match
		}
	})
	if n.plan != Staying && n.abdicate(progress) {
		return
	}
	if kind, m, ok := n.nextChange(progress); ok {
		n.changeWait = n.cfg.Timing.election()
		_ = n.raft.ProposeConfChange(&raftpb.ConfChange{Type: &kind, NodeId: new(uint64(m.ID)), Context: wire.Encode(&m)}) // tried again if lost
	}
}

func (n *Node) abdicate(progress map[ID]uint64) bool {
	var heir ID
	for _, m := range n.members {
		if m.Voter && progress[m.ID] > progress[heir] && n.missed[m.ID] < n.cfg.Timing.election() {
			heir = m.ID
		}
	}
	if heir != 0 {
		n.raft.TransferLeader(uint64(heir))
	}
	return heir != 0
}

func (n *Node) nextChange(progress map[ID]uint64) (raftpb.ConfChangeType, Member, bool) {
	for _, m := range n.members {
		limit := n.cfg.Timing.Misses
		if !m.Voter {
			limit = max(limit, n.cfg.Timing.linkLife()) // a snapshot may take a while
		}
		p := n.peers[m.ID]
		// Whoever has taken its address shows that it is gone for good.
		replaced := p == nil && m.ID != n.id && n.linkedTo(m.Addr)
		if n.missed[m.ID] > limit || replaced || p != nil && p.plan == Leaving {
			return raftpb.ConfChangeRemoveNode, m, true
		}
	}
	const caughtUp = 64 // entries
	for _, m := range n.members {
		if match, ok := progress[m.ID]; ok && !m.Voter && match+caughtUp > n.index {
			return raftpb.ConfChangeAddNode, m, true
		}
	}
	for id, p := range n.peers {
		if !n.Has(id) && p.plan == Staying && p.silent <= n.cfg.Timing.cardGap() && len(n.members) < protocol.MaxMirrors {
			return raftpb.ConfChangeAddLearnerNode, Member{ID: id, Addr: p.addr, Door: p.door}, true
		}
	}
	return 0, Member{}, false
}

// applyChange skips a change that an earlier one has made pointless.
func (n *Node) applyChange(data []byte) {
	change := new(raftpb.ConfChange)
	var m Member
	if proto.Unmarshal(data, change) != nil || wire.Decode(change.GetContext(), &m) != nil {
		return
	}
	n.changeWait = 0
	switch known, kind := n.member(m.ID), change.GetType(); {
	case kind == raftpb.ConfChangeAddLearnerNode && known == nil && len(n.members) < protocol.MaxMirrors:
		m.since = n.index
		n.members = append(n.members, m)
	case kind == raftpb.ConfChangeAddNode && known != nil && !known.Voter:
		known.Voter = true
		n.log.Info("a mirror has joined", "at", m.Addr)
	case kind == raftpb.ConfChangeRemoveNode && known != nil &&
		slices.ContainsFunc(n.members, func(other Member) bool { return other.Voter && other.ID != m.ID }):
		n.members = slices.DeleteFunc(n.members, func(other Member) bool { return other.ID == m.ID })
		n.log.Info("a mirror is out", "at", m.Addr, "evicted", !n.going[m.ID] && (m.ID != n.id || n.plan == Staying))
		delete(n.missed, m.ID)
		delete(n.going, m.ID)
		if m.ID == n.id {
			n.dropCommands()
		}
	default:
		return
	}
	n.membersChanged()
	n.raft.ApplyConfChange(change)
}

func (n *Node) membersChanged() {
	n.changes++
	n.joined = n.joined || n.Has(n.id)
}
