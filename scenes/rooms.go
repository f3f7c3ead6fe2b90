package scenes

import (
	"math"
	"slices"

	"lancade/games"
	"lancade/lobby/discovery"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// patience is how many seconds the list stays empty before it suggests why.
const patience = 4

// drawRooms draws the menu's live list of the rooms on the LAN.
func (a *App) drawRooms(r paint.Rect) {
	c, u, m := a.canvas, a.ui, &a.menu
	c.Panel(r, 18, theme.Panel, theme.Line)
	r = r.Inset(20, 14)
	head := r.CutTop(56).Inset(10, 0)
	c.Label("Games on your network", head, paint.Bold(27, theme.Text))
	beacon, wave := head.At(1, 0.5).Sub(paint.V(10, 0)), math.Mod(c.Time/1.6, 1)
	c.Circle(beacon, 6+12*wave, theme.Good.Alpha(0.4*(1-wave)))
	c.Circle(beacon, 6, theme.Good)

	found := m.found.Load()
	if len(found.rooms) == 0 {
		a.drawNoRooms(r.Inset(10, 0), found.err)
		return
	}
	m.emptySince = c.Time
	id := func(room discovery.Room) ui.ID { return ui.ID{Name: room.ID, N: 1} }
	// From the buttons, the way right leads to the top of the list, wherever they are.
	if u.Focused().N == 0 && u.Take(input.Right) {
		m.rooms = ui.List{}
		u.Focus(id(found.rooms[0]))
		u.Feedback = ui.Moved
	}
	u.List("rooms", &m.rooms, r, len(found.rooms), 90, func(i int, row paint.Rect) {
		row.H -= 10
		a.drawRoom(id(found.rooms[i]), found.rooms[i], row)
	})
}

func (a *App) drawNoRooms(r paint.Rect, err error) {
	c := a.canvas
	if err == nil && c.Time-a.menu.emptySince < patience {
		a.ui.Spinner(r.At(0.5, 0.4))
		c.Text("Looking for rooms", r.At(0.5, 0.52), paint.Plain(19, theme.Quiet).Centered())
		return
	}
	defer c.Restore(c.Pen)
	body := paint.Plain(17, theme.Quiet)
	if err != nil {
		c.Label("Lancade cannot look for rooms", r.CutTop(52), paint.Plain(20, theme.Text))
		c.Paragraph(c.Join(sentence(err.Error()), "\nJoining with a code or an address may still work."), r, body)
		return
	}
	c.Pen.Alpha *= paint.EaseOut((c.Time - a.menu.emptySince - patience) / 0.4)
	c.Label("No rooms yet. Host one, and friends see it here.", r.CutTop(46), paint.Plain(20, theme.Text))
	c.Label("If a friend is hosting already:", r.CutTop(44), body)
	for i, cause := range [...]string{
		"Check that you are both on the same Wi-Fi or cable.",
		"Guest Wi-Fi and VPNs often keep devices apart.",
		"A firewall may need to allow Lancade. On a Mac, look in Privacy & Security > Local Network.",
		"Joining with a code works even when this list does not.",
	} {
		c.Mark(paint.V(r.X+7, r.Y+body.LineHeight()/2), 6, theme.Player(i))
		r.CutTop(c.Paragraph(cause, paint.R(r.X+26, r.Y, r.W-26, r.H), body) + 14)
	}
}

func (a *App) drawRoom(id ui.ID, room discovery.Room, r paint.Rect) {
	c := a.canvas
	release, protocol := a.program.Version()
	touch := a.ui.Area(id, r, 12)
	c.Round(r, 12, theme.Raised.Mix(theme.Line, touch.Warmth))

	game := room.Game
	if i := slices.IndexFunc(a.games, func(g *games.Game) bool { return g.ID == room.Game }); i >= 0 {
		game = a.games[i].Title
	}
	state, verb := "in the lobby", "Join"
	if room.Round > 0 {
		state, verb = c.Join("round ", c.Number(room.Round)), "Watch"
	}
	about := c.Join(game, " · ", c.Number(room.Players), " of ", c.Number(room.Capacity), " · ", state, " · ", a.ping(int(room.Ping.Milliseconds())))
	obstacle := ""
	switch {
	case room.Protocol != protocol:
		who := "The host needs to update"
		if room.Protocol > protocol {
			who = "You need to update"
		}
		about = c.Join(who, ": they have ", room.Release, ", you have ", release)
		obstacle, verb = c.Join(about, "."), ""
	case room.Locked:
		obstacle, verb = "The host has locked this room. Ask them to unlock it.", "Locked"
	}

	defer c.Restore(c.Pen)
	r = r.Inset(10, 10)
	if verb != "" {
		button := r.CutRight(92).Inset(0, 9)
		if obstacle == "" {
			c.Panel(button, 12, theme.Panel.Mix(theme.Accent, touch.Warmth), theme.Wall.Mix(theme.Accent, touch.Warmth))
			c.Label(verb, button, paint.Bold(20, theme.Text.Mix(theme.Background, touch.Warmth)).Centered())
		} else {
			c.Label(verb, button, paint.Plain(17, theme.Quiet).Centered())
		}
	}
	picture, title := r.CutLeft(r.H), paint.Plain(20, theme.Text)
	r = r.Inset(14, 2)
	if obstacle != "" {
		title.Color = theme.Quiet
	}
	c.Label(room.Title, r.CutTop(30), title)
	c.Label(about, r, paint.Plain(15, theme.Quiet))
	if obstacle != "" {
		c.Pen.Alpha *= 0.3
	}
	c.Round(picture, 10, theme.Background)
	if art, known := a.art[room.Game]; known {
		art.Card(c, picture.Inset(3, 3))
	}

	if touch.Used && obstacle != "" {
		a.ui.Refuse(obstacle)
	} else if touch.Used {
		a.enter(a.joiningRoom(room))
	}
}

func (a *App) ping(milliseconds int) string {
	return a.canvas.Join(a.canvas.Number(max(milliseconds, 1)), " ms")
}
