package boards

import (
	"lancade/games/grid"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// Grid places a board's cells on the canvas.
type Grid struct {
	Origin paint.Vec // the top left corner of cell (0, 0)
	Cell   float64   // the side of a cell
}

// FitGrid returns the largest grid of a size that is centred in r, and the part of r that it takes.
func FitGrid(size grid.Size, r paint.Rect) (Grid, paint.Rect) {
	area := r.Fit(float64(size.W), float64(size.H))
	return Grid{Origin: area.At(0, 0), Cell: area.W / float64(size.W)}, area
}

// Center returns the middle of a cell.
func (g Grid) Center(p grid.Point) paint.Vec {
	return g.Origin.Add(paint.V(float64(p.X)+0.5, float64(p.Y)+0.5).Times(g.Cell))
}

// Area returns the box of some cells, given the top left one.
func (g Grid) Area(p grid.Point, size grid.Size) paint.Rect {
	return paint.R(g.Origin.X+float64(p.X)*g.Cell, g.Origin.Y+float64(p.Y)*g.Cell, float64(size.W)*g.Cell, float64(size.H)*g.Cell)
}

// Box returns the box of one cell.
func (g Grid) Box(p grid.Point) paint.Rect { return g.Area(p, grid.Size{W: 1, H: 1}) }

// Checker draws every other cell of a board, over the background.
func (g Grid) Checker(c *paint.Canvas, size grid.Size, col theme.Color) {
	for i := range size.Cells() {
		if p := size.At(i); (p.X+p.Y)%2 == 0 {
			c.Box(g.Box(p), col)
		}
	}
}
