package scenes

import (
	"context"
	"strings"
	"sync/atomic"

	"lancade/lobby/invite"
	"lancade/lobby/text"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// menu is the first screen, and any dialog over it.
type menu struct {
	backdrop backdrop

	found        *atomic.Pointer[neighbourhood]
	stopBrowsing context.CancelFunc
	emptySince   float64
	rooms        ui.List

	asking        question
	name, address ui.Field
	attempt       *attempt
	failure       *failure
	offer         *offer
}

// maxPasted characters hold an invitation, and the chat line around it.
const maxPasted = 1000

type question uint8

const (
	askNothing question = iota
	askName
	askAddress
)

func (a *App) drawMenu() {
	if a.drawTheatre() {
		return
	}
	a.show("menu")
	c, u, m := a.canvas, a.ui, &a.menu
	stage := c.Stage(paint.MinWidth, paint.MinHeight)
	m.backdrop.draw(c, stage)
	left := paint.R(stage.X+92, stage.Y+112, 400, 530)

	title := left.CutTop(86).At(0, 0.5)
	c.Glow(title.Add(paint.V(100, 0)), 150, theme.Accent.Alpha(0.1+0.06*paint.Pulse(c.Time, 0.25)))
	title.X += c.Text("LAN", title, paint.Bold(100, theme.Accent))
	c.Text("CADE", title, paint.Bold(100, theme.Text))
	c.Text("Party games. No accounts, no set-up.", left.CutTop(44).At(0, 0.5), paint.Plain(21, theme.Quiet))
	left.CutTop(34)

	u.Prefer(ui.Named("Host"))
	if u.Button("Host", left.CutTop(76), ui.Accent) {
		a.enter(a.hosting())
	}
	left.CutTop(18)
	if u.Button("Join with a code", left.CutTop(62), ui.Normal) {
		m.asking, m.address.Hint, m.address.Limit = askAddress, "4XK7-9QMD-2TB6R", maxPasted
		m.address.Set(m.address.Text())
	}
	left.CutTop(14)
	if u.Button("Play with bots", left.CutTop(62), ui.Normal) {
		a.enter(a.practising(""))
	}
	left.CutTop(14)
	row := left.CutTop(50)
	if u.Button("Replays", row.CutLeft(193), ui.Normal) {
		a.openShelf()
	}
	if u.Button("Settings", row.CutRight(193), ui.Normal) {
		a.settings = newSettings(a)
	}
	left.CutTop(14)
	if u.Button("Quit", left.CutTop(50), ui.Normal) {
		a.quit = true
	}
	a.drawNameTag(paint.V(left.X, stage.Y+66))
	a.drawRooms(paint.R(stage.X+560, stage.Y+124, 630, 384))
	a.drawSamples(paint.R(stage.X+560, stage.Y+522, 630, 114))

	hint := c.Join("Arrows move · Enter selects · ", a.input.Name(input.Fullscreen), " full screen")
	if a.input.Gamepad {
		hint = c.Join("Stick moves · ", a.input.Name(input.Confirm), " selects · ", a.input.Name(input.Back), " goes back")
	}
	c.Text(hint, c.Bounds().At(0.5, 1).Sub(paint.V(0, 24)), paint.Plain(16, theme.Quiet).Centered())
	release, _ := a.program.Version()
	c.Text(release, c.Bounds().At(1, 1).Sub(paint.V(24, 24)), paint.Plain(14, theme.Wall).RightAligned().Within(300))

	switch {
	case m.attempt != nil:
		a.drawWaiting(m.attempt)
	case m.failure != nil:
		a.drawFailure(m.failure)
	case m.offer != nil:
		a.drawOffer(m.offer)
	case m.asking == askName:
		a.askName()
	case m.asking == askAddress:
		a.askAddress()
	}
}

// drawSamples shows the games in a row, each a press from being tried with bots.
func (a *App) drawSamples(r paint.Rect) {
	const gap = 10
	c, width := a.canvas, (r.W+gap)/float64(len(a.games))
	for i, game := range a.games {
		card := r.CutLeft(width)
		card.W -= gap
		touch := a.ui.Area(ui.ID{Name: "sample", N: i + 1}, card, 14)
		c.Panel(card, 14, theme.Panel, theme.Line.Mix(theme.Wall, touch.Warmth))
		title := paint.Bold(17, theme.Text.Mix(theme.Accent, touch.Warmth)).Centered()
		c.Label(game.Title, card.CutBottom(32).Inset(2, 0), title)
		card = card.Inset(7, 3.5).Moved(paint.V(0, 3.5))
		c.Round(card, 8, theme.Background)
		a.art[game.ID].Card(c, card.Inset(2, 2))
		if touch.Focused || touch.Hovered {
			label := paint.Around(card.At(0.5, 1).Sub(paint.V(0, 13)), card.W-8, 20)
			c.Round(label, 10, theme.Accent)
			c.Label("Try with bots", label, paint.Plain(13.5, theme.Background).Centered())
		}
		if touch.Used {
			a.enter(a.practising(game.ID))
		}
	}
}

func (a *App) drawNameTag(at paint.Vec) {
	c := a.canvas
	style := paint.Plain(20, theme.Text).Within(280)
	width := c.Measure(c.Fit(a.name, style), style)
	c.Round(paint.R(at.X, at.Y-22, width+140, 44), 22, theme.Panel)
	at.X += 12
	c.Mark(at.Add(paint.V(11, 0)), 11, a.ownLook())
	c.Text(a.name, at.Add(paint.V(32, 0)), style)
	if a.ui.Button("change", paint.R(at.X+width+42, at.Y-16, 80, 32), ui.Link) {
		a.menu.asking, a.menu.name.Limit = askName, text.MaxNameGraphemes
		a.menu.name.Set(a.name)
	}
}

// lineDialog draws a dialog with one text field, and any earlier answers to pick from.
func (a *App) lineDialog(title, message, yes string, field *ui.Field, recent ...string) ui.Answer {
	u, id := a.ui, ui.Named("line")
	const recentHeight, heading = 42, 32
	r := u.Dialog(title, message, 56+24+float64(min(len(recent), 1)*heading+(len(recent)+1)/2*recentHeight)+ui.ButtonHeight)
	u.Prefer(id)
	confirmed := u.Field(id, field, r.CutTop(56))
	if len(recent) > 0 {
		a.canvas.Label("Or go back to", r.CutTop(heading).Moved(paint.V(0, 7)), paint.Plain(15, theme.Quiet))
	}
	for i, line := range recent {
		cell := paint.R(r.X+float64(i%2)*(r.W/2+4), r.Y+6+float64(i/2*recentHeight), r.W/2-4, recentHeight-8)
		a.canvas.Round(cell, 10, theme.Raised)
		if u.ButtonAs(ui.ID{Name: "recent", N: i}, line, cell, ui.Link) {
			field.Set(line)
			confirmed = true
		}
	}
	answer := u.Answers(r, yes, "Cancel", ui.Accent)
	if confirmed {
		return ui.Yes
	}
	return answer
}

// askLine draws one of the menu's questions, and reports whether it was answered.
func (a *App) askLine(title, message, yes string, field *ui.Field, recent ...string) bool {
	answer := a.lineDialog(title, message, yes, field, recent...)
	if answer == ui.No {
		a.menu.asking = askNothing
	}
	return answer == ui.Yes
}

func (a *App) askName() {
	a.scene = "name"
	if !a.askLine("Your name", "This is what the other players see.", "Save", &a.menu.name) {
		return
	}
	if err := a.rename(a.menu.name.Text()); err != nil {
		a.ui.Refuse(sentence(err.Error()))
	} else {
		a.menu.asking = askNothing
	}
}

func (a *App) askAddress() {
	a.scene = "join"
	if !a.askLine("Join with a code", "Type or paste the code from the top of the host's lobby. An address or an invitation works too.", "Join", &a.menu.address, a.options.Recent...) {
		return
	}
	if target := strings.TrimSpace(a.menu.address.Text()); target == "" {
		a.ui.Refuse("Type the host's code first.")
	} else if _, err := invite.ParseTarget(target); err != nil {
		a.ui.Refuse(sentence(err.Error()))
	} else {
		a.enter(a.joining(target, false))
	}
}
