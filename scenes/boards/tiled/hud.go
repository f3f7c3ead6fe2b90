package tiled

import (
	"lancade/games"
	"lancade/games/grid"
	"lancade/games/snake"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

func (b *board) drawScore(s *boards.Scene, v *snake.View, r paint.Rect) {
	c, quiet := s.Canvas, paint.Plain(17, theme.Quiet)
	c.Label("Team score", r.CutTop(24), quiet)
	score := c.Number(b.score.Toward(v.Score, c.Delta))
	c.Label(score, r.CutTop(68), paint.Bold(64, theme.Text.Mix(theme.Accent, b.scored)).Zoomed(1+0.15*b.scored))
	line := c.Join("Length ", c.Number(v.Length))
	switch {
	case s.Best > 0 && v.Score > s.Best && s.Seat >= 0:
		line, quiet.Color = c.Join(line, " · new best!"), theme.Accent
	case s.Best > 0:
		line = c.Join(line, " · best ", c.Number(s.Best))
	}
	c.Label(line, r.CutTop(28), quiet)
	for life := range b.lives {
		at := paint.V(r.X+10+float64(life)*25, r.Y+24)
		switch {
		case life < v.Lives:
			drawHeart(c, at, 10, theme.Danger)
		case life == v.Lives:
			drawHeart(c, at, 10+10*b.jolt, theme.Line.Mix(theme.White, b.jolt))
		default:
			drawHeart(c, at, 10, theme.Line)
		}
	}
}

func drawHeart(c *paint.Canvas, at paint.Vec, size float64, col theme.Color) {
	tip := at.Add(paint.V(0, size))
	c.Circle(at.Add(paint.V(-0.46, -0.3).Times(size)), size*0.56, col)
	c.Circle(at.Add(paint.V(0.46, -0.3).Times(size)), size*0.56, col)
	c.Polygon(col, at.Add(paint.V(-0.88, 0.08).Times(size)), at.Sub(paint.V(0, size*0.4)), at.Add(paint.V(0.88, 0.08).Times(size)), tip)
}

// drawBanner says what matters most just now.
func (b *board) drawBanner(s *boards.Scene, v, known *snake.View, at paint.Vec) {
	c := s.Canvas
	text, col := "", theme.Quiet
	neighbour, near := headNextDoor(v)
	switch {
	case known.Phase == snake.Won:
		text, col = "THE BOARD IS FULL!", theme.Accent
	case known.Phase == snake.Lost:
		text, col = "GAME OVER", theme.Danger
	case known.Phase == snake.Crashed && known.Head.Here:
		text, col = "CRASHED!", theme.Danger
	case known.Phase == snake.Crashed:
		text, col = "CRASHED ON ANOTHER TILE", theme.Danger
	case v.Seat < 0:
	case v.Steering() && v.Phase == snake.Poised:
		text, col = "YOU STEER FIRST", s.Look(v.Seat).Color
	case v.Steering():
		text, col = "YOU ARE STEERING", s.Look(v.Seat).Color
	case v.Incoming():
		text, col = "HERE IT COMES!", theme.Accent
	case near:
		text = c.Join(c.Fit(s.Name(neighbour), paint.Bold(28, col).Within(380)), " is steering")
	default:
		text = "The head is further away"
	}
	c.Text(text, at, paint.Bold(28, col).Centered().Zoomed(0.8+0.2*paint.Pop(b.banner.Say(c, text)/0.25)))
	if faster := c.Time - b.fasterAt; b.fasterAt > 0 && faster < 1.6 {
		style := paint.Bold(34, theme.Accent.Alpha(3*(1.6-faster))).Zoomed(paint.Pop(faster / 0.3))
		c.Text("FASTER!", paint.V(c.Stage(1500, 1100).X+48, at.Y+260), style)
	}
}

// headNextDoor returns the neighbour whose tile the head is on, if its marker tells.
func headNextDoor(v *snake.View) (games.Seat, bool) {
	for _, side := range grid.Dirs() {
		if v.HeadNear && v.Board.Tile().Contains(v.HeadMarker.Step(side.Opposite())) {
			return v.Board.Neighbour(v.Seat, side)
		}
	}
	return 0, false
}

// drawMap shows how the tiles lie, and which has the head if that is known, at the bottom of r.
func drawMap(s *boards.Scene, v *snake.View, r paint.Rect) {
	c, extent := s.Canvas, v.Board.Extent()
	pitch := min(r.W/float64(extent.W), (r.H-28)/float64(extent.H), 56)
	neighbour, near := headNextDoor(v)
	tiles := r.CutBottom(pitch * float64(extent.H))
	c.Label("Your tile", r.CutBottom(30), paint.Plain(16, theme.Quiet))
	for seat := range games.Seat(v.Board.Seats) {
		place := v.Board.Place(seat)
		box := paint.R(tiles.X+float64(place.X)*pitch, tiles.Y+float64(place.Y)*pitch, pitch*0.9, pitch*0.9)
		fill, border := theme.Panel, theme.Line
		if seat == v.Seat {
			border = s.Look(seat).Color
		}
		if seat == v.Seat && v.Steering() || near && seat == neighbour {
			fill = theme.Panel.Mix(theme.Good, 0.25+0.15*paint.Pulse(c.Time, 1.5))
		}
		c.Panel(box, pitch/7, fill, border)
		c.Mark(box.Center(), max(pitch/6, 3), s.Look(seat))
	}
}
