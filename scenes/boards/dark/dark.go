// Package dark draws Flashlight Tag.
package dark

import (
	"lancade/games/battlesnake"
	"lancade/games/flashlight"
	"lancade/games/grid"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

const (
	night     theme.Color = 0x05070FFF
	lamplight theme.Color = 0xFFC866FF
	venom     theme.Color = 0x9B5CFFFF // hazards
)

// Art returns how the game looks.
func Art() boards.Art {
	marks := true // the choice outlasts a round
	return boards.Art{
		NewBoard: func() boards.Board { return &board{showMarks: &marks} },
		Card:     new(card).draw,
		Keys: func(c *paint.Canvas, in *input.State) string {
			return c.Join(boards.SteeringKeys(c, in), " to steer")
		},
	}
}

// board is what the drawing remembers from frame to frame.
type board struct {
	heading   grid.Dir // once every queued turn is made
	showMarks *bool

	size  grid.Size
	area  paint.Rect // where the board is drawn
	cells boards.Grid
	beat  beat
	memory
	snakes
	effects
	hud
}

// beat follows the turns as news of them arrives.
type beat struct {
	turn  int
	late  float64 // ticks by which the news came after the turn
	glide float64 // from 0 to 1, how far rivals have got with their last move
}

// Controls implements [boards.Board].
func (b *board) Controls(in *input.State, presses []uint16) (uint16, []uint16) {
	return 0, boards.Turns(in, b.heading, presses)
}

// Draw implements [boards.Board].
func (b *board) Draw(s *boards.Scene) {
	c := s.Canvas
	v, next := s.Frame.Own.From.(*flashlight.View), s.Frame.Own.To.(*flashlight.View)
	b.heading = next.Steering.Turns.Last(next.Steering.Heading)
	if s.Input.Pressed(input.Annotations) && len(v.Marks) > 0 {
		*b.showMarks = !*b.showMarks
	}

	stage := c.Stage(1700, 1100).Inset(0, 28)
	b.place(v, stage.Inset(300, 0))
	b.follow(s, v)
	pen := c.Pen
	c.Pen.Shift = pen.Shift.Add(c.Shake(9 * b.jolt * b.jolt))
	b.drawBoard(s, v, next)
	b.particles.Draw(c)
	c.Pen = pen

	left := paint.R(max(b.area.X-290, stage.X+24), stage.Y, 256, stage.H)
	b.drawStatus(s, v, left)
	b.drawMatch(s, v, paint.R(b.area.Right()+34, stage.Y, 236, stage.H-220))
	b.drawBanner(s, v, b.area)
}

// DrawFinal implements [boards.Board].
func (b *board) DrawFinal(s *boards.Scene, r paint.Rect) {
	v := s.Frame.Confirmed.(*flashlight.View)
	if v.You == battlesnake.Nobody && len(v.Snakes) == 1 {
		s.Canvas.Label(fate(s, &v.Snakes[0]), r.CutBottom(34), paint.Plain(17, theme.Quiet).Centered())
	}
	b.place(v, r)
	b.follow(s, v)
	b.drawBoard(s, v, v)
}

// place fits the board into r.
func (b *board) place(v *flashlight.View, r paint.Rect) {
	b.cells, b.area = boards.FitGrid(v.Size, r)
	if b.size != v.Size {
		b.size, b.squares, b.beat.turn = v.Size, make([]square, v.Size.Cells()), -1
	}
}

// follow takes in what is new since the last frame.
func (b *board) follow(s *boards.Scene, v *flashlight.View) {
	since := s.Frame.Tick - float64(v.TickOf(v.Turn))
	if next := v.Turn == b.beat.turn+1; v.Turn != b.beat.turn {
		b.beat = beat{turn: v.Turn}
		if next && v.Turn > 0 {
			b.beat.late = max(since, 0)
			if s.Seat < 0 {
				b.beat.late = 0 // a watcher's clock waits for the news
			}
			b.notice(s, v)
		} else {
			clear(b.squares) // the round has begun, or the viewer has jumped
		}
		b.rememberSnakes(v)
	}
	b.beat.glide = paint.Clamp((since - b.beat.late) / float64(v.Period))
	b.remember(s.Canvas, v)
	b.feel(s, v)
}

func (b *board) drawBoard(s *boards.Scene, v, next *flashlight.View) {
	c, area := s.Canvas, b.area
	frame, edge := area.Inset(-7, -7), theme.Wall
	if v.Ruleset.Wraps() {
		edge = theme.Line
	}
	c.Halo(frame, 14, 26, theme.Danger.Alpha(0.5*b.pain))
	c.Outline(frame, 14, 8, night)
	c.Outline(frame, 14, 2, edge.Mix(theme.Danger, b.pain))
	if v.Ruleset.Wraps() {
		for _, side := range grid.Dirs() {
			out := boards.Toward(side)
			c.Chevron(area.At(0.5+out.X/2, 0.5+out.Y/2).Add(out.Times(16)), out, 7, theme.Wall)
		}
	}
	defer c.Restore(c.Pen)
	pen := c.Pen
	c.Clip(area.Inset(-5, -5))
	if *b.showMarks {
		b.gatherMarks(s, v)
	}
	b.drawFloor(c, v)
	b.drawMemories(s, v)
	b.drawSnakes(s, v, next)
	c.Pen = pen
	if s.CountingDown() && v.You != battlesnake.Nobody {
		s.Spotlight = b.lamp
		boards.MarkYou(c, b.lamp, b.cells.Cell/2, s.Look(s.Seat).Color)
	}
}

// at returns the middle of a square. Battlesnake's Y grows upward.
func (b *board) at(cell battlesnake.Cell) paint.Vec {
	return b.cells.Center(grid.Point{X: int(cell.X), Y: b.size.H - 1 - int(cell.Y)})
}
