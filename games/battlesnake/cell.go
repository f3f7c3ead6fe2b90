package battlesnake

import (
	"lancade/games/grid"
	"lancade/games/wire"
)

// Cell is a square of the board, or one just off it. It is two bytes, so that a
// whole body moves in one short copy.
type Cell struct {
	X int8 `json:"x"`
	Y int8 `json:"y"`
}

// CellAt returns the cell at coordinates that are at most one off a board.
func CellAt(x, y int) Cell { return Cell{int8(x), int8(y)} }

// Point returns the same coordinates, wide enough to compute with.
func (c Cell) Point() grid.Point { return grid.Point{X: int(c.X), Y: int(c.Y)} }

// Contains reports whether a cell is on the board.
func (r *Rules) Contains(c Cell) bool {
	return uint(c.X) < uint(r.Size.W) && uint(c.Y) < uint(r.Size.H)
}

// Index numbers the board's cells row by row.
func (r *Rules) Index(c Cell) int { return int(c.Y)*r.Size.W + int(c.X) }

// At is the inverse of Index.
func (r *Rules) At(index int) Cell { return CellAt(index%r.Size.W, index/r.Size.W) }

// Next returns where a move from a cell of the board leads.
func (r *Rules) Next(c Cell, move grid.Dir) Cell {
	// Two bits per direction hold its offset plus one. Moves are too random to branch on.
	const across, along = 0b00_01_10_01_01, 0b01_00_01_10_01
	c = Cell{c.X + int8(uint(across)>>(2*move&15)&3) - 1, c.Y + int8(uint(along)>>(2*move&15)&3) - 1}
	if !r.Contains(c) && r.Ruleset.Wraps() {
		return r.wrap(c)
	}
	return c
}

func (r *Rules) wrap(c Cell) Cell {
	p := r.Size.Wrap(c.Point())
	return CellAt(p.X, p.Y)
}

// Toward returns the move that leads from a cell to its neighbour, or None.
func (r *Rules) Toward(from, to Cell) grid.Dir {
	for _, move := range grid.Dirs() {
		if r.Next(from, move) == to {
			return move
		}
	}
	return grid.None
}

// Distance counts the moves between two cells, across the edges if they wrap.
func (r *Rules) Distance(a, b Cell) int {
	d := a.Point().Sub(b.Point())
	dx, dy := max(d.X, -d.X), max(d.Y, -d.Y)
	if r.Ruleset.Wraps() {
		dx, dy = min(dx, r.Size.W-dx), min(dy, r.Size.H-dy)
	}
	return dx + dy
}

func (r *Rules) centre() Cell { return CellAt((r.Size.W-1)/2, (r.Size.H-1)/2) }

// codeCell codes a cell that is at most margin off the board.
func (r *Rules) codeCell(c *wire.Codec, cell *Cell, margin int8) {
	c.Int(&cell.X, -margin, int8(r.Size.W)-1+margin)
	c.Int(&cell.Y, -margin, int8(r.Size.H)-1+margin)
}

func (r *Rules) codeCells(c *wire.Codec, cells *[]Cell, limit int, margin int8) {
	c.Len(cells, limit)
	for i := range *cells {
		r.codeCell(c, &(*cells)[i], margin)
	}
}
