package neon

import (
	"math"
	"slices"

	"lancade/games"
	"lancade/games/cycles"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
)

// effects is the emphasis that events get, and what it takes to notice them.
type effects struct {
	particles paint.Particles
	feed      []games.Seat // who has crashed, in order
	pickups   []cycles.Pickup
	jolt      float64 // jumps to 1 at a crash, and fades
	sparkDue  float64 // on the canvas's clock
	boosting  bool    // the player
	warned    bool    // of the closing border
	overAt    float64 // when the round ended, or 0
}

// notice starts the effects of whatever has happened since the last frame. The
// player's own deeds come from the prediction; deaths, from the server.
func (b *board) notice(s *boards.Scene, area paint.Rect) {
	c, v := s.Canvas, s.Frame.Own.To.(*cycles.View)
	first := len(b.riders) != len(v.Cycles)
	if first {
		b.meet(s, v)
	}
	b.jolt = paint.Approach(b.jolt, 0, 0.14, c.Delta)
	sparks := c.Time >= b.sparkDue && !v.Over && !s.CountingDown()
	if sparks {
		b.sparkDue = c.Time + 0.05
	}
	for i := range b.riders {
		r, cycle, seat := &b.riders[i], &v.Cycles[i], games.Seat(i)
		b.glide(s, seat)
		r.heat = paint.Approach(r.heat, paint.One(cycle.Boosting), 0.08, c.Delta)
		if sparks && cycle.Boosting {
			b.particles.Burst(r.at, 1, b.cells.Cell*1.5, s.Look(seat).Color)
		}
		switch dead := cycle.Fate == cycles.Dead; {
		case dead && !r.dead:
			b.crash(s, seat, area)
		case r.dead && !dead: // a new host has taken over from a moment before the crash
			r.dead, b.feed = false, slices.DeleteFunc(b.feed, func(crashed games.Seat) bool { return crashed == seat })
		}
	}
	b.noticePickups(s, v)
	if own := v.Own(); own != nil {
		heading := own.Turns.Last(own.Heading)
		if heading != b.heading && !first && s.Frame.Revised == nil {
			s.Sound.Play(sound.Turn)
		}
		if own.Boosting && !b.boosting {
			s.Sound.Play(sound.Boost)
		}
		b.heading, b.boosting = heading, own.Boosting
	}
	if !b.warned && v.Inset(v.Tick+2*cycles.TickRate) > 0 {
		b.warned = true
		s.Sound.Play(sound.Incoming)
	}
	if v.Over && s.Round.Over && b.overAt == 0 {
		b.overAt = c.Time
		if !s.Round.Final && s.Seat >= 0 && winner(v) == s.Seat {
			s.Sound.Play(sound.Faster)
		}
	}
}

// meet takes in the board as it is, with no fuss over what happened before.
func (b *board) meet(s *boards.Scene, v *cycles.View) {
	b.riders, b.feed = make([]rider, len(v.Cycles)), make([]games.Seat, 0, len(v.Cycles))
	for i, cycle := range v.Cycles {
		ahead := boards.Toward(cycle.Heading)
		b.riders[i] = rider{angle: math.Atan2(ahead.Y, ahead.X), dead: cycle.Fate == cycles.Dead, deadAt: s.Canvas.Time - 10}
	}
}

// glide turns the difference that an update made into an offset that fades.
func (b *board) glide(s *boards.Scene, seat games.Seat) {
	r := &b.riders[seat]
	if was, ok := s.Frame.Revised.(*cycles.View); ok && len(was.Cycles) == len(b.riders) {
		r.offset = r.offset.Add(b.place(&was.Cycles[seat]).Sub(b.place(&s.Frame.Own.To.(*cycles.View).Cycles[seat])))
	}
	r.offset = r.offset.Approach(paint.Vec{}, 0.035, s.Canvas.Delta)
}

func (b *board) crash(s *boards.Scene, seat games.Seat, area paint.Rect) {
	r, cycle, col := &b.riders[seat], &s.Frame.Own.To.(*cycles.View).Cycles[seat], s.Look(seat).Color
	r.dead, r.deadAt = true, s.Canvas.Time
	b.feed = append(b.feed, seat)
	at := b.place(cycle).Add(boards.Toward(cycle.Facing()).Times(b.cells.Cell / 2))
	b.particles.Burst(at, 36, 85, col)
	b.particles.Burst(at, 12, 50, theme.White)
	b.particles.Ripple(at, 110, col)
	b.jolt = max(b.jolt, 0.4)
	if seat == s.Seat {
		b.jolt = 1
	} else if cycle.Crash.Cause == cycles.HitWall && cycle.Crash.By == s.Seat {
		b.particles.Caption(at, "Got one!", s.Look(s.Seat).Color)
	}
	s.Sound.PlayAt(sound.Crash, boards.Pan(at, area))
}

func (b *board) noticePickups(s *boards.Scene, v *cycles.View) {
	for _, p := range b.pickups {
		if slices.Contains(v.Pickups, p) {
			continue
		}
		at := b.cells.Center(p.Point)
		b.particles.Ripple(at, 46, itemColor(p.Item))
		if own := v.Own(); own != nil && own.Head.Distance(p.Point) <= 1 {
			b.particles.Caption(at, itemName(p.Item), itemColor(p.Item))
			if p.Item.Good() {
				s.Sound.Play(sound.Eat)
			} else {
				s.Sound.Play(sound.Refuse)
			}
		}
	}
	b.pickups = append(b.pickups[:0], v.Pickups...)
}

func itemName(item cycles.Item) string {
	return [...]string{cycles.Nitro: "Nitro", cycles.Eraser: "Wall erased", cycles.Sludge: "Sludge", cycles.Leak: "Fuel leak"}[item]
}

// winner returns who is left riding in an ended round, or a negative seat.
func winner(v *cycles.View) games.Seat {
	return games.Seat(slices.IndexFunc(v.Cycles, func(c cycles.Cycle) bool { return c.Fate == cycles.Riding }))
}
