package scenes

import (
	"math"

	"lancade/games"
	"lancade/netcode"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
)

// round is the round on show.
type round struct {
	number  int
	game    string // after a change of host, a number may come again
	board   boards.Board
	scene   boards.Scene
	presses []uint16
	brief   bool      // its countdown tells the goal and the keys
	count   int       // the countdown's last number
	countAt paint.Vec // where it is drawn; zero if the player came too late for it
	over    bool
}

// roundIsCurrent reports whether the round on show is the room's.
func (s *stay) roundIsCurrent() bool {
	return s.round.number == s.now.Round.Number && s.round.game == s.now.Game
}

func (s *stay) drawPlay() {
	s.show("game")
	c, r := s.canvas, &s.round
	if !s.roundIsCurrent() {
		*r = round{number: s.now.Round.Number, game: s.now.Game, board: s.art[s.now.Game].NewBoard(), brief: !s.briefed[s.now.Game]}
		r.scene = boards.Scene{Canvas: c, Input: s.input, Sound: s.sound, Best: s.bestAt(s.now.Game)}
		s.results = results{}
	}
	s.steer()
	if s.now.Seat == games.Watcher {
		s.drawWatched()
	} else {
		s.drawRound()
	}
	s.conclude()
	s.drawChatCorner(c.Bounds().H)
	if s.ui.Back() {
		s.dialog = pauseDialog
	}
}

func (s *stay) drawRound() {
	c, r := s.canvas, &s.round
	if s.look() {
		r.scene.Spotlight = c.Bounds().Center()
		r.board.Draw(&r.scene)
		s.drawCountdown()
	} else {
		s.ui.Spinner(c.Bounds().At(0.5, 0.46))
		c.Text("Waiting for the host to send the board", c.Bounds().At(0.5, 0.53), paint.Plain(19, theme.Quiet).Centered())
	}
}

// steer sends the player's controls, before the frame that must show them is made.
func (s *stay) steer() {
	r := &s.round
	var held uint16
	if r.presses = r.presses[:0]; s.dialog == noDialog && !s.chat.open {
		held, r.presses = r.board.Controls(s.input, r.presses)
	}
	if len(r.presses) == 0 {
		s.visit.Client.Steer(held, 0)
	}
	for _, press := range r.presses {
		s.visit.Client.Steer(held, press)
	}
}

// look brings the scene up to date, and reports whether there is anything to draw.
func (s *stay) look() (ok bool) {
	scene := &s.round.scene
	scene.Round, scene.Settings, scene.Seat = &s.now.Round, s.now.Settings, s.now.Seat
	if scene.Frame, ok = s.visit.Client.Frame(s.round.number); ok && scene.Frame.Game.ID != s.round.game {
		scene.Frame, ok = netcode.Frame{}, false // the client has moved on since the snapshot
	}
	s.follow(scene)
	return ok
}

// conclude sounds the end of the match, and records a best score, once.
func (s *stay) conclude() {
	ended := &s.now.Round
	if s.round.over || !ended.Over {
		return
	}
	s.round.over = true
	if !ended.Final || s.now.Seat == games.Watcher {
		return
	}
	game, score := s.now.Game, ended.Seat(s.now.Seat).Score
	if score > s.round.scene.Best {
		s.best[game] = score
		s.save("your best score", func() error { return s.program.SetBest(game, score) })
	}
	if ended.Verdict == games.TeamWon || ended.Verdict == games.Ranked && ended.Place(score) == 0 {
		s.sound.Play(sound.Win)
	} else {
		s.sound.Play(sound.Lose)
	}
}

func (s *stay) watching() string {
	switch {
	case s.now.Me.Watches():
		return "You are watching"
	case s.now.Me.SitsOut:
		return s.canvas.Join("Watching · ", s.input.Name(input.Menu), " to join the next round")
	}
	return "Watching · you play in the next round"
}

func (s *stay) drawCountdown() {
	c, r := s.canvas, &s.round
	left := r.scene.Frame.Wait / float64(s.now.Rules.TickRate) // seconds
	const linger = 0.5
	if left < -linger || left <= 0 && r.countAt == (paint.Vec{}) {
		return
	}
	s.briefed[s.now.Game] = true
	count := max(min(int(math.Ceil(left)), int(math.Ceil(s.now.Rules.Duration(s.now.Round.Countdown).Seconds()))), 0)
	if count != r.count {
		if r.count = count; count > 0 {
			s.sound.Play(sound.Count)
		} else {
			s.sound.Play(sound.Go)
		}
	}

	defer c.Restore(c.Pen)
	all := c.Bounds()
	center := all.Center().Add(paint.V(0, math.Copysign(176, all.Center().Y-r.scene.Spotlight.Y-1)))
	if count > 0 {
		r.countAt = center
	}
	text, since := c.Number(count), float64(count)-left
	if count == 0 {
		text = "GO!"
		c.Pen.Alpha *= 1 - since/linger
	}
	number := r.countAt
	if r.brief && count > 0 {
		goal, keys := s.now.Rules.HowTo[0], s.art[s.now.Game].Keys(c, s.input)
		big, small := paint.Plain(22, theme.Text).Centered(), paint.Plain(19, theme.Accent).Centered()
		box := paint.Around(number.Add(paint.V(0, 56)), min(max(c.Measure(goal, big), c.Measure(keys, small))+64, all.W-40), 92)
		c.Panel(box, 18, theme.Panel.Alpha(0.94), theme.Wall)
		box = box.Inset(16, 13)
		c.Label(goal, box.CutTop(34), big)
		c.Label(keys, box, small)
	}
	if r.brief {
		number.Y -= 44
	}
	c.Glow(number, 120, theme.Background)
	c.Text(text, number, paint.Bold(104, theme.Accent).Centered().Zoomed(0.5+0.5*paint.Pop(since/0.3)))
}
