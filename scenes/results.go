package scenes

import (
	"cmp"
	"slices"
	"strings"

	"lancade/games"
	"lancade/lobby/room"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// results is the screen after a match.
type results struct {
	dismissed bool        // this player has gone on to the lobby
	finale    bool        // the party's podium has taken the match's place
	table     *room.Round // what the podium ranks
	ranking   []room.Seat
	tonight   string
	score     paint.Counter
	confetti  paint.Particles
	showered  float64 // when confetti last fell
	replay    *viewer // once it has been watched, so that its star and notes stay
}

func (s *stay) drawResults() {
	if s.finale() {
		s.show("podium")
	} else {
		s.show("results")
	}
	s.conclude()
	c, u := s.canvas, s.ui
	u.Prefer(readyButton())
	s.results.confetti.Draw(c)
	r := c.Stage(1400, 900).Inset(64, 20)
	awaited, others := s.awaited()
	c.Label(awaited, r.CutBottom(26), paint.Plain(16, theme.Quiet).Centered())
	r.CutBottom(8)
	buttons := r.CutBottom(60)
	r.CutBottom(20)
	if s.results.table == nil {
		s.results.table = &s.now.Round
		s.results.tonight = tonight(c, s.now.Status)
	}
	s.drawPartyNext(&r)
	if s.now.Round.Verdict == games.Ranked || s.results.finale {
		s.drawPodium(r)
	} else {
		s.drawTeamResult(r)
	}
	s.drawChatCorner()

	ready := paint.Around(buttons.Center(), 220, buttons.H)
	beside := func(side float64) paint.Rect {
		return paint.Around(ready.Center().Add(paint.V(side*228, 0)), 200, ready.H)
	}
	if u.Button("Back to lobby", beside(-1), ui.Normal) {
		// Each player goes in their own time: the lobby can start the next match too.
		s.results.dismissed = true
	}
	if others && s.now.Hosting() {
		if u.Button("Start now", beside(1), ui.Normal) {
			s.do(&room.Start{})
		}
	} else if u.Button("Leave", beside(1), ui.Normal) {
		s.askToLeave()
	}
	s.drawWatchReplay(buttons.CutLeft(200))
	s.drawReady(s.readyLabel(), ready)
	if u.Back() {
		s.results.dismissed = true
	}
}

// celebrate keeps confetti falling for the screen's first seconds.
func (s *stay) celebrate() {
	if r, now := &s.results, s.canvas.Time; s.age() < 6 && now-r.showered > 1.2 {
		r.showered = now
		r.confetti.Confetti(s.canvas.Bounds(), 70)
	}
}

func (s *stay) drawTeamResult(r paint.Rect) {
	c, round := s.canvas, &s.now.Round
	words := r.CutRight(400)
	r.CutRight(30)
	if s.look() {
		s.round.board.DrawFinal(&s.round.scene, r.Inset(8, 8))
	}

	words.CutTop(max(words.H-460, 0) / 2)
	score, best := round.Seat(max(s.now.Seat, 0)).Score, s.round.scene.Best
	title, col := "Game over", theme.Text
	if round.Verdict == games.TeamWon {
		title, col = "You all win!", theme.Good
		s.celebrate()
	}
	c.Label(s.now.Rules.Title, words.CutTop(30), paint.Plain(19, theme.Quiet))
	c.Label(title, words.CutTop(76), paint.Bold(64, col))
	words.CutTop(30)
	c.Label("Team score", words.CutTop(30), paint.Plain(19, theme.Quiet))
	c.Label(c.Number(s.results.score.Toward(score, c.Delta/2)), words.CutTop(116), paint.Bold(112, theme.Accent))
	switch line := words.CutTop(36); {
	case s.now.Seat != games.Watcher && score > best:
		s.celebrate()
		c.Label("A new personal best!", line, paint.Bold(28, theme.Good).Zoomed(paint.Pop((s.age()-0.5)/0.4)))
	case best > 0:
		c.Label(c.Join("Your best is ", c.Number(best)), line, paint.Plain(21, theme.Text))
	}
	for i, seat := range round.Seats[:min(len(round.Seats), 2*theme.Looks)] {
		at := paint.V(words.X+10+float64(i%theme.Looks)*25, words.Y+36+float64(i/theme.Looks)*26)
		c.Mark(at, 9*paint.Pop(s.age()*3-float64(i)*0.1), theme.Player(seat.Slot))
	}
}

func (s *stay) drawPodium(r paint.Rect) {
	c, res, round := s.canvas, &s.results, s.results.table
	if res.ranking == nil {
		res.ranking = slices.SortedStableFunc(slices.Values(round.Seats), func(a, b room.Seat) int { return cmp.Compare(b.Score, a.Score) })
	}
	s.celebrate()
	first := res.ranking[0]
	style := paint.Bold(64, theme.Player(first.Slot).Color).Centered()
	title := c.Join(c.Fit(first.Name, style.Within(r.W-220)), " wins!")
	if res.finale {
		title = c.Join(c.Fit(first.Name, style.Within(r.W-500)), " wins the party!")
	}
	if len(res.ranking) > 1 && res.ranking[1].Score == first.Score {
		title, style.Color = "It's a tie!", theme.Text
	}
	c.Label(title, r.CutTop(110), style.Zoomed(paint.Pop(s.age()/0.45)))
	if res.finale {
		c.Label(c.Join("Stars from ", c.Number(s.now.Party.Played), " matches"), r.CutBottom(44), paint.Plain(19, theme.Quiet).Centered())
	} else if party := &s.now.Party; !party.On() || party.Over() {
		c.Label(res.tonight, r.CutBottom(44), paint.Plain(19, theme.Quiet).Centered())
	}
	r.CutBottom(12)

	for i, seat := range res.ranking[:min(len(res.ranking), 3)] {
		look, rise := theme.Player(seat.Slot), paint.EaseOut((s.age()-0.12*float64(2-i))/0.6)
		height := 20 + (min(r.H-120, 280)*[...]float64{1, 0.7, 0.5}[round.Place(seat.Score)]-20)*rise
		step := paint.R(r.Center().X-95+[...]float64{0, -212, 212}[i], r.Bottom()-height, 190, height)
		c.Panel(step, 14, theme.Panel, look.Color)
		top := step.At(0.5, 0)
		c.Text(c.Number(int(float64(seat.Score)*rise+0.5)), top.Add(paint.V(0, min(56, height/2))), paint.Bold(54, look.Color.Alpha(rise)).Centered().Within(170))
		c.Text(seat.Name, top.Sub(paint.V(0, 24)), paint.Plain(21, theme.Text).Centered().Within(200))
		mark := top.Sub(paint.V(0, 72))
		if seat.Score == first.Score {
			mark.Y -= 10 * paint.Pulse(c.Time, 1)
			c.Glow(mark, 70, look.Color.Alpha(0.5))
		}
		c.Mark(mark, 23, look)
	}
	s.drawRunnersUp(paint.R(r.Center().X-575, r.Y+20, 235, r.H-20))
}

// drawRunnersUp lists those who missed the podium, the player always among them.
func (s *stay) drawRunnersUp(r paint.Rect) {
	const pitch = 27
	c, rest := s.canvas, s.results.ranking[min(len(s.results.ranking), 3):]
	shown := min(len(rest), int(r.H/pitch))
	mine := slices.IndexFunc(rest, func(seat room.Seat) bool { return seat.Member == s.now.Me.ID })
	r = r.CutBottom(float64(shown) * pitch)
	for i, seat := range rest[:shown] {
		if i == shown-1 && mine > i {
			seat = rest[mine]
		}
		row, style := r.CutTop(pitch), paint.Plain(16, theme.Quiet)
		if seat.Member == s.now.Me.ID {
			style.Color = theme.Text
		}
		c.Label(c.Number(s.results.table.Place(seat.Score)+1), row.CutLeft(34), style)
		row.CutRight(c.Label(c.Number(seat.Score), row, style.RightAligned()) + 8)
		boards.Tag(c, row.At(0, 0.5), theme.Player(seat.Slot), seat.Name, style.Within(row.W))
	}
}

// tonight lists who has the most stars in a party, or else has won the most matches.
func tonight(c *paint.Canvas, status *room.Status) string {
	what, count := "Wins tonight: ", func(m room.Member) int { return m.Wins }
	if status.Party.On() {
		what, count = "Stars tonight: ", func(m room.Member) int { return m.Stars }
	}
	var winners []string
	for _, m := range slices.SortedStableFunc(slices.Values(status.Members), func(a, b room.Member) int { return cmp.Compare(count(b), count(a)) }) {
		if count(m) > 0 && len(winners) < 4 {
			winners = append(winners, c.Fit(m.Name, paint.Plain(19, theme.Quiet).Within(200))+" ×"+c.Number(count(m)))
		}
	}
	if winners == nil {
		return ""
	}
	return what + strings.Join(winners, " · ")
}
