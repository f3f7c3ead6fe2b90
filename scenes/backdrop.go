package scenes

import (
	"math"

	"lancade/games/grid"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// backdrop is the snakes that wander above and below the menu.
type backdrop struct {
	body boards.Body
	time float64 // seconds for which they have moved
}

func (b *backdrop) draw(c *paint.Canvas, stage paint.Rect) {
	if !c.Calm {
		b.time += c.Delta
	}
	b.drawSnake(c, paint.V(-1, stage.Y+632), 1, 18, 7, 2)
	b.drawSnake(c, paint.V(c.Bounds().W, stage.Y+34), -1, 22, 6.5, 3)
	if stage.Y > 90 {
		b.drawSnake(c, paint.V(-1, stage.Y-70), 1, 24, 4, 0)
		b.drawSnake(c, paint.V(c.Bounds().W, stage.Bottom()+10), -1, 24, 5.5, 1)
	}
}

// drawSnake draws a snake that keeps crossing the canvas from one side, along a
// lane three cells high. It winds differently each time.
func (b *backdrop) drawSnake(c *paint.Canvas, start paint.Vec, heading int, cell, speed float64, slot int) {
	const length = 24
	columns := int(c.Bounds().W/cell) + 4
	lap := float64(columns)*1.45 + length
	laps, along := math.Modf((b.time*speed + lap*0.42) / lap)
	cells := boards.Grid{Origin: start.Sub(paint.V(float64(2*heading)*cell, 0)), Cell: cell}

	b.body.Cells = b.body.Cells[:0]
	for at := (grid.Point{Y: 1}); at.X*heading <= columns; at.X += heading {
		b.body.Cells = append(b.body.Cells, cells.Center(at))
		row := int(1.5 + 1.49*math.Sin(float64(at.X/5)*2.4+laps*1.7+float64(slot)))
		for at.Y != row {
			at.Y += min(max(row-at.Y, -1), 1)
			b.body.Cells = append(b.body.Cells, cells.Center(at))
		}
	}
	head := along * lap
	skin := boards.Skin{Cell: cell, Color: theme.Background.Mix(theme.Player(slot).Color, 0.3), Glow: 0.8}
	b.body.Draw(c, max(head-length, 0), head, skin)
	defer c.Restore(c.Pen)
	c.Circle(b.body.At(head), cell*0.47, skin.Color)
	c.Pen.Alpha *= 0.55
	boards.Head(c, b.body.At(head), b.body.At(head).Sub(b.body.At(head-0.4)).Unit(), skin, false)
}
