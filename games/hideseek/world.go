package hideseek

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"lancade/games"
	"lancade/games/wire"
)

// World is a round's entities and their components. The state has it whole, and
// a view has it with the unknown left out.
type World struct {
	Level *Level
	Rules
	Tick int // stops when the round ends

	// Components, by seat. Roles and fates are known to all.
	Roles     []Role
	Fates     []Fate
	Positions []Vec
	Motions   []Motion
	// Present holds the seats that have a position and a motion.
	Present Set

	Ripples []Ripple // oldest first
}

// Rules are what the setup fixes for a round.
type Rules struct {
	Deadline      int // the tick on which the hiders win
	Round, Rounds int // counted from 0, and how many the match has
	CaughtSeek    bool
	GhostsSeeAll  bool
}

// Role is the side that a player is on just now.
type Role uint8

// The roles.
const (
	Hider Role = iota
	Seeker
	Ghost
)

// Fate records a catch. It is zero until then.
type Fate struct {
	Tick int
	By   games.Seat
}

// Motion is how a player moved in the last tick.
type Motion struct {
	Facing   Heading // never 0 for someone present
	Moving   bool
	Sneaking bool
}

// Ripple is a sound, which everyone notices wherever they are.
type Ripple struct {
	Born  int        `json:"born"` // tick
	At    Vec        `json:"at"`
	Seat  games.Seat `json:"seat"`
	Pulse bool       `json:"pulse"` // given off near the end; otherwise a footstep
}

const maxRipples = MaxSeats * (RippleLife/stride + 1)

// Set is some seats.
type Set uint16

// only returns the set of one seat, which is empty for those who watch.
func only(seat games.Seat) Set {
	if seat < 0 {
		return 0
	}
	return 1 << seat
}

// Has reports whether seat is in the set.
func (s Set) Has(seat games.Seat) bool { return s&only(seat) != 0 }

// Len counts the seats.
func (s Set) Len() int { return bits.OnesCount16(uint16(s)) }

// All yields the seats in order.
func (s Set) All() iter.Seq[games.Seat] {
	return func(yield func(games.Seat) bool) {
		for rest := uint16(s); rest != 0 && yield(games.Seat(bits.TrailingZeros16(rest))); {
			rest &= rest - 1
		}
	}
}

// With returns who has a role.
func (w *World) With(role Role) (set Set) {
	for seat, r := range w.Roles {
		if r == role {
			set |= 1 << seat
		}
	}
	return set
}

// Hiding reports whether the seekers are still blind.
func (w *World) Hiding() bool { return w.Tick <= HideTicks }

// Over reports whether the round has ended.
func (w *World) Over() bool { return w.Tick >= w.Deadline || w.With(Hider) == 0 }

// LastStretch returns the tick from which hiders give off ripples.
func (w *World) LastStretch() int {
	return w.Deadline - min(lastStretch, (w.Deadline-HideTicks)/3)
}

// Held reports whether a seeker must wait: for the hiders to hide, or after
// being caught.
func (w *World) Held(seat games.Seat) bool {
	return w.Roles[seat] == Seeker && (w.Hiding() || w.Fates[seat].Tick > 0 && w.Tick < w.Fates[seat].Tick+daze)
}

// Points returns what a seat has earned in this round so far.
func (w *World) Points(seat games.Seat) int {
	points := 0
	for _, fate := range w.Fates {
		if fate.Tick > 0 && fate.By == seat {
			points += CatchPoints
		}
	}
	role, caught := w.Roles[seat], w.Fates[seat].Tick
	switch {
	case caught > 0:
		return points + max(caught-HideTicks, 0)/TickRate
	case role == Hider:
		points += max(w.Tick-HideTicks, 0) / TickRate
	}
	if w.Over() && (role == Hider || w.With(Hider) == 0) {
		points += winPoints
	}
	return points
}

// resize gives every component a slot for each seat.
func (w *World) resize(seats int) {
	w.Roles = slices.Grow(w.Roles[:0], seats)[:seats]
	w.Fates = slices.Grow(w.Fates[:0], seats)[:seats]
	w.Positions = slices.Grow(w.Positions[:0], seats)[:seats]
	w.Motions = slices.Grow(w.Motions[:0], seats)[:seats]
	w.Ripples = slices.Grow(w.Ripples[:0], maxRipples)
}

// Code implements [wire.Value]. What seldom changes comes first, in one run.
func (w *World) Code(c *wire.Codec) {
	var plan Plan
	if w.Level != nil {
		plan = w.Level.Plan
	}
	plan.Code(c)
	seats := len(w.Roles)
	c.Int(&seats, 2, MaxSeats)
	if c.Reading() {
		if w.Level == nil || w.Level.Plan != plan {
			w.Level = plan.Build()
		}
		w.resize(seats)
	}
	c.Int(&w.Deadline, HideTicks+1, maxTick)
	c.Int(&w.Rounds, 2, MaxSeats)
	c.Int(&w.Round, 0, w.Rounds-1)
	c.Flags(&w.CaughtSeek, &w.GhostsSeeAll)
	last := games.Seat(seats - 1)
	for seat := range seats {
		c.Int(&w.Roles[seat], Hider, Ghost)
		c.Int(&w.Fates[seat].Tick, 0, w.Deadline)
		c.Int(&w.Fates[seat].By, 0, last)
	}

	c.Int(&w.Present, 0, math.MaxUint16>>(MaxSeats-seats))
	c.Int(&w.Tick, 0, w.Deadline)
	for seat := range games.Seat(seats) {
		if w.Present.Has(seat) {
			w.Level.codePlace(c, &w.Positions[seat])
			w.Motions[seat].code(c)
		} else if c.Reading() {
			w.Positions[seat], w.Motions[seat] = Vec{}, Motion{}
		}
	}

	c.Len(&w.Ripples, maxRipples)
	for i := range w.Ripples {
		r := &w.Ripples[i]
		c.Int(&r.Born, 1, w.Tick)
		w.Level.codePlace(c, &r.At)
		source := r.Seat<<1 | games.Seat(bit(r.Pulse))
		c.Int(&source, 0, last<<1|1)
		r.Seat, r.Pulse = source>>1, source&1 != 0
	}
}

func (m *Motion) code(c *wire.Codec) {
	packed := int(m.Facing-1)<<2 | bit(m.Moving)<<1 | bit(m.Sneaking)
	c.Int(&packed, 0, Headings<<2-1)
	*m = Motion{Facing: Heading(packed>>2) + 1, Moving: packed&2 != 0, Sneaking: packed&1 != 0}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
