// Package cluster keeps one log on several machines. Raft, from go.etcd.io/raft,
// decides its order and who is a member; this package carries Raft's messages
// over links, lets members come and go, and makes each command count once.
//
// Nothing is kept on disk, so each run of a program is a new member with a new ID.
package cluster

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
	"time"

	"go.etcd.io/raft/v3"

	"lancade/games/wire"
	"lancade/lobby/protocol"
	"lancade/netcode/link"
)

// ErrStranger, from [Config.Dial], means that what answered has another secret.
var ErrStranger = errors.New("it has another secret, or is no mirror")

// ErrDropped ends a command whose fate this member will never learn.
var ErrDropped = errors.New("the mirror lost touch with the others")

// JoinTimeout is how long a new member tries to get in.
const JoinTimeout = 30 * time.Second

// ID names one run of a member.
type ID uint64

// Code implements [wire.Value].
func (id *ID) Code(c *wire.Codec) { c.Uint64((*uint64)(id)) }

func newID() ID { return ID(rand.Uint64N(1<<56) + 1) }

// Config describes a member.
type Config struct {
	Addr netip.AddrPort // where other members reach it
	Door netip.AddrPort // where guests do
	// Peers are asked to let it in. With none it founds a cluster.
	Peers []netip.AddrPort
	// Timing is the founder's to choose, and the others adopt it.
	Timing Timing
	// Dial returns a link on which both ends have proved that they belong.
	Dial func(context.Context, netip.AddrPort) (link.Link, error)
}

// Machine is the state that the log leads to, and its owner.
type Machine interface {
	Snapshot() []byte
	Restore(snapshot []byte) error
	// Obey applies a command that a member submitted.
	Obey(from ID, command []byte) error
	// Step applies what a leader proposed.
	Step(step []byte)
	// Hear takes a note from another member, which is no part of the log.
	Hear(note []byte)
}

// Member is one machine, as the log has it.
type Member struct {
	ID         ID
	Addr, Door netip.AddrPort
	Voter      bool // false while it catches up

	since uint64 // the index of the entry that added it
	batch uint64 // the number of its last batch that was applied
}

// Code implements [wire.Value].
func (m *Member) Code(c *wire.Codec) {
	m.ID.Code(c)
	protocol.CodeAddress(c, &m.Addr)
	protocol.CodeAddress(c, &m.Door)
	c.Flags(&m.Voter)
	c.Uint64(&m.since)
	c.Uint64(&m.batch)
}

// Node is this machine's part in a cluster. One goroutine owns it: that one runs
// what the node sends as work, and calls [Node.Flush] after each piece. Only Admit
// is safe from others.
type Node struct {
	cfg     Config
	release string
	log     *slog.Logger
	machine Machine
	id      ID

	work      chan<- func()
	ctx       context.Context
	cancel    context.CancelFunc
	tasks     sync.WaitGroup
	admitting sync.Mutex // orders Admit with Close
	ticker    *time.Ticker

	cluster ID // 0 until a member has been heard from
	raft    *raft.RawNode
	storage *raft.MemoryStorage
	members []Member
	changes int // counts changes of members

	leader            ID
	term              uint64
	index, indexTerm  uint64 // of the last entry applied
	ticks, leaderless int    // heartbeats since the start, and since a leader was heard
	born              time.Time
	joined            bool
	err               error

	mesh
	outbox
	roster
}

// New returns a node that does nothing until [Node.Start].
func New(cfg Config, machine Machine, work chan<- func(), release string, log *slog.Logger) *Node {
	cfg.Timing = cfg.Timing.OrDefault()
	n := &Node{cfg: cfg, release: release, log: log, machine: machine, id: newID(), work: work, mesh: newMesh()}
	n.missed = map[ID]int{}
	n.ctx, n.cancel = context.WithCancel(context.Background())
	return n
}

// Founds reports whether the cluster starts from this machine's state.
func (n *Node) Founds() bool { return len(n.cfg.Peers) == 0 }

// Start founds a cluster, or begins to ask for a place in one.
func (n *Node) Start() {
	n.born, n.ticker = time.Now(), time.NewTicker(n.cfg.Timing.Heartbeat)
	n.tasks.Go(func() {
		defer n.ticker.Stop()
		for {
			select {
			case <-n.ticker.C:
				n.do(n.tick)
			case <-n.ctx.Done():
				return
			}
		}
	})
	if n.Founds() {
		n.found()
	}
	n.dialMissing()
}

// Close ends every link, and waits for the node's goroutines.
func (n *Node) Close() {
	n.admitting.Lock()
	n.cancel()
	n.admitting.Unlock()
	n.tasks.Wait()
}

func (n *Node) do(work func()) {
	select {
	case n.work <- work:
	case <-n.ctx.Done():
	}
}

// tick is one heartbeat. Silence is counted in these, not read off the clock, so
// a machine that was itself stalled blames nobody.
func (n *Node) tick() {
	n.ticker.Reset(n.cfg.Timing.nextBeat())
	n.ticks++
	n.leaderless++
	n.tendLinks()
	if !n.joined && time.Since(n.born) > JoinTimeout {
		n.err = n.whyNotIn()
	}
	if n.raft == nil {
		return
	}
	n.raft.Tick()
	n.batchAge++
	if n.leader == n.id {
		n.leaderless = 0
		n.tendRoster()
	}
}

// ID returns this member's.
func (n *Node) ID() ID { return n.id }

// Cluster names the log that this member follows, or is 0 until it has found one.
func (n *Node) Cluster() ID { return n.cluster }

// Members returns them in order of arrival, and a count of changes to the list.
// The slice is not to be changed or kept.
func (n *Node) Members() ([]Member, int) { return n.members, n.changes }

// Has reports whether an ID is a member's.
func (n *Node) Has(id ID) bool { return n.member(id) != nil }

func (n *Node) member(id ID) *Member {
	if i := slices.IndexFunc(n.members, func(m Member) bool { return m.ID == id }); i >= 0 {
		return &n.members[i]
	}
	return nil
}

// Leading reports whether this member leads, and has applied all that earlier
// leaders committed.
func (n *Node) Leading() bool { return n.leader == n.id && n.indexTerm == n.term }

// InTouch reports whether this member has a vote, and has lately heard from a
// leader. An ordinary election passes without its turning false.
func (n *Node) InTouch() bool {
	me := n.member(n.id)
	return me != nil && me.Voter && n.leaderless <= n.cfg.Timing.patience()
}

// Index returns how many entries the log has had.
func (n *Node) Index() uint64 { return n.index }

// Err returns why the node cannot go on, or nil.
func (n *Node) Err() error { return n.err }
