package server

import (
	"maps"
	"slices"
	"time"

	"lancade/games/wire"
	"lancade/lobby/cluster"
	"lancade/netcode"
)

// In a cluster only the leader's clock makes ticks. Each other mirror gathers its
// guests' inputs just early enough for its note to get there first, and times its
// guests by that earlier clock, so they lead by the whole way to the leader.

const (
	noteGap = 100 * time.Millisecond // between notes that only set the clock
	// newLeaderWait lets every mirror's inputs reach a new leader, before it races
	// through the ticks that players have meanwhile predicted.
	newLeaderWait = 15 * time.Millisecond
)

// pace is a mirror's part in keeping time.
type pace struct {
	born      time.Time // what notes count from
	notBefore time.Time // of the next gathering

	lead    netcode.Lead
	notedAt time.Time

	leading  bool
	proposed int // the last tick
	held     bool
	notes    map[cluster.ID]note
}

func (m *mirror) startPace() {
	m.startClock()
	m.pace = pace{born: m.born, leading: m.leading, notes: map[cluster.ID]note{}}
	_, m.proposed = m.room.State()
}

func (m *mirror) reviewLead() {
	if m.leading != m.node.Leading() {
		m.leading, m.lead, m.held = !m.leading, netcode.Lead{}, true
		_, m.proposed = m.room.State()
		m.notBefore = time.Now().Add(m.room.Game().Duration(1) + newLeaderWait)
		clear(m.round.bots) // they have not seen the ticks between
	}
}

// nextTick returns when to gather inputs.
func (m *mirror) nextTick() time.Time {
	_, applied := m.room.State()
	due := m.round.zero.Add(m.room.Game().Duration(m.proposed + 1))
	if m.leading && (due.After(m.notBefore) || applied == m.proposed && !m.held) {
		return due
	}
	return m.notBefore
}

// tick passes this mirror's inputs on: to the leader, or as the leader into the log.
func (m *mirror) tick(now time.Time) {
	if !m.gather() {
		return
	}
	own := note{from: m.node.ID(), round: m.room.Status().Round.Number}
	for _, g := range m.guests {
		if o, ok := g.feed.Offer(); ok {
			own.offers = append(own.offers, offer{g.seat, uint16(g.hello.Visit), o})
		}
	}
	if m.leading {
		m.propose(now, own)
		return
	}

	if !m.notBefore.IsZero() && (len(own.offers) > 0 || now.Sub(m.notedAt) >= noteGap) {
		own.left, m.notedAt = m.notBefore.Sub(m.born), now
		m.node.Tell(&own)
	}
	if zero, ok := m.lead.Zero(now); ok {
		m.round.zero = zero
	}
	interval := m.room.Game().Duration(1)
	wait := (m.round.zero.Sub(now)%interval + interval) % interval
	if wait < interval/4 {
		wait += interval // the clock has slewed, and this was that tick
	}
	m.notBefore = now.Add(wait)
}

func (m *mirror) propose(now time.Time, own note) {
	game := m.room.Game()
	state, applied := m.room.State()
	// Bots act on what is committed, so catching up does not run far ahead of that.
	m.notBefore, m.held = now.Add(game.Duration(1)/2), true
	if m.proposed-applied >= game.TickRate {
		return
	}
	next := step{round: own.round, tick: m.proposed + 1}
	m.keepUp(now, next.tick, netcode.MaxPrediction)
	if next.notes = slices.Collect(maps.Values(m.notes)); len(own.offers) > 0 {
		next.notes = append(next.notes, own)
	}
	clearInputs(&next.bots, len(m.room.Status().Round.Seats))
	m.askBots(state, next.tick, &next.bots)
	if m.node.Propose(&next) {
		m.proposed, m.held = next.tick, false
		clear(m.notes)
	}
}

// Hear implements [cluster.Machine].
func (m *mirror) Hear(data []byte) {
	var n note
	if wire.Decode(data, &n) == nil && m.leading && m.node.Has(n.from) && n.round == m.room.Status().Round.Number {
		n.arrived = time.Since(m.round.zero)
		m.notes[n.from] = n
	}
}

// Step implements [cluster.Machine].
func (m *mirror) Step(data []byte) {
	now := time.Now()
	var s step
	m.announce() // a guest's feed must have begun before their first tick
	if wire.Decode(data, &s) != nil || !m.ledger.play(&s, &m.round.tick) {
		return
	}
	for _, n := range s.notes {
		if n.from == m.node.ID() && n.left > 0 && !m.leading {
			m.lead.Observe(now, m.born.Add(n.left), n.arrived)
		}
	}
	m.step(now, m.lateness(now, s.tick))
}
