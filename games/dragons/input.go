package dragons

import (
	"lancade/games"
	"lancade/games/grid"
)

// Order is one thing for a knight to do: a [grid.Dir] to step in, or one of
// these. 0 is nothing.
type Order uint8

// The orders that are not steps.
const (
	Strike = Order(grid.Left) + 1 + iota
	Heal
)

// Dir returns the direction of a step, and None for any other order.
func (o Order) Dir() grid.Dir { return grid.DirOf(uint16(o)) }

// MarshalText names the order in JSON.
func (o Order) MarshalText() ([]byte, error) {
	if o < Strike {
		return o.Dir().MarshalText()
	}
	return []byte([...]string{"strike", "heal"}[o-Strike]), nil
}

// Target names a knight or a dragon. 0 leaves the choice to the rules.
type Target uint16

// KnightTarget names the knight in a seat.
func KnightTarget(seat games.Seat) Target { return Target(1 + seat) }

// DragonTarget names a dragon of the current wave.
func DragonTarget(id int) Target { return Target(1 + games.MaxSeats + id) }

// Stance is what a knight does whenever it is ready and no press waits: the
// first that is possible of stepping, healing and striking.
type Stance struct {
	Walk         grid.Dir
	Strike, Heal bool
	Target       Target // preferred while it is in reach
}

// The layout of games.Input.Held.
const (
	walkBits    = 0b111
	strikeBit   = 1 << 3
	healBit     = 1 << 4
	targetShift = 5
)

// Held packs the stance for [games.Input].
func (s Stance) Held() uint16 {
	held := uint16(s.Walk) | uint16(s.Target)<<targetShift
	if s.Strike {
		held |= strikeBit
	}
	if s.Heal {
		held |= healBit
	}
	return held
}

func stanceOf(held uint16) Stance {
	return Stance{
		Walk: grid.DirOf(held & walkBits), Strike: held&strikeBit != 0, Heal: held&healBit != 0,
		Target: Target(held >> targetShift),
	}
}

// orders holds presses until the knight is ready, so that no tap is lost.
type orders [2]Order

// push queues a press. Only steps pile up, and a step displaces a strike or a
// heal: hammering a key must never delay a dodge.
func (q *orders) push(press uint16) {
	switch order := Order(press); {
	case press == 0 || press > uint16(Heal):
	case q[0].Dir() == grid.None:
		*q = orders{order}
	case q[1].Dir() == grid.None:
		q[1] = order
	}
}

func (q *orders) pop() Order {
	next := q[0]
	*q = orders{q[1]}
	return next
}
