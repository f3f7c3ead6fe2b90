package seek

import (
	"math"

	"lancade/games/grid"
	"lancade/games/hideseek"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

const (
	leaf  theme.Color = 0x1FA874FF
	wood  theme.Color = 0x3B3140FF
	small             = 14 // the side of a tile below which details are left out
)

// terrain draws a level through a camera.
type terrain struct {
	canvas *paint.Canvas
	camera
	level *hideseek.Level
}

// draw shows the level by the light of some lamps. Those who are not in the
// dark see the whole floor, as dots.
func (t terrain) draw(lamps []lamp, dusk bool) {
	c := t.canvas
	if dusk {
		t.each(t.level, func(p grid.Point) {
			if t.level.At(p) == hideseek.Floor && t.Cell >= small {
				c.Box(paint.Around(t.Center(p), 2, 2), theme.Line)
			}
		})
	}
	for i := range lamps {
		lamps[i].drawFloor(c, t.camera)
	}
	t.each(t.level, func(p grid.Point) {
		light, middle := 0.0, t.place(t.Center(p))
		for i := range lamps {
			light = max(light, lamps[i].brightness(middle))
		}
		switch t.level.At(p) {
		case hideseek.Wall:
			t.drawWall(p)
		case hideseek.Crate:
			t.drawCrate(p, light)
		case hideseek.Cover:
			t.drawBush(p, light)
		default:
			if light > 0 && t.Cell >= small {
				t.drawJoints(p)
			}
		}
	})
	for i := range lamps {
		lamps[i].drawFaces(c, t.camera)
	}
}

// drawJoints draws the floor's pattern in the colour of the dark, so that it
// shows only where light has fallen.
func (t terrain) drawJoints(p grid.Point) {
	c, r, width, col := t.canvas, t.Box(p), t.Cell/28, theme.Background.Alpha(0.3)
	switch t.level.Map {
	case hideseek.Manor: // boards
		for row := range 2 {
			y := r.Y + float64(row)*r.H/2
			c.Box(paint.R(r.X, y, r.W, width), col)
			if (p.X+p.Y*2+row*2)%3 == 0 {
				c.Box(paint.R(r.X+r.W/2, y+width, width, r.H/2-width), col)
			}
		}
	case hideseek.Garden: // tufts
		if scatter(p, 2) < 0.5 {
			return
		}
		root := r.At(0.2+0.6*scatter(p, 0), 0.3+0.6*scatter(p, 1))
		for blade := -1.0; blade <= 1; blade++ {
			c.Line(width, col, root.Add(paint.V(blade*t.Cell/20, 0)), root.Add(paint.V(blade*0.12, 0.05*math.Abs(blade)-0.18).Times(t.Cell)))
		}
	default: // slabs
		c.Box(r.CutTop(width), col)
		c.Box(r.CutLeft(width), col)
	}
}

// scatter returns a number from 0 to 1 that is always the same for a tile.
func scatter(p grid.Point, n int) float64 {
	_, part := math.Modf(math.Abs(math.Sin(float64(p.X*127+p.Y*311+n*74)) * 43758.5))
	return part
}

func wallColor(m hideseek.Map) theme.Color {
	return [...]theme.Color{hideseek.Manor: 0x232A52FF, hideseek.Garden: 0x16343EFF, hideseek.Depot: 0x222D47FF, hideseek.Generated: 0x2A2650FF}[m]
}

// drawWall draws a block with a rim wherever it ends, and a front that gives it height.
func (t terrain) drawWall(p grid.Point) {
	c, r, top := t.canvas, t.Box(p), wallColor(t.level.Map)
	ends := func(d grid.Dir) bool {
		return t.level.At(p.Step(d)) != hideseek.Wall || !t.level.Size.Contains(p.Step(d))
	}
	if t.Cell < small {
		c.Box(r, top.Mix(theme.Wall, 0.4))
		return
	}
	rim, width := top.Mix(theme.Quiet, 0.2), max(t.Cell/28, 1)
	if ends(grid.Down) {
		c.Box(r.CutBottom(t.Cell*0.26), top.Mix(theme.Background, 0.5))
		c.Box(r.CutBottom(width), rim)
	}
	if ends(grid.Up) {
		c.Box(r.CutTop(width), rim)
	}
	if ends(grid.Left) {
		c.Box(r.CutLeft(width), rim)
	}
	if ends(grid.Right) {
		c.Box(r.CutRight(width), rim)
	}
	c.Box(r, top)
}

// drawCrate draws the slats alone: the dark between them costs no pixels.
func (t terrain) drawCrate(p grid.Point, light float64) {
	c, r, width := t.canvas, t.Box(p).Inset(t.Cell/56, 0), t.Cell/8
	slat := wood.Mix(0x9A7048FF, light*0.8)
	if t.Cell < small {
		c.Box(r, slat)
		return
	}
	c.Box(r.CutBottom(width), slat.Mix(theme.Background, 0.55))
	c.Line(width, slat.Mix(theme.Background, 0.25), r.Inset(width/2, width/2).At(0, 1), r.Inset(width/2, width/2).At(1, 0))
	for _, side := range [...]paint.Rect{r.CutTop(width), r.CutBottom(width), r.CutLeft(width), r.CutRight(width)} {
		c.Box(side, slat)
	}
}

// drawBush draws two layers of leaves that let the light on the floor show through.
func (t terrain) drawBush(p grid.Point, light float64) {
	c, col := t.canvas, leaf.Mix(theme.Background, 0.62-0.5*light)
	if t.Cell < small {
		c.Box(t.Box(p), col)
		return
	}
	turn := 2*math.Pi*scatter(p, 0) + 0.06*math.Sin(c.Time*1.4+float64(p.X))
	drawLeaves(c, t.Center(p), t.Cell*0.6, turn, col.Alpha(0.8))
	drawLeaves(c, t.Center(p).Sub(paint.V(0.05, 0.1).Times(t.Cell)), t.Cell*0.36, turn+0.6, col.Mix(theme.Good, 0.14))
}

// drawLeaves draws a clump of five round lobes.
func drawLeaves(c *paint.Canvas, at paint.Vec, radius, turn float64, col theme.Color) {
	var outline [5 * 5]paint.Vec
	for i := range outline {
		outline[i] = at.Add(paint.Polar(radius*[...]float64{0.76, 0.92, 1, 1, 0.92}[i%5], turn+2*math.Pi*float64(i)/float64(len(outline))))
	}
	c.Polygon(col, outline[:]...)
}
