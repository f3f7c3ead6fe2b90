package ui

import (
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// Kind is how much a button stands out.
type Kind uint8

// The kinds of button.
const (
	Normal Kind = iota
	Accent      // one to a screen
	Risky       // loses something for good
	Link        // bare words
)

// Button draws a button, known by its label, and reports whether it was used.
func (u *UI) Button(label string, r paint.Rect, kind Kind) bool {
	return u.ButtonAs(Named(label), label, r, kind)
}

// ButtonAs is [UI.Button] for a label that changes or is not the only one.
func (u *UI) ButtonAs(id ID, label string, r paint.Rect, kind Kind) bool {
	c, radius := u.Canvas, min(14, r.H*0.28)
	t := u.Area(id, r, radius)
	if t.Hovered && u.Input.Pointer.Down {
		r = r.Inset(1.5, 1.5)
	}
	style := paint.Bold(min(max(r.H*0.47, 19), 38), theme.Text)
	switch kind {
	case Normal, Risky:
		style.Size = min(style.Size, 27)
		if kind == Risky {
			style.Color = theme.Danger
		}
		c.Panel(r, radius, theme.Panel.Mix(theme.Line, t.Warmth*0.8), theme.Line.Mix(theme.Wall, t.Warmth))
	case Accent:
		style.Color = theme.Background
		c.Halo(r, radius, 18, theme.Accent.Alpha(0.12+0.16*paint.Pulse(c.Time, 0.4)))
		c.Round(r, radius, theme.Accent.Mix(theme.White, 0.12*t.Warmth))
	case Link:
		style = paint.Plain(16, theme.Accent)
		c.Round(r, radius, theme.Accent.Alpha(0.12*t.Warmth))
	}
	c.Label(label, r.Inset(6, 0), style.Centered())
	return t.Used
}

// Choice is a labelled value among several in a row.
type Choice struct {
	Label, Value string
	Less, More   bool // whether it can be changed in each direction
	ReadOnly     bool
}

// Stepper draws a choice and returns the step asked for: -1, 0 or 1.
func (u *UI) Stepper(id ID, r paint.Rect, choice Choice) (int, Touch) {
	c, t := u.Canvas, u.reach(id, r, 8)
	row := u.settingRow(r, t)
	control := row.CutRight(min(170, row.W*0.54))
	c.Label(choice.Label, row, paint.Plain(17, theme.Text))
	if choice.ReadOnly {
		c.Label(choice.Value, control, paint.Plain(17, theme.Quiet).RightAligned())
		return 0, t
	}
	step := 0
	switch {
	case t.Focused && u.Take(input.Left), t.Used && control.Inset(-12, 0).Contains(u.pointer) && u.pointer.X < control.Center().X:
		step = -1
	case t.Focused && u.Take(input.Right), t.Used && u.pointer.X >= control.Center().X:
		step = 1
	}
	arrow := func(area paint.Rect, toward float64, open bool) {
		col := theme.Line
		if open {
			col = theme.Quiet.Mix(theme.White, t.Warmth)
		}
		c.Chevron(area.Center(), paint.V(toward, 0), 5.5, col)
	}
	arrow(control.CutLeft(18), -1, choice.Less)
	arrow(control.CutRight(18), 1, choice.More)
	c.Label(choice.Value, control, paint.Plain(17, theme.Accent).Centered())
	if step < 0 && !choice.Less || step > 0 && !choice.More {
		u.Feedback = Refused
		return 0, t
	}
	if step != 0 {
		u.Feedback = Moved
	}
	return step, t
}

// Toggle draws a switch. Its touch is Used when the player flips it.
func (u *UI) Toggle(id ID, r paint.Rect, label string, on, readOnly bool) Touch {
	if readOnly {
		choice := Choice{Label: label, Value: "off", ReadOnly: true}
		if on {
			choice.Value = "on"
		}
		_, t := u.Stepper(id, r, choice)
		t.Used = false
		return t
	}
	c, t := u.Canvas, u.Area(id, r, 8)
	row := u.settingRow(r, t)
	track := paint.Around(row.CutRight(44).Center(), 40, 22)
	c.Label(label, row, paint.Plain(17, theme.Text))
	fill, knob, side := theme.Line, theme.Quiet, 0.0
	if on {
		fill, knob, side = theme.Accent, theme.Background, 1
	}
	c.Round(track, 11, fill)
	c.Circle(track.Inset(11, 0).At(side, 0.5), 8, knob)
	return t
}

func (u *UI) settingRow(r paint.Rect, t Touch) paint.Rect {
	if t.Warmth > 0 {
		u.Canvas.Round(r, 8, theme.Raised.Alpha(t.Warmth))
	}
	return r.Inset(10, 0)
}

// Spinner draws the sign that something is being waited for.
func (u *UI) Spinner(center paint.Vec) {
	for i := range 3 {
		lift := paint.Pulse(u.Canvas.Time-float64(i)*0.14, 1.2)
		u.Canvas.Mark(center.Add(paint.V(float64(i-1)*26, 4-8*lift)), 8, theme.Player(i))
	}
}
