package boards

import (
	"math"

	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
)

// Body draws a snake that glides between cells. It keeps only scratch space, so
// one serves any number of snakes.
type Body struct {
	// Cells are the centres of its cells from tail to head, for the caller to fill.
	Cells []paint.Vec
	curve []paint.Vec
}

// Skin says how a body looks.
type Skin struct {
	Cell  float64 // the side of a cell
	Color theme.Color
	Glow  float64 // from 0 to 1
	// Crawl, if set, is how many cells it has travelled. Spots move along with
	// it, so that a long body does not seem to stand still.
	Crawl float64
}

// At returns the point some cells along the body from its first.
func (b *Body) At(along float64) paint.Vec {
	last := len(b.Cells) - 1
	i := min(max(int(along), 0), last)
	return b.Cells[i].Lerp(b.Cells[min(i+1, last)], paint.Clamp(along-float64(i)))
}

// Spine is like At, but cuts corners as the drawn body does.
func (b *Body) Spine(along float64) paint.Vec {
	return b.At(along-0.4).Lerp(b.At(along+0.4), 0.5).Lerp(b.At(along), 0.45)
}

// Draw draws the stretch between two distances along the body, in cells.
func (b *Body) Draw(c *paint.Canvas, from, to float64, skin Skin) {
	if len(b.Cells) == 0 || to < from {
		return
	}
	if skin.Glow > 0 {
		b.bend(from, to, 0) // light wider than a bend would fold over itself
		c.Beam(skin.Cell*0.8, skin.Color.Alpha(0.55*skin.Glow), b.curve...)
		c.Glow(b.At(from), skin.Cell, skin.Color.Alpha(0.6*skin.Glow))
	}
	b.bend(from, to, skin.Cell*0.4)
	width := skin.Cell * 0.72
	c.Line(width, skin.Color, b.curve...)
	c.Circle(b.At(from), width/2, skin.Color)
	c.Circle(b.At(to), width/2, skin.Color)
	if skin.Crawl == 0 {
		return
	}
	spot := skin.Color.Mix(theme.White, 0.4)
	for along := from + math.Mod(skin.Crawl-from+math.Ceil(from), 1); along < to; along++ {
		c.Circle(b.Spine(along), skin.Cell*0.1*paint.Clamp(min(along-from, to-along)), spot)
	}
}

// bend traces the stretch with its corners rounded.
func (b *Body) bend(from, to, radius float64) {
	b.curve = append(b.curve[:0], b.At(from))
	for i := int(from) + 1; float64(i) < to && i < len(b.Cells)-1; i++ {
		corner := b.Cells[i]
		back, on := b.At(max(float64(i-1), from)).Sub(corner), b.At(min(float64(i+1), to)).Sub(corner)
		if back.Unit().Dot(on.Unit()) < -0.999 {
			continue
		}
		reach := min(radius, back.Len(), on.Len())
		enter, exit := corner.Add(back.Unit().Times(reach)), corner.Add(on.Unit().Times(reach))
		steps := min(max(int(radius/2), 4), 8)
		for step := range steps + 1 {
			t := float64(step) / float64(steps)
			b.curve = append(b.curve, enter.Lerp(corner, t).Lerp(corner.Lerp(exit, t), t))
		}
	}
	b.curve = append(b.curve, b.At(to))
}

// Head draws a snake's head with its eyes toward a unit vector.
func Head(c *paint.Canvas, at, gaze paint.Vec, skin Skin, dead bool) {
	size := skin.Cell
	c.Glow(at, size*1.5, skin.Color.Alpha(0.6*skin.Glow))
	c.Circle(at, size*0.47, skin.Color)
	for _, side := range [...]float64{-1, 1} {
		eye := at.Add(gaze.Times(size * 0.12)).Add(gaze.Left().Times(side * size * 0.21))
		if dead {
			arm := paint.V(size*0.1, size*0.1)
			c.Capsule(eye.Sub(arm), eye.Add(arm), size*0.08, theme.Background)
			c.Capsule(eye.Sub(arm.Left()), eye.Add(arm.Left()), size*0.08, theme.Background)
			continue
		}
		c.Circle(eye, size*0.175, theme.White)
		c.Circle(eye.Add(gaze.Times(size*0.065)), size*0.1, theme.Background)
	}
}

// Food draws a piece of food that fills a cell of some size.
func Food(c *paint.Canvas, at paint.Vec, size float64) {
	size *= 1 + 0.1*paint.Pulse(c.Time, 1.2)
	c.Glow(at, size*1.1, theme.Danger.Alpha(0.7))
	c.Circle(at, size*0.31, theme.Danger)
	c.Circle(at.Sub(paint.V(size*0.1, size*0.1)), size*0.08, theme.White.Alpha(0.75))
}

// Gulp gives the sparks and the sound of food being eaten at a point of a board's area.
func Gulp(s *Scene, sparks *paint.Particles, at paint.Vec, cell float64, area paint.Rect) {
	sparks.Burst(at, 18, cell*2, theme.Danger)
	sparks.Ripple(at, cell*1.8, theme.Accent)
	s.Sound.PlayAt(sound.Eat, Pan(at, area))
}
