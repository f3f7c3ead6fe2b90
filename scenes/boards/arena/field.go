package arena

import (
	"math"

	"lancade/games/dragons"
	"lancade/games/grid"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// detailed is the least size of a cell at which units are figures, not marks.
const detailed = 13

func (b *board) tile(cell grid.Point) paint.Rect {
	gap := b.cell * 0.03
	return b.cells().Box(cell).Inset(gap, gap)
}

// drawGround draws the flagstones of an area, each dragon's reach, and its warning.
func (b *board) drawGround(s *boards.Scene, v *dragons.View, shown dragons.Area) {
	c := s.Canvas
	if b.cell < detailed {
		c.Box(b.cells().Area(grid.Point{}, v.Board), theme.Panel)
		shown = dragons.Area{}
	}
	for i := range shown.Cells() {
		if cell := shown.At(i).Add(shown.Point); v.Board.Contains(cell) {
			wear := uint32(cell.X*73856093^cell.Y*19349663) * 2654435761 >> 24 // no two stones alike
			tile := b.tile(cell)
			stone := theme.Floor.Mix(theme.Raised, 0.3+0.2*float64((cell.X+cell.Y)%2)+0.35*float64(wear)/255)
			if c.Box(tile, stone); wear%19 == 0 {
				c.Line(1, theme.Background, tile.At(0.2, 0), tile.At(0.4, 0.35), tile.At(0.3, 0.55), tile.At(0.6, 0.8))
			}
		}
	}
	for _, mark := range b.scorches {
		c.Glow(b.cells().Center(mark.cell), b.cell*0.75, night.Alpha(1-(c.Time-mark.born)/scorchTime))
	}
	for i := range v.Dragons {
		d := &b.dragons[v.Dragons[i].ID]
		due := d.windUp(s, v)
		c.Box(b.tile(d.Point), ember.Alpha(0.11))
		for cell := range dragons.Around(d.Point, dragons.Reach) {
			switch tile := b.tile(cell); {
			case !v.Board.Contains(cell):
			case due > 0 && d.Aim.Has(cell.Sub(d.Point)):
				// The bright square fills the cell just as the blow lands.
				c.Box(tile, blood.Alpha(0.55+0.15*paint.Pulse(c.Time, 4)))
				c.Box(paint.Around(tile.Center(), tile.W*due, tile.H*due), theme.Danger.Mix(flame, due*due*due*due*due).Alpha(0.7))
			default:
				c.Box(tile, ember.Alpha(0.11))
			}
		}
	}
}

// drawWarnings frames the cells that will burn, over the wings that may cover them.
func (b *board) drawWarnings(s *boards.Scene, v *dragons.View) {
	for i := range v.Dragons {
		d := &b.dragons[v.Dragons[i].ID]
		due := d.windUp(s, v)
		for cell := range dragons.Around(d.Point, dragons.Reach) {
			if due > 0 && b.cell >= detailed && d.Aim.Has(cell.Sub(d.Point)) && v.Board.Contains(cell) {
				s.Canvas.Outline(b.tile(cell), 0, 2, flame.Mix(theme.White, due*due).Alpha(0.55+0.45*due))
			}
		}
	}
}

// windUp returns how near the announced blow is, up to 1, or 0 if there is none.
func (d *dragon) windUp(s *boards.Scene, v *dragons.View) float64 {
	if d.Strikes <= d.struck || v.Phase.Over() {
		return 0
	}
	return max(paint.Clamp((s.Frame.Tick-d.aimedAt)/max(float64(d.Strikes)-d.aimedAt, 1)), 0.01)
}

func (b *board) drawDragons(s *boards.Scene, v *dragons.View) {
	c := s.Canvas
	defer c.Restore(c.Pen)
	alpha := c.Pen.Alpha
	// A few may be grand. Many must leave the ground in sight.
	grandeur := 1.15 - 0.4*paint.Clamp(float64(len(v.Dragons)*dragons.Sight*dragons.Sight)/float64(v.Area.Cells())/40)
	for i := range b.dragons {
		d := &b.dragons[i]
		dying, landed := (c.Time-d.slainAt)/deathTime, paint.EaseOut((c.Time-d.cameAt)/swoopTime)
		if d.seen == 0 && dying >= 1 {
			continue
		}
		at, size := b.cells().Center(d.Point), b.cell*grandeur*(0.8+float64(d.Full)/400)
		p := pose{
			time: c.Time + float64(i)*1.7 + 4*landed, left: d.left,
			rear: paint.EaseOut(d.windUp(s, v) * 1.5), lunge: spike(c.Time-d.blowAt, blowTime), flash: 0.6 * spike(c.Time-d.hurtAt, 0.14),
		}
		c.Pen.Alpha = alpha * landed
		if d.seen == 0 {
			c.Pen.Alpha, size, p = alpha*(1-dying), size*(1+0.3*dying), pose{time: p.time, left: d.left, rear: 1, flash: 1}
		}
		if b.cell < detailed {
			d.mouth = at
			newSketch(c, at, b.cell*1.3, false).shape(breedOf(d.Attack).hide, 0, -0.2, 1, -0.7, 0.6, 0.2, 0, 0.7, -0.6, 0.2, -1, -0.7)
			continue
		}
		newSketch(c, at, size*landed, false).oval(night.Alpha(0.5), 0, 0.5, 0.75, 0.2)
		d.mouth = drawDragon(c, at.Sub(paint.V(0, 4*b.cell*(1-landed))), size, breedOf(d.Attack), p)
	}
	c.Pen.Alpha = alpha
	for i := range v.Dragons {
		if d := &b.dragons[v.Dragons[i].ID]; b.cell >= detailed && c.Time > d.cameAt+swoopTime {
			bar := paint.Around(b.cells().Center(d.Point).Sub(paint.V(0, 1.45*b.cell*grandeur)), b.cell*1.5*grandeur, b.cell*0.17)
			drawHealth(c, bar, float64(d.Health)/float64(d.Full), d.trail, theme.Danger)
		}
	}
}

// drawHealth draws a bar, with what was just lost trailing behind it.
func drawHealth(c *paint.Canvas, bar paint.Rect, share, trail float64, col theme.Color) {
	c.Box(bar.Inset(-1, -1), night)
	c.Box(paint.R(bar.X, bar.Y, bar.W*trail, bar.H), ivory)
	c.Box(paint.R(bar.X, bar.Y, bar.W*share, bar.H), col)
}

func healthColor(share float64) theme.Color {
	if share < 0.5 {
		return theme.Danger.Mix(theme.Accent, share*1.5)
	}
	return theme.Good
}

func (b *board) drawKnights(s *boards.Scene, v *dragons.View) {
	c := s.Canvas
	for i := range v.Knights {
		if truth := &v.Knights[i]; truth.Health > 0 && truth.Seat != v.Seat {
			b.drawOne(s, v, truth)
		}
	}
	if me := v.Knight(v.Seat); me != nil && me.Health > 0 {
		at, col := b.knights[v.Seat].at(c.Time).Times(b.cell), s.Look(v.Seat).Color
		c.Glow(at, b.cell*1.5, col.Alpha(0.45))
		c.Outline(paint.Around(at, b.cell*1.16, b.cell*1.16), b.cell*0.25, 2, theme.White)
		b.drawOne(s, v, me)
		if s.CountingDown() || c.Time-b.knights[v.Seat].cameAt < 2 && !v.Phase.Over() {
			boards.MarkYou(c, at, b.cell*0.6, col)
		}
	}
}

func (b *board) drawOne(s *boards.Scene, v *dragons.View, truth *dragons.Knight) {
	c, k, look := s.Canvas, &b.knights[truth.Seat], s.Look(truth.Seat)
	at, swing := k.at(c.Time).Times(b.cell), 0.0
	if b.cell < detailed {
		c.Box(paint.Around(at, b.cell*0.75, b.cell*0.75), look.Color)
		return
	}
	if k.deed.Order == dragons.Strike {
		swing = spike(c.Time-k.deedAt, swingTime)
		at = at.Add(middle(k.deed.Toward).Sub(middle(grid.Point{})).Unit().Times(swing * b.cell * 0.3))
	}
	if v.Phase == dragons.Won {
		at.Y -= b.cell * 0.3 * math.Abs(math.Sin(c.Time*6+float64(truth.Seat)))
	}
	drawKnight(c, at, b.cell*0.98, look, k.left, swing)
	share := float64(truth.Health) / float64(truth.Full)
	bar := paint.Around(at.Add(paint.V(0, b.cell*0.58)), b.cell*0.7, b.cell*0.1)
	drawHealth(c, bar, min(share, k.health), k.health, healthColor(share))
	if v.Party <= 8 && truth.Seat != v.Seat && b.cell > 20 && inTheOpen(v, truth.Point) {
		c.Text(s.Name(truth.Seat), at.Add(paint.V(0, b.cell*0.7+8)), paint.Plain(11, look.Color.Alpha(0.85)).Centered().Within(90))
	}
}

// inTheOpen reports whether a name below a cell would cover nobody.
func inTheOpen(v *dragons.View, cell grid.Point) bool {
	for near := range dragons.Around(cell.Step(grid.Down), 2) {
		if k, d := v.At(near); near != cell && k != nil || d != nil {
			return false
		}
	}
	k, _ := v.At(cell.Step(grid.Down))
	return k == nil
}

// drawBlows draws swords, heals and fire over the units.
func (b *board) drawBlows(s *boards.Scene, v *dragons.View) {
	c := s.Canvas
	for i := range b.knights {
		k := &b.knights[i]
		age := c.Time - k.deedAt
		if k.seen == 0 || age > beamTime {
			continue
		}
		from, to := k.at(c.Time).Times(b.cell), b.cells().Center(k.cell.Add(k.deed.Toward))
		switch t := age / swingTime; {
		case k.deed.Order == dragons.Heal:
			col := theme.Good.Alpha(1 - age/beamTime)
			c.Beam(b.cell*0.22, col, from, to)
			c.Line(2, col.Mix(theme.White.Alpha(1-age/beamTime), 0.5), from, to)
			c.Glow(to, b.cell, col)
		case k.deed.Order == dragons.Strike && t < 1:
			way := to.Sub(from)
			newSketch(c, from.Lerp(to, 0.35+0.55*paint.EaseOut(t)), b.cell, false).joint(paint.Vec{}, math.Atan2(way.Y, way.X)).
				shape(theme.White.Alpha(2*(1-t)), -0.2, -0.5, 0.08, -0.26, 0.18, 0, 0.08, 0.26, -0.2, 0.5, -0.04, 0)
		}
	}
	for i := range b.dragons {
		d := &b.dragons[i]
		t := (c.Time - d.blowAt) / blowTime
		if d.seen == 0 || t >= 1 {
			continue
		}
		for cell := range dragons.Around(d.Point, dragons.Reach) {
			if at := b.cells().Center(cell); d.blow.Has(cell.Sub(d.Point)) && v.Board.Contains(cell) {
				c.Glow(at, b.cell*1.1, ember.Alpha(1-t))
				if t < 0.3 {
					c.Beam(b.cell*0.25, flame.Alpha(1-t/0.3), d.mouth, at)
				}
				drawFlame(c, at.Add(paint.V(0, b.cell*0.4)), b.cell*1.25*paint.EaseOut(t*6)*(1-t*t), c.Time)
			}
		}
	}
}

// drawAim marks whom the player's keys would strike and heal, and what the mouse has picked.
func (b *board) drawAim(s *boards.Scene, v *dragons.View) {
	c, me := s.Canvas, v.Knight(v.Seat)
	if me == nil || me.Health == 0 || v.Phase.Over() {
		return
	}
	foe, patient := v.Foe(me, b.target), v.Patient(me, b.target)
	mark := func(cell grid.Point, who dragons.Target, next bool, radius float64, col theme.Color) {
		at := b.cells().Center(cell)
		if radius *= b.cell; who == b.target {
			c.Ring(at, radius*1.15, 2, col)
		} else if who == b.hovered {
			c.Ring(at, radius*1.15, 1.5, col.Alpha(0.5))
		}
		for corner := range 4 {
			if out := paint.Polar(1, (float64(corner)+0.5)*math.Pi/2); next {
				c.Chevron(at.Add(out.Times(radius*(1+0.1*paint.Pulse(c.Time, 2)))), out, b.cell*0.2, col)
			}
		}
	}
	for i := range v.Dragons {
		d := &v.Dragons[i]
		mark(d.Point, dragons.DragonTarget(d.ID), d == foe, 0.95, theme.White)
	}
	for i := range v.Knights {
		k := &v.Knights[i]
		mark(k.Point, dragons.KnightTarget(k.Seat), k == patient, 0.72, theme.Good)
	}

	// With no dragon on show, point to the nearest.
	if prey, _ := v.NearestDragon(me.Point); v.DragonsLeft > 0 && !b.window.Contains(b.cells().Center(prey).Add(b.shift())) {
		way := middle(prey).Sub(middle(me.Point)).Unit()
		c.Chevron(b.knights[v.Seat].at(c.Time).Add(way.Times(1.5+0.2*paint.Pulse(c.Time, 1.5))).Times(b.cell), way, b.cell*0.3, ember)
	}
}
