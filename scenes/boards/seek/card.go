package seek

import (
	"math"

	"lancade/games/hideseek"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// card is the game's picture: a seeker who paces past someone in hiding.
type card struct {
	level *hideseek.Level
	lamps [1]lamp
}

func (k *card) draw(c *paint.Canvas, r paint.Rect) {
	if k.level == nil {
		k.level = hideseek.Plan{Map: hideseek.Manor}.Build()
	}
	defer c.Restore(c.Pen)
	c.Clip(r)
	eye, swing := look(c, r, paint.V(11.5, 16.6), r.H/6.4), paint.Polar(1, c.Time*0.8)
	seeker := figure{
		at: paint.V(11.6+0.3*swing.X, 15.3+0.9*swing.Y), look: paint.V(-swing.Y, 3*swing.X).Unit(),
		role: hideseek.Seeker, alpha: 1, pace: 1, stride: c.Time * 9,
	}
	hider := figure{at: paint.V(8.3, 17.7), look: paint.V(0.9, -0.4), alpha: 1, crouch: 1}
	k.lamps[0].shine(k.level, seeker.at, 0xFFC86EB0)
	terrain{c, eye, k.level}.draw(k.lamps[:], false)
	eye.Cell *= 1.4 // larger than life, to be seen on a small card
	for i, f := range [...]figure{seeker, hider} {
		f.draw(c, eye.Origin.Add(f.at.Times(eye.Cell/1.4)), eye.Cell, theme.Player(i))
	}
	age := math.Mod(c.Time, 2) / 2
	drawRipple(c, r.At(0.8, 0.72), r.H/6, age, theme.Player(2).Color)
}
