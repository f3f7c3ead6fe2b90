package snake

import (
	"lancade/games"
	"lancade/games/grid"
	"lancade/games/wire"
)

// Pattern is the order in which tiles are handed out.
type Pattern uint8

// The patterns.
const (
	Zigzag Pattern = iota
	Row
)

// place returns where the nth tile goes, counted in tiles.
func (p Pattern) place(n int) grid.Point {
	if p == Row {
		return grid.Point{X: n}
	}
	// Each shell wraps the square so far in an L, run the other way from the last.
	shell := 0
	for (shell+1)*(shell+1) <= n {
		shell++
	}
	along := n - shell*shell
	at := grid.Point{X: min(along, shell), Y: min(2*shell-along, shell)}
	if shell%2 == 0 {
		at.X, at.Y = at.Y, at.X
	}
	return at
}

// Board is the arrangement of the tiles, which everyone knows.
type Board struct {
	Seats   int
	Size    int // cells along a tile
	Pattern Pattern
}

// Spot is a cell of somebody's tile, counted from that tile's top left corner.
type Spot struct {
	Seat games.Seat
	Cell grid.Point
}

// Place returns where a seat's tile is, counted in tiles.
func (b Board) Place(seat games.Seat) grid.Point { return b.Pattern.place(int(seat)) }

// Extent returns how many tiles wide and high the board is.
func (b Board) Extent() grid.Size {
	var extent grid.Size
	for seat := range games.Seat(b.Seats) {
		at := b.Place(seat)
		extent = grid.Size{W: max(extent.W, at.X+1), H: max(extent.H, at.Y+1)}
	}
	return extent
}

// Neighbour returns whose tile is on one side of a seat's; false means a wall.
func (b Board) Neighbour(seat games.Seat, side grid.Dir) (games.Seat, bool) {
	return b.owner(b.Place(seat).Step(side))
}

// Global returns a spot counted from the corner of the whole board.
func (b Board) Global(s Spot) grid.Point { return b.Place(s.Seat).Times(b.Size).Add(s.Cell) }

func (b Board) owner(place grid.Point) (games.Seat, bool) {
	for seat := range games.Seat(b.Seats) {
		if b.Place(seat) == place {
			return seat, true
		}
	}
	return 0, false
}

// Tile returns the size of one tile.
func (b Board) Tile() grid.Size { return grid.Size{W: b.Size, H: b.Size} }

func (b Board) cells() int { return b.Seats * b.Size * b.Size }

// step returns the spot next to one; false means a wall.
func (b Board) step(from Spot, d grid.Dir) (Spot, bool) {
	cell := from.Cell.Step(d)
	if b.Tile().Contains(cell) {
		return Spot{from.Seat, cell}, true
	}
	seat, ok := b.Neighbour(from.Seat, d)
	return Spot{seat, b.Tile().Wrap(cell)}, ok
}

// marker points from a seat's tile toward a spot on another, as a cell just
// outside the tile: in line with the spot if the tiles share a row or a column,
// and otherwise the corner.
func (b Board) marker(seat games.Seat, toward Spot) grid.Point {
	at := b.Global(toward).Sub(b.Global(Spot{Seat: seat}))
	return grid.Point{X: min(max(at.X, -1), b.Size), Y: min(max(at.Y, -1), b.Size)}
}

// Code implements [wire.Value].
func (b *Board) Code(c *wire.Codec) {
	c.Int(&b.Seats, 1, maxSeats)
	c.Int(&b.Size, minTile, maxTile)
	c.Int(&b.Pattern, Zigzag, Row)
}

func (b Board) codeSpot(c *wire.Codec, s *Spot) {
	c.Int(&s.Seat, 0, games.Seat(b.Seats-1))
	b.Tile().CodePoint(c, &s.Cell)
}

func (b Board) codeMarker(c *wire.Codec, p *grid.Point) {
	c.Int(&p.X, -1, b.Size)
	c.Int(&p.Y, -1, b.Size)
}
