package boards

import (
	"cmp"
	"slices"

	"lancade/games"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// Tag draws a player's shape and name as one line, aligned as the style says and
// no wider than its limit.
func Tag(c *paint.Canvas, at paint.Vec, look theme.Look, name string, style paint.Style) {
	lead := style.Size * 1.45
	name = c.Fit(name, style.Within(style.Width-lead))
	at.X -= (lead + c.Measure(name, style)) * style.Align
	style.Align = 0
	c.Mark(at.Add(paint.V(style.Size/2, 0)), style.Size/2, look)
	c.Text(name, at.Add(paint.V(lead, 0)), style)
}

// MarkYou draws rings and "YOU" around the player's piece, for the countdown.
func MarkYou(c *paint.Canvas, at paint.Vec, radius float64, col theme.Color) {
	beat := paint.Pulse(c.Time, 1.5)
	c.Ring(at, radius*(1.5+0.3*beat), 3, col)
	label := paint.Around(at.Sub(paint.V(0, radius*1.8+22+4*beat)), 58, 28)
	c.Round(label, 14, col)
	c.Label("YOU", label, paint.Bold(18, theme.Background).Centered())
}

// Meter draws a labelled bar, filled from 0 to 1, at the bottom of r.
func Meter(c *paint.Canvas, r paint.Rect, label string, fill float64, col theme.Color) {
	bar := r.CutBottom(16)
	c.Label(label, r.CutBottom(32), paint.Plain(16, theme.Quiet))
	c.Round(bar, 8, theme.Line)
	if bar.W *= paint.Clamp(fill); bar.W >= 1 {
		c.Round(bar, 8, col)
	}
}

// Banner is an announcement, which pops up each time that its title changes.
type Banner struct {
	title string
	since float64
}

// Say sets the title, and returns for how many seconds it has been the same.
func (b *Banner) Say(c *paint.Canvas, title string) (age float64) {
	if title != b.title {
		b.title, b.since = title, c.Time
	}
	return c.Time - b.since
}

// Draw draws the title and any detail on a panel, no wider than a limit.
func (b *Banner) Draw(c *paint.Canvas, at paint.Vec, limit float64, detail string, col theme.Color) {
	if b.title == "" {
		return
	}
	defer c.Restore(c.Pen)
	age := c.Time - b.since
	c.Pen.Alpha *= paint.EaseOut(age / 0.2)
	big, small, height := paint.Bold(36, col).Centered(), paint.Plain(17, theme.Text).Centered(), 70.0
	if detail != "" {
		height += 26
	}
	box := paint.Around(at, min(max(c.Measure(b.title, big), c.Measure(detail, small))+64, limit), height)
	c.Panel(box, 18, theme.Panel.Alpha(0.9), col.Alpha(0.7))
	box = box.Inset(16, 12)
	c.Label(b.title, box.CutTop(46), big.Zoomed(0.8+0.2*paint.Pop(age/0.3)))
	c.Label(detail, box, small)
}

// Hidden is a score that the player may not know.
const Hidden = -1 << 31

// Scoreboard is the ranking at the side of a board. Rows glide to their places,
// and scores count up.
type Scoreboard struct {
	rows  []standing // by seat
	order []games.Seat
}

type standing struct {
	score   int
	counter paint.Counter
	place   float64
}

// Draw ranks the seats down r. If they do not all fit, the player's own is
// still among those shown.
func (b *Scoreboard) Draw(s *Scene, r paint.Rect, score func(games.Seat) int) {
	c := s.Canvas
	if len(s.Round.Seats) < len(b.rows) {
		b.rows, b.order = b.rows[:0], b.order[:0]
	}
	if len(s.Round.Seats) == 0 || r.H <= 0 {
		return
	}
	for seat := len(b.rows); seat < len(s.Round.Seats); seat++ {
		b.rows, b.order = append(b.rows, standing{place: float64(seat)}), append(b.order, games.Seat(seat))
	}
	for seat := range b.rows {
		b.rows[seat].score = score(games.Seat(seat))
	}
	slices.SortStableFunc(b.order, func(x, y games.Seat) int { return cmp.Compare(b.rows[y].score, b.rows[x].score) })
	pitch := min(max(r.H/float64(len(b.rows)), 28), 56)
	shown := min(len(b.rows), int(r.H/pitch+0.01))
	for place, seat := range b.order[:shown] {
		if place == shown-1 && slices.Index(b.order, s.Seat) > place {
			seat = s.Seat
		}
		row := &b.rows[seat]
		row.place = paint.Approach(min(row.place, float64(shown-1)), float64(place), 0.06, c.Delta)
		box := paint.R(r.X, r.Y+row.place*pitch, r.W, pitch*0.87)
		c.Round(box, 10, theme.Panel)
		if seat == s.Seat {
			c.Outline(box, 10, 2, s.Look(seat).Color)
		}
		points := "?"
		if row.score != Hidden {
			points = c.Number(row.counter.Toward(row.score, c.Delta))
		}
		box = box.Inset(13, 0)
		box.W -= c.Label(points, box, paint.Bold(min(pitch*0.7, 26), theme.Text).RightAligned()) + 8
		Tag(c, box.At(0, 0.5), s.Look(seat), s.Name(seat), paint.Plain(min(pitch*0.55, 17), theme.Text).Within(box.W))
	}
}
