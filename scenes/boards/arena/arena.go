// Package arena draws Dragon Arena.
package arena

import (
	"lancade/games/dragons"
	"lancade/games/grid"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// closeUp is how many cells the camera shows of a large board: fewer than a
// player is sent, since prediction runs ahead of that.
const closeUp = dragons.Sight - 6

// Art returns how the game looks.
func Art() boards.Art {
	return boards.Art{
		NewBoard: func() boards.Board { return new(board) },
		Card:     drawCard,
		Keys: func(c *paint.Canvas, in *input.State) string {
			actions := c.Join(in.Name(input.Primary), " to strike · ", in.Name(input.Secondary), " to heal")
			return c.Join(boards.SteeringKeys(c, in), " to step · hold ", actions)
		},
	}
}

// board is what the drawing remembers from frame to frame.
type board struct {
	controls
	cast
	hud

	window paint.Rect // where the board shows
	cell   float64    // the side of a cell
	camera paint.Vec  // the point of the board in the middle of the window, in cells
}

// middle returns the middle of a cell, in cells.
func middle(p grid.Point) paint.Vec { return paint.V(float64(p.X)+0.5, float64(p.Y)+0.5) }

// cells places the board before the camera moves it, so that effects stay put on the ground.
func (b *board) cells() boards.Grid { return boards.Grid{Cell: b.cell} }

// shift is how far the camera moves what is drawn on the board.
func (b *board) shift() paint.Vec { return b.window.Center().Sub(b.camera.Times(b.cell)) }

// Draw implements [boards.Board].
func (b *board) Draw(s *boards.Scene) {
	c, v := s.Canvas, s.Frame.Own.To.(*dragons.View)
	stage := c.Stage(1700, 1200)
	side := min(stage.H-40, stage.W-2*(boards.ChatWidth+14))
	area := paint.Around(stage.Center(), side, side)

	b.frame(s, v, area, v.Large() && (v.Seat >= 0 || b.zoomed))
	b.follow(s, v)
	b.point(s, v)
	b.drawBoard(s, v)
	if me := v.Knight(v.Seat); me != nil {
		s.Spotlight = b.cells().Center(me.Point).Add(b.shift())
	}
	const margin = 28
	b.drawParty(s, v, paint.R(stage.X+margin, area.Y, min(area.X-stage.X-2*margin, 300), area.H))
	b.drawGuide(s, v, paint.R(area.Right()+margin, area.Y, min(stage.Right()-area.Right()-2*margin, 300), area.H))
	b.drawBanner(s, v)
}

// DrawFinal implements [boards.Board].
func (b *board) DrawFinal(s *boards.Scene, r paint.Rect) {
	v := s.Frame.Confirmed.(*dragons.View)
	r.CutBottom(34)
	scores := r.CutLeft(230)
	r.CutLeft(26)
	b.frame(s, v, r.Fit(1, 1), v.Large() && v.Seat >= 0)
	scores.CutTop(r.Fit(1, 1).Y - r.Y)
	b.drawScores(s, v, scores)
	s.Canvas.Label(outcome(s.Canvas, v), paint.R(r.X, b.window.Bottom()+8, r.W, 34), paint.Plain(17, theme.Quiet).Centered())
	b.follow(s, v)
	b.drawBoard(s, v)
}

// frame points the camera: at the whole board, or close up at where the player is.
func (b *board) frame(s *boards.Scene, v *dragons.View, area paint.Rect, near bool) {
	whole := paint.V(float64(v.Board.W), float64(v.Board.H))
	shown, focus := whole, b.camera.Add(b.pan.Times(s.Canvas.Delta))
	if near {
		shown = paint.V(min(whole.X, closeUp), min(whole.Y, closeUp))
	}
	if me := v.Knight(v.Seat); me != nil {
		goal := middle(me.Point)
		if me.Health == 0 {
			goal = paint.V(float64(v.Area.X)+float64(v.Area.W)/2, float64(v.Area.Y)+float64(v.Area.H)/2)
		}
		if focus = goal; b.camera.Sub(goal).Len() < closeUp {
			focus = b.camera.Approach(goal, 0.16, s.Canvas.Delta)
		}
	}
	b.camera = paint.V(min(max(focus.X, shown.X/2), whole.X-shown.X/2), min(max(focus.Y, shown.Y/2), whole.Y-shown.Y/2))
	b.window = area.Fit(shown.X, shown.Y)
	b.cell = b.window.W / shown.X
}

func (b *board) drawBoard(s *boards.Scene, v *dragons.View) {
	c := s.Canvas
	rim := b.window.Inset(-5, -5)
	c.Outline(rim, 9, 3, theme.Wall.Mix(theme.Danger, b.jolt))
	defer c.Restore(c.Pen)
	if b.window.W < float64(v.Board.W)*b.cell-1 || b.window.H < float64(v.Board.H)*b.cell-1 {
		c.Clip(b.window)
	}
	shake := c.Shake(6 * b.jolt * b.jolt)
	c.Pen.Shift = c.Pen.Shift.Add(b.shift()).Add(shake)

	corner := b.window.At(0, 0).Sub(b.shift()).Times(1 / b.cell)
	b.drawGround(s, v, dragons.Area{
		X: int(corner.X), Y: int(corner.Y),
		W: int(b.window.W/b.cell) + 2, H: int(b.window.H/b.cell) + 2,
	})
	b.drawDragons(s, v)
	b.drawWarnings(s, v)
	b.drawKnights(s, v)
	b.drawBlows(s, v)
	b.drawAim(s, v)
	b.particles.Draw(c)
	b.drawNumbers(c)
}

// spike jumps to 1 when age passes 0, and falls back over some seconds.
func spike(age, seconds float64) float64 {
	if age < 0 {
		return 0
	}
	return paint.Clamp(age/0.05) * paint.Clamp(1-age/seconds)
}
