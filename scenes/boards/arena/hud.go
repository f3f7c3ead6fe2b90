package arena

import (
	"slices"

	"lancade/games"
	"lancade/games/dragons"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
)

// hud is what the panels beside the board remember.
type hud struct {
	scores   boards.Scoreboard
	banner   boards.Banner
	phase    dragons.Phase
	confetti paint.Particles
}

func counted(c *paint.Canvas, n int, one, many string) string {
	if n == 1 {
		return c.Join("1", one)
	}
	return c.Join(c.Number(n), many)
}

func waveName(c *paint.Canvas, v *dragons.View) string {
	if v.Waves == 0 {
		return c.Join("Wave ", c.Number(v.Wave))
	}
	return c.Join("Wave ", c.Number(v.Wave), " of ", c.Number(v.Waves))
}

func standing(c *paint.Canvas, v *dragons.View) string {
	return c.Join(c.Number(v.Standing), " of ", counted(c, v.Party, " knight standing", " knights standing"))
}

// outcome sums up an ended battle.
func outcome(c *paint.Canvas, v *dragons.View) string {
	if v.Phase == dragons.Won {
		return c.Join("Every dragon slain · ", standing(c, v))
	}
	return c.Join(waveName(c, v), " · ", counted(c, v.DragonsLeft, " dragon left", " dragons left"))
}

// drawParty draws how the battle stands, the scores and the player's own knight.
func (b *board) drawParty(s *boards.Scene, v *dragons.View, r paint.Rect) {
	c, me := s.Canvas, v.Knight(v.Seat)
	if v.Waves != 1 {
		c.Label(waveName(c, v), r.CutTop(28), paint.Bold(20, theme.Accent))
	}
	c.Label(counted(c, v.DragonsLeft, " dragon left", " dragons left"), r.CutTop(42), paint.Bold(32, theme.Text))
	c.Label(standing(c, v), r.CutTop(24), paint.Plain(16, theme.Quiet))
	r.CutTop(14)
	if me != nil {
		share := float64(me.Health) / float64(me.Full)
		label := c.Join("Health ", c.Number(me.Health), " of ", c.Number(me.Full))
		boards.Meter(c, r.CutBottom(48), c.Join(label, " · attack ", c.Number(me.Attack)), share, healthColor(share))
		r.CutBottom(14)
	}
	b.drawScores(s, v, r)
}

func (b *board) drawScores(s *boards.Scene, v *dragons.View, r paint.Rect) {
	me := v.Knight(v.Seat)
	// The view has the leaders' scores and the player's own, and no row is for any other.
	if v.Party > len(v.Leaders) {
		const tightRow = 28
		r.H = float64(len(v.Leaders)) * tightRow
	}
	score := func(seat games.Seat) int {
		if me != nil && seat == me.Seat {
			return me.Score
		}
		if i := slices.IndexFunc(v.Leaders, func(l dragons.Leader) bool { return l.Seat == seat }); i >= 0 {
			return v.Leaders[i].Score
		}
		return boards.Hidden
	}
	b.scores.Draw(s, r, score)
}

// drawGuide draws the minimap of a large board, the keys, and what the colours mean.
func (b *board) drawGuide(s *boards.Scene, v *dragons.View, r paint.Rect) {
	c, in := s.Canvas, s.Input
	if v.Large() {
		b.drawMinimap(s, v, r.CutTop(min(r.W, 220)))
		r.CutTop(18)
	}
	key := func(name, does string) {
		row := r.CutTop(36).Inset(0, 4)
		box := row.CutLeft(72)
		c.Panel(box, 7, theme.Panel, theme.Line)
		c.Label(name, box, paint.Plain(14, theme.Text).Centered())
		row.CutLeft(12)
		c.Label(does, row, paint.Plain(15, theme.Quiet))
	}
	switch {
	case s.Replay:
	case v.Seat >= 0:
		key(in.Name(input.Primary), "Strike within 2")
		key(in.Name(input.Secondary), "Heal within 5")
		if !in.Gamepad {
			key("Click", "Pick a target")
		}
	case v.Large():
		key(in.Name(input.Primary), "Zoom, then steer")
	}
	if v.Large() {
		return
	}
	r.CutTop(20)
	for i, damage := range [...]string{"Burns for 5 to 9", "Burns for 10 to 14", "Burns for 15 to 20"} {
		row := r.CutTop(58)
		drawDragon(c, row.CutLeft(72).At(0.55, 0.6), 22, breedOf(5+5*i), pose{time: c.Time/2 + float64(i)})
		row.CutLeft(12)
		c.Label(damage, row, paint.Plain(15, theme.Quiet))
	}
}

func (b *board) drawMinimap(s *boards.Scene, v *dragons.View, r paint.Rect) {
	const across = dragons.SectorsAcross
	c, whole := s.Canvas, paint.V(float64(v.Board.W), float64(v.Board.H))
	r.W = r.H
	r = r.Fit(whole.X, whole.Y)
	c.Panel(r.Inset(-4, -4), 8, theme.Floor, theme.Line)
	for y := range across {
		for x := range across {
			sector := paint.Around(r.At((float64(x)+0.5)/across, (float64(y)+0.5)/across), r.W/across, r.H/across)
			if v.KnightSectors.Has(x, y) {
				c.Box(sector.Inset(0.5, 0.5), theme.Player(0).Color.Alpha(0.3))
			}
			if v.DragonSectors.Has(x, y) {
				c.Mark(sector.Center(), 3.5, theme.Look{Color: ember, Shape: theme.Wedge})
			}
		}
	}
	scale := r.W / whole.X
	c.Outline(paint.Around(r.At(0, 0).Add(b.camera.Times(scale)), b.window.W/b.cell*scale, b.window.H/b.cell*scale), 3, 1.5, theme.Text)
	if me := v.Knight(v.Seat); me != nil && me.Health > 0 {
		at := r.At(0, 0).Add(middle(me.Point).Times(scale))
		c.Circle(at, 7, night)
		c.Mark(at, 5, s.Look(v.Seat))
	}
}

// drawBanner says what matters most just now.
func (b *board) drawBanner(s *boards.Scene, v *dragons.View) {
	c, me := s.Canvas, v.Knight(v.Seat)
	if v.Phase != b.phase {
		if b.phase = v.Phase; v.Phase == dragons.Won {
			b.confetti.Confetti(c.Bounds(), 160)
		} else if v.Phase == dragons.Lull {
			s.Sound.Play(sound.Faster)
		}
	}
	b.confetti.Draw(c)
	title, line, col := "", "", theme.Accent
	switch fallen := me != nil && me.Health == 0; {
	case v.Phase == dragons.Won:
		title, line = "VICTORY!", outcome(c, v)
	case v.Phase == dragons.Lost:
		title, line, col = "THE DRAGONS WIN", outcome(c, v), theme.Danger
	case v.Phase == dragons.Lull:
		title, line = c.Join("WAVE ", c.Number(v.Wave), " CLEARED"), "The fallen rise, and those who stood hit harder"
	case fallen && v.Wave == v.Waves:
		title, line, col = "YOU HAVE FALLEN", "It is up to the others now", theme.Danger
	case fallen:
		title, line, col = "YOU HAVE FALLEN", "You rise again if the others clear this wave", theme.Danger
	}
	at := paint.V(b.window.Center().X, b.window.Y+64)
	if paint.Around(at, 440, 96).Inset(-b.cell, -b.cell).Contains(s.Spotlight) {
		at.Y = b.window.Bottom() - 64
	}
	b.banner.Say(c, title)
	b.banner.Draw(c, at, b.window.W-16, line, col)
}
