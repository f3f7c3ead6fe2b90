package ui

import (
	"math"
	"slices"

	"lancade/scenes/input"
	"lancade/scenes/paint"
)

// target is a widget that the focus can go to.
type target struct {
	id      ID
	area    paint.Rect
	radius  float64
	list    *List
	visible bool // not scrolled out of sight
}

func (u *UI) focusIndex() int {
	return slices.IndexFunc(u.targets, func(t target) bool { return t.id == u.focus })
}

// settleFocus makes sure that the focus is on some widget, and moves it as asked.
func (u *UI) settleFocus() {
	n := len(u.targets)
	if n == 0 {
		return
	}
	from := u.focusIndex()
	if from < 0 {
		u.focus = u.preferred
		from = max(u.focusIndex(), 0)
	}
	to := from
	switch a := u.press.Action; {
	case a == input.Next:
		to = (from + 1) % n
	case a == input.Previous:
		to = (from + n - 1) % n
	case a.IsDirection():
		to = nearest(u.targets, from, a)
	}
	t := u.targets[to]
	u.focus = t.id
	if to != from {
		u.Feedback = Moved
		if t.list != nil {
			t.list.reveal(t.area)
		}
	}
}

// nearest returns the target that lies most directly in a direction from
// another, or that other if there is none.
func nearest(targets []target, from int, direction input.Action) int {
	// Turned so, every direction is downward.
	turn := func(r paint.Rect) paint.Rect {
		if direction == input.Left || direction == input.Right {
			r = paint.R(r.Y, r.X, r.H, r.W)
		}
		if direction == input.Left || direction == input.Up {
			r.Y = -r.Bottom()
		}
		return r
	}
	here, list := turn(targets[from].area), targets[from].list
	best, least := from, math.Inf(1)
	for i, t := range targets {
		there, sameList := turn(t.area), list != nil && t.list == list
		ahead := there.Y - here.Bottom()
		if i == from || ahead < -1 || !t.visible && !sameList {
			continue
		}
		aside := max(there.X-here.Right(), here.X-there.Right(), 0)
		cost := ahead + 4*aside + math.Abs(there.Center().X-here.Center().X)/50
		if sameList && aside == 0 {
			cost -= 1e6 // a list is walked to its end before it is left
		}
		if cost < least {
			best, least = i, cost
		}
	}
	return best
}
