// Package seek draws Hide and Seek. Places are in tiles until a camera puts
// them on the canvas.
package seek

import (
	"math"

	"lancade/games"
	"lancade/games/grid"
	"lancade/games/hideseek"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// Art returns how the game looks.
func Art() boards.Art {
	return boards.Art{
		NewBoard: func() boards.Board { return new(board) },
		Card:     new(card).draw,
		Keys: func(c *paint.Canvas, in *input.State) string {
			return c.Join(boards.SteeringKeys(c, in), " to move · hold ", in.Name(input.Primary), " to sneak")
		},
	}
}

// board is what the drawing remembers from frame to frame.
type board struct {
	heading hideseek.Heading
	focus   paint.Vec // the place in the middle of the window
	zoom    float64   // the side of a tile; 0 before the first frame
	camera  camera
	lamps   [hideseek.MaxSeats]lamp
	glare   float64 // how far the player's own lamp is lit, from 0 to 1
	cast
	sounds
	hud
}

// Controls implements [boards.Board].
func (b *board) Controls(in *input.State, presses []uint16) (uint16, []uint16) {
	way := paint.Vec(in.Stick)
	if way == (paint.Vec{}) {
		for _, d := range grid.Dirs() {
			if in.Held(input.Action(d)) {
				way = way.Add(boards.Toward(d))
			}
		}
	}
	b.heading = aim(way, b.heading)
	if in.Held(input.Primary) {
		return uint16(b.heading) | hideseek.Sneak, presses
	}
	return uint16(b.heading), presses
}

const headingAngle = 2 * math.Pi / hideseek.Headings

func facing(h hideseek.Heading) paint.Vec { return paint.Polar(1, float64(h-1)*headingAngle) }

// aim returns the heading nearest to a way. It holds on to the last one a little
// beyond halfway, or a stick resting between two would send an input a frame.
func aim(way paint.Vec, last hideseek.Heading) hideseek.Heading {
	switch {
	case way == paint.Vec{}:
		return 0
	case last != 0 && way.Unit().Dot(facing(last)) > math.Cos(headingAngle*0.7):
		return last
	}
	return hideseek.Heading(int(math.Round(math.Atan2(way.Y, way.X)/headingAngle))+hideseek.Headings)%hideseek.Headings + 1
}

func tiles(v hideseek.Vec) paint.Vec {
	return paint.V(float64(v.X), float64(v.Y)).Times(1.0 / hideseek.Tile)
}

// Draw implements [boards.Board].
func (b *board) Draw(s *boards.Scene) {
	c, v, known := s.Canvas, s.Frame.Own.To.(*hideseek.View), s.Frame.Confirmed.(*hideseek.View)
	b.track(s)
	b.aimCamera(s, v)
	b.listen(s, v, known)
	b.drawWorld(s, v)
	b.drawRipples(s)
	b.drawHUD(s, v, known)
	if v.Seat >= 0 {
		s.Spotlight = b.camera.point(b.figures[v.Seat].at)
		if s.CountingDown() {
			boards.MarkYou(c, s.Spotlight, b.camera.Cell*bodyRadius, s.Look(v.Seat).Color)
		}
	}
}

// DrawFinal implements [boards.Board].
func (b *board) DrawFinal(s *boards.Scene, r paint.Rect) {
	v := s.Frame.Confirmed.(*hideseek.View)
	b.track(s)
	b.camera = overview(s.Canvas, v.Level, r)
	b.drawWorld(s, v)
}

// aimCamera follows the player, or glides out to the whole map for those who watch.
func (b *board) aimCamera(s *boards.Scene, v *hideseek.View) {
	c := s.Canvas
	all := c.Bounds()
	zoom := 56.0
	var focus paint.Vec
	if v.Seat >= 0 {
		focus = b.figures[v.Seat].at.Sub(paint.V(0, 0.6)) // clear of the clock and the briefing
		if v.Roles[v.Seat] == hideseek.Ghost {
			zoom = 40
		}
	} else {
		whole := overview(c, v.Level, paint.R(sideWidth+40, 96, all.W-sideWidth-70, all.H-150))
		zoom, focus = whole.Cell, whole.place(all.Center())
	}
	if b.zoom == 0 {
		b.zoom, b.focus = zoom, focus
	}
	halfLife := 0.03
	if v.Seat < 0 {
		halfLife = 0.12
	}
	b.zoom, b.focus = paint.Approach(b.zoom, zoom, 0.12, c.Delta), b.focus.Approach(focus, halfLife, c.Delta)
	b.camera = look(c, all, b.focus, b.zoom)
}

// blind reports whether the viewer is a seeker who is still counting.
func blind(v *hideseek.View) bool {
	return v.Seat >= 0 && v.Roles[v.Seat] == hideseek.Seeker && v.Hiding()
}

func (b *board) drawWorld(s *boards.Scene, v *hideseek.View) {
	c, ground := s.Canvas, terrain{s.Canvas, b.camera, v.Level}
	if !blind(v) {
		b.glare = paint.Approach(b.glare, 1, 0.08, c.Delta)
		// The living have their own lamp. Everyone else sees by the seekers'.
		lamps, alive := b.lamps[:0], v.Seat >= 0 && v.Roles[v.Seat] != hideseek.Ghost
		for seat := range games.Seat(len(v.Roles)) {
			f := &b.figures[seat]
			if alive && seat != v.Seat || !alive && (f.role != hideseek.Seeker || f.alpha == 0 || v.Hiding()) {
				continue
			}
			col := theme.Color(0xA9C8FF78)
			if f.role == hideseek.Seeker {
				col = 0xFFC86E96
			}
			if !alive { // several may overlap
				col = col.Alpha(1 / math.Sqrt(float64(max(v.With(hideseek.Seeker).Len(), 1))))
			}
			lamps = lamps[:len(lamps)+1]
			lamps[len(lamps)-1].shine(v.Level, f.at, col.Alpha(b.glare*f.alpha*(1-0.2*f.crouch)))
		}
		ground.draw(lamps, !alive)
	}
	b.drawFigures(s, v)
	pen := c.Pen
	for i := range b.bursts {
		c.Pen.Shift = pen.Shift.Add(b.camera.point(b.bursts[i].at))
		b.bursts[i].Draw(c)
	}
	c.Pen = pen
}
