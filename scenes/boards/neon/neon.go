// Package neon draws Light Cycles.
package neon

import (
	"lancade/games"
	"lancade/games/cycles"
	"lancade/games/grid"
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
			steer := c.Join(boards.SteeringKeys(c, in), " to steer")
			if in.LeftRight {
				steer = "Left and right to turn"
			}
			return c.Join(steer, " · hold ", in.Name(input.Primary), " to boost")
		},
		LeftRight: true,
	}
}

// board is what the drawing remembers from frame to frame.
type board struct {
	heading grid.Dir // the player's, once every queued turn is made
	cells   boards.Grid
	riders  []rider // by seat
	path    path
	scores  boards.Scoreboard
	effects
}

// Controls implements [boards.Board].
func (b *board) Controls(in *input.State, presses []uint16) (held uint16, _ []uint16) {
	if in.Held(input.Primary) {
		held |= cycles.Boost
	}
	if in.Held(input.Secondary) {
		held |= cycles.Destruct
	}
	if !in.LeftRight {
		return held, boards.Turns(in, b.heading, presses)
	}
	for _, p := range in.Presses {
		switch {
		case p.Repeat:
		case p.Action == input.Left:
			presses = append(presses, cycles.TurnLeft)
		case p.Action == input.Right:
			presses = append(presses, cycles.TurnRight)
		}
	}
	return held, presses
}

// Draw implements [boards.Board].
func (b *board) Draw(s *boards.Scene) {
	c, v := s.Canvas, s.Frame.Own.To.(*cycles.View)
	stage := c.Stage(2000, 1200).Inset(28, 24)
	side := stage.CutLeft(232)
	stage.CutLeft(26)
	stage.CutBottom(24) // for the line about chat
	cells, area := boards.FitGrid(v.Size, stage)
	b.cells = cells
	b.notice(s, area)

	pen := c.Pen
	c.Pen.Shift = pen.Shift.Add(c.Shake(8 * b.jolt * b.jolt))
	b.drawFloor(s, v, area)
	for _, p := range v.Pickups {
		drawItem(c, b.cells.Center(p.Point), max(b.cells.Cell*0.85, 8), p.Item)
	}
	// Every wall lies under every cycle.
	for seat := range games.Seat(len(b.riders)) {
		b.drawWall(s, seat)
	}
	b.drawClosing(s, v, area)
	for seat := range games.Seat(len(b.riders)) {
		b.drawRider(s, seat)
	}
	b.particles.Draw(c)
	c.Pen = pen

	b.drawStart(s, v, area)
	b.drawSide(s, v, side)
	b.drawBanner(s, area)
}

// DrawFinal implements [boards.Board]. Rivals get a podium instead.
func (*board) DrawFinal(*boards.Scene, paint.Rect) {}

func (b *board) drawFloor(s *boards.Scene, v *cycles.View, area paint.Rect) {
	c, edge := s.Canvas, theme.Wall.Mix(theme.Player(0).Color, 0.35).Mix(theme.Danger, b.jolt)
	const every = 4 // cells
	for x := (v.Size.W/2-1)%every + 1; x < v.Size.W; x += every {
		c.Box(paint.R(area.X+float64(x)*b.cells.Cell, area.Y, 1, area.H), theme.Raised.Alpha(0.8))
	}
	for y := (v.Size.H/2-1)%every + 1; y < v.Size.H; y += every {
		c.Box(paint.R(area.X, area.Y+float64(y)*b.cells.Cell, area.W, 1), theme.Raised.Alpha(0.8))
	}
	c.Halo(area.Inset(-3, -3), 6, 16, edge.Alpha(0.3))
	c.Outline(area.Inset(-3, -3), 6, 3, edge)
}

// drawClosing covers what the border has taken, and flashes what it takes next.
func (b *board) drawClosing(s *boards.Scene, v *cycles.View, area paint.Rect) {
	c := s.Canvas
	within := func(tick int) paint.Rect {
		by := min(float64(v.Inset(tick))*b.cells.Cell, area.W/2, area.H/2)
		return area.Inset(by, by)
	}
	now, soon := within(v.Tick), within(v.Tick+2*cycles.TickRate)
	if soon != now && !v.Over {
		drawFrame(c, now, soon, theme.Danger.Alpha(0.12+0.2*paint.Pulse(c.Time, 3)))
	}
	if now != area {
		drawFrame(c, area, now, theme.Background.Mix(theme.Danger, 0.1).Alpha(0.88))
		c.Halo(now.Inset(-2, -2), 2, 14, theme.Danger.Alpha(0.4))
		c.Outline(now.Inset(-2, -2), 2, 2, theme.Danger)
	}
}

// drawFrame fills the space between two boxes with one centre.
func drawFrame(c *paint.Canvas, outer, inner paint.Rect, col theme.Color) {
	c.Box(outer.CutTop(inner.Y-outer.Y), col)
	c.Box(outer.CutBottom(outer.Bottom()-inner.Bottom()), col)
	c.Box(outer.CutLeft(inner.X-outer.X), col)
	c.Box(outer.CutRight(outer.Right()-inner.Right()), col)
}

// drawStart names the riders and marks the player's own, until they are under way.
func (b *board) drawStart(s *boards.Scene, v *cycles.View, area paint.Rect) {
	c, fade := s.Canvas, paint.Clamp(1.5-s.Frame.Tick/(cycles.TickRate/2))
	if fade == 0 || v.Over {
		return
	}
	defer c.Restore(c.Pen)
	c.Pen.Alpha *= fade
	for i, r := range b.riders {
		seat, ahead := games.Seat(i), boards.Toward(v.Cycles[i].Facing())
		col := s.Look(seat).Color
		if seat != s.Seat {
			below := 24.0
			if ahead.Y > 0 {
				below = -34
			}
			c.Text(s.Name(seat), r.at.Add(paint.V(0, below)), paint.Plain(14, col).Centered().Within(min(130, area.W/6)))
			continue
		}
		s.Spotlight = r.at
		boards.MarkYou(c, r.at, 17, col)
		for n := range 3 {
			lit := 0.25 + 0.75*paint.Pulse(c.Time-float64(n)*0.12, 1.5)
			// The label is above, so arrows that point up start beyond it.
			c.Chevron(r.at.Add(ahead.Times(46+float64(n)*16+max(-ahead.Y, 0)*42)), ahead, 8, col.Alpha(lit))
		}
	}
}
