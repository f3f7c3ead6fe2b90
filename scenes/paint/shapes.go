package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"lancade/scenes/theme"
)

// Box fills r, snapped to whole pixels. It is the cheapest shape.
func (c *Canvas) Box(r Rect, col theme.Color) {
	solid := image.Pt(solidTexel, solidTexel)
	c.sprite(image.Rectangle{solid, solid}, c.snap(r), c.ink(col), ebiten.FilterNearest)
}

// Gradient fills a convex quadrilateral that has a colour at each corner. Its
// edges are not smoothed, so that neighbours meet without a seam.
func (c *Canvas) Gradient(corners [4]Vec, colors [4]theme.Color) {
	first, shape := c.open(ebiten.FilterNearest), c.mark()
	for i, corner := range corners {
		c.vertex(new(c.ink(colors[i])), c.pixel(corner))
	}
	c.quad(first, first+1, first+2, first+3)
	c.trim(shape)
}

// Round fills r with its corners rounded.
func (c *Canvas) Round(r Rect, radius float64, col theme.Color) {
	c.traceRound(c.snap(r), radius*c.scale)
	c.fill(col)
}

// Outline draws a border of some width just inside a rounded r.
func (c *Canvas) Outline(r Rect, radius, width float64, col theme.Color) {
	half := max(math.Round(width*c.scale), 1) / 2
	c.traceRound(c.snap(r).Inset(half, half), radius*c.scale-half)
	c.stroke(half, true, col)
}

// Panel fills a rounded r and gives it a border.
func (c *Canvas) Panel(r Rect, radius float64, fill, border theme.Color) {
	c.Round(r, radius, fill)
	c.Outline(r, radius, 2, border)
}

// Halo draws light that fades outward from the edge of a rounded r.
func (c *Canvas) Halo(r Rect, radius, reach float64, col theme.Color) {
	c.traceRound(c.snap(r), radius*c.scale)
	reach *= c.scale
	c.strip(true, band{0, col}, band{reach * 0.4, col.Alpha(0.3)}, band{reach, col.Alpha(0)})
}

// Circle fills a disc.
func (c *Canvas) Circle(center Vec, radius float64, col theme.Color) {
	c.traceCircle(center, radius)
	c.fill(col)
}

// Ring draws a circle's outline.
func (c *Canvas) Ring(center Vec, radius, width float64, col theme.Color) {
	c.traceCircle(center, radius)
	c.stroke(width*c.scale/2, true, col)
}

// Capsule draws a line with round ends.
func (c *Canvas) Capsule(from, to Vec, width float64, col theme.Color) {
	angle := math.Atan2(to.Y-from.Y, to.X-from.X)
	c.path = c.path[:0]
	c.traceArc(c.pixel(to), width/2*c.scale, angle-math.Pi/2, math.Pi)
	c.traceArc(c.pixel(from), width/2*c.scale, angle+math.Pi/2, math.Pi)
	c.fill(col)
}

// Polygon fills an outline that runs clockwise and can all be seen from the
// average of its points, as a convex shape or a star can.
func (c *Canvas) Polygon(col theme.Color, points ...Vec) {
	c.trace(points)
	c.fill(col)
}

// Line draws an open path with round joints and flat ends.
func (c *Canvas) Line(width float64, col theme.Color, points ...Vec) {
	c.trace(points)
	c.stroke(width*c.scale/2, false, col)
}

// Beam draws light along an open path, fading to nothing at reach on each side.
func (c *Canvas) Beam(reach float64, col theme.Color, points ...Vec) {
	c.trace(points)
	reach *= c.scale
	dim, dark := col.Alpha(0.3), col.Alpha(0)
	c.strip(false, band{-reach, dark}, band{-reach * 0.65, dim}, band{0, col}, band{reach * 0.65, dim}, band{reach, dark})
}

// Dashes draws a line as a number of evenly spaced dashes.
func (c *Canvas) Dashes(from, to Vec, count int, width float64, col theme.Color) {
	for i := range count {
		c.Line(width, col, from.Lerp(to, (float64(i)+0.22)/float64(count)), from.Lerp(to, (float64(i)+0.78)/float64(count)))
	}
}

// Chevron draws an arrowhead that points along a unit vector.
func (c *Canvas) Chevron(center, toward Vec, size float64, col theme.Color) {
	back, side := center.Sub(toward.Times(size/2)), toward.Left().Times(size)
	c.Line(size*0.45, col, back.Add(side), center.Add(toward.Times(size/2)), back.Sub(side))
}

// Glow draws a round spot of light.
func (c *Canvas) Glow(center Vec, radius float64, col theme.Color) {
	side := 2 * radius * c.scale
	c.sprite(c.atlas.glow, Around(c.pixel(center), side, side), c.ink(col), ebiten.FilterNearest)
}

// Mark draws a player's shape in their colour, about as large as a disc of that radius.
func (c *Canvas) Mark(center Vec, radius float64, look theme.Look) {
	// A shape's corners are evenly spaced, at distances that repeat.
	corners := func(count int, start float64, distances ...float64) {
		c.path = c.path[:0]
		for i := range count {
			angle := 2 * math.Pi * (start + float64(i)/float64(count))
			c.path = append(c.path, c.pixel(center.Add(Polar(radius*distances[i%len(distances)], angle))))
		}
	}
	switch look.Shape {
	case theme.Triangle:
		center.Y += radius * 0.28
		corners(3, -0.25, 1.25)
	case theme.Square:
		corners(4, 0.125, 1.22)
	case theme.Diamond:
		corners(4, 0, 1.15)
	case theme.Star:
		center.Y += radius * 0.1
		corners(10, -0.25, 1.25, 0.58)
	case theme.Hexagon:
		corners(6, 0, 1.08)
	case theme.Cross:
		corners(12, -1.0/24, 1.1, 1.1, 0.48)
	case theme.Wedge:
		center.Y -= radius * 0.28
		corners(3, 0.25, 1.25)
	default:
		c.traceCircle(center, radius)
	}
	c.fill(look.Color)
}

// extend adds a point in pixels to the path, unless the path is there already.
func (c *Canvas) extend(p Vec) {
	if n := len(c.path); n == 0 || p.Sub(c.path[n-1]).Len() > 0.01 {
		c.path = append(c.path, p)
	}
}

func (c *Canvas) trace(points []Vec) {
	c.path = c.path[:0]
	for _, p := range points {
		c.extend(c.pixel(p))
	}
}

// traceArc extends the path by enough points to stray under a quarter of a pixel from the arc.
func (c *Canvas) traceArc(center Vec, radius, start, sweep float64) {
	steps := max(int(math.Ceil(sweep*math.Sqrt(max(radius/2, 1)))), 1)
	arm, turn := Polar(radius, start), Polar(1, sweep/float64(steps))
	for range steps + 1 {
		c.extend(center.Add(arm))
		arm = Vec{arm.X*turn.X - arm.Y*turn.Y, arm.X*turn.Y + arm.Y*turn.X}
	}
}

func (c *Canvas) traceCircle(center Vec, radius float64) {
	c.path = c.path[:0]
	c.traceArc(c.pixel(center), radius*c.scale, 0, 2*math.Pi)
}

func (c *Canvas) traceRound(r Rect, radius float64) {
	radius = max(min(radius, r.W/2, r.H/2), 0)
	inner := r.Inset(radius, radius)
	c.path = c.path[:0]
	for i, corner := range [...]Vec{{1, 1}, {0, 1}, {0, 0}, {1, 0}} {
		c.traceArc(inner.At(corner.X, corner.Y), radius, float64(i)*math.Pi/2, math.Pi/2)
	}
}

// band is a colour at some pixels to the left of a path, which for a clockwise
// outline is the outside.
type band struct {
	offset float64
	color  theme.Color
}

// strip draws bands as a shape of their own.
func (c *Canvas) strip(closed bool, bands ...band) {
	shape := c.mark()
	c.bands(closed, bands...)
	c.trim(shape)
}

// bands shades a strip along the path from each band to the next, and returns
// the index of its first vertex. Vertices go point by point, then band by band.
func (c *Canvas) bands(closed bool, bands ...band) uint32 {
	if n := len(c.path); closed && n > 1 && c.path[0].Sub(c.path[n-1]).Len() <= 0.01 {
		c.path = c.path[:n-1]
	}
	first, n := c.open(ebiten.FilterNearest), len(c.path)
	if n < 2 {
		return first
	}
	c.normals = c.normals[:0]
	for i, p := range c.path {
		c.normals = append(c.normals, c.path[following(i, n)].Sub(p).Unit().Left())
	}
	var inks [5]ebiten.Vertex
	for i, b := range bands {
		inks[i] = c.ink(b.color)
	}
	across, sections := uint32(len(bands)), uint32(0)
	last := c.normals[n-1]
	for i, p := range c.path {
		before, after := last, c.normals[i]
		last = after
		if !closed && i == n-1 {
			after = before
		} else if !closed && i == 0 {
			before = after
		}
		mitre := before.Add(after).Times(1 / max(1+before.Dot(after), 0.3))
		// An open path's sharp corners are fanned out on their outer side.
		fan, outer := 0, before.X*after.Y-before.Y*after.X
		if !closed && before.Dot(after) < 0.5 {
			fan = min(1+int(-bands[0].offset/4), 4)
		}
		for step := range fan + 1 {
			for k := range across {
				side := mitre
				if fan > 0 && bands[k].offset*outer > 0 {
					side = before.Lerp(after, float64(step)/float64(fan)).Unit()
				}
				c.vertex(&inks[k], p.Add(side.Times(bands[k].offset)))
			}
			sections++
		}
	}
	joins := sections
	if !closed {
		joins--
	}
	for i := range joins {
		here, next := first+i*across, first+following(i, sections)*across
		for k := range across - 1 {
			c.quad(here+k, here+k+1, next+k+1, next+k)
		}
	}
	return first
}

// following returns (i+1)%n without dividing.
func following[T int | uint32](i, n T) T {
	if i+1 == n {
		return 0
	}
	return i + 1
}

func (c *Canvas) stroke(half float64, closed bool, col theme.Color) {
	core, none := max(half-0.5, 0), col.Alpha(0)
	c.strip(closed, band{-core - 1, none}, band{-core, col}, band{core, col}, band{core + 1, none})
}

func (c *Canvas) fill(col theme.Color) {
	if len(c.path) < 3 {
		return
	}
	shape := c.mark()
	first := c.bands(true, band{-0.5, col}, band{0.5, col.Alpha(0)})
	var sum Vec
	for _, p := range c.path {
		sum = sum.Add(p)
	}
	n, middle := uint32(len(c.path)), c.open(ebiten.FilterNearest)
	c.vertex(new(c.ink(col)), sum.Times(1/float64(n)))
	for i := range n {
		c.indices = append(c.indices, middle, first+2*i, first+2*following(i, n))
	}
	c.trim(shape)
}
