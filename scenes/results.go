package scenes

import (
	"cmp"
	"slices"
	"strings"

	"lancade/games"
	"lancade/lobby/room"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// heatOfPlay is for how many seconds the game's own button, which may still be
// being hammered, does not skip the results.
const heatOfPlay = 0.8

// results is the screen after a match.
type results struct {
	dismissed bool        // this player has gone on to the lobby
	finale    bool        // the party's podium has taken the match's place
	table     *room.Round // what the podium ranks
	ranking   []room.Seat
	tonight   string
	score     paint.Counter
	confetti  paint.Particles
	praised   bool    // the new record has had its sound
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
	if s.age() < heatOfPlay {
		u.Take(input.Primary)
	}
	s.results.confetti.Draw(c)
	r := c.Stage(1400, 900).Inset(64, 20)
	awaited, others := s.awaited()
	c.Label(awaited, r.CutBottom(26), paint.Plain(16, theme.Quiet).Centered())
	r.CutBottom(16) // clear of the chat's field
	buttons := r.CutBottom(60)
	r.CutBottom(12)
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
	s.drawChatCorner(r.Bottom())

	const pitch = 226
	row := paint.Around(buttons.Center(), 4*pitch, buttons.H)
	next := func() paint.Rect { return row.CutLeft(pitch).Inset(8, 0) }
	replay, back, ready := next(), next(), next()
	if u.Button("Back to lobby", back, ui.Normal) {
		// Each player goes in their own time: the lobby can start the next match too.
		s.results.dismissed = true
	}
	if others && s.now.Hosting() {
		if u.Button("Start now", next(), ui.Normal) {
			s.do(&room.Start{})
		}
	} else if u.Button("Leave", next(), ui.Normal) {
		s.askToLeave()
	}
	s.drawWatchReplay(replay)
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

// drawRecord announces a new record, a beat after the result.
func (s *stay) drawRecord(words string, r paint.Rect, style paint.Style) {
	const beat = 0.5
	s.celebrate()
	if s.age() >= beat && !s.results.praised {
		s.results.praised = true
		s.sound.Play(sound.Best)
	}
	s.canvas.Label(words, r, style.Zoomed(paint.Pop((s.age()-beat)/0.4)))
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
	c.Label(c.Number(s.results.score.Toward(score, c.Delta)), words.CutTop(116), paint.Bold(112, theme.Accent))
	switch line := words.CutTop(36); {
	case s.now.Seat != games.Watcher && score > best:
		s.drawRecord("A new personal best!", line, paint.Bold(28, theme.Good))
	case best > 0:
		c.Label(c.Join("Your best is ", c.Number(best)), line, paint.Plain(21, theme.Text))
	}
	for i, seat := range round.Seats[:min(len(round.Seats), 2*theme.Looks)] {
		at := paint.V(words.X+10+float64(i%theme.Looks)*25, words.Y+36+float64(i/theme.Looks)*26)
		c.Mark(at, 9*paint.Pop(s.age()*3-float64(i)*0.1), theme.Player(seat.Slot))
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
