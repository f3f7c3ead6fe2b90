package tiled

import (
	"math"

	"lancade/games/grid"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// card is the game's picture: a snake that laps two tiles.
type card struct{ body boards.Body }

func (k *card) draw(c *paint.Canvas, r paint.Rect) {
	const rows = 6
	size := grid.Size{W: max(int(r.W/r.H*rows)/2*2, rows), H: rows}
	cells, area := boards.FitGrid(size, r)
	cells.Checker(c, size, theme.Floor)
	c.Dashes(area.At(0.5, 0), area.At(0.5, 1), rows, cells.Cell/8, theme.Player(1).Color)

	// Twice round the lap, so that any stretch of it is in one piece.
	right, middle := size.W-2, size.W/2
	lap := [...]grid.Point{{X: 1, Y: 2}, {X: middle - 1, Y: 2}, {X: middle - 1, Y: 1}, {X: right, Y: 1}, {X: right, Y: 4}, {X: 1, Y: 4}}
	k.body.Cells = k.body.Cells[:0]
	for i := range 2 * len(lap) {
		at, to := lap[i%len(lap)], lap[(i+1)%len(lap)]
		for step := range at.Distance(to) {
			k.body.Cells = append(k.body.Cells, cells.Center(at).Lerp(cells.Center(to), float64(step)/float64(at.Distance(to))))
		}
	}
	length := float64(len(k.body.Cells) / 2)
	tail := math.Mod(c.Time*3, length)
	head, skin := tail+length*0.6, boards.Skin{Cell: cells.Cell, Color: theme.Good, Glow: 1}
	boards.Food(c, cells.Center(grid.Point{X: right - 1, Y: 2}).Add(paint.V(-cells.Cell/2, cells.Cell/2)), cells.Cell)
	k.body.Draw(c, tail, head, skin)
	boards.Head(c, k.body.At(head), k.body.At(head).Sub(k.body.At(head-0.4)).Unit(), skin, false)
}
