package dark

import (
	"strings"

	"lancade/games"
	"lancade/games/battlesnake"
	"lancade/games/flashlight"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// hud is the words and figures around the board.
type hud struct {
	lengths, points boards.Scoreboard
	rules           battlesnake.Rules
	title           string // of those rules
	bar             float64
	news            [4]news // newest first
	banner          boards.Banner
}

type news struct {
	text string
	seat games.Seat
	at   float64
}

func (h *hud) tell(c *paint.Canvas, text string, seat games.Seat) {
	copy(h.news[1:], h.news[:])
	h.news[0] = news{text, seat, c.Time}
}

// fate says how a snake went out.
func fate(s *boards.Scene, seen *battlesnake.Seen) string {
	who, by, itself := s.Name(games.Seat(seen.ID)), s.Name(games.Seat(seen.Fate.By)), " bit itself"
	if games.Seat(seen.ID) == s.Seat {
		who, itself = "You", " bit yourself"
	} else if games.Seat(seen.Fate.By) == s.Seat {
		by = "you"
	}
	c := s.Canvas
	switch seen.Fate.Cause {
	case battlesnake.Hazard:
		return c.Join(who, " fell to a hazard")
	case battlesnake.OutOfHealth:
		return c.Join(who, " starved")
	case battlesnake.WallCollision:
		return c.Join(who, " hit the wall")
	case battlesnake.SelfCollision:
		return c.Join(who, itself)
	case battlesnake.BodyCollision:
		return c.Join(who, " ran into ", by)
	case battlesnake.HeadCollision:
		return c.Join(who, " met ", by, " head-on")
	default:
		return ""
	}
}

// drawStatus draws the turn, the lengths that are known, and the player's health.
func (b *board) drawStatus(s *boards.Scene, v *flashlight.View, r paint.Rect) {
	c := s.Canvas
	if b.rules != v.Rules {
		b.rules, b.title = v.Rules, strings.Replace(v.Title(), "light ", "light\u00a0", 1) // the radius stays with its word
	}
	c.Label(c.Join("Turn ", c.Number(v.Turn)), r.CutTop(50), paint.Bold(40, theme.Text))
	quiet := paint.Plain(14.5, theme.Quiet)
	r.CutTop(c.Paragraph(b.title, r, quiet) + 14)

	foot := r.CutBottom(70)
	if you := v.Snake(v.You); you != nil && you.Alive() {
		colour, label := theme.Good, "Health "
		if you.Health <= hungry {
			colour, label = theme.Danger.Mix(theme.White, 0.4*paint.Pulse(c.Time, 3)), "Find food! "
		} else if you.Health <= 2*hungry {
			colour = theme.Accent
		}
		b.bar = paint.Approach(b.bar, float64(you.Health)/battlesnake.MaxHealth, 0.07, c.Delta)
		boards.Meter(c, foot, c.Join(label, c.Number(you.Health)), b.bar, colour)
	} else if len(v.Marks) > 0 {
		action := " shows annotations"
		if *b.showMarks {
			action = " hides annotations"
		}
		c.Label(c.Join(s.Input.Name(input.Annotations), action), foot.CutBottom(22), quiet)
	} else if !v.Whole && you == nil {
		c.Paragraph("The board stays dark for watchers until the round ends.", foot, quiet)
	}

	c.Label("Length", r.CutTop(24).Inset(13, 0), quiet.RightAligned())
	b.lengths.Draw(s, r, func(seat games.Seat) int {
		switch seen := v.Snake(int(seat)); {
		case seen != nil && seen.Whole && seen.Alive():
			return len(seen.Body)
		case seen != nil && seen.Whole || seen == nil && b.gone[seat%battlesnake.MaxSnakes]:
			return 0
		}
		return boards.Hidden
	})
}

// drawMatch draws the round, the points if there are any yet, and the news.
func (b *board) drawMatch(s *boards.Scene, v *flashlight.View, r paint.Rect) {
	c := s.Canvas
	if s.Settings != nil && len(s.Round.Seats) > 1 {
		round := c.Join("Round ", c.Number(s.Round.InMatch+1), " of ", c.Number(flashlight.Rounds(s.Settings)))
		c.Label(round, r.CutTop(50), paint.Bold(26, theme.Text))
		if v.Over || s.CountingDown() && s.Round.InMatch > 0 {
			c.Label("Points", r.CutTop(24).Inset(13, 0), paint.Plain(14.5, theme.Quiet).RightAligned())
			b.points.Draw(s, r, func(seat games.Seat) int { return s.Round.Seat(seat).Score })
			return
		}
	}
	defer c.Restore(c.Pen)
	alpha := c.Pen.Alpha
	for _, n := range b.news {
		const shown = 8 // seconds
		if c.Pen.Alpha = alpha * paint.Clamp(min((c.Time-n.at)*6, n.at+shown-c.Time)); n.text == "" || c.Pen.Alpha == 0 {
			continue
		}
		r.CutTop(10)
		c.Mark(paint.V(r.X+7, r.Y+11), 7, s.Look(n.seat))
		r.CutTop(c.Paragraph(n.text, paint.R(r.X+24, r.Y, r.W-24, 70), paint.Plain(16, theme.Text)))
	}
}

// drawBanner says what has become of the player or the round.
func (b *board) drawBanner(s *boards.Scene, v *flashlight.View, area paint.Rect) {
	c := s.Canvas
	var title, detail string
	colour, own, winner := theme.Danger, v.Snake(int(s.Seat)), survivor(v)
	if own != nil && !own.Alive() {
		title, detail = fate(s, own), c.Join("Out on turn ", c.Number(own.Fate.Turn), " at length ", c.Number(len(own.Body)))
	}
	switch {
	case !v.Over || len(v.Snakes) == 1 && own != nil:
	case len(v.Snakes) == 1:
		title = fate(s, &v.Snakes[0])
	case winner == nil:
		title, detail, colour = "Nobody is left", title, theme.Text
	case winner == own:
		title, detail, colour = "You win!", "The last snake alive", theme.Accent
	default:
		seat := games.Seat(winner.ID)
		title, detail, colour = c.Join(c.Fit(s.Name(seat), paint.Bold(36, colour).Within(380)), " wins"), title, s.Look(seat).Color
	}
	defer c.Restore(c.Pen)
	if b.banner.Say(c, title); !v.Over && own != nil {
		const shown = 4 // seconds of the round, so that a seek does not bring it back
		c.Pen.Alpha *= paint.Clamp(shown - (s.Frame.Tick-float64(v.TickOf(own.Fate.Turn)))/flashlight.TickRate)
	}
	// Keep clear of what there is to see.
	focus := b.lamp
	if v.Over && winner != nil {
		focus = b.at(winner.Head())
	}
	b.banner.Draw(c, area.At(0.5, 0.2+0.6*paint.One(focus.Y < area.Center().Y)), area.W-16, detail, colour)
}
