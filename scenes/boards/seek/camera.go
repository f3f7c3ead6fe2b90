package seek

import (
	"math"

	"lancade/games/grid"
	"lancade/games/hideseek"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
)

// camera puts places on the canvas.
type camera struct {
	boards.Grid
	frame paint.Rect // the part of the canvas that it fills
}

// look returns a camera with a place in the middle of its frame. It keeps to
// whole pixels, or walls would shimmer as they scroll.
func look(c *paint.Canvas, frame paint.Rect, at paint.Vec, cell float64) camera {
	pixel := c.Logical(1, 0).X
	snap := func(x float64) float64 { return math.Round(x/pixel) * pixel }
	cell = max(snap(cell), pixel)
	origin := frame.Center().Sub(at.Times(cell))
	return camera{boards.Grid{Origin: paint.V(snap(origin.X), snap(origin.Y)), Cell: cell}, frame}
}

// overview returns a camera that shows a whole level inside a frame.
func overview(c *paint.Canvas, l *hideseek.Level, frame paint.Rect) camera {
	size, pixel := paint.V(float64(l.Size.W), float64(l.Size.H)), c.Logical(1, 0).X
	return look(c, frame, size.Times(0.5), math.Floor(min(frame.W/size.X, frame.H/size.Y)/pixel)*pixel)
}

func (k camera) point(place paint.Vec) paint.Vec { return k.Origin.Add(place.Times(k.Cell)) }
func (k camera) place(point paint.Vec) paint.Vec { return point.Sub(k.Origin).Times(1 / k.Cell) }

func cellOf(place paint.Vec) grid.Point {
	return grid.Point{X: int(math.Floor(place.X)), Y: int(math.Floor(place.Y))}
}

// each calls visit for the tiles of a level that are in the frame, row by row.
func (k camera) each(l *hideseek.Level, visit func(grid.Point)) {
	first, last := cellOf(k.place(k.frame.At(0, 0))), cellOf(k.place(k.frame.At(1, 1)))
	for y := max(first.Y, 0); y <= min(last.Y, l.Size.H-1); y++ {
		for x := max(first.X, 0); x <= min(last.X, l.Size.W-1); x++ {
			visit(grid.Point{X: x, Y: y})
		}
	}
}
