package cluster

import (
	"slices"

	"lancade/games/wire"
	"lancade/netcode/link"
)

// Raft may lose a proposal, and cannot say so. A member therefore numbers its
// batches of commands, and proposes each again until it sees it in the log. The
// log remembers every member's last number, and skips a repeat.

const maxBatch = 64 // commands

type batch struct {
	from     ID
	since    uint64 // see Member; a batch does not outlive an eviction
	number   uint64
	commands [][]byte
}

func (b *batch) Code(c *wire.Codec) {
	b.from.Code(c)
	c.Uint64(&b.since)
	c.Uint64(&b.number)
	c.Len(&b.commands, maxBatch)
	for i := range b.commands {
		c.Bytes(&b.commands[i], 2*link.MaxRequest)
	}
}

type submission struct {
	command []byte
	then    func(error)
}

// outbox is this member's commands that the log does not have yet.
type outbox struct {
	waiting  []submission
	proposed []submission // the batch with the number
	number   uint64
	batchAge int // heartbeats since that was proposed
}

// Submit adds a command to the log once, after those submitted before it. then
// runs right after [Machine.Obey], with its result, or else with [ErrDropped].
func (n *Node) Submit(command []byte, then func(error)) {
	n.waiting = append(n.waiting, submission{command, then})
}

func (n *Node) proposeBatch() {
	me := n.member(n.id)
	switch {
	case me == nil:
		n.dropCommands()
		return
	case len(n.proposed) == 0 && len(n.waiting) > 0:
		size := min(len(n.waiting), maxBatch)
		n.proposed, n.waiting = n.waiting[:size:size], n.waiting[size:]
		n.number++
	case len(n.proposed) == 0 || n.batchAge < n.cfg.Timing.election():
		return
	}
	b := batch{from: n.id, since: me.since, number: n.number}
	for _, s := range n.proposed {
		b.commands = append(b.commands, s.command)
	}
	n.batchAge = 0
	_ = n.raft.Propose(new(wire.Codec).Append([]byte{batchEntry}, &b)) // as good as lost
}

func (n *Node) applyBatch(data []byte) {
	var b batch
	if wire.Decode(data, &b) != nil {
		return
	}
	m := n.member(b.from)
	if m == nil || m.since != b.since || b.number <= m.batch {
		return
	}
	m.batch = b.number
	var own []submission
	if b.from == n.id && b.number == n.number {
		own, n.proposed = n.proposed, nil
	}
	for i, command := range b.commands {
		if err := n.machine.Obey(b.from, command); i < len(own) {
			own[i].then(err)
		}
	}
}

func (n *Node) dropCommands() {
	dropped := slices.Concat(n.proposed, n.waiting)
	n.proposed, n.waiting = nil, nil
	for _, s := range dropped {
		s.then(ErrDropped)
	}
}
