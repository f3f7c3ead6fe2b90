package dark

import (
	"math"

	"lancade/games/grid"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// card is the game's picture: a snake whose light finds food and a rival.
type card struct{ body boards.Body }

func (k *card) draw(c *paint.Canvas, r paint.Rect) {
	const rows = 6
	size := grid.Size{W: max(int(r.W/r.H*rows), rows), H: rows}
	cells, _ := boards.FitGrid(size, r)
	middle := size.W / 2
	path := func(points ...grid.Point) {
		k.body.Cells = k.body.Cells[:0]
		for _, p := range points {
			k.body.Cells = append(k.body.Cells, cells.Center(p.Add(grid.Point{X: middle})))
		}
	}
	sway := 1.2 * paint.Pulse(c.Time, 0.3)
	lamp := cells.Center(grid.Point{X: middle - 1, Y: 3}).Add(paint.V(sway*cells.Cell, 0))
	for i := range size.Cells() {
		at := cells.Center(size.At(i))
		d := at.Sub(lamp)
		if light := 1 - (math.Abs(d.X)+math.Abs(d.Y))/cells.Cell/4.4; light > 0 {
			c.Round(paint.Around(at, cells.Cell*0.9, cells.Cell*0.9), cells.Cell/6, lamplight.Alpha(0.42*light))
		}
	}
	boards.Food(c, cells.Center(grid.Point{X: middle + 2, Y: 4}), cells.Cell*(0.5+0.4*sway))
	rival := boards.Skin{Cell: cells.Cell, Color: night.Mix(theme.Player(1).Color, 0.25+0.6*sway)}
	path(grid.Point{X: 2}, grid.Point{X: 2, Y: 1}, grid.Point{X: 1, Y: 1}, grid.Point{Y: 1})
	k.body.Draw(c, 0, 3, rival)
	boards.Head(c, k.body.At(3), paint.V(0, 1), rival, false)

	own := boards.Skin{Cell: cells.Cell, Color: theme.Player(0).Color, Glow: 1}
	path(grid.Point{X: -3, Y: 5}, grid.Point{X: -3, Y: 4}, grid.Point{X: -3, Y: 3}, grid.Point{X: -2, Y: 3},
		grid.Point{X: -1, Y: 3}, grid.Point{Y: 3}, grid.Point{X: 1, Y: 3})
	k.body.Draw(c, sway, 4+sway, own)
	boards.Head(c, lamp, paint.V(1, 0), own, false)
}
