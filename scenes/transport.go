package scenes

import (
	"lancade/games"
	"lancade/lobby/replay"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

const replayBarHeight = 118

// drawControls draws the bar under a replay.
func (v *viewer) drawControls(bar paint.Rect) {
	c, u := v.canvas, v.ui
	drawBarGround(c, bar)
	r := paint.Around(bar.Center(), min(bar.W, 1500)-40, bar.H-12)
	v.drawTimeline(r.CutTop(38))
	hint := c.Join(v.input.Name(input.Primary), " pause · Left, Right seek · [,] [.] step · [-] [+] speed · ",
		v.input.Name(input.Secondary), " view · ", v.input.Name(input.Chat), " note · ", v.input.Name(input.Back), " back")
	if v.input.Gamepad {
		hint = c.Join(v.input.Name(input.Primary), " pause · Left, Right seek · ", v.input.Name(input.Secondary),
			" view · Down for the buttons · ", v.input.Name(input.Back), " back")
	}
	c.Label(hint, r.CutBottom(22), paint.Plain(14, theme.Quiet).Centered())
	r = r.Inset(0, 3)

	cut := func(width float64) paint.Rect {
		defer r.CutLeft(10)
		return r.CutLeft(width)
	}
	if v.keyButton("earlier mark", cut(46), "|<") {
		v.skip(false)
	}
	if v.keyButton("step back", cut(46), "<|") {
		v.step(-1)
	}
	symbol := "||"
	if v.paused {
		symbol = ">"
	}
	if v.keyButton("pause", cut(64), symbol) {
		v.togglePause()
	}
	if v.keyButton("step on", cut(46), "|>") {
		v.step(1)
	}
	if v.keyButton("later mark", cut(46), ">|") {
		v.skip(true)
	}
	speed := [...]string{"¼×", "½×", "1×", "2×", "4×", "8×"}[v.speed-slowest]
	v.changeSpeed(v.chooser("speed", cut(130), speed, theme.Text))
	view, col := wholeBoard, theme.Text
	if v.seat != games.Watcher {
		seat := v.replay.Seats[v.seat]
		view, col = seat.Name, theme.Player(seat.Slot).Color
	}
	v.changeView(v.chooser("view", cut(330), view, col))

	r = r.CutRight(400)
	if u.Button("Note", cut(90), ui.Normal) {
		v.beginNote()
	}
	if v.starButton(ui.Named("star"), cut(46), v.starred) {
		v.store(!v.starred)
	}
	if u.Button("All replays", cut(140), ui.Normal) {
		v.openShelf()
	}
	if u.Button("Back", r, ui.Normal) {
		v.close()
	}
}

// chooser draws a value between two buttons, and returns the step asked for.
func (v *viewer) chooser(name string, r paint.Rect, value string, col theme.Color) (step int) {
	for _, side := range [...]struct {
		step int
		area paint.Rect
	}{{-1, r.CutLeft(36)}, {1, r.CutRight(36)}} {
		if v.ui.ButtonAs(ui.ID{Name: name, N: side.step}, "", side.area, ui.Link) {
			step = side.step
		}
		v.canvas.Chevron(side.area.Center(), paint.V(float64(side.step), 0), 6, theme.Accent)
	}
	v.canvas.Label(value, r, paint.Plain(19, col).Centered())
	return step
}

// keyButton draws a button whose picture is spelt in triangles, < and >, and bars, |.
func (v *viewer) keyButton(name string, r paint.Rect, picture string) bool {
	c, used := v.canvas, v.ui.ButtonAs(ui.Named(name), "", r, ui.Normal)
	const pitch = 10
	row := paint.Around(r.Center(), pitch*float64(len(picture)), 16)
	for _, part := range picture {
		switch cell := row.CutLeft(pitch); part {
		case '<':
			c.Polygon(theme.Text, cell.At(-0.1, 0.5), cell.At(1.1, 0), cell.At(1.1, 1))
		case '>':
			c.Polygon(theme.Text, cell.At(-0.1, 0), cell.At(1.1, 0.5), cell.At(-0.1, 1))
		default:
			c.Box(cell.Inset(3, 0), theme.Text)
		}
	}
	return used
}

func (v *viewer) drawTimeline(r paint.Rect) {
	c, u, id := v.canvas, v.ui, ui.Named("timeline")
	style := paint.Plain(17, theme.Text)
	c.Label(c.Clock(v.tick()/v.replay.TickRate), r.CutLeft(66), style)
	c.Label(c.Clock(v.replay.Ticks/v.replay.TickRate), r.CutRight(66), style.RightAligned())
	r = r.Inset(0, 7)
	u.Prefer(id)
	pointed, touch := u.Scrub(id, &v.scrubber, r, v.at/v.end())
	for _, mark := range v.replay.Marks {
		c.Box(paint.Around(r.At(float64(mark.Tick)/v.end(), 0.5), 3, 16), v.markLook(mark).Color)
	}
	for _, note := range v.notes {
		c.Ring(r.At(float64(note.Tick)/v.end(), 0.5), 6, 3, theme.Good)
	}
	switch at, near := pointed*v.end(), 6/r.W*v.end(); {
	case v.scrubber.Dragging:
		v.seek(at)
	case touch.Focused && u.Take(input.Left):
		v.seek(v.at - v.ticks(seekStride))
	case touch.Focused && u.Take(input.Right):
		v.seek(v.at + v.ticks(seekStride))
	case touch.Focused && u.Take(input.Confirm):
		v.togglePause()
	case touch.Hovered:
		if mark, ok := v.markWithin(at-near, at+near); ok {
			v.drawMarkLabel(mark, r.At(pointed, 0).Sub(paint.V(0, 41)))
		}
	}
}

func (v *viewer) markLook(mark replay.Mark) theme.Look {
	if mark.Seat == games.Watcher {
		return theme.Look{Color: theme.Text}
	}
	return theme.Player(v.replay.Seats[mark.Seat].Slot)
}

func (v *viewer) drawMarkLabel(mark replay.Mark, at paint.Vec) {
	c, style, words := v.canvas, paint.Plain(18, theme.Text).Centered(), mark.Text
	if mark.Seat != games.Watcher {
		words = c.Join(v.replay.Seats[mark.Seat].Name, " · ", words)
	}
	all := c.Bounds().Inset(12, 0)
	box := paint.Around(at, min(c.Measure(words, style)+44, all.W), 38)
	box.X = min(max(box.X, all.X), all.Right()-box.W)
	c.Panel(box, 19, theme.Panel, v.markLook(mark).Color)
	c.Label(words, box.Inset(16, 0), style)
}
