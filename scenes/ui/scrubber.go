package ui

import (
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// Scrubber is a place along a bar, which the pointer drags.
type Scrubber struct {
	Dragging bool
}

// Scrub draws a bar that is filled to a place from 0 to 1, and returns the place
// that the pointer is level with. Keys are the caller's to take.
func (u *UI) Scrub(id ID, s *Scrubber, r paint.Rect, place float64) (pointed float64, t Touch) {
	c := u.Canvas
	t = u.reach(id, r.Inset(-12, 0), r.H/2)
	s.Dragging = t.Used || s.Dragging && u.Input.Pointer.Down && u.Live()
	track := paint.Around(r.Center(), r.W, 6)
	c.Round(track, 3, theme.Line)
	if track.W *= paint.Clamp(place); track.W >= 1 {
		c.Round(track, 3, theme.Accent)
	}
	c.Circle(track.At(1, 0.5), 7+2*t.Warmth, theme.Accent)
	return paint.Clamp((u.pointer.X - r.X) / r.W), t
}
