package arena

import (
	"math"

	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// drawCard draws the game's picture: a knight before a dragon.
func drawCard(c *paint.Canvas, r paint.Rect) {
	size, wide := r.H/2.7, r.W > r.H*1.3
	at := r.At(0.5, 0.6)
	if wide {
		at.X += size * 0.75
	}
	beat := math.Mod(c.Time, 3)
	c.Glow(r.Center(), r.H/2, ember.Alpha(0.25))
	drawDragon(c, at, size, breedOf(20), pose{time: c.Time, left: true, rear: paint.Clamp(beat-1) * paint.Clamp((2.2-beat)*8), lunge: spike(beat-2.1, 0.8)})
	if wide {
		drawKnight(c, at.Add(paint.V(-2.1, 0.3).Times(size)), size*1.05, theme.Player(0), false, spike(math.Mod(c.Time, 1), 0.4))
	}
}
