package neon

import (
	"slices"

	"lancade/games"
	"lancade/games/cycles"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

func (b *board) drawSide(s *boards.Scene, v *cycles.View, r paint.Rect) {
	c := s.Canvas
	c.Label(c.Join("Round ", c.Number(s.Round.InMatch+1)), r.CutTop(42), paint.Bold(38, theme.Text))
	goal := r.CutTop(24)
	c.Label(c.Join("First to ", c.Number(v.Target)), goal, paint.Plain(16, theme.Quiet))
	const notice = 10 // seconds
	if left := v.Closing - v.Tick/cycles.TickRate; v.Closing > 0 && left <= notice {
		text := "Closing in"
		if left > 0 {
			text = c.Join("Closes in ", c.Number(left))
		}
		c.Label(text, goal, paint.Plain(16, theme.Danger).RightAligned())
	}
	r.CutTop(14)
	if s.Seat >= 0 && int(s.Seat) < len(v.Cycles) {
		drawGauge(s, v, r.CutBottom(76))
	}
	table := r.CutTop(min(float64(len(s.Round.Seats))*48, r.H-3*feedPitch-8))
	b.scores.Draw(s, table, func(seat games.Seat) int {
		if known := s.Frame.Confirmed.(*cycles.View); int(seat) < len(known.Cycles) {
			return s.Banked(seat) + known.Points(seat)
		}
		return s.Banked(seat)
	})
	r.CutTop(6)
	b.drawFeed(s, v, r)
}

func drawGauge(s *boards.Scene, v *cycles.View, r paint.Rect) {
	c, own := s.Canvas, &v.Cycles[s.Seat]
	hint, small := c.Join("Hold ", s.Input.Name(input.Secondary), " to self-destruct"), paint.Plain(13, theme.Quiet)
	label, col := c.Join("Boost · hold ", s.Input.Name(input.Primary)), s.Look(s.Seat).Color
	switch {
	case own.Fate == cycles.Dead:
		label, col, hint = "You crashed", theme.Wall, "You ride again in the next round"
	case own.Effect != cycles.NoItem:
		label, col = itemName(own.Effect), itemColor(own.Effect)
	case own.Spent:
		label, col = "Empty · let go to boost again", theme.Danger
	case own.Boosting:
		col = col.Mix(theme.White, 0.6)
	case v.Grind && !v.BesideWall(own):
		label, col = "Boost · only beside a wall", theme.Wall
	}
	c.Label(hint, r.CutBottom(20), small)
	r.CutBottom(6)
	boards.Meter(c, r, label, float64(own.Fuel)/cycles.FullTank, col)
}

const feedPitch = 23

// drawFeed tells of the latest crashes, newest first.
func (b *board) drawFeed(s *boards.Scene, v *cycles.View, r paint.Rect) {
	c := s.Canvas
	defer c.Restore(c.Pen)
	alpha := c.Pen.Alpha
	for _, seat := range slices.Backward(b.feed) {
		if r.H < feedPitch {
			return
		}
		age, crash := c.Time-b.riders[seat].deadAt, v.Cycles[seat].Crash
		line := r.CutTop(feedPitch * paint.EaseOut(age/0.15))
		c.Pen.Alpha = alpha * paint.Clamp(age/0.15) * (1 - 0.3*paint.Clamp(age-5))
		verb, rest := " hit ", ""
		switch {
		case crash.Cause == cycles.SelfDestruct:
			verb = " self-destructed"
		case crash.Cause == cycles.HitBorder:
			verb = " hit the border"
		case crash.Cause == cycles.HitCycle:
			verb = " rammed "
		case crash.By == seat && seat == s.Seat:
			verb = " hit your own wall"
		case crash.By == seat:
			verb = " hit their own wall"
		case crash.By == s.Seat:
			rest = "r wall"
		default:
			rest = "'s wall"
		}
		style := paint.Plain(14, theme.Quiet)
		room := line.W + 16 - c.Measure(verb, style) - c.Measure(rest, style)
		at := line.At(0, 0.5)
		say := func(seat games.Seat, you string, width float64) float64 {
			name := s.Name(seat)
			if seat == s.Seat {
				name = you
			}
			return c.Text(name, at, paint.Plain(14, s.Look(seat).Color).Within(width))
		}
		share := room
		if crash.By != seat {
			share /= 2
		}
		used := say(seat, "You", share)
		at.X += used
		at.X += c.Text(verb, at, style)
		if crash.By != seat {
			at.X += say(crash.By, "you", room-used)
			if crash.By == s.Seat && rest != "" {
				style.Color = s.Look(s.Seat).Color
			}
			c.Text(rest, at, style)
		}
	}
}

func (b *board) drawBanner(s *boards.Scene, area paint.Rect) {
	if b.overAt == 0 {
		return
	}
	c, style, text := s.Canvas, paint.Bold(46, theme.Text).Centered(), "A draw"
	center := area.At(0.5, 0.3)
	if seat := winner(s.Frame.Own.To.(*cycles.View)); seat >= 0 {
		style.Color, text = s.Look(seat).Color, c.Join(c.Fit(s.Name(seat), style.Within(420)), " takes the round")
		if seat == s.Seat {
			text = "You take the round!"
		}
		if b.riders[seat].at.Y < area.Center().Y {
			center = area.At(0.5, 0.7)
		}
	}
	pop := paint.Pop((c.Time - b.overAt) / 0.3)
	box := paint.Around(center, (c.Measure(text, style)+70)*pop, 88*pop)
	if pop > 0.1 {
		c.Panel(box, 20, theme.Panel.Alpha(0.94), style.Color)
		c.Text(text, center, style.Zoomed(pop))
	}
}
