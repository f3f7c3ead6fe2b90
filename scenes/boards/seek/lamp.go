package seek

import (
	"cmp"
	"math"
	"slices"

	"lancade/games/grid"
	"lancade/games/hideseek"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

const (
	reach     = 5.9  // tiles; the light has all but gone where sight ends
	roundRays = 40   // make the rim round
	graze     = 1e-4 // radians by which a ray passes either side of a corner
	penumbra  = 0.32 // radians over which a shadow's edge fades
)

// lamp is a light and the shadows that it throws. The light is a fan of
// triangles that stop at the walls, so the dark costs nothing to draw.
type lamp struct {
	level *hideseek.Level
	at    paint.Vec
	color theme.Color
	rays  []ray // clockwise
}

// ray is light that goes one way until it hits something, or fades.
type ray struct {
	angle, length float64
	way           paint.Vec
	into          paint.Vec // the way into the face that it hits; zero if none
}

// shine places the lamp, and casts rays past every corner that may throw a shadow.
func (l *lamp) shine(level *hideseek.Level, at paint.Vec, col theme.Color) {
	l.level, l.at, l.color, l.rays = level, at, col, l.rays[:0]
	for i := range roundRays {
		l.rays = append(l.rays, l.cast(at, 2*math.Pi*(float64(i)+0.5)/roundRays-math.Pi, reach))
	}
	const span = 6
	square := grid.Size{W: 2 * span, H: 2 * span}
	for i := range square.Cells() {
		corner := cellOf(at).Add(square.At(i)).Sub(grid.Point{X: span - 1, Y: span - 1})
		to := paint.V(float64(corner.X), float64(corner.Y)).Sub(at)
		if to.Len() > reach || !bends(level, corner) {
			continue
		}
		angle := math.Atan2(to.Y, to.X)
		if a, b := l.cast(at, angle-graze, reach), l.cast(at, angle+graze, reach); max(a.length, b.length) > to.Len()-0.1 {
			l.rays = append(l.rays, a, b)
		}
	}
	slices.SortFunc(l.rays, func(a, b ray) int { return cmp.Compare(a.angle, b.angle) })
}

// bends reports whether the walls' outline turns at a tile's top left corner.
func bends(level *hideseek.Level, p grid.Point) bool {
	a, b := level.Solid(p.Step(grid.Up).Step(grid.Left)), level.Solid(p.Step(grid.Up))
	c, d := level.Solid(p.Step(grid.Left)), level.Solid(p)
	return (a != b || c != d) && (a != c || b != d)
}

// cast follows a ray from tile to tile.
func (l *lamp) cast(from paint.Vec, angle, limit float64) ray {
	r := ray{angle: angle, way: paint.Polar(1, angle)}
	cell, step := cellOf(from), paint.V(math.Copysign(1, r.way.X), math.Copysign(1, r.way.Y))
	for !l.level.Solid(cell) {
		x := math.Abs(float64(cell.X)+max(step.X, 0)-from.X) / max(math.Abs(r.way.X), 1e-12)
		y := math.Abs(float64(cell.Y)+max(step.Y, 0)-from.Y) / max(math.Abs(r.way.Y), 1e-12)
		if r.length, r.into = x, paint.V(step.X, 0); y < x {
			r.length, r.into = y, paint.V(0, step.Y)
		}
		if r.length >= limit {
			r.length, r.into = limit, paint.Vec{}
			break
		}
		cell = cell.Add(cellOf(r.into))
	}
	return r
}

// brightness is the share of the light that reaches a place, walls aside.
func (l *lamp) brightness(place paint.Vec) float64 {
	near := paint.Clamp(1 - place.Sub(l.at).Len()/reach)
	return near * (0.75 + 0.25*near)
}

// drawFloor lights the floor, and softens the edge of each shadow.
func (l *lamp) drawFloor(c *paint.Canvas, k camera) {
	for i, a := range l.rays {
		b := l.rays[(i+1)%len(l.rays)]
		l.wedge(c, k, l.at, a, b, 1, 1)
		if gap := b.angle - a.angle; gap < 0 || gap > 3*graze {
			continue
		}
		// These two graze a corner. Light spills round it into the shadow.
		lit, dark, turn := a, b, 1.0
		if b.length > a.length {
			lit, dark, turn = b, a, -1
		}
		if lit.length-dark.length < 0.3 {
			continue
		}
		corner, rest := l.at.Add(lit.way.Times(dark.length)), reach-dark.length
		lit.length -= dark.length
		// It must have faded by the time it meets the corner's own wall.
		spread := min(penumbra, math.Mod(2*math.Pi-turn*lit.angle, math.Pi/2)-graze)
		strengths := [...]float64{1, 0.62, 0.28, 0.08, 0}
		for n := 1; n < len(strengths); n++ {
			next := l.cast(corner, lit.angle+turn*spread/float64(len(strengths)-1), rest)
			l.wedge(c, k, corner, lit, next, strengths[n-1], strengths[n])
			lit = next
		}
	}
}

// wedge lights the ground between two rays from one apex. It goes in bands,
// since colour can only change evenly across a triangle.
func (l *lamp) wedge(c *paint.Canvas, k camera, apex paint.Vec, a, b ray, strengthA, strengthB float64) {
	const band = reach / 3
	nearA, nearB := apex, apex
	for out := band; out-band < max(a.length, b.length)-1e-9; out += band {
		farA, farB := apex.Add(a.way.Times(min(out, a.length))), apex.Add(b.way.Times(min(out, b.length)))
		shade := func(place paint.Vec, strength float64) theme.Color {
			return l.color.Alpha(strength * l.brightness(place))
		}
		c.Gradient([4]paint.Vec{k.point(nearA), k.point(farA), k.point(farB), k.point(nearB)},
			[4]theme.Color{shade(nearA, strengthA), shade(farA, strengthA), shade(farB, strengthB), shade(nearB, strengthB)})
		nearA, nearB = farA, farB
	}
}

// drawFaces lights the sides of the walls that the lamp reaches.
func (l *lamp) drawFaces(c *paint.Canvas, k camera) {
	const depth = 0.3
	for i, a := range l.rays {
		b := l.rays[(i+1)%len(l.rays)]
		from, to := l.at.Add(a.way.Times(a.length)), l.at.Add(b.way.Times(b.length))
		if a.into != b.into || a.into == (paint.Vec{}) || math.Abs(to.Sub(from).Dot(a.into)) > 1e-6 {
			continue
		}
		in, full := a.into.Times(depth), l.color|0xFF
		strength := 1.9 * float64(l.color&0xFF) / 0xFF
		c.Gradient([4]paint.Vec{k.point(from), k.point(to), k.point(to.Add(in)), k.point(from.Add(in))},
			[4]theme.Color{full.Alpha(strength * l.brightness(from)), full.Alpha(strength * l.brightness(to)), full.Alpha(0), full.Alpha(0)})
	}
}
