package seek

import (
	"lancade/games"
	"lancade/games/hideseek"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
)

const (
	rippleLife = float64(hideseek.RippleLife) / hideseek.TickRate // seconds
	earshot    = 13                                               // tiles, for the speakers; ripples show from anywhere
)

// sounds are the ripples on show. Each runs by the window's own clock from when
// it is first known, so that it is seen whole however late the news is.
type sounds struct {
	// A seat has its two latest footsteps and its latest pulse.
	ripples [hideseek.MaxSeats][3]ripple
	caught  hideseek.Set // catches that have been announced
	second  int          // on the clock at the last frame
	hearing bool         // the first frame is past
	ended   bool         // the round
}

type ripple struct {
	born  int     // tick; 0 for none
	since float64 // the canvas's time
	at    paint.Vec
	color theme.Color
	size  float64 // tiles
}

// listen notices what is new, and gives it its sound and its sparks.
func (b *board) listen(s *boards.Scene, v, known *hideseek.View) {
	for _, r := range v.Ripples {
		b.hear(s, v, r)
	}
	for seat := range games.Seat(len(known.Roles)) {
		fate := known.Fates[seat]
		if fate.Tick == 0 || b.caught.Has(seat) {
			continue
		}
		if b.caught |= 1 << seat; !b.hearing {
			continue
		}
		b.announce(seat, fate.By, s.Canvas.Time)
		s.Sound.Play(sound.Catch)
		if f := &b.figures[seat]; f.alpha > 0 {
			sparks := &b.bursts[seat]
			sparks.at = f.at
			sparks.Burst(paint.Vec{}, 26, b.camera.Cell*1.3, s.Look(seat).Color)
			sparks.Ripple(paint.Vec{}, b.camera.Cell*1.6, theme.White)
			if fate.By == s.Seat {
				sparks.Caption(paint.V(0, -30), s.Canvas.Join("+", s.Canvas.Number(hideseek.CatchPoints)), theme.Accent)
			}
		}
	}
	if second := secondsLeft(v); second != b.second && !s.CountingDown() && !known.Over() {
		switch {
		case !b.hearing:
		case second > b.second+1:
			s.Sound.Play(sound.Incoming)
		case second < b.second && second > 0 && (second <= 3 || second <= 5 && !v.Hiding()):
			s.Sound.Play(sound.Count)
		}
		b.second = second
	}
	// The end of a match has a sound of its own.
	if over := known.Over(); over && !b.ended && b.hearing && v.Round+1 < v.Rounds {
		s.Sound.Play(sound.Faster)
	}
	b.hearing, b.ended = true, known.Over()
}

func (b *board) hear(s *boards.Scene, v *hideseek.View, r hideseek.Ripple) {
	mine := &b.ripples[r.Seat]
	slot, cue, size := &mine[0], sound.Step, 1.1
	if r.Pulse {
		slot, cue, size = &mine[2], sound.Sonar, 2.2
	}
	// A predicted footstep may come back from the server some ticks off.
	if slot.born != 0 && r.Born < slot.born+hideseek.TickRate/2 {
		return
	}
	if !r.Pulse {
		mine[1] = mine[0]
	}
	*slot = ripple{born: r.Born, since: s.Canvas.Time, at: tiles(r.At), color: s.Look(r.Seat).Color.Mix(theme.White, 0.25), size: size}
	if v.Roles[r.Seat] == hideseek.Seeker && !r.Pulse {
		slot.color, slot.size, cue = theme.Danger, 1.5, sound.Stomp
	}
	if r.Seat == v.Seat && !r.Pulse {
		slot.color = slot.color.Alpha(0.5)
	}
	if from := slot.at.Sub(b.focus); b.hearing && (r.Pulse || v.Seat >= 0 && r.Seat != v.Seat && from.Len() < earshot) {
		s.Sound.PlayAt(cue, from.X/max(from.Len(), 2))
	}
}

// drawRipples draws each ripple where it is, or as an arrow at the window's edge.
func (b *board) drawRipples(s *boards.Scene) {
	c := s.Canvas
	inside := c.Bounds().Inset(22, 22)
	b.eachRipple(c, func(r *ripple, age float64) {
		at := b.camera.point(r.at)
		if inside.Contains(at) {
			drawRipple(c, at, r.size*max(b.camera.Cell, 26), age, r.color)
			return
		}
		way := at.Sub(inside.Center())
		share := min(inside.W/2/max(way.X, -way.X, 1), inside.H/2/max(way.Y, -way.Y, 1))
		c.Chevron(inside.Center().Add(way.Times(share)), way.Unit(), (7+6*share)*paint.Pop(age*8), r.color.Alpha(1-age))
	})
}

// eachRipple visits those on show, with their age from 0 to 1.
func (b *sounds) eachRipple(c *paint.Canvas, visit func(r *ripple, age float64)) {
	for seat := range b.ripples {
		for i := range b.ripples[seat] {
			if r := &b.ripples[seat][i]; r.born != 0 && c.Time-r.since < rippleLife {
				visit(r, (c.Time-r.since)/rippleLife)
			}
		}
	}
}

func drawRipple(c *paint.Canvas, at paint.Vec, radius, age float64, col theme.Color) {
	for ring, delay := range [...]float64{0, 0.15} {
		if t := (age - delay) / (1 - delay); t > 0 {
			c.Ring(at, radius*paint.EaseOut(t)*(1-0.4*float64(ring)), 1+2.5*(1-t), col.Alpha((1-t)*(1-0.25*float64(ring))))
		}
	}
	c.Circle(at, 1+3*(1-age), col.Alpha(1-age))
}
