package server

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"lancade/lobby/estate"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
)

const (
	// maxWitnesses bounds the links that an heir holds ready. Other guests find
	// the heir as a newcomer would.
	maxWitnesses = 15
	// trial is how long an heir has to link up with every witness, before the next
	// in line gets a try.
	trial = 10 * time.Second
)

// succession is who takes over if this server goes.
type succession struct {
	heir      *guest
	will      *estate.Will
	since     time.Time
	witnesses map[*guest]*witness
	// unreached counts, for each guest who has had a trial, the witnesses that
	// they could not link to.
	unreached map[*guest]int
}

type witness struct{ linked bool }

// line returns the guests who could take over, best first: those who reach the
// most others, then those with a window, then the longest here.
func (s *Server) line() []*guest {
	line := slices.DeleteFunc(slices.Clone(s.guests), func(g *guest) bool {
		// A server that goes deaf loses its guests a few sweeps apart. Naming the
		// last of them would undo the links that the room is about to need.
		fading := g != s.succession.heir && s.quiet[g.id] >= awayAfter/2
		return !g.hello.CanHost || !s.outside(g) || fading
	})
	demerits := func(g *guest) int {
		if g.hello.Headless {
			return 2*s.succession.unreached[g] + 1
		}
		return 2 * s.succession.unreached[g]
	}
	slices.SortFunc(line, func(a, b *guest) int { return cmp.Or(demerits(a)-demerits(b), cmp.Compare(a.id, b.id)) })
	return line
}

// outside reports whether a guest is here, links to others, and would outlive this process.
func (s *Server) outside(g *guest) bool {
	return s.present(g) && g.hello.Linkable && g.id != s.room.Status().Epoch.Keeper
}

// reviewHeir keeps the best heir named, and enough witnesses sworn in.
func (s *Server) reviewHeir(now time.Time) {
	n := &s.succession
	if s.cfg.Public {
		return
	}
	maps.DeleteFunc(n.unreached, func(g *guest, _ int) bool { return g.id == room.Server })
	maps.DeleteFunc(n.witnesses, func(g *guest, _ *witness) bool { return g.id == room.Server })
	if n.heir != nil && s.present(n.heir) && now.Sub(n.since) >= trial {
		n.unreached[n.heir] = s.unreached()
	}

	var best *guest
	if line := s.line(); len(line) > 0 {
		best = line[0]
	} else if n.heir != nil && n.heir.id != room.Server {
		best = n.heir // it may be this server that has gone deaf, and will need an heir in a moment
	}
	if best != n.heir {
		s.name(best, now)
	}
	for _, g := range s.guests {
		if n.heir != nil && len(n.witnesses) < maxWitnesses && g != n.heir && n.witnesses[g] == nil && s.outside(g) {
			n.witnesses[g], n.since = new(witness), now
			s.swear(g)
		}
	}
}

// unreached counts the witnesses who are here but have no link to the heir.
func (s *Server) unreached() (count int) {
	for g, w := range s.succession.witnesses {
		if !w.linked && s.present(g) {
			count++
		}
	}
	return count
}

// name makes a guest the heir, or nobody.
func (s *Server) name(heir *guest, now time.Time) {
	n := &s.succession
	for g := range n.witnesses {
		g.link.Send(protocol.Message(protocol.Succession, &protocol.Duty{}))
	}
	if n.heir != nil {
		n.heir.link.Send(protocol.Message(protocol.Succession, &protocol.Duty{}))
	}
	if n.unreached == nil {
		n.unreached = map[*guest]int{}
	}
	*n = succession{heir: heir, since: now, witnesses: map[*guest]*witness{}, unreached: n.unreached}
	if heir != nil {
		n.will = estate.NewWill()
		heir.link.Send(protocol.Message(protocol.Succession, &protocol.Duty{Heir: heir.id}))
	}
}

func (s *Server) swear(g *guest) {
	duty := protocol.Duty{Heir: s.succession.heir.id, Seal: s.succession.will.Seal()}
	g.link.Send(protocol.Message(protocol.Succession, &duty))
}

// hear takes a witness's word.
func (s *Server) hear(g *guest, t *protocol.Testimony) {
	n := &s.succession
	w := n.witnesses[g]
	if w == nil || t.Heir != n.heir.id {
		return
	}
	if w.linked = t.Linked; s.unreached() == 0 {
		s.cfg.Log.Debug("the heir is linked to every witness", "witnesses", len(n.witnesses))
	}
	// A new will costs a snapshot, so it counts against the guest's calls.
	if t.Spent && g.calls.Allow() {
		s.reseal()
	}
}

// reseal starts a new will, since the heir may be able to read this one.
func (s *Server) reseal() {
	s.succession.will = estate.NewWill()
	s.feedHeir()
	for g := range s.succession.witnesses {
		s.swear(g)
	}
}

// feedHeir sends the heir what has happened since the last page. With no
// witness nobody could ever open it.
func (s *Server) feedHeir() {
	if n := &s.succession; n.heir != nil && (len(n.witnesses) > 0 || n.will.Begun()) {
		s.sendPage()
	}
}

func (s *Server) sendPage() {
	if page, ok := s.succession.will.Page(s.room, s.cfg.Key); ok {
		s.succession.heir.link.Send(protocol.Message(protocol.Will, &page))
	}
}

// bequeath ends this server's time with the room, and hands it on if anyone can take it.
func (s *Server) bequeath() {
	s.farewell = protocol.RoomClosed
	if keeper := s.guest(s.room.Status().Epoch.Keeper); keeper != nil {
		keeper.link.Close(protocol.RoomClosed)
		s.apply(&room.Leave{Member: keeper.id})
	}
	s.reviewHeir(time.Now())
	if heir := s.succession.heir; heir != nil {
		s.sendPage()
		s.swear(heir)
		s.farewell = protocol.RoomMoved
	}
}
