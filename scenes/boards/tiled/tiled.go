// Package tiled draws Tiled Snake.
package tiled

import (
	"lancade/games"
	"lancade/games/grid"
	"lancade/games/snake"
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
			return c.Join(boards.SteeringKeys(c, in), " to steer on your tile · ", in.Name(input.Primary), " to point a neighbour at a spot")
		},
	}
}

// board is what the drawing remembers from frame to frame.
type board struct {
	heading grid.Dir // once every queued turn is made
	body    boards.Body
	crawl   float64                        // cells
	cells   boards.Grid                    // where the last frame put the whole board's cells
	pings   [len(snake.View{}.Notice)]ping // by seat
	effects
}

// Controls implements [boards.Board].
func (b *board) Controls(in *input.State, presses []uint16) (uint16, []uint16) {
	return 0, boards.Turns(in, b.heading, presses)
}

// Draw implements [boards.Board].
func (b *board) Draw(s *boards.Scene) {
	c := s.Canvas
	v, next, known := s.Frame.Own.From.(*snake.View), s.Frame.Own.To.(*snake.View), s.Frame.Confirmed.(*snake.View)
	b.heading = finalHeading(next)
	if v.Phase == snake.Moving && !s.CountingDown() {
		b.crawl += c.Delta * snake.TickRate / float64(v.Period)
	}

	stage := c.Stage(1500, 1100)
	side := min(stage.H-160, stage.W-720)
	area := paint.Around(stage.Center().Add(paint.V(0, 16)), side, side)
	pen := c.Pen
	c.Pen.Shift = pen.Shift.Add(c.Shake(9 * b.jolt * b.jolt))
	if v.Seat >= 0 {
		b.cells = cellsAround(v.Board, v.Seat, area)
		b.drawTile(s, v, next, area)
	} else {
		wide := paint.R(stage.X+290, area.Y-20, stage.W-2*280-20, area.H+50)
		b.drawWhole(s, v, next, wide, s.Seat)
		if v.Phase >= snake.Crashed && len(v.Crashes) > 0 && v.Phase != snake.Won {
			b.nameCrash(s, v, v.Crashes[len(v.Crashes)-1], wide)
		}
	}
	b.drawPings(s, v)
	b.notice(s, next, known, area)
	b.particles.Draw(c)
	c.Pen = pen

	b.drawScore(s, known, paint.R(stage.X+48, area.Y-10, 220, 220))
	b.drawBanner(s, v, known, paint.V(area.Center().X, area.Y-70))
	if v.Seat >= 0 {
		drawMap(s, v, paint.R(stage.X+48, area.Bottom()-180, 220, 190))
	}
}

// DrawFinal implements [boards.Board].
func (b *board) DrawFinal(s *boards.Scene, r paint.Rect) {
	v := s.Frame.Confirmed.(*snake.View)
	const columns, rowHeight = 3, 30
	legend := r.CutBottom(float64((len(v.Crashes)+columns-1)/columns) * rowHeight)
	r.CutBottom(14)
	b.drawWhole(s, v, v, r, games.Watcher)
	width := legend.W / float64(min(max(len(v.Crashes), 1), columns))
	for i, crash := range v.Crashes {
		c, style := s.Canvas, paint.Plain(15, theme.Text)
		what := "Bite on "
		if crash.Wall {
			what = "Wall on "
		}
		line := c.Join(what, c.Fit(s.Name(crash.Seat), style.Within(width-134)), "'s tile")
		at := paint.V(legend.X+(float64(i%columns)+0.5)*width-c.Measure(line, style)/2, legend.Y+(float64(i/columns)+0.5)*rowHeight)
		drawCrashNumber(c, at.Sub(paint.V(4, 0)), i)
		c.Text(line, at.Add(paint.V(14, 0)), style)
	}
}

// cellsAround places the whole board so that one seat's tile fills an area.
func cellsAround(board snake.Board, seat games.Seat, area paint.Rect) boards.Grid {
	place := board.Place(seat)
	return boards.Grid{Origin: area.At(float64(-place.X), float64(-place.Y)), Cell: area.W / float64(board.Size)}
}

// at returns the middle of a spot.
func (b *board) at(v *snake.View, spot snake.Spot) paint.Vec {
	return b.cells.Center(v.Board.Global(spot))
}

func (b *board) skin(v *snake.View) boards.Skin {
	skin := boards.Skin{Cell: b.cells.Cell, Color: theme.Good.Mix(theme.White, b.gulp*0.45), Glow: 1}
	switch v.Phase {
	case snake.Crashed, snake.Lost:
		skin.Color, skin.Glow = theme.Good.Mix(theme.Wall, 0.55).Mix(theme.Danger, b.jolt), 0
	case snake.Won:
		skin.Color = theme.Accent
	default:
	}
	if skin.Cell >= 16 {
		skin.Crawl = 0.5 + b.crawl
	}
	return skin
}

// finalHeading returns where the head will be going after the turns that the
// viewer has queued, or None if it is not theirs to steer.
func finalHeading(v *snake.View) grid.Dir {
	heading, turns := v.Head.Heading, v.Head.Turns
	if !v.Steering() {
		heading, turns = v.Entry.Heading, v.Entry.Turns
	}
	return turns.Last(heading)
}
