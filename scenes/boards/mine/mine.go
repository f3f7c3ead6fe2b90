// Package mine draws Gold Rush, the game to learn from.
package mine

import (
	"lancade/games"
	"lancade/games/fixture/goldrush"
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
		Card:     func(c *paint.Canvas, r paint.Rect) { c.Circle(r.Center(), r.H/4, theme.Accent) },
		Keys:     boards.SteeringKeys,
	}
}

type board struct{ scores boards.Scoreboard }

func (*board) Controls(in *input.State, presses []uint16) (uint16, []uint16) {
	for _, way := range grid.Dirs() {
		if in.Held(input.Action(way)) {
			return uint16(way), presses
		}
	}
	return 0, presses
}

func (b *board) Draw(s *boards.Scene) {
	r := s.Canvas.Bounds().Inset(24, 24)
	scores := s.Frame.Confirmed.(*goldrush.View).Scores
	if len(scores) == len(s.Round.Seats) { // a broken server may send anything
		b.scores.Draw(s, r.CutLeft(260), func(seat games.Seat) int { return scores[seat] })
	}
	b.DrawFinal(s, r)
}

func (*board) DrawFinal(s *boards.Scene, r paint.Rect) {
	c, v := s.Canvas, s.Frame.Own.To.(*goldrush.View)
	size := grid.Size{W: goldrush.Side, H: goldrush.Side}
	cells, _ := boards.FitGrid(size, r)
	cells.Checker(c, size, theme.Floor)
	c.Circle(cells.Center(v.Gold), cells.Cell/4, theme.Accent)
	for seat, miner := range v.Miners {
		c.Mark(cells.Center(miner.At), cells.Cell*0.4, s.Look(games.Seat(seat)))
	}
}
