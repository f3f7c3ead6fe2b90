package scenes

import (
	"errors"
	"slices"

	"lancade/lobby/text"
	"lancade/scenes/input"
	"lancade/scenes/options"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// heading draws the name of a group of settings, and a few words on it.
func (a *App) heading(r *paint.Rect, title, help string) {
	head := r.CutTop(44).Inset(10, 0)
	head.CutLeft(a.canvas.Label(title, head, paint.Bold(23, theme.Text)) + 14)
	a.canvas.Label(help, head, paint.Plain(14.5, theme.Quiet))
}

// playerSection is the player's name, colour and records.
type playerSection struct {
	*App
	field ui.Field
}

func newPlayerSection(a *App) *playerSection {
	s := &playerSection{App: a, field: ui.Field{Limit: text.MaxNameGraphemes}}
	s.field.Set(a.name)
	return s
}

func (*playerSection) title() string { return "You" }

func (s *playerSection) leave() error { return s.rename(s.field.Text()) }

func (a *App) rename(typed string) error {
	name := text.Name(typed)
	if name == "" {
		return errors.New("a name needs at least one visible character")
	}
	if name != a.name {
		a.name = name
		a.save("your name", func() error { return a.program.SetName(name) })
	}
	return nil
}

func (s *playerSection) draw(r paint.Rect) {
	c, u := s.canvas, s.ui
	help := "This is what the other players see."
	if s.stay != nil {
		help = "A new name or colour counts from your next room."
	}
	s.heading(&r, "Name", help)
	if u.Field(ui.Named("name"), &s.field, r.CutTop(46).Inset(10, 0)) {
		if err := s.leave(); err != nil {
			u.Refuse(sentence(err.Error()))
		} else {
			u.Toast("Saved")
		}
	}
	r.CutTop(14)
	s.heading(&r, "Colour", "Yours in every room where nobody else has it first.")
	s.drawColours(r.CutTop(58).Inset(6, 0))
	r.CutTop(14)

	bests := r.CutLeft(r.W / 2)
	s.heading(&bests, "Personal bests", "")
	for _, game := range s.games {
		row, score := bests.CutTop(46).Inset(10, 3), "–"
		picture := row.CutLeft(row.H)
		c.Round(picture, 8, theme.Background)
		s.art[game.ID].Card(c, picture.Inset(2, 2))
		row.CutLeft(14)
		if best := s.bestAt(game.ID); best > 0 {
			score = c.Number(best)
		}
		row.CutRight(40)
		row.CutRight(c.Label(score, row, paint.Plain(17, theme.Accent).RightAligned()) + 8)
		c.Label(game.Title, row, paint.Plain(17, theme.Text))
	}
	s.heading(&r, "Recent addresses", "")
	for _, address := range s.options.Recent {
		c.Label(address, r.CutTop(46).Inset(10, 0), paint.Plain(17, theme.Text))
	}
	if row := r.CutTop(46).Inset(0, 6); len(s.options.Recent) == 0 {
		c.Label("None yet. Share codes are not kept.", row.Inset(10, 0), paint.Plain(17, theme.Quiet))
	} else if u.Button("Forget them", row.CutLeft(116), ui.Link) {
		s.Choose(func(o *options.Options) { o.Recent = nil })
	}
}

func (a *App) bestAt(game string) int { return max(a.program.Best(game), a.best[game]) }

func (s *playerSection) drawColours(r paint.Rect) {
	c, names := s.canvas, theme.ColorNames()
	width := r.W / float64(len(names)+1)
	for slot := -1; slot < len(names); slot++ {
		swatch, name, border := r.CutLeft(width).Inset(4, 0), options.AnyColour, theme.Line
		touch := s.ui.Area(ui.ID{Name: "colour", N: slot}, swatch, 12)
		if slot == s.options.Slot() {
			border = theme.Accent
		}
		c.Panel(swatch, 12, theme.Background.Mix(theme.Line, touch.Warmth), border)
		if slot >= 0 {
			name = names[slot]
			c.Mark(swatch.At(0.5, 0.36), 12, theme.Player(slot))
		} else {
			c.Ring(swatch.At(0.5, 0.36), 10, 2, theme.Quiet)
		}
		c.Text(name, swatch.At(0.5, 0.78), paint.Plain(13.5, theme.Quiet).Centered())
		if touch.Used {
			s.Choose(func(o *options.Options) { o.Colour = name })
		}
	}
}

// windowSection is sound and picture.
type windowSection struct{ *App }

func (windowSection) title() string { return "Sound and window" }
func (windowSection) leave() error  { return nil }

func (s windowSection) draw(r paint.Rect) {
	u, now := s.ui, s.options
	s.heading(&r, "Sound", "Whatever you can hear, you can also see.")
	if to := s.drawVolume("Effects", r.CutTop(44), now.Volume.Effects); to != now.Volume.Effects {
		s.Choose(func(o *options.Options) { o.Volume.Effects = to })
	}
	if to := s.drawVolume("Music", r.CutTop(44), now.Volume.Music); to != now.Volume.Music {
		s.Choose(func(o *options.Options) { o.Volume.Music = to })
	}
	r.CutTop(20)
	s.heading(&r, "Window", "Drag its edge to resize it. The size is kept.")
	if u.Toggle(ui.Named("fullscreen"), r.CutTop(44), "Full screen (F11)", now.Window.Fullscreen, false).Used {
		s.Choose(func(o *options.Options) { o.Window.Fullscreen = !now.Window.Fullscreen })
	}
	if u.Toggle(ui.Named("calm"), r.CutTop(44), "Reduced motion: no shaking, sparks or confetti", now.Window.ReducedMotion, false).Used {
		s.Choose(func(o *options.Options) { o.Window.ReducedMotion = !now.Window.ReducedMotion })
	}
	if u.Toggle(ui.Named("graphs"), r.CutTop(44), "Graphs of frame time and the network (F3)", s.graphs != nil, false).Used {
		s.toggleGraphs()
	}
}

// drawVolume draws a volume, and returns what the player has made of it.
func (s windowSection) drawVolume(label string, r paint.Rect, volume int) int {
	const notch = 10
	shown := "off"
	if volume > 0 {
		shown = s.canvas.Join(s.canvas.Number(volume), "%")
	}
	step, _ := s.ui.Stepper(ui.Named(label), r, ui.Choice{Label: label, Value: shown, Less: volume > 0, More: volume < options.FullVolume})
	r.CutRight(200)
	bars := r.CutRight(220).Inset(0, 9)
	for level := notch; level <= options.FullVolume; level += notch {
		bar, col := bars.CutLeft(22), theme.Line
		if level <= volume {
			col = theme.Accent
		}
		s.canvas.Round(bar.CutBottom(6+(bar.H-6)*float64(level)/options.FullVolume).Inset(3, 0), 3, col)
	}
	return min(max(volume+notch*step, 0), options.FullVolume)
}

// controlsSection is the keys.
type controlsSection struct {
	*App
	choosing input.Control // whose new key is awaited, if any
}

func (*controlsSection) title() string { return "Controls" }
func (*controlsSection) leave() error  { return nil }

func (s *controlsSection) draw(r paint.Rect) {
	c, u := s.canvas, s.ui
	s.heading(&r, "Keys", "The arrows, Enter and Esc always work too. A gamepad works as soon as it is plugged in.")
	for i, control := range input.Controls() {
		row := r.CutTop(46).Inset(10, 4)
		c.Label(control.Label, row.CutLeft(140), paint.Plain(17, theme.Text))
		if u.ButtonAs(ui.ID{Name: "key", N: i}, s.input.KeyName(control.Action), row.CutLeft(180), ui.Normal) {
			s.choosing = control
		}
		row.CutLeft(24)
		c.Label(c.Join("Gamepad: ", s.input.ButtonName(control.Action)), row.CutLeft(170), paint.Plain(15, theme.Quiet))
		c.Label(control.Help, row, paint.Plain(15, theme.Quiet))
	}
	r.CutTop(8)
	if reset := r.CutTop(36).Inset(145, 0); u.Button("Back to the usual keys", reset.CutLeft(190), ui.Link) {
		s.Choose(func(o *options.Options) { o.Keys = nil })
	}
	r.CutTop(16)
	s.drawSteering(r.CutTop(44))
	c.Label("In Light Cycles, left and right then turn you that way, wherever you are heading.", r.CutTop(24).Inset(10, 0), paint.Plain(14.5, theme.Quiet))
}

// drawDialog waits for a key, once the player has picked a control.
func (s *controlsSection) drawDialog() {
	if s.choosing.Action == input.None {
		return
	}
	// The key that opened the dialog is not the answer.
	u, fresh := s.ui, s.ui.Live()
	r := u.Dialog(s.canvas.Join("Press a key for ", s.choosing.Label), "If another control has that key, the two swap.", ui.ButtonHeight)
	if !fresh && len(s.input.Struck) > 0 && !slices.Contains(s.input.Presses, input.Press{Action: input.Back}) {
		u.Swallow()
		keymap, err := s.input.Keymap().With(s.choosing.Action, s.input.Struck[0])
		if err != nil {
			u.Refuse(sentence(err.Error()))
			return
		}
		s.Choose(func(o *options.Options) { o.Keys = keymap.Names() })
		s.choosing, u.Feedback = input.Control{}, ui.Selected
	}
	if u.Answers(r, "", "Cancel", ui.Normal) == ui.No {
		s.choosing = input.Control{}
	}
}
