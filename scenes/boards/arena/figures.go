package arena

import (
	"math"
	"slices"

	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

const (
	ember theme.Color = 0xFF6A2BFF
	blood theme.Color = 0xD81E3CFF
	flame theme.Color = 0xFFD75EFF
	ivory theme.Color = 0xFFF1D6FF
	steel theme.Color = 0xC9D3EAFF
	night theme.Color = 0x070A16FF
)

// sketch draws in a figure's own units: facing right, and about one to a cell.
type sketch struct {
	c            *paint.Canvas
	origin, x, y paint.Vec
}

func newSketch(c *paint.Canvas, at paint.Vec, size float64, left bool) sketch {
	k := sketch{c, at, paint.V(size, 0), paint.V(0, size)}
	if left {
		k.x.X = -size
	}
	return k
}

func (k sketch) at(p paint.Vec) paint.Vec { return k.origin.Add(k.x.Times(p.X)).Add(k.y.Times(p.Y)) }

// joint returns the sketch of a part that hangs from a point, turned clockwise.
func (k sketch) joint(p paint.Vec, angle float64) sketch {
	turn := paint.Polar(1, angle)
	return sketch{k.c, k.at(p), k.at(turn).Sub(k.origin), k.at(paint.V(-turn.Y, turn.X)).Sub(k.origin)}
}

// shape fills an outline given as x, y, x, y and so on, in either direction.
func (k sketch) shape(col theme.Color, xy ...float64) {
	var space [16]paint.Vec
	points, area := space[:len(xy)/2], 0.0
	for i := range points {
		points[i] = k.at(paint.V(xy[2*i], xy[2*i+1]))
	}
	for i, p := range points {
		area += p.Dot(points[(i+1)%len(points)].Left())
	}
	if area < 0 {
		slices.Reverse(points)
	}
	k.c.Polygon(col, points...)
}

func (k sketch) oval(col theme.Color, x, y, wide, tall float64) {
	var xy [28]float64
	arm, turn := paint.V(1, 0), paint.Polar(1, 4*math.Pi/float64(len(xy)))
	for i := 0; i < len(xy); i += 2 {
		xy[i], xy[i+1] = x+arm.X*wide, y+arm.Y*tall
		arm = paint.V(arm.X*turn.X-arm.Y*turn.Y, arm.X*turn.Y+arm.Y*turn.X)
	}
	k.shape(col, xy[:]...)
}

func (k sketch) rod(col theme.Color, width float64, from, to paint.Vec) {
	k.c.Capsule(k.at(from), k.at(to), width*k.x.Len(), col)
}

// curve is a cubic Bézier.
type curve [4]paint.Vec

func (b curve) at(t float64) paint.Vec {
	p, q, r := b[0].Lerp(b[1], t), b[1].Lerp(b[2], t), b[2].Lerp(b[3], t)
	return p.Lerp(q, t).Lerp(q.Lerp(r, t), t)
}

// limb draws a neck or a tail that tapers, with spines along one side (1 or -1).
func (k sketch) limb(skin breed, path curve, thick, thin, side float64) {
	const parts = 6
	width := func(i int) float64 { return thick + (thin-thick)*(float64(i)+0.5)/parts }
	for i := 1; i < parts-1; i++ {
		from, to := path.at(float64(i)/parts), path.at(float64(i+1)/parts)
		tip := from.Lerp(to, 0.5).Add(to.Sub(from).Unit().Left().Times(side * (width(i)/2 + 0.13)))
		back, front := from.Lerp(to, -0.3), from.Lerp(to, 1.3)
		k.shape(skin.belly, back.X, back.Y, tip.X, tip.Y, front.X, front.Y)
	}
	for i := range parts {
		k.rod(skin.hide, width(i), path.at(float64(i)/parts), path.at(float64(i+1)/parts))
	}
}

// breed is a dragon's colours, which tell how hard it hits.
type breed struct{ hide, wing, belly theme.Color }

func breedOf(attack int) breed {
	switch {
	case attack < 10:
		return breed{0x4FB65AFF, 0x1F8A70FF, 0xE9F08CFF}
	case attack < 15:
		return breed{0x9B6BF2FF, 0xC2479FFF, 0xFFC9E8FF}
	}
	return breed{0xF0483EFF, 0xC22647FF, 0xFFC145FF}
}

// pose is how a dragon holds itself. All but time run from 0 to 1.
type pose struct {
	time        float64 // seconds, for breathing and beating wings
	left        bool
	rear, lunge float64 // before a blow, and in it
	flash       float64 // just struck
}

// drawDragon draws one whose body covers about a cell of some size, and returns where its mouth is.
func drawDragon(c *paint.Canvas, at paint.Vec, size float64, skin breed, p pose) paint.Vec {
	white := 0.7 * p.flash
	skin = breed{skin.hide.Mix(theme.White, white), skin.wing.Mix(theme.White, white/2), skin.belly.Mix(theme.White, white)}
	shade := skin.hide.Mix(night, 0.3)
	breath, beat := math.Sin(p.time*2.4), math.Sin(p.time*3.6)
	ground := newSketch(c, at, size, p.left)
	k := ground.joint(paint.V(0.1*p.lunge-0.06*p.rear, 0.02*breath-0.04), 0.12*p.lunge-0.14*p.rear)

	lift := 0.16*beat + 0.3*p.rear - 0.35*p.lunge
	far := k.joint(paint.V(0.12, -0.2), -lift)
	far.x, far.y = far.x.Times(-0.85), far.y.Times(0.95)
	drawWing(far, skin.wing.Mix(night, 0.35), shade)

	sway := 0.12 * math.Sin(p.time*1.9)
	tail := curve{{X: -0.3, Y: 0.2}, {X: -1.05, Y: 0.15}, {X: -1.15 + sway, Y: 0.78}, {X: -0.5 + sway, Y: 0.7 + sway/2}}
	k.limb(skin, tail, 0.34, 0.06, -1)
	k.joint(tail[3], sway*2-0.15).shape(skin.belly, -0.02, 0, -0.07, -0.14, 0.28, 0, -0.07, 0.14)

	ground.rod(shade, 0.15, paint.V(0.3, 0.15), paint.V(0.43, 0.48))
	k.oval(skin.hide, 0, 0.08, 0.5, 0.38+0.015*breath)
	head := paint.V(0.5-0.28*p.rear+0.3*p.lunge, -0.74-0.12*p.rear+0.36*p.lunge+0.03*breath)
	neck := curve{{X: 0.2, Y: 0}, {X: 0.58, Y: -0.25}, head.Add(paint.V(-0.38, 0.16)), head}
	k.limb(skin, neck, 0.44, 0.22, 1)
	chest := k.joint(paint.V(0.27, 0.08), 0.5)
	chest.oval(skin.belly.Mix(theme.White, p.rear*0.7), 0, 0, 0.19, 0.33)
	for _, y := range [...]float64{-0.14, 0, 0.14} {
		c.Line(size*0.035, skin.hide.Mix(skin.belly, 0.35), chest.at(paint.V(-0.15, y)), chest.at(paint.V(0.16, y)))
	}
	ground.oval(shade, -0.2, 0.22, 0.24, 0.26)
	for _, foot := range [...]paint.Vec{{X: -0.08, Y: 0.48}, {X: 0.45, Y: 0.49}} {
		ground.shape(ivory, foot.X, foot.Y-0.06, foot.X+0.2, foot.Y+0.06, foot.X, foot.Y+0.06)
	}
	ground.rod(shade, 0.14, paint.V(-0.26, 0.47), paint.V(-0.05, 0.48))
	drawWing(k.joint(paint.V(-0.1, -0.14), lift), skin.wing, skin.hide)
	if p.rear > 0 {
		c.Glow(chest.origin, size*0.8, ember.Alpha(0.7*p.rear))
	}
	return drawHead(k.joint(head, 0.18-0.55*p.rear+0.1*p.lunge), skin, max(0.55*p.rear, p.lunge))
}

// drawWing draws a bat's wing that spreads up and back from the shoulder.
func drawWing(k sketch, membrane, bone theme.Color) {
	wrist := paint.V(-0.36, -0.78)
	tips := [...]paint.Vec{{X: -1.32, Y: -0.82}, {X: -1.2, Y: -0.24}, {X: -0.74, Y: 0.06}, {X: 0, Y: 0.08}}
	for i, tip := range tips[:len(tips)-1] {
		next := tips[i+1]
		notch := tip.Lerp(next, 0.5).Lerp(wrist, 0.24)
		k.shape(membrane, wrist.X, wrist.Y, tip.X, tip.Y, notch.X, notch.Y)
		k.shape(membrane.Mix(night, 0.22), wrist.X, wrist.Y, notch.X, notch.Y, next.X, next.Y)
	}
	size := k.y.Len()
	k.c.Line(size*0.04, bone, k.at(tips[1]), k.at(wrist))
	k.c.Line(size*0.04, bone, k.at(tips[2]), k.at(wrist))
	k.shape(ivory, wrist.X-0.06, wrist.Y, wrist.X+0.1, wrist.Y-0.19, wrist.X+0.05, wrist.Y+0.04)
	k.shape(bone, tips[0].X, tips[0].Y, wrist.X, wrist.Y-0.06, wrist.X, wrist.Y+0.05)
	k.shape(bone, wrist.X-0.05, wrist.Y, wrist.X+0.04, wrist.Y-0.05, 0.11, 0.04, -0.08, 0.1)
}

func drawHead(k sketch, skin breed, gape float64) paint.Vec {
	k.shape(ivory.Mix(night, 0.3), 0, -0.14, -0.16, -0.5, 0.12, -0.14)
	if gape > 0 {
		k.shape(flame, 0, 0.05, 0.42, 0.02, 0.36, 0.1+0.2*gape)
	}
	jaw := k.joint(paint.V(0, 0.08), 0.04+0.65*gape)
	jaw.shape(skin.hide.Mix(night, 0.3), -0.08, -0.04, 0.46, 0, 0.42, 0.08, 0, 0.13)
	k.shape(ivory, 0.36, 0.04, 0.46, 0.04, 0.41, 0.18)
	k.shape(ivory, 0.22, 0.04, 0.31, 0.04, 0.26, 0.15)
	k.shape(skin.belly, -0.1, -0.04, -0.38, 0.02, -0.08, 0.14)
	k.shape(skin.hide, -0.19, -0.06, -0.08, -0.19, 0.14, -0.2, 0.28, -0.11, 0.48, -0.12, 0.56, -0.03, 0.53, 0.07, 0, 0.14, -0.15, 0.1)
	k.shape(ivory, -0.13, -0.06, -0.3, -0.2, -0.46, -0.42, -0.2, -0.27, 0.02, -0.17)
	k.shape(flame.Mix(theme.White, gape), 0.02, -0.13, 0.22, -0.06, 0.15, 0, 0.05, -0.02)
	k.shape(night, 0.1, -0.11, 0.14, -0.09, 0.14, -0.01, 0.1, -0.02)
	k.shape(night, 0.42, -0.07, 0.49, -0.05, 0.45, -0.02)
	return k.at(paint.V(0.45, 0.1))
}

// drawKnight draws one in a cell of some size. Its sword is swung from 0 to 1.
func drawKnight(c *paint.Canvas, at paint.Vec, size float64, look theme.Look, left bool, swing float64) {
	k := newSketch(c, at, size, left)
	sword := k.joint(paint.V(0.3, 0.14), 0.25+1.5*swing)
	sword.shape(theme.White, -0.045, 0, -0.045, -0.48, 0, -0.58, 0.045, -0.48, 0.045, 0)
	sword.shape(theme.Accent, -0.12, -0.05, 0.12, -0.05, 0.12, 0.03, -0.12, 0.03)
	k.shape(look.Color, 0.04, -0.44, -0.04, -0.62, -0.22, -0.62, -0.36, -0.42, -0.16, -0.48)
	k.shape(steel, -0.2, -0.06, -0.21, -0.36, -0.11, -0.49, 0.11, -0.49, 0.21, -0.36, 0.23, -0.06)
	k.shape(night, -0.07, -0.33, 0.22, -0.33, 0.22, -0.24, -0.07, -0.24)
	k.shape(look.Color, -0.31, -0.11, 0, -0.16, 0.31, -0.11, 0.3, 0.17, 0.19, 0.36, 0, 0.48, -0.19, 0.36, -0.3, 0.17)
	c.Mark(k.at(paint.V(0, 0.12)), size*0.15, theme.Look{Color: night, Shape: look.Shape})
}

// drawFlame draws a tongue of fire that stands on a point.
func drawFlame(c *paint.Canvas, at paint.Vec, height, time float64) {
	lean := 0.14 * math.Sin(time*23+at.X+at.Y*2)
	for i, col := range [...]theme.Color{ember, flame} {
		newSketch(c, at, height*(1-0.42*float64(i)), false).
			shape(col, 0, 0, -0.26, -0.1, -0.33, -0.36, -0.2+lean, -0.7, -0.1, -0.55, 0.03+lean, -1, 0.22, -0.6, 0.33, -0.34, 0.26, -0.1)
	}
}
