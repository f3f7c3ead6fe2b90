package neon

import (
	"math"

	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// card is the game's picture: one cycle cuts off another.
type card struct{ path path }

func (k *card) draw(c *paint.Canvas, r paint.Rect) {
	size := min(r.H/13, r.W/13)
	for i, route := range [...][5]paint.Vec{
		{{X: 0.1, Y: 0.82}, {X: 0.1, Y: 0.5}, {X: 0.42, Y: 0.5}, {X: 0.42, Y: 0.8}, {X: 0.88, Y: 0.8}},
		{{X: 0.18, Y: 0.2}, {X: 0.6, Y: 0.2}, {X: 0.6, Y: 0.56}, {X: 0.88, Y: 0.56}, {X: 0.88, Y: 0.22}},
	} {
		k.path = k.path[:0]
		for _, p := range route {
			k.path = append(k.path, r.At(p.X, p.Y))
		}
		look := theme.Player(i)
		k.path.shorten(k.path.length() * 0.6 * paint.Clamp(1-math.Mod(c.Time*0.3, 1.15)))
		k.path.draw(c, size, look.Color, 1)
		drawCycle(c, k.path.end(), k.path.end().Sub(k.path[len(k.path)-2]).Unit(), size, look)
	}
}
