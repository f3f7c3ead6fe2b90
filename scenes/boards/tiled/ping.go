package tiled

import (
	"math"

	"lancade/games"
	"lancade/games/grid"
	"lancade/games/snake"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
)

const (
	pingLingers = 3  // seconds
	pingSides   = 64 // a spot's number is its side times this, plus its place along that side
)

// ping is a player pointing at a spot on a border of their tile.
type ping struct {
	side  grid.Dir
	line  int
	left  float64 // seconds on show
	fresh bool
}

// Point implements [boards.Pointer]. A click means the nearest shared border. The
// main button means where the head is going, or else the border nearest to food.
func (b *board) Point(s *boards.Scene) (uint16, bool) {
	v := s.Frame.Own.To.(*snake.View)
	if v.Seat < 0 || v.Seat != s.Seat {
		return 0, false
	}
	size, corner := v.Board.Size, b.at(v, snake.Spot{Seat: v.Seat})
	cell, side := grid.Point{X: size / 2, Y: size / 2}, grid.None
	switch food := v.Tiles[v.Seat].Food; {
	case s.Input.Pointer.Clicked:
		at := s.Canvas.Logical(s.Input.Pointer.X, s.Input.Pointer.Y).Sub(corner).Times(1 / b.cells.Cell)
		cell = grid.Point{X: int(math.Round(at.X)), Y: int(math.Round(at.Y))}
		if max(-cell.X, -cell.Y, cell.X-size+1, cell.Y-size+1) > 2 {
			return 0, false
		}
		cell = grid.Point{X: min(max(cell.X, 0), size-1), Y: min(max(cell.Y, 0), size-1)}
	case !s.Input.Pressed(input.Primary):
		return 0, false
	case v.Steering():
		cell, side = v.Head.Cell, finalHeading(v)
	case len(food) > 0:
		cell = food[0]
	}
	if _, open := v.Board.Neighbour(v.Seat, side); side == grid.None || !open {
		side = nearestBorder(v, cell)
	}
	return uint16(int(side)*pingSides + snake.Along(side, cell)), side != grid.None
}

func nearestBorder(v *snake.View, cell grid.Point) grid.Dir {
	nearest, least := grid.None, math.MaxInt
	for _, side := range grid.Dirs() {
		steps := cell.Distance(v.Board.Edge(side, snake.Along(side, cell)))
		if _, open := v.Board.Neighbour(v.Seat, side); open && steps < least {
			nearest, least = side, steps
		}
	}
	return nearest
}

// Pointed implements [boards.Pointer].
func (b *board) Pointed(from games.Seat, spot uint16) {
	if side := grid.DirOf(spot / pingSides); side != grid.None && int(from) < len(b.pings) {
		b.pings[from] = ping{side: side, line: int(spot % pingSides), left: pingLingers, fresh: true}
	}
}

// drawPings marks the spots that the player or a neighbour points at, on a border that they share.
func (b *board) drawPings(s *boards.Scene, v *snake.View) {
	c := s.Canvas
	for i := range b.pings {
		p, from := &b.pings[i], games.Seat(i)
		p.left = max(p.left-c.Delta, 0)
		to, open := v.Board.Neighbour(from, p.side)
		if p.left == 0 || !open || !v.Sees(from) && !v.Sees(to) {
			continue
		}
		if p.fresh {
			s.Sound.Play(sound.Incoming)
			p.fresh = false
		}
		out, look := boards.Toward(p.side), s.Look(from)
		at := b.at(v, snake.Spot{Seat: from, Cell: v.Board.Edge(p.side, p.line)}).Add(out.Times(b.cells.Cell / 2))
		alpha, wave := paint.Clamp(p.left/0.5), math.Mod(pingLingers-p.left, 0.7)/0.7
		c.Glow(at, 60, look.Color.Alpha(0.7*alpha))
		c.Ring(at, 12+34*wave, 3, look.Color.Alpha(alpha*(1-wave)))
		c.Mark(at, 11*paint.Pop((pingLingers-p.left)/0.25)*alpha, look)
	}
}
