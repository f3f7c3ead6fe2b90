package neon

import (
	"math"

	"lancade/games"
	"lancade/games/cycles"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// rider is how one cycle appears.
type rider struct {
	at     paint.Vec // where it is drawn
	offset paint.Vec // from its true place, while a correction glides
	angle  float64
	heat   float64 // follows the boost, from 0 to 1
	dead   bool
	deadAt float64 // on the canvas's clock
}

// path is a wall on the canvas, oldest point first.
type path []paint.Vec

func (p *path) end() paint.Vec { return (*p)[len(*p)-1] }

func (p *path) length() (sum float64) {
	for i, to := range (*p)[1:] {
		sum += to.Sub((*p)[i]).Len()
	}
	return sum
}

// shorten takes some length off the new end, and leaves two points at least.
func (p *path) shorten(by float64) {
	for {
		n := len(*p)
		run := (*p)[n-2].Sub((*p)[n-1])
		if by < run.Len() || n == 2 {
			(*p)[n-1] = (*p)[n-1].Add(run.Unit().Times(min(by, run.Len())))
			return
		}
		*p, by = (*p)[:n-1], by-run.Len()
	}
}

// draw paints the wall as a tube of light, for cells of some size. With a glow
// of 0 it is only a line.
func (p *path) draw(c *paint.Canvas, cell float64, col theme.Color, glow float64) {
	width := max(cell*0.56, 2.5)
	if glow > 0.01 {
		c.Beam(cell*0.9+4, col.Alpha(0.34*glow), *p...)
	}
	c.Line(width, col, *p...)
	if glow > 0.01 {
		c.Line(width*0.3, col.Mix(theme.White, 0.7).Alpha(glow), *p...)
	}
}

// place returns where a cycle is drawn at its view's tick.
func (b *board) place(cycle *cycles.Cycle) paint.Vec {
	behind := 1 - float64(cycle.Along%cycles.CellLength)/cycles.CellLength
	return b.cells.Center(cycle.Head).Sub(boards.Toward(cycle.Heading).Times(behind * b.cells.Cell))
}

// trace sets the path to a seat's wall at the frame's instant.
func (b *board) trace(s *boards.Scene, seat games.Seat) {
	cycle := &s.Frame.Own.To.(*cycles.View).Cycles[seat]
	before := cycle
	if from := s.Frame.Own.From.(*cycles.View); int(seat) < len(from.Cycles) {
		before = &from.Cycles[seat]
	}
	b.path = append(b.path[:0], b.cells.Center(cycle.Start))
	for _, to := range cycle.Runs() {
		b.path = append(b.path, b.cells.Center(to))
	}
	// A cell is solid until it has worn away whole, so the drawn end stays within it.
	worn := max(float64(cycle.Worn)/cycles.CellLength-0.5, 0) * b.cells.Cell
	b.path[0] = b.path[0].Add(b.path[1].Sub(b.path[0]).Unit().Times(worn))
	here := b.place(cycle)
	moved := here.Sub(b.place(before))
	b.path[len(b.path)-1] = here
	b.path.shorten((math.Abs(moved.X) + math.Abs(moved.Y)) * (1 - s.Frame.Own.Blend))
}

func (b *board) drawWall(s *boards.Scene, seat games.Seat) {
	c, r, col := s.Canvas, &b.riders[seat], s.Look(seat).Color
	b.trace(s, seat)
	r.at = b.path.end().Add(r.offset)
	if r.dead {
		// The wall flares and goes dark. It stays plain to see for as long as it kills.
		cooled := paint.Clamp((c.Time - r.deadAt) / 0.5)
		col = theme.White.Mix(col, cooled*3).Mix(theme.Floor, 0.5*cooled)
		if s.Frame.Own.To.(*cycles.View).Cycles[seat].Gone {
			col = col.Alpha(1 - cooled*1.5)
		}
		if col&0xFF > 0 {
			b.path.draw(c, b.cells.Cell, col, 1-cooled)
		}
		return
	}
	b.path.draw(c, b.cells.Cell, col, 0.8+0.2*r.heat)
	if r.offset.Len() > 1 {
		c.Capsule(b.path.end(), r.at, b.cells.Cell*0.4, col.Alpha(0.45))
	}
	// The newest stretch is still white hot, and more of it under boost.
	const steps = 8
	for i := range steps {
		from := b.path.end()
		b.path.shorten(b.cells.Cell * (0.5 + 0.9*r.heat))
		c.Line(max(b.cells.Cell*0.42, 2), theme.White.Alpha(0.85*(1-float64(i)/steps)), from, b.path.end())
	}
}

func (b *board) drawRider(s *boards.Scene, seat games.Seat) {
	c, r, look := s.Canvas, &b.riders[seat], s.Look(seat)
	cycle, size := &s.Frame.Own.To.(*cycles.View).Cycles[seat], max(b.cells.Cell, 8)
	if r.dead {
		if !cycle.Gone {
			look.Color = look.Color.Mix(theme.Floor, 0.4)
			c.Mark(r.at, size*0.55, look)
		}
		return
	}
	// The nose swings to a turn in the frame of its key, before the cell is reached.
	facing := boards.Toward(cycle.Facing())
	swing := math.Remainder(math.Atan2(facing.Y, facing.X)-r.angle, 2*math.Pi)
	r.angle = paint.Approach(r.angle, r.angle+swing, 0.012, c.Delta)
	c.Glow(r.at, size*(3.4+2*r.heat), look.Color.Alpha(0.5))
	if seat == s.Seat {
		c.Ring(r.at, size*1.55, 1.5, theme.White.Alpha(0.55))
	}
	drawCycle(c, r.at, paint.Polar(1, r.angle), size, look)
	if cycle.Effect != cycles.NoItem {
		drawItem(c, r.at.Sub(paint.V(0, size*2.4)), 7, cycle.Effect)
	}
	if cycle.Fuse > 0 {
		c.Ring(r.at, size*(5-4*float64(cycle.Fuse)/cycles.FuseTime), 3, theme.Danger)
	}
}

// drawCycle draws a dart that carries its rider's shape.
func drawCycle(c *paint.Canvas, at, ahead paint.Vec, size float64, look theme.Look) {
	ahead = ahead.Times(size)
	point := func(forward, left float64) paint.Vec {
		return at.Add(ahead.Times(forward)).Add(ahead.Left().Times(left))
	}
	c.Polygon(theme.White, point(1.15, 0), point(0.1, -0.68), point(-0.8, -0.6), point(-0.8, 0.6), point(0.1, 0.68))
	look.Color = look.Color.Mix(theme.Background, 0.3)
	c.Mark(point(-0.1, 0), size*0.42, look)
}

func itemColor(item cycles.Item) theme.Color {
	if item.Good() {
		return theme.Good
	}
	return theme.Danger
}

// drawItem draws good items round and bad ones pointed, each with its own sign.
func drawItem(c *paint.Canvas, at paint.Vec, radius float64, item cycles.Item) {
	col := itemColor(item)
	c.Glow(at, radius*(2.2+0.5*paint.Pulse(c.Time, 1.2)), col.Alpha(0.4))
	point := func(x, y float64) paint.Vec { return at.Add(paint.V(x, y).Times(radius)) }
	if item.Good() {
		c.Circle(at, radius, col)
	} else {
		c.Polygon(col, point(0, -1.25), point(1.25, 0), point(0, 1.25), point(-1.25, 0))
	}
	switch ink := theme.Background; item {
	case cycles.Nitro:
		c.Chevron(point(-0.25, 0), paint.V(1, 0), radius*0.45, ink)
		c.Chevron(point(0.3, 0), paint.V(1, 0), radius*0.45, ink)
	case cycles.Eraser:
		c.Dashes(point(-0.85, 0), point(0.85, 0), 3, radius*0.35, ink)
	case cycles.Sludge:
		c.Line(radius*0.26, ink, point(-0.25, -0.45), point(-0.25, 0.45))
		c.Line(radius*0.26, ink, point(0.25, -0.45), point(0.25, 0.45))
	default:
		c.Circle(point(0, 0.18), radius*0.36, ink)
		c.Polygon(ink, point(0, -0.62), point(0.33, 0.05), point(-0.33, 0.05))
	}
}
