package seek

import (
	"lancade/games"
	"lancade/games/grid"
	"lancade/games/hideseek"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

const (
	sideWidth = 270
	newsLife  = 5 // seconds
)

// hud is what is drawn over the world.
type hud struct {
	scores boards.Scoreboard
	points paint.Counter
	news   [3]catch // newest first
	banner boards.Banner
}

type catch struct {
	seat, by games.Seat
	at       float64 // the canvas's time; 0 for none
}

func (h *hud) announce(seat, by games.Seat, now float64) {
	copy(h.news[1:], h.news[:])
	h.news[0] = catch{seat, by, now}
}

// secondsLeft counts down first to the seeking, then to the end.
func secondsLeft(v *hideseek.View) int {
	end := v.Deadline
	if v.Hiding() {
		end = hideseek.HideTicks
	}
	return (end - v.Tick + hideseek.TickRate - 1) / hideseek.TickRate
}

func (b *board) drawHUD(s *boards.Scene, v, known *hideseek.View) {
	c := s.Canvas
	all := c.Bounds()
	side := paint.R(24, 20, sideWidth, all.H-44)
	drawRole(s, known, side.CutTop(112))
	score := func(seat games.Seat) int {
		if int(seat) >= len(known.Roles) {
			return s.Banked(seat)
		}
		return s.Banked(seat) + known.Points(seat)
	}
	if v.Seat < 0 {
		side.CutTop(14)
		b.scores.Draw(s, side, score)
	} else {
		box := paint.R(all.W-24-130, 20, 130, 56)
		c.Panel(box, 14, theme.Panel.Alpha(0.9), theme.Line)
		box = box.Inset(16, 0)
		c.Mark(box.At(0, 0.5).Add(paint.V(10, 0)), 10, s.Look(v.Seat))
		c.Label(c.Number(b.points.Toward(score(v.Seat), c.Delta)), box, paint.Bold(30, theme.Text).RightAligned())
		b.drawNews(s, paint.V(all.W-28, 100))
		if !blind(v) {
			b.drawMap(s, v, side.CutBottom(130))
		}
		if !s.Replay {
			drawPlate(c, hint(s, v), all.At(0.5, 1).Sub(paint.V(0, 30)), paint.Plain(16, theme.Quiet), 1)
		}
	}
	top := paint.V(all.W/2, 48)
	if v.Seat < 0 {
		top.X += sideWidth / 2
	}
	if known.Over() {
		top.Y -= 78
	} else {
		drawClock(s, v, top)
	}
	b.drawBanner(s, v, known, top.Add(paint.V(0, 78)))
}

// drawRole says who the player is, and who is left.
func drawRole(s *boards.Scene, v *hideseek.View, r paint.Rect) {
	c := s.Canvas
	c.Panel(r, 14, theme.Panel.Alpha(0.9), theme.Line)
	r = r.Inset(16, 12)
	title, col := c.Join("ROUND ", c.Number(v.Round+1), " OF ", c.Number(v.Rounds)), theme.Text
	switch {
	case v.Seat < 0:
	case v.Roles[v.Seat] == hideseek.Seeker:
		title, col = "YOU ARE SEEKING", theme.Accent
	case v.Roles[v.Seat] == hideseek.Hider:
		title, col = "YOU ARE HIDING", theme.Good
	default:
		title, col = "YOU ARE A GHOST", theme.Quiet
	}
	c.Label(title, r.CutTop(32), paint.Bold(24, col))
	hiders := v.With(hideseek.Hider)
	began := hiders
	for seat, fate := range v.Fates {
		if fate.Tick > 0 {
			began |= 1 << seat
		}
	}
	line := c.Join(c.Number(hiders.Len()), " of ", c.Number(began.Len()), " still hidden")
	if v.Seat >= 0 {
		line = c.Join(line, " · round ", c.Number(v.Round+1), "/", c.Number(v.Rounds))
	}
	c.Label(line, r.CutTop(24), paint.Plain(15, theme.Quiet))
	pitch := min(r.W/float64(max(began.Len(), 1)), 28)
	for seat := range began.All() {
		look := s.Look(seat)
		if !hiders.Has(seat) {
			look.Color = theme.Line
		}
		c.Mark(r.CutLeft(pitch).At(0.4, 0.55), pitch/3, look)
	}
}

func drawClock(s *boards.Scene, v *hideseek.View, at paint.Vec) {
	c, left, col := s.Canvas, secondsLeft(v), theme.Text
	share := float64(v.Deadline-v.Tick) / float64(v.Deadline-hideseek.HideTicks)
	switch {
	case v.Hiding():
		col, share = theme.Good, 1-float64(v.Tick)/hideseek.HideTicks
	case v.Tick >= v.LastStretch():
		col = theme.Danger
	}
	box := paint.Around(at, 150, 56)
	c.Panel(box, 14, theme.Panel.Alpha(0.9), theme.Line)
	c.Text(c.Clock(left), at.Sub(paint.V(0, 4)), paint.Bold(36, col).Centered())
	c.Box(paint.R(box.X+16, box.Bottom()-11, (box.W-32)*share, 3), col.Alpha(0.7))
}

// drawBanner says what matters most just now.
func (b *board) drawBanner(s *boards.Scene, v, known *hideseek.View, at paint.Vec) {
	c := s.Canvas
	lately := func(tick int) bool { return tick > 0 && v.Tick >= tick && v.Tick < tick+2*hideseek.TickRate }
	text, col := "", theme.Accent
	switch {
	case known.Over() && known.With(hideseek.Hider) == 0:
		text = "EVERYONE IS FOUND!"
	case known.Over():
		text, col = "THE HIDERS WIN!", theme.Good
	case blind(v):
		text, at = "NO PEEKING!", c.Bounds().At(0.5, 0.72)
		if !s.CountingDown() && v.Tick > hideseek.TickRate/2 {
			pop := paint.Pop(float64(v.Tick%hideseek.TickRate+1) / 15)
			c.Text(c.Number(max(secondsLeft(v), 1)), c.Bounds().At(0.5, 0.32), paint.Bold(120, theme.Text).Centered().Zoomed(0.7+0.3*pop))
		}
	case v.Seat >= 0 && v.Tick < 3*hideseek.TickRate:
		text, col, at = "RUN AND HIDE!", theme.Good, c.Bounds().At(0.5, 0.8)
	case v.Seat >= 0 && b.news[0].seat == v.Seat && b.news[0].at > 0 && c.Time-b.news[0].at < 2:
		text, col = "CAUGHT!", theme.Danger
	case lately(hideseek.HideTicks):
		text = "READY OR NOT!"
	case lately(v.LastStretch()):
		text, col = "HEARTS ARE POUNDING!", theme.Danger
	}
	if age := b.banner.Say(c, text); text != "" {
		drawPlate(c, text, at, paint.Bold(40, col), 0.6+0.4*paint.Pop(age/0.3))
	}
}

// drawPlate draws centred text on a backing, so that it reads over any ground.
func drawPlate(c *paint.Canvas, text string, at paint.Vec, style paint.Style, zoom float64) {
	c.Round(paint.Around(at, c.Measure(text, style)+style.Size+10, style.Size+16), 14, theme.Background.Alpha(0.8))
	c.Text(text, at, style.Centered().Zoomed(zoom))
}

func hint(s *boards.Scene, v *hideseek.View) string {
	c, role := s.Canvas, v.Roles[v.Seat]
	switch {
	case blind(v):
		return "The others are hiding. Touch them all before the time is up"
	case role == hideseek.Ghost:
		return "The living cannot see you, or read your chat"
	case v.Held(v.Seat):
		return "Now you seek too"
	case role == hideseek.Seeker:
		return c.Join("Follow the ripples and search the bushes · hold ", s.Input.Name(input.Primary), " to sneak")
	case v.Level.At(v.Positions[v.Seat].Cell()) == hideseek.Cover:
		return "In cover: you can be seen only from two tiles away"
	case v.Hiding():
		return "The seekers hear nothing yet. Find a bush or a dark corner"
	}
	return c.Join("Hold ", s.Input.Name(input.Primary), " to sneak and leave no footsteps")
}

// drawNews lists the latest catches, ending at a point on the right.
func (b *board) drawNews(s *boards.Scene, at paint.Vec) {
	c := s.Canvas
	for _, news := range b.news {
		left := newsLife - (c.Time - news.at)
		if news.at == 0 || left <= 0 {
			return
		}
		style, width := paint.Plain(16, theme.Quiet).Within(130), 0.0
		words := [...]string{c.Fit(s.Name(news.by), style), "caught", c.Fit(s.Name(news.seat), style)}
		for _, word := range words {
			width += c.Measure(word, style) + 5
		}
		pen := at.Sub(paint.V(width, 0))
		c.Round(paint.R(pen.X-8, at.Y-12, width+11, 24), 8, theme.Background.Alpha(0.8*paint.Clamp(left)))
		for i, col := range [...]theme.Color{s.Look(news.by).Color, theme.Quiet, s.Look(news.seat).Color} {
			style.Color = col.Alpha(left)
			pen.X += c.Text(words[i], pen, style) + 5
		}
		at.Y += 26
	}
}

// drawMap shows the whole level small, with all that the player sees and hears.
func (b *board) drawMap(s *boards.Scene, v *hideseek.View, r paint.Rect) {
	c, size := s.Canvas, v.Level.Size
	r.W = r.H * float64(size.W) / float64(size.H)
	k := overview(c, v.Level, r)
	c.Panel(k.Area(grid.Point{}, size).Inset(-7, -7), 10, theme.Background.Alpha(0.9), theme.Line)
	for y := 1; y < size.H-1; y++ {
		for x := 1; x < size.W-1; {
			first := grid.Point{X: x, Y: y}
			ground := v.Level.At(first)
			for x < size.W-1 && v.Level.At(grid.Point{X: x, Y: y}) == ground {
				x++
			}
			if area := k.Area(first, grid.Size{W: x - first.X, H: 1}); ground == hideseek.Cover {
				c.Box(area, leaf.Alpha(0.4))
			} else if ground != hideseek.Floor {
				c.Box(area, theme.Wall.Alpha(0.7))
			}
		}
	}
	b.eachRipple(c, func(r *ripple, age float64) {
		c.Ring(k.point(r.at), 2+6*paint.EaseOut(age), 1.5, r.color.Alpha(1-age))
	})
	for seat := range games.Seat(len(v.Roles)) {
		if f := &b.figures[seat]; seat == v.Seat {
			c.Circle(k.point(f.at), 5.5, theme.White)
			c.Mark(k.point(f.at), 3.5, s.Look(seat))
		} else if f.alpha > 0 && f.role != hideseek.Ghost {
			c.Mark(k.point(f.at), 3*f.alpha, s.Look(seat))
		}
	}
}
