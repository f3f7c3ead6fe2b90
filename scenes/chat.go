package scenes

import (
	"strings"

	"lancade/lobby/client"
	"lancade/lobby/room"
	"lancade/lobby/text"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

const (
	chatRowHeight = 23
	chatSize      = 16
	shortcutSize  = 15
	chatLingers   = 9 // seconds that a line stays on show during play
)

// chat is the room's talk, wrapped to fit, and what the player is typing.
type chat struct {
	field ui.Field
	list  ui.List
	open  bool // typing during play

	lines   []room.Line
	count   int             // lines ever received
	arrived map[int]float64 // when, by line number
	width   float64         // that rows are wrapped to; 0 if they are stale
	rows    []chatRow
}

type chatRow struct {
	line       *room.Line
	name, text string // only a line's first row has the name
}

func newChat() chat {
	return chat{field: ui.Field{Hint: "Say something", Limit: text.MaxChatGraphemes}, list: ui.List{Tail: true}}
}

func chatField() ui.ID { return ui.Named("chat") }

func (t *chat) update(c *paint.Canvas, now *client.Snapshot) {
	if now.Lines == t.count {
		return
	}
	arrived := make(map[int]float64, len(now.Chat))
	for _, line := range now.Chat {
		at, known := t.arrived[line.Number]
		if !known {
			at = c.Time
		}
		arrived[line.Number] = at
	}
	t.lines, t.count, t.arrived, t.width = now.Chat, now.Lines, arrived, 0
}

func (t *chat) wrapped(c *paint.Canvas, width float64) []chatRow {
	if width == t.width {
		return t.rows
	}
	t.width, t.rows = width, t.rows[:0]
	style := paint.Plain(chatSize, theme.Text)
	for i := range t.lines {
		line := &t.lines[i]
		name := c.Fit(line.Name, style.Within(width/2)) + " "
		first := ""
		if rows := c.Wrap(nil, line.Text, style.Within(width-c.Measure(name, style))); len(rows) > 0 {
			first = rows[0]
		}
		t.rows = append(t.rows, chatRow{line, name, first})
		for _, row := range c.Wrap(nil, strings.TrimSpace(strings.TrimPrefix(line.Text, first)), style.Within(width)) {
			t.rows = append(t.rows, chatRow{line: line, text: row})
		}
	}
	return t.rows
}

func (row chatRow) draw(c *paint.Canvas, at paint.Vec) {
	name, words := theme.Player(row.line.Slot).Color, theme.Text
	if row.line.Notice || row.line.Slot == room.NoSlot {
		name = theme.Quiet
	}
	if row.line.Notice || row.line.Aside {
		words = theme.Quiet
	}
	at.X += c.Text(row.name, at, paint.Plain(chatSize, name))
	c.Text(row.text, at, paint.Plain(chatSize, words))
}

// drawChatField draws the field, and reports whether its line was just sent.
func (s *stay) drawChatField(r paint.Rect) bool {
	if !s.ui.Field(chatField(), &s.chat.field, r) {
		return false
	}
	if line := text.Chat(s.chat.field.Text()); line != "" {
		s.do(&room.Say{Text: line})
	}
	s.chat.field.Set("")
	return true
}

func (s *stay) drawChatPanel(r paint.Rect) {
	c := s.canvas
	r = s.panel(r)
	c.Label("Chat", r.CutTop(40).Inset(15, 0), paint.Bold(23, theme.Text))
	field := r.CutBottom(44).Inset(8, 2)
	rows := s.chat.wrapped(c, r.W-42)
	s.ui.List("talk", &s.chat.list, r.Inset(0, 3), len(rows), chatRowHeight, func(i int, row paint.Rect) {
		rows[i].draw(c, row.At(0, 0.5).Add(paint.V(10, 0)))
	})
	s.drawChatField(field)
}

func (s *stay) shortcutWidth(key input.Action, does string) float64 {
	return s.canvas.Measure(s.canvas.Join(s.input.Name(key), does), paint.Plain(shortcutSize, theme.Quiet)) + 18
}

// drawShortcut takes the right of r to name a key, and reports a click on it. It
// takes no focus, or steering would move that about.
func (s *stay) drawShortcut(r *paint.Rect, key input.Action, does string) bool {
	c, style := s.canvas, paint.Plain(shortcutSize, theme.Quiet).Centered()
	label, box := c.Join(s.input.Name(key), does), r.CutRight(s.shortcutWidth(key, does))
	hovered, clicked := s.ui.Spot(box)
	if hovered {
		style.Color = theme.Accent
	}
	c.Round(box.Inset(1, 0), 9, theme.Background.Alpha(0.7))
	c.Label(label, box, style)
	return clicked
}

// drawChatCorner draws recent lines over a round or its results, and lets the player add one.
// The lines stay above a floor, under which the screen has buttons.
func (s *stay) drawChatCorner(floor float64) {
	c, u, t := s.canvas, s.ui, &s.chat
	all := c.Bounds()
	r := paint.R(all.Right()-boards.ChatWidth-16, 0, boards.ChatWidth, all.H-14)
	if field := r.CutBottom(40); t.open {
		u.Focus(chatField())
		t.open = !s.drawChatField(field) && !u.Back()
	} else {
		field = field.Inset(0, 9).Moved(paint.V(0, 11))
		// Long names of buttons would reach the board. The menu's is the easiest to guess.
		width := s.shortcutWidth(input.Menu, " menu") + s.shortcutWidth(input.React, " react") + s.shortcutWidth(input.Chat, " chat")
		if s.screen == "game" && width <= field.W && s.drawShortcut(&field, input.Menu, " menu") {
			s.dialog = pauseDialog
		}
		if s.drawShortcut(&field, input.React, " react") {
			s.dialog = reactDialog
		}
		t.open = s.drawShortcut(&field, input.Chat, " chat") || u.Take(input.Chat)
	}
	r.H = min(r.H, floor) - 8

	pen, rows := c.Pen, t.wrapped(c, r.W-16)
	const most = 8
	backing := theme.Background
	if s.screen == "game" {
		backing = backing.Alpha(0.88) // what moves under it still matters
	}
	for i := len(rows) - 1; i >= max(len(rows)-most, 0); i-- {
		if !t.open {
			c.Pen.Alpha = pen.Alpha * paint.Clamp(t.arrived[rows[i].line.Number]+chatLingers-c.Time)
		}
		if c.Pen.Alpha == 0 {
			break
		}
		row := r.CutBottom(chatRowHeight)
		c.Box(row, backing)
		rows[i].draw(c, row.At(0, 0.5).Add(paint.V(8, 0)))
	}
	c.Pen = pen
}
