package seek

import (
	"math"

	"lancade/games"
	"lancade/games/hideseek"
	"lancade/netcode"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

const fadeTime = 0.14 // seconds in which someone steps into sight, or out of it

// cast is everyone on show.
type cast struct {
	figures [hideseek.MaxSeats]figure
	// slip is how far the player's figure is from where it is now predicted. A
	// correction adds to it, and it then fades.
	slip    paint.Vec
	tracked bool
	bursts  [hideseek.MaxSeats]burst
}

// burst is the sparks of a catch, which stay at its place as the camera moves.
type burst struct {
	paint.Particles
	at paint.Vec
}

// sighting is where a span of views has a seat.
type sighting struct {
	at, velocity paint.Vec // in tiles, and tiles a second
	motion       hideseek.Motion
}

// sight finds a seat between two views. If only one of them has it, it comes
// from there or goes on at its own speed, so it never pops up standing still.
func sight(span netcode.Span, seat games.Seat, step float64) (sighting, bool) {
	from, to := span.From.(*hideseek.View), span.To.(*hideseek.View)
	v, ticks := to, (span.Blend-1)*step
	if !to.Present.Has(seat) {
		v, ticks = from, span.Blend*step
	}
	if !v.Present.Has(seat) {
		return sighting{}, false
	}
	velocity := tiles(v.Velocity(seat))
	at := tiles(v.Positions[seat]).Add(velocity.Times(ticks))
	if from.Present.Has(seat) && to.Present.Has(seat) {
		at = tiles(from.Positions[seat]).Lerp(tiles(to.Positions[seat]), span.Blend)
	}
	return sighting{at, velocity.Times(hideseek.TickRate), v.Motions[seat]}, true
}

// track moves the figures on by one frame: the player's own by prediction, and
// the others between real views.
func (b *cast) track(s *boards.Scene) {
	frame, dt := s.Frame, s.Canvas.Delta
	own, known := frame.Own.To.(*hideseek.View), frame.Confirmed.(*hideseek.View)
	if old, ok := frame.Revised.(*hideseek.View); ok && own.Seat >= 0 && old.Seat == own.Seat {
		b.slip = b.slip.Add(tiles(old.Positions[own.Seat]).Sub(tiles(own.Positions[own.Seat])))
	}
	b.slip = b.slip.Approach(paint.Vec{}, 0.06, dt)

	for seat := range games.Seat(len(known.Roles)) {
		f := &b.figures[seat]
		seen, ok := sight(frame.Others, seat, hideseek.ViewEvery)
		switch {
		case known.Over():
			// All is revealed, and everyone glides to where it ended.
			if seen, ok = sight(netcode.Span{From: known, To: known}, seat, 0); f.alpha > 0 {
				seen.at = f.at.Approach(seen.at, 0.08, dt)
			}
			seen.motion.Moving = false
		case seat == own.Seat:
			seen, ok = sight(frame.Own, seat, 1)
			seen.at = seen.at.Add(b.slip)
		}
		if !b.tracked {
			f.role, f.fate = known.Roles[seat], known.Fates[seat]
		}
		if known.Fates[seat] != f.fate {
			f.role, f.fate, f.shock = known.Roles[seat], known.Fates[seat], 1
		}
		// A catch is shown once it is confirmed, which is before the past gets to it.
		// What the living still see of a new ghost is its fright.
		f.follow(seen, ok && (f.role != hideseek.Ghost || known.Present.Has(seat)), dt)
		f.held = known.Held(seat) && (seat != own.Seat || own.Held(seat))
	}
	b.tracked = true
}

// follow eases a figure's animation toward what was seen of it.
func (f *figure) follow(seen sighting, inSight bool, dt float64) {
	f.shock = max(f.shock-dt/shockTime, 0)
	if !inSight {
		if f.shock == 0 {
			f.at, f.alpha = f.at.Add(f.velocity.Times(dt)), max(f.alpha-dt/fadeTime, 0)
		} else {
			f.velocity = paint.Vec{}
		}
		return
	}
	if f.alpha == 0 {
		f.look = facing(seen.motion.Facing)
	}
	f.at, f.velocity, f.alpha = seen.at, seen.velocity, min(f.alpha+dt/fadeTime, 1)
	f.look = f.look.Approach(facing(seen.motion.Facing), 0.035, dt)
	f.pace = paint.Approach(f.pace, paint.One(seen.motion.Moving), 0.04, dt)
	f.crouch = paint.Approach(f.crouch, paint.One(seen.motion.Sneaking), 0.05, dt)
	f.stride += dt * f.pace * (19 - 9*f.crouch)
}

func (b *board) drawFigures(s *boards.Scene, v *hideseek.View) {
	c, k := s.Canvas, b.camera
	cell := max(k.Cell, 34) // on a map seen whole, figures are larger than life
	seats := games.Seat(len(v.Roles))
	for i := range seats {
		seat := (max(v.Seat, 0) + 1 + i) % seats // the player's own comes last, on top
		f := b.figures[seat]
		at := k.point(f.at)
		if f.alpha == 0 || !k.frame.Inset(-cell, -cell).Contains(at) {
			continue
		}
		if f.role == hideseek.Seeker && seat != v.Seat {
			c.Glow(at, cell*1.1, theme.Danger.Alpha(0.55*f.alpha))
		}
		if seat != v.Seat && f.shock == 0 && !s.CountingDown() && (f.role != hideseek.Ghost || v.Seat >= 0) {
			style := paint.Plain(13, theme.Text.Alpha(0.8*f.alpha*b.elbowRoom(seat))).Centered().Within(100)
			c.Text(c.Fit(s.Name(seat), style), at.Sub(paint.V(0, cell*0.62+6)), style)
		}
		f.draw(c, at, cell, s.Look(seat))
		if f.role != hideseek.Ghost && v.Level.At(cellOf(f.at)) == hideseek.Cover {
			for side := -1.0; side <= 1; side++ {
				drawLeaves(c, at.Add(paint.V(side*0.24, 0.32-0.06*math.Abs(side)).Times(cell)), cell*0.2, side, leaf.Mix(theme.Background, 0.3).Alpha(0.92*f.alpha))
			}
		}
	}
}

// elbowRoom goes from 1 to 0 as someone comes so near a figure that their names would overlap.
func (b *board) elbowRoom(seat games.Seat) float64 {
	room := 1.0
	for i := range b.figures {
		if other := &b.figures[i]; i != int(seat) && other.alpha > 0 {
			gap := other.at.Sub(b.figures[seat].at).Times(b.camera.Cell)
			room = min(room, max(math.Abs(gap.X)/20-3, math.Abs(gap.Y)/10-b.camera.Cell/20-2))
		}
	}
	return max(room, 0)
}
