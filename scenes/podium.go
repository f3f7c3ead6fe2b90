package scenes

import (
	"cmp"
	"slices"

	"lancade/games"
	"lancade/lobby/room"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

const (
	podiumSteps = 3
	stepWidth   = 184
	stepPitch   = 200
)

// drawPodium draws the results of a match between rivals, or of a whole party.
func (s *stay) drawPodium(r paint.Rect) {
	c, res := s.canvas, &s.results
	if len(res.table.Seats) == 0 {
		return
	}
	if res.ranking == nil {
		res.ranking = slices.SortedStableFunc(slices.Values(res.table.Seats), func(a, b room.Seat) int { return cmp.Compare(b.Score, a.Score) })
	}
	s.celebrate()
	s.drawWinner(r.CutTop(88))
	s.drawOwnResult(r.CutTop(30))
	if res.finale {
		c.Label(c.Join("Stars from ", c.Number(s.now.Party.Played), " matches"), r.CutBottom(44), paint.Plain(19, theme.Quiet).Centered())
	} else if party := &s.now.Party; !party.On() || party.Over() {
		c.Label(res.tonight, r.CutBottom(44), paint.Plain(19, theme.Quiet).Centered())
	}
	r.CutBottom(12)
	for i, seat := range res.ranking[:min(len(res.ranking), podiumSteps)] {
		s.drawStep(i, seat, r)
	}
	s.drawRunnersUp(r)
}

func (s *stay) drawWinner(r paint.Rect) {
	c, ranking := s.canvas, s.results.ranking
	style, feat := paint.Bold(64, theme.Player(ranking[0].Slot).Color).Centered(), " wins!"
	if s.results.finale {
		feat = " wins the party!"
	}
	title := c.Join(c.Fit(ranking[0].Name, style.Within(r.W-c.Measure(feat, style)-10)), feat)
	if len(ranking) > 1 && ranking[1].Score == ranking[0].Score {
		title, style.Color = "It's a tie!", theme.Text
	}
	c.Label(title, r, style.Zoomed(paint.Pop(s.age()/0.45)))
}

// drawOwnResult tells the player their place, and of any record.
func (s *stay) drawOwnResult(r paint.Rect) {
	c, table := s.canvas, s.results.table
	seat := table.SeatOf(s.now.Me.ID)
	if seat == games.Watcher {
		return
	}
	score, style := table.Seat(seat).Score, paint.Plain(20, theme.Text).Centered()
	line := c.Join("You are ", ordinal(c, table.Place(score)+1), " of ", c.Number(len(table.Seats)))
	if best := s.round.scene.Best; !s.results.finale && best > 0 && score > best {
		style.Color = theme.Good
		s.drawRecord(c.Join(line, ", with a new personal best!"), r, style)
	} else {
		c.Label(line, r, style)
	}
}

func ordinal(c *paint.Canvas, n int) string {
	if n%10 > 3 || n%100/10 == 1 {
		return c.Join(c.Number(n), "th")
	}
	return c.Join(c.Number(n), [...]string{"th", "st", "nd", "rd"}[n%10])
}

// drawStep draws the ith player of the ranking on the podium, which stands at the bottom of r.
func (s *stay) drawStep(i int, seat room.Seat, r paint.Rect) {
	c, look, place := s.canvas, theme.Player(seat.Slot), s.results.table.Place(seat.Score)
	rise := paint.EaseOut((s.age() - 0.12*float64(podiumSteps-1-i)) / 0.6)
	height := 20 + (min(r.H-140, 280)*[...]float64{1, 0.76, 0.56}[place]-20)*rise
	step := paint.R(r.Center().X-stepWidth/2+[...]float64{0, -stepPitch, stepPitch}[i], r.Bottom()-height, stepWidth, height)
	top := step.At(0.5, 0)
	mark := top.Sub(paint.V(0, 70))
	if place == 0 {
		mark.Y -= 10 * paint.Pulse(c.Time, 1)
		c.Halo(step, 14, 30, look.Color.Alpha(0.25*rise))
		c.Glow(mark, 80, look.Color.Alpha(0.5))
		drawCrown(c, mark.Sub(paint.V(0, 30)), 17*paint.Pop((s.age()-0.6)/0.4))
	}
	c.Mark(mark, 23, look)
	c.Text(seat.Name, top.Sub(paint.V(0, 24)), paint.Plain(21, theme.Text).Centered().Within(stepPitch-8))
	c.Panel(step, 14, theme.Panel.Mix(look.Color, 0.13), look.Color)
	c.Text(c.Number(int(float64(seat.Score)*rise+0.5)), top.Add(paint.V(0, min(46, height/3))), paint.Bold(54, look.Color.Alpha(rise)).Centered().Within(stepWidth-14))
	c.Text(ordinal(c, place+1), step.At(0.5, 1).Sub(paint.V(0, 22)), paint.Bold(22, theme.Text.Alpha(0.8*rise)).Centered())
}

// drawCrown draws a crown that stands on foot, and reaches size to either side.
func drawCrown(c *paint.Canvas, foot paint.Vec, size float64) {
	at := func(x, y float64) paint.Vec { return foot.Add(paint.V(x, -y).Times(size)) }
	for _, tip := range [...]paint.Vec{at(-1, 1.05), at(0, 1.3), at(1, 1.05)} {
		c.Polygon(theme.Accent, at(-0.8, 0), tip, at(0.8, 0))
		c.Circle(tip, size*0.16, theme.Accent)
	}
}

// drawRunnersUp lists those who missed the podium on either side of it, the player
// always among them.
func (s *stay) drawRunnersUp(r paint.Rect) {
	const pitch, width, gap = 38, 256, 28
	c, rest := s.canvas, s.results.ranking[min(len(s.results.ranking), podiumSteps):]
	shown := min(len(rest), 2*int(r.H/pitch))
	rows := (shown + 1) / 2
	mine := slices.IndexFunc(rest, func(seat room.Seat) bool { return seat.Member == s.now.Me.ID })
	for i, seat := range rest[:shown] {
		if i == shown-1 && mine > i {
			seat = rest[mine]
		}
		x := r.Center().X + float64(i/rows*2-1)*(stepPitch+stepWidth/2+gap+width/2)
		row := paint.Around(paint.V(x, r.Bottom()-float64(rows-1-i%rows)*pitch-16), width, 32)
		c.Round(row, 10, theme.Panel)
		if seat.Member == s.now.Me.ID {
			c.Outline(row, 10, 2, theme.Player(seat.Slot).Color)
		}
		row = row.Inset(10, 0)
		row.CutLeft(max(c.Label(c.Number(s.results.table.Place(seat.Score)+1), row, paint.Plain(15, theme.Quiet))+8, 28))
		row.CutRight(c.Label(c.Number(seat.Score), row, paint.Bold(20, theme.Text).RightAligned()) + 8)
		boards.Tag(c, row.At(0, 0.5), theme.Player(seat.Slot), seat.Name, paint.Plain(16, theme.Text).Within(row.W))
	}
}
