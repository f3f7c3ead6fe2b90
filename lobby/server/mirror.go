package server

import (
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"lancade/games/wire"
	"lancade/lobby/cluster"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/netcode/link"
)

const (
	// handOver is how long a guest who has arrived elsewhere keeps the old link, so
	// as to hear of the new one first.
	handOver = time.Second
	// A mirror that is told to stop gives its guests this long to move, and then the
	// others as long to take it off the roll.
	drainFor = 2 * time.Second
)

// mirror is what a server has beside its room when it is one of a cluster. Its
// entries go through the cluster's log, and come back as a [cluster.Machine]'s.
type mirror struct {
	*Server
	node   *cluster.Node
	ledger ledger
	pace

	// Shared with the links' goroutines.
	open      atomic.Bool // it takes new guests
	directory atomic.Pointer[protocol.Directory]

	listed     int // the node's count of changes, when directory was made
	balancedAt time.Time
	beginning  bool      // a Begin is on its way
	retired    time.Time // when it was told to stop; zero until then
}

func newMirror(s *Server) *mirror {
	m := &mirror{Server: s, ledger: ledger{room: s.room, secret: s.cfg.Secret, homes: map[room.ID]home{}}}
	m.node = cluster.New(*s.cfg.Cluster, m, s.work, s.cfg.Release, s.cfg.Log)
	m.born = time.Now()
	m.directory.Store(&protocol.Directory{Own: -1})
	return m
}

// AdmitMirror takes over a link whose other end has proved that it has the
// cluster's secret, and returns at once.
func (s *Server) AdmitMirror(l link.Link) { s.mirror.node.Admit(l) }

// Err returns, once Run has, why a mirror could not go on.
func (s *Server) Err() error {
	if s.mirror == nil {
		return nil
	}
	return s.mirror.node.Err()
}

// Snapshot implements [cluster.Machine].
func (m *mirror) Snapshot() []byte { return wire.Encode(&m.ledger) }

// Restore implements [cluster.Machine].
func (m *mirror) Restore(snapshot []byte) error {
	m.sendAway()
	clear(m.ledger.homes)
	m.ledger.queues = nil
	err := wire.Decode(snapshot, &m.ledger)
	if err == nil {
		m.startPace()
	}
	return err
}

// Obey implements [cluster.Machine].
func (m *mirror) Obey(from cluster.ID, command []byte) error {
	var o order
	if err := wire.Decode(command, &o); err != nil {
		return err
	}
	if m.ledger.overtaken(from, &o, m.node.Has) {
		return errOvertaken
	}
	if err := m.write(o.Entry); err != nil {
		return err
	}
	if _, began := o.Command.(*room.Begin); began {
		m.startPace()
	}
	if id := m.ledger.follow(from, &o); from != m.node.ID() {
		m.release(m.guest(id))
	}
	return nil
}

// release lets go of a guest, if any, whose place is now on another mirror.
func (m *mirror) release(g *guest) {
	if g == nil {
		return
	}
	g.moved = true
	m.guests = slices.DeleteFunc(m.guests, func(other *guest) bool { return other == g })
	reason := protocol.RoomMoved
	if m.ledger.homes[g.id].visit.run != g.hello.Visit {
		reason = protocol.Replaced
	}
	time.AfterFunc(handOver, func() { g.link.Close(reason) })
}

// sendAway closes every guest's link, so that they look for another mirror.
func (m *mirror) sendAway() {
	for _, g := range m.guests {
		g.id = room.Server
		g.link.Close(protocol.RoomMoved)
	}
	m.guests = nil
}

// heldElsewhere reports whether another run of a guest's program has their place
// on another mirror.
func (m *mirror) heldElsewhere(id room.ID, g *guest) bool {
	h := m.ledger.homes[id]
	person, here := m.room.Status().Member(id)
	return here && !person.Away && h.visit.run != g.hello.Visit && m.node.Has(h.mirror)
}

// answersFor reports whether it is this mirror's job to notice a person's absence.
func (m *mirror) answersFor(id room.ID) bool {
	home := m.ledger.homes[id].mirror
	return m.node.InTouch() && (home == m.node.ID() || m.node.Leading() && !m.node.Has(home))
}

// settle follows up on whatever has happened in the cluster.
func (m *mirror) settle() {
	m.node.Flush()
	if m.node.Leading() && m.room.Due() && !m.beginning {
		m.beginning = true
		m.commit(room.Server, &room.Begin{Seed: m.ledger.nextSeed()}, func(error) { m.beginning = false })
		m.node.Flush()
	}
	m.reviewLead()

	inTouch := m.node.InTouch()
	if !inTouch {
		m.sendAway()
	}
	if _, changes := m.node.Members(); changes != m.listed {
		m.listed = changes
		m.list()
	}
	if open := inTouch && m.retired.IsZero(); m.open.Swap(open) != open {
		if open {
			m.cfg.Log.Info("this mirror serves")
		} else if m.retired.IsZero() {
			m.cfg.Log.Warn("this mirror has lost the majority, and sends its guests on until it is back")
		}
	}
	if m.node.Err() != nil {
		m.farewell = protocol.RoomMoved
	} else if !m.retired.IsZero() {
		m.withdraw()
	}
}

// retire begins to leave the cluster in good order.
func (m *mirror) retire() {
	m.retired = time.Now()
	m.open.Store(false)
	m.node.Announce(cluster.Retiring)
}

func (m *mirror) withdraw() {
	switch since := time.Since(m.retired); {
	case m.node.Last():
		m.farewell = protocol.RoomClosed
	case !m.node.InTouch() || since > 2*drainFor:
		m.farewell = protocol.RoomMoved
	case len(m.guests) == 0 || since > drainFor:
		m.sendAway()
		m.node.Announce(cluster.Leaving)
	default:
		m.urge(len(m.guests), drainFor/4)
	}
}

// unheeded reports whether an error means only that the cluster has moved on.
func unheeded(err error) bool {
	return errors.Is(err, errOvertaken) || errors.Is(err, cluster.ErrDropped)
}
