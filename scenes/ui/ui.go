// Package ui is a small set of immediate-mode widgets: a screen calls each one
// in every frame, and the call both draws it and reports its use.
package ui

import (
	"slices"

	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// ID tells one widget from all others on a screen, from frame to frame.
type ID struct {
	Name string
	N    int // for one of many, such as a row's button
}

// Named returns the ID of a widget that is one of a kind.
func Named(name string) ID { return ID{Name: name} }

// Feedback is what a frame's input did, for sound to follow.
type Feedback uint8

// The kinds of feedback.
const (
	Nothing Feedback = iota
	Moved
	Selected
	WentBack
	Refused
	Typed
)

// UI holds the focus and all else that outlives a frame.
type UI struct {
	Canvas    *paint.Canvas
	Input     *input.State
	Clipboard Clipboard
	Feedback  Feedback

	focus, preferred ID
	targets          []target
	ring             paint.Rect
	warmth           map[ID]float64 // how lit the pointer has left each widget

	// Menus take one press a frame, so that each meets the screen that the last one left.
	queue   []input.Press
	press   input.Press
	pointer paint.Vec
	clicked bool
	typing  bool // the focus is in a text field

	list           *List // the one being drawn
	dialog, opened dialog
	underDialog    ID // the focus to go back to
	toast          toast
	keyboard       keyboard
}

// New returns widgets that draw on a canvas and follow some input.
func New(c *paint.Canvas, in *input.State, clipboard Clipboard) *UI {
	return &UI{Canvas: c, Input: in, Clipboard: clipboard, warmth: map[ID]float64{}}
}

// Reset forgets the focus, as a new screen needs.
func (u *UI) Reset() {
	u.focus, u.underDialog, u.ring, u.opened, u.typing = ID{}, ID{}, paint.Rect{}, dialog{}, false
	u.keyboard = keyboard{}
	clear(u.warmth)
}

// Begin starts a frame, after the canvas and the input have started theirs.
func (u *UI) Begin() {
	const maxQueue = 16
	for _, p := range u.Input.Presses {
		typed, stale := p.Types && u.typing || p.Modifier && p.Action == input.Primary, p.Repeat && len(u.queue) > 0
		if !typed && !stale && len(u.queue) < maxQueue {
			u.queue = append(u.queue, p)
		}
	}
	u.press = input.Press{}
	if len(u.queue) > 0 {
		u.press = u.queue[0]
		u.queue = slices.Delete(u.queue, 0, 1)
	}
	u.pointer, u.clicked = u.Canvas.Logical(u.Input.Pointer.X, u.Input.Pointer.Y), u.Input.Pointer.Clicked
	u.targets, u.preferred, u.dialog, u.Feedback, u.typing = u.targets[:0], ID{}, dialog{}, Nothing, false
	u.feedKeyboard()
}

// End moves the focus by any press that no widget took, and draws its ring.
func (u *UI) End() {
	if u.dialog.name == "" && u.opened.name != "" {
		u.focus = u.underDialog
	} else {
		u.settleFocus()
	}
	u.opened = u.dialog
	if !u.drawKeyboard() {
		u.drawRing()
	}
	u.drawToast()
}

// Focus puts the focus on a widget.
func (u *UI) Focus(id ID) { u.focus = id }

// Focused returns the widget that has the focus.
func (u *UI) Focused() ID { return u.focus }

// Prefer names the widget that gets the focus when no other has it. Call it
// before drawing that widget.
func (u *UI) Prefer(id ID) {
	if u.Live() {
		u.preferred = id
		if u.focus == (ID{}) {
			u.focus = id
		}
	}
}

// Live reports whether what is being drawn gets input: under a dialog nothing does.
func (u *UI) Live() bool { return u.dialog.name != "" || u.opened.name == "" }

// Take reports whether this frame's press is a, and if so keeps it from all others.
func (u *UI) Take(a input.Action) bool {
	if u.press.Action != a || !u.Live() {
		return false
	}
	u.press = input.Press{}
	return true
}

// Swallow keeps all presses so far from every widget.
func (u *UI) Swallow() { u.press, u.queue = input.Press{}, u.queue[:0] }

// HasDialog reports whether a dialog has been drawn in this frame.
func (u *UI) HasDialog() bool { return u.dialog.name != "" }

// Back reports whether the player asked to leave what is being drawn.
func (u *UI) Back() bool {
	back := u.Take(input.Back) || u.Take(input.Menu)
	if back {
		u.Feedback = WentBack
	}
	return back
}

// Touch is how the player is using a widget in this frame.
type Touch struct {
	Focused, Hovered bool
	Used             bool    // clicked, or confirmed while focused
	Warmth           float64 // eases from 0 to 1 while hovered or focused
}

// Area makes r a widget that the caller draws: it can be focused, clicked and
// confirmed. The focus ring follows its corners' radius.
func (u *UI) Area(id ID, r paint.Rect, radius float64) Touch {
	t := u.reach(id, r, radius)
	if t.Used || t.Focused && (u.Take(input.Confirm) || u.Take(input.Primary)) {
		t.Used, u.Feedback = true, Selected
	}
	return t
}

// Spot makes r a widget for the pointer alone.
func (u *UI) Spot(r paint.Rect) (hovered, clicked bool) {
	if hovered = u.over(r); hovered && u.clicked {
		u.clicked, u.Feedback = false, Selected
		return true, true
	}
	return hovered, false
}

// reach is Area for widgets with keys of their own.
func (u *UI) reach(id ID, r paint.Rect, radius float64) (t Touch) {
	if !u.Live() {
		return t
	}
	c := u.Canvas
	u.targets = append(u.targets, target{id, r.Moved(c.Pen.Shift), radius, u.list, c.Visible(r.Center())})
	t.Hovered = u.over(r)
	if t.Hovered && u.clicked {
		t.Used, u.clicked, u.focus = true, false, id
	}
	t.Focused = u.focus == id
	if t.Hovered || t.Focused {
		t.Warmth = paint.Approach(u.warmth[id], 1, 0.03, c.Delta)
		u.warmth[id] = t.Warmth
	} else if t.Warmth = paint.Approach(u.warmth[id], 0, 0.06, c.Delta); t.Warmth > 0.01 {
		u.warmth[id] = t.Warmth
	} else {
		delete(u.warmth, id)
	}
	return t
}

func (u *UI) over(r paint.Rect) bool {
	at := u.pointer.Sub(u.Canvas.Pen.Shift)
	return u.Live() && r.Contains(at) && u.Canvas.Visible(at)
}

func (u *UI) drawRing() {
	i := u.focusIndex()
	if i < 0 {
		u.ring = paint.Rect{}
		return
	}
	c, t := u.Canvas, u.targets[i]
	if u.ring.W == 0 {
		u.ring = t.area
	}
	glide := func(from, to float64) float64 { return paint.Approach(from, to, 0.018, c.Delta) }
	u.ring = paint.R(glide(u.ring.X, t.area.X), glide(u.ring.Y, t.area.Y), glide(u.ring.W, t.area.W), glide(u.ring.H, t.area.H))
	if t.visible {
		c.Outline(u.ring.Inset(-4, -4), t.radius+4, 2, theme.Text)
	}
}
