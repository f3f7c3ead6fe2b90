package seek

import (
	"math"

	"lancade/games/hideseek"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

const (
	bodyRadius = float64(hideseek.Radius) / hideseek.Tile
	shockTime  = 0.9 // seconds that a caught player's fright lasts
)

// figure is one player as drawn: their shape, with eyes and feet.
type figure struct {
	at, velocity paint.Vec
	look         paint.Vec // where the eyes point
	role         hideseek.Role
	fate         hideseek.Fate
	held         bool
	stride       float64 // radians of the walk

	// All from 0 to 1.
	alpha  float64
	pace   float64 // standing to walking
	crouch float64 // upright to sneaking
	shock  float64 // 1 when caught, and fading
}

func (f *figure) draw(c *paint.Canvas, at paint.Vec, cell float64, look theme.Look) {
	defer c.Restore(c.Pen)
	c.Pen.Alpha *= f.alpha
	r := cell * bodyRadius
	switch {
	case f.shock > 0 && f.role == hideseek.Ghost:
		f.drawCaught(c, at, r, look)
	case f.role == hideseek.Ghost:
		f.drawGhost(c, at, r, look)
	default:
		f.drawLiving(c, at, r, look)
	}
}

func (f *figure) drawLiving(c *paint.Canvas, at paint.Vec, r float64, look theme.Look) {
	swing := math.Sin(f.stride) * f.pace
	c.Capsule(at.Add(paint.V(-0.5, 0.85).Times(r)), at.Add(paint.V(0.5, 0.85).Times(r)), r*0.7, theme.Background.Alpha(0.45))
	for _, side := range [...]float64{-1, 1} {
		// A sneak lifts each foot high; a run flings it forward.
		lift := max(math.Cos(f.stride)*side, 0) * f.pace * (0.15 + 0.3*f.crouch)
		foot := paint.V(side*0.45, 0.9-lift).Add(paint.V(f.look.X, f.look.Y*0.5).Times(side * swing * 0.5))
		c.Circle(at.Add(foot.Times(r)), r*(0.28-0.05*f.crouch), look.Color.Mix(theme.Background, 0.4))
	}
	hop := math.Abs(swing)*0.2*(1-f.crouch) + 0.03*math.Sin(c.Time*3) + 1.2*f.shock*math.Abs(math.Sin(f.shock*9))
	body := at.Add(paint.V(swing*0.12*f.crouch, 0.2*f.crouch-hop-0.05).Times(r))
	size := r * (1 - 0.16*f.crouch)
	look.Color = look.Color.Mix(theme.Background, 0.25*f.crouch).Mix(theme.White, f.shock)
	c.Mark(body, size+r*0.12, theme.Look{Color: theme.Background.Alpha(0.7), Shape: look.Shape})
	c.Mark(body, size, look)
	f.drawEyes(c, body, size, look.Color)
	if f.role == hideseek.Seeker && !f.held {
		lantern := body.Add(f.look.Times(r * 1.05)).Add(f.look.Left().Times(-r * (0.6 + 0.12*swing)))
		c.Glow(lantern, r*1.5, theme.Accent.Alpha(0.8))
		c.Circle(lantern, r*0.3, theme.Accent)
		c.Circle(lantern, r*0.17, theme.White)
	}
}

func (f *figure) drawEyes(c *paint.Canvas, body paint.Vec, r float64, skin theme.Color) {
	for _, side := range [...]float64{-1, 1} {
		eye := body.Add(paint.V(side*0.3+f.look.X*0.2, f.look.Y*0.18-0.02).Times(r))
		across := paint.V(r*0.22, 0)
		if f.held {
			c.Line(r*0.13, theme.Background, eye.Sub(across), eye.Add(paint.V(0, r*0.12)), eye.Add(across))
			continue
		}
		c.Circle(eye, r*0.29, theme.White)
		c.Circle(eye.Add(f.look.Times(r*0.11)), r*0.15, theme.Background)
		if f.crouch > 0.05 { // lids
			top := eye.Sub(paint.V(0, r*(0.3-0.1*f.crouch)))
			c.Line(r*0.26*f.crouch, skin, top.Sub(across.Times(1.3)), top.Add(across.Times(1.3)))
		}
		if f.role == hideseek.Seeker { // brows
			c.Line(r*0.15, theme.Background, eye.Add(paint.V(side*0.28, -0.38).Times(r)), eye.Add(paint.V(-side*0.24, -0.16).Times(r)))
		}
	}
}

// drawCaught shakes the body flat, with crossed eyes, while its ghost rises out of it.
func (f *figure) drawCaught(c *paint.Canvas, at paint.Vec, r float64, look theme.Look) {
	pen, gone := c.Pen, 1-f.shock
	c.Pen.Alpha *= paint.Clamp(f.shock * 3)
	body, size := at.Add(paint.V(math.Sin(gone*50)*r*0.25*f.shock, 0)), r*(0.7+0.6*f.shock)
	c.Mark(body, size, theme.Look{Color: look.Color.Mix(theme.White, f.shock*3-2), Shape: look.Shape})
	for _, side := range [...]float64{-1, 1} {
		for _, slant := range [...]float64{-1, 1} {
			eye, arm := body.Add(paint.V(side*0.33*size, 0)), paint.V(1, slant).Times(size*0.18)
			c.Line(size*0.13, theme.Background, eye.Sub(arm), eye.Add(arm))
		}
	}
	c.Pen = pen
	c.Pen.Alpha *= paint.Clamp(gone*2 - 0.3)
	f.drawGhost(c, at.Sub(paint.V(0, r*2*math.Sin(gone*math.Pi))), r, look)
}

func (f *figure) drawGhost(c *paint.Canvas, at paint.Vec, r float64, look theme.Look) {
	at.Y += r * 0.15 * math.Sin(c.Time*2.5+f.at.X)
	var outline [24]paint.Vec
	const dome = 11
	for i := range outline {
		if outline[i] = paint.Polar(0.9, math.Pi*(1+float64(i)/(dome-1))); i >= dome {
			x := 1 - 2*float64(i-dome)/float64(len(outline)-dome-1)
			outline[i] = paint.V(0.9*x-0.25*f.look.X*f.pace, 0.9+0.12*math.Sin(x*8+c.Time*7))
		}
		outline[i] = at.Add(outline[i].Times(r))
	}
	c.Polygon(look.Color.Mix(theme.White, 0.5).Alpha(0.62), outline[:]...)
	for _, side := range [...]float64{-1, 1} {
		c.Circle(at.Add(paint.V(side*0.32+f.look.X*0.2, f.look.Y*0.12-0.2).Times(r)), r*0.16, theme.Background)
	}
	c.Mark(at.Add(paint.V(0, r*0.4)), r*0.24, look)
}
