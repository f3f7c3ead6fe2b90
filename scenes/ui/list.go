package ui

import (
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// List is where a scrolling list stands. The zero value is at the top.
type List struct {
	// Tail keeps the last row in sight, at the bottom, until the player scrolls up.
	Tail bool

	offset, goal float64
	limit        float64
	area         paint.Rect
	dragging     bool
}

// listMargin leaves room around rows for the focus ring.
const listMargin = 5

// reveal scrolls a widget, given by where it is now drawn, into sight.
func (l *List) reveal(r paint.Rect) {
	top := r.Y - l.area.Y + l.offset
	l.goal = min(max(l.goal, top+r.H+3*listMargin-l.area.H), top-3*listMargin)
}

// List draws the visible ones of count rows, each by a call of row. It scrolls
// by wheel, by its bar and with the focus.
func (u *UI) List(name string, l *List, r paint.Rect, count int, rowHeight float64, row func(i int, r paint.Rect)) {
	c, pen := u.Canvas, u.Canvas.Pen
	height := float64(count)*rowHeight + 2*listMargin
	limit := max(height-r.H, 0)
	if l.Tail && l.goal >= l.limit-1 {
		l.goal = limit
	}
	l.limit, l.area = limit, r
	rows := r.Inset(listMargin, listMargin)
	if limit > 0 {
		rows.W -= 10
		u.scrollBar(l, height, rowHeight)
	} else if l.Tail {
		rows.Y += r.H - height
	}
	l.goal = min(max(l.goal, 0), limit)
	l.offset = min(paint.Approach(l.offset, l.goal, 0.03, c.Delta), limit)

	if limit > 0 {
		c.Clip(r)
	}
	u.list = l
	before := len(u.targets)
	// Rows just out of sight are drawn too, so that the focus can move on to them.
	first := max(int(min(l.offset, l.goal)/rowHeight)-2, 0)
	last := min(int((max(l.offset, l.goal)+r.H)/rowHeight)+3, count)
	for i := first; i < last; i++ {
		row(i, paint.R(rows.X, rows.Y+float64(i)*rowHeight-l.offset, rows.W, rowHeight))
	}
	u.list, c.Pen = nil, pen

	// A list of rows that take no focus takes it itself, so that keys scroll it.
	if limit > 0 && len(u.targets) == before && u.reach(Named(name), r, 8).Focused {
		if l.goal > 0 && u.Take(input.Up) {
			l.goal -= 2 * rowHeight
		} else if l.goal < limit && u.Take(input.Down) {
			l.goal += 2 * rowHeight
		}
	}
}

func (u *UI) scrollBar(l *List, height, rowHeight float64) {
	r := l.area
	if u.over(r) {
		l.goal -= u.Input.Pointer.Wheel * max(rowHeight, 48)
	}
	track := r.CutRight(12)
	thumb := max(r.H*r.H/height, 28)
	if u.clicked && u.over(track) {
		l.dragging, u.clicked = true, false
	}
	if l.dragging {
		l.goal = l.limit * (u.pointer.Y - track.Y - thumb/2) / (track.H - thumb)
		l.dragging = u.Input.Pointer.Down
	}
	u.Canvas.Round(paint.R(track.X+5, track.Y+(track.H-thumb)*paint.Clamp(l.offset/l.limit), 5, thumb), 2.5, theme.Wall)
}
