package scenes

import (
	"lancade/games"
	"lancade/lobby/room"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// lobby is where the lobby's lists stand.
type lobby struct {
	players, settings, addresses ui.List
	upcoming                     []string
	preset                       presetMatch
	snakeURL                     ui.Field
}

const gutter = 14

func (s *stay) drawLobby() {
	s.show("lobby")
	c, u := s.canvas, s.ui
	u.Prefer(readyButton())
	r := c.Stage(1560, 960).Inset(44, 20)
	header := r.CutTop(66)
	r.CutTop(gutter)
	cards := r.CutTop(min(r.H*0.245, 190))
	r.CutTop(gutter)
	r.H += 12
	s.drawSmallPrint(r.CutBottom(28).Inset(4, 0))
	footer := r.CutBottom(52)
	r.CutBottom(gutter)

	players, talk := r.CutLeft(r.W*0.335), r.CutRight(r.W*0.43)
	s.drawPlayers(players)
	settings := s.panel(r.Inset(gutter, 0))
	if spare := s.drawCards(cards); spare.W > 440 {
		s.drawHowTo(spare.Inset(16, max(spare.H-120, 0)/2), 1.3)
		c.Label("Settings", settings.CutTop(40).Inset(15, 0), paint.Bold(23, theme.Text))
	} else {
		s.drawHowTo(settings.CutTop(90).Inset(15, 0), 1)
	}
	s.drawSettings(settings)
	s.drawChatPanel(talk)
	s.drawWaysIn(&header)
	c.Label(s.now.Title, header, paint.Bold(40, theme.Text))
	s.drawFooter(footer)

	if u.Take(input.Chat) {
		u.Focus(chatField())
	}
	if u.Back() {
		if u.Focused() == chatField() {
			u.Focus(readyButton())
		} else {
			s.dialog = leaveDialog
		}
	}
}

// panel draws a panel and returns the space inside it.
func (s *stay) panel(r paint.Rect) paint.Rect {
	s.canvas.Panel(r, 16, theme.Panel, theme.Line)
	return r.Inset(7, 10)
}

// drawCards draws a card for each game and returns the space that is left.
func (s *stay) drawCards(r paint.Rect) paint.Rect {
	c := s.canvas
	width := min((r.W+gutter)/float64(len(s.games))-gutter, r.W*0.335)
	for i, game := range s.games {
		card, picked := r.CutLeft(width), game.ID == s.now.Game
		r.CutLeft(gutter)
		var touch ui.Touch
		if s.now.Hosting() && len(s.games) > 1 || s.mayVote(game.ID) {
			touch = s.ui.Area(ui.ID{Name: "game", N: i}, card, 16)
		}
		if touch.Used && s.now.Hosting() {
			s.do(&room.Pick{Game: game.ID})
		}
		if touch.Used && s.mayVote(game.ID) {
			s.do(&room.Vote{Game: game.ID})
		}
		border, title := theme.Line.Mix(theme.Wall, touch.Warmth), theme.Text
		if picked {
			border, title = theme.Accent, theme.Accent
		}
		c.Panel(card, 16, theme.Panel, border)
		card = card.Inset(10, 10)
		c.Label(game.Title, card.CutBottom(30).Moved(paint.V(0, 4)), paint.Bold(21, title).Centered())
		c.Round(card, 8, theme.Background)
		s.art[game.ID].Card(c, card.Inset(2, 2))
		if !picked {
			c.Round(card, 8, theme.Background.Alpha(0.35*(1-touch.Warmth)))
		}
		s.drawPartyBadge(game.ID, card)
	}
	return r
}

func (s *stay) drawHowTo(r paint.Rect, scale float64) {
	s.canvas.Label(s.now.Rules.Tagline, r.CutTop(40*scale), paint.Bold(23*scale, theme.Text))
	for _, line := range s.now.Rules.HowTo {
		s.canvas.Label(line, r.CutTop(22*scale), paint.Plain(14.5*scale, theme.Quiet))
	}
}

func (s *stay) drawPlayers(r paint.Rect) {
	c, u := s.canvas, s.ui
	r = s.panel(r)
	head := r.CutTop(40).Inset(15, 0)
	head.W += 8
	players, seats := s.now.Players(), s.now.Rules.MaxSeats
	if s.now.Hosting() && u.Button("+ Add bot", head.CutRight(100).Inset(0, 4), ui.Link) {
		if players < seats {
			s.do(&room.AddBot{})
		} else {
			u.Refuse("Every seat is taken.")
		}
	}
	head.CutLeft(c.Label("Players", head, paint.Bold(23, theme.Text)) + 12)
	c.Label(c.Join(c.Number(players), " of ", c.Number(seats)), head, paint.Plain(15, theme.Quiet))
	s.drawAddSnake(&r)
	u.List("players", &s.lobby.players, r, len(s.now.Members), 40, func(i int, row paint.Rect) { s.drawMember(i, row) })
}

func (s *stay) drawMember(i int, r paint.Rect) {
	c, m := s.canvas, s.now.Members[i]
	if m.ID == s.now.Me.ID {
		c.Round(r.Inset(0, 2), 8, theme.Raised)
	}
	if s.now.Hosting() {
		if button := paint.Around(r.CutRight(30).Center(), 26, 26); m.ID != s.now.Me.ID {
			s.drawRemove(i, button)
		}
		r.W += 6
	}
	r = r.Inset(10, 0)
	if mark := r.CutLeft(30).At(0.33, 0.5); m.Watches() {
		c.Ring(mark, 8, 2, theme.Quiet)
		c.Circle(mark, 3, theme.Quiet)
	} else {
		c.Mark(mark, 10, theme.Player(m.Slot))
	}

	state, small := "not ready", paint.Plain(14, theme.Quiet).RightAligned()
	style := small
	switch {
	case m.Away:
		state, style.Color = "away", theme.Danger
	case m.Watches():
		state = "watching"
	case m.Ready:
		state, style.Color = "ready", theme.Good
	}
	c.Label(state, r.CutRight(70), style)
	role := ""
	switch {
	case m.Bot:
		role = "bot"
	case m.ID == s.now.Host:
		role, small.Color = "host", theme.Accent
	case m.Ping > 0:
		role = s.ping(m.Ping)
	}
	r.CutRight(6)
	r.CutRight(c.Label(role, r, small) + 8)
	c.Label(m.Name, r, paint.Plain(18, theme.Text))
}

// drawRemove draws the cross that removes the ith member. It is known by its
// row, so that the focus passes to the next member when that one is gone.
func (s *stay) drawRemove(i int, r paint.Rect) {
	c, m := s.canvas, s.now.Members[i]
	touch := s.ui.Area(ui.ID{Name: "remove", N: i}, r, 8)
	arm, col := paint.V(4.5, 4.5), theme.Wall.Mix(theme.Danger, touch.Warmth)
	c.Capsule(r.Center().Sub(arm), r.Center().Add(arm), 2.2, col)
	c.Capsule(r.Center().Sub(arm.Left()), r.Center().Add(arm.Left()), 2.2, col)
	if touch.Used && m.Bot {
		s.do(&room.Remove{Member: m.ID})
	} else if touch.Used {
		s.dialog, s.subject = removeDialog, m
	}
}

func (s *stay) drawSettings(r paint.Rect) {
	c, u, rules, guest := s.canvas, s.ui, s.now.Rules, !s.now.Hosting()
	help, helpBox := "", r.CutBottom(44).Inset(15, 0)
	explain := func(touch ui.Touch, text string) {
		if touch.Hovered || touch.Focused && help == "" {
			help = text
		}
	}
	presetRows := min(len(rules.Presets), 1)
	rows := presetRows + len(rules.Settings)
	if rules.HidesFromRivals {
		rows++
	}
	steering := s.art[rules.ID].LeftRight
	if steering {
		rows++
	}
	u.List("settings", &s.lobby.settings, r, rows, min(max((r.H-11)/float64(rows), 32), 40), func(i int, row paint.Rect) {
		if steering {
			if i--; i < 0 {
				explain(s.drawSteering(row.Inset(0, 1)), steeringHelp)
				return
			}
		}
		if row, i = row.Inset(0, 1), i-presetRows; i < 0 {
			explain(s.drawPreset(row))
			return
		}
		id := ui.ID{Name: "setting", N: i}
		if i < len(rules.Settings) {
			explain(s.drawSetting(id, row, rules.Settings[i]), rules.Settings[i].Help)
			return
		}
		touch := u.Toggle(id, row, "Watchers see everything", s.now.OpenWatch, guest)
		explain(touch, "A player could cheat by watching in a second window.")
		if touch.Used {
			s.do(&room.OpenWatch{On: !s.now.OpenWatch})
		}
	})
	if help == "" && guest && s.now.Host != room.Server {
		help = "The host chooses the game and its settings."
	}
	c.Paragraph(help, helpBox.Moved(paint.V(0, 3)), paint.Plain(14.5, theme.Quiet))
}

func (s *stay) drawSetting(id ui.ID, r paint.Rect, setting games.Setting) ui.Touch {
	value, guest := s.now.Settings[id.N], !s.now.Hosting()
	set := func(to int) { s.do(&room.Set{Game: s.now.Game, Index: id.N, Value: to}) }
	if len(setting.Choices) == 2 && setting.Choices[0] == "off" && setting.Choices[1] == "on" {
		touch := s.ui.Toggle(id, r, setting.Label, value == 1, guest)
		if touch.Used {
			set(1 - value)
		}
		return touch
	}
	lo, hi := setting.Bounds()
	step, touch := s.ui.Stepper(id, r, ui.Choice{
		Label: setting.Label, Value: setting.Format(value), Less: value > lo, More: value < hi, ReadOnly: guest,
	})
	if step != 0 {
		set(setting.Nudge(value, step))
	}
	return touch
}

func (s *stay) drawFooter(r paint.Rect) {
	c, u := s.canvas, s.ui
	if u.Button("Leave", r.CutLeft(140), ui.Normal) {
		s.askToLeave()
	}
	r.CutLeft(gutter)
	if u.Button("Settings", r.CutLeft(140), ui.Normal) {
		s.settings = newSettings(s.App)
	}
	r.CutLeft(gutter)
	switch {
	case s.now.Hosting() && len(s.visit.Addresses()) > 0:
		if u.Toggle(ui.Named("lock"), r.CutLeft(166).Inset(0, 10), "Lock room", s.now.Locked, false).Used {
			s.do(&room.Lock{On: !s.now.Locked})
		}
	case s.now.Locked:
		c.Label("The room is locked", r.CutLeft(166), paint.Plain(16, theme.Quiet))
	}
	r.CutLeft(gutter)
	s.drawPartyButton(&r)
	ready := r.CutRight(240)
	r.CutRight(gutter + 4)
	if _, others := s.awaited(); others && s.now.Hosting() && u.Button("Start now", r.CutRight(160), ui.Normal) {
		s.do(&room.Start{})
	}
	s.drawReady("Ready", ready)
}

// drawSmallPrint draws the lobby's last line: its shortcuts, and what it waits for.
func (s *stay) drawSmallPrint(r paint.Rect) {
	c := s.canvas
	awaited, _ := s.awaited()
	c.Label(awaited, r, paint.Plain(16, theme.Quiet).RightAligned())
	c.Label(c.Join(s.input.Name(input.Chat), " chat · ", s.input.Name(input.React), " react"), r, paint.Plain(15, theme.Quiet.Alpha(0.8)))
}
