package room

import (
	"math"

	"lancade/games/wire"
)

// Gesture is something said without words: a quick reaction, or pointing at a
// spot. It is both the command, and a member's last one. Screens give the
// numbers their meaning; the room only passes them on, as it does chat.
type Gesture struct {
	Points bool
	What   uint16 // which reaction, or which spot
	Count  uint8  // set by the room, so that a repeat shows
}

func (*Gesture) kind() kind { return kindGesture }

func (g *Gesture) apply(r *Room, by ID) error {
	// Everyone sees a gesture, so one who knows more than the others may make none.
	if m := r.status.member(by); m != nil && !r.knowsMore(by) {
		m.Gesture = Gesture{Points: g.Points, What: g.What, Count: m.Gesture.Count + 1}
	}
	return nil
}

// Code implements [wire.Value].
func (g *Gesture) Code(c *wire.Codec) {
	c.Flags(&g.Points)
	c.Int(&g.What, 0, math.MaxUint16)
	c.Int(&g.Count, 0, math.MaxUint8)
}
