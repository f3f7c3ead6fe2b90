package arena

import (
	"slices"

	"lancade/games"
	"lancade/games/dragons"
	"lancade/games/grid"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
)

// All in seconds.
const (
	hopTime    = 0.17
	swingTime  = 0.24
	beamTime   = 0.35
	blowTime   = 0.55
	swoopTime  = 0.6
	deathTime  = 0.7
	numberTime = 0.9
	scorchTime = 9
)

// earshot is how many cells away a dragon is heard.
const earshot = 6

// cast is the units as they are drawn, and the effects of what they did. Times
// are on the canvas's clock, and places in cells.
type cast struct {
	knights      []knight // by seat
	dragons      []dragon // by ID
	frames, wave int

	// Views come several ticks apart. Others' deeds are played out over the time
	// until the next, at the gaps at which they happened.
	newsTick int
	newsAt   float64

	particles paint.Particles
	numbers   []number
	tosses    int // numbers so far; they take turns at going left, up and right
	scorches  []scorch
	jolt      float64 // 1 when the player is hurt, then fading
}

type knight struct {
	seen                    int // the last frame that had it, or 0 once it is gone
	cell                    grid.Point
	from                    paint.Vec
	deed                    dragons.Deed
	burns                   int
	left                    bool
	health                  float64 // as shown, from 0 to 1
	cameAt, movedAt, deedAt float64
}

type dragon struct {
	dragons.Dragon
	seen            int
	left            bool
	trail           float64 // health as it was a moment ago, from 0 to 1
	aimedAt         float64 // in ticks
	struck          int     // the tick of the last blow that was shown
	blow            dragons.Cells
	mouth           paint.Vec // on the canvas
	cameAt, blowAt  float64
	hurtAt, slainAt float64
}

type scorch struct {
	cell grid.Point
	born float64
}

const longAgo = -1000

func (k *knight) at(now float64) paint.Vec {
	t := paint.Clamp((now - k.movedAt) / hopTime)
	return k.from.Lerp(middle(k.cell), t*(2-t)).Sub(paint.V(0, 0.6*t*(1-t)))
}

// follow brings the cast up to a view, and starts the effects of what is new in it.
func (b *board) follow(s *boards.Scene, v *dragons.View) {
	c := s.Canvas
	b.frames++
	b.jolt = paint.Approach(b.jolt, 0, 0.14, c.Delta)
	if tick := s.Frame.Confirmed.(*dragons.View).Tick; tick != b.newsTick {
		b.newsTick, b.newsAt = tick, c.Time
	}
	if v.Wave != b.wave {
		b.wave, b.dragons, b.target = v.Wave, b.dragons[:0], 0 // the new dragons reuse the old IDs
		if v.Wave > 1 {
			s.Sound.Play(sound.Roar)
		}
	}
	for i := range v.Knights {
		if v.Knights[i].Health > 0 {
			b.followKnight(s, v, &v.Knights[i])
		}
	}
	for i := range v.Dragons {
		b.followDragon(s, v, &v.Dragons[i])
	}
	b.mourn(s, v)
}

func (b *board) followKnight(s *boards.Scene, v *dragons.View, truth *dragons.Knight) {
	c, mine := s.Canvas, truth.Seat == v.Seat
	for len(b.knights) <= int(truth.Seat) {
		b.knights = append(b.knights, knight{})
	}
	k, health := &b.knights[truth.Seat], float64(truth.Health)/float64(truth.Full)
	if k.seen == 0 {
		*k = knight{cell: truth.Point, deed: truth.Deed, burns: truth.Burns, health: health, cameAt: c.Time, movedAt: longAgo, deedAt: longAgo}
		if b.frames > 1 && wellInSight(v, truth.Point) {
			b.particles.Ripple(b.cells().Center(truth.Point), b.cell*1.5, s.Look(truth.Seat).Color)
		}
	}
	k.seen, k.health = b.frames, paint.Approach(k.health, health, 0.06, c.Delta)

	if burn := (truth.Burns - k.burns + dragons.BurnsWrap) % dragons.BurnsWrap; burn > 0 {
		k.burns = truth.Burns
		b.count(c, truth.Point, "-", burn, theme.Danger, mine)
		if mine {
			b.jolt = 1
			s.Sound.Play(sound.Hurt)
		}
	}
	const betweenViews = dragons.TickRate / dragons.ViewRate
	if !mine && float64(truth.Deed.Tick-b.newsTick+betweenViews-1) > (c.Time-b.newsAt)*dragons.TickRate {
		return
	}
	if truth.Point != k.cell {
		k.left = truth.X < k.cell.X || truth.X == k.cell.X && k.left
		k.from, k.cell, k.movedAt = k.at(c.Time), truth.Point, c.Time
	}
	// The server may move a predicted deed by a tick or two, and it is still the same.
	if truth.Deed.Tick >= k.deed.Tick+v.Interval-1 || k.deed.Order == 0 && truth.Deed.Order != 0 {
		k.deed, k.deedAt = truth.Deed, c.Time
		b.perform(s, v, k, mine)
	}
}

func (b *board) perform(s *boards.Scene, v *dragons.View, k *knight, mine bool) {
	target := k.cell.Add(k.deed.Toward)
	k.left = k.deed.Toward.X < 0 || k.deed.Toward.X == 0 && k.left
	switch k.deed.Order {
	case dragons.Strike:
		b.count(s.Canvas, target, "-", k.deed.Amount, theme.Accent, mine)
		if _, d := v.At(target); d != nil && d.ID < len(b.dragons) {
			b.dragons[d.ID].hurtAt = s.Canvas.Time
		}
		if mine {
			b.particles.Burst(b.cells().Center(target), 4, b.cell, flame)
			s.Sound.Play(sound.Slash)
		}
	case dragons.Heal:
		patient, _ := v.At(target)
		mine = mine || patient != nil && patient.Seat == v.Seat
		if b.count(s.Canvas, target, "+", k.deed.Amount, theme.Good, mine); mine {
			s.Sound.Play(sound.Mend)
		}
	}
}

func (b *board) followDragon(s *boards.Scene, v *dragons.View, truth *dragons.Dragon) {
	c := s.Canvas
	for len(b.dragons) <= truth.ID {
		b.dragons = append(b.dragons, dragon{slainAt: longAgo})
	}
	d, health := &b.dragons[truth.ID], float64(truth.Health)/float64(truth.Full)
	if d.seen == 0 {
		*d = dragon{trail: health, left: truth.X > v.Board.W/2, cameAt: longAgo, blowAt: longAgo, hurtAt: longAgo, slainAt: longAgo}
		if truth.Strikes <= v.Tick {
			d.struck = truth.Strikes
		}
		if v.Phase == dragons.Fighting && v.Tick-v.Arrival < dragons.TickRate {
			d.cameAt = c.Time + float64(truth.ID%5)*0.06
		}
	}
	me := v.Knight(v.Seat)
	heard := me != nil && me.Distance(truth.Point) <= earshot
	if truth.Strikes != d.Strikes && truth.Strikes != d.struck {
		d.aimedAt = s.Frame.Tick
		d.left = truth.Facing == grid.Left || truth.Facing != grid.Right && d.left
		if heard && truth.Threatens(me.Point, v.Tick) {
			s.Sound.Play(sound.Growl)
		}
	}
	d.Dragon, d.seen, d.trail = *truth, b.frames, paint.Approach(d.trail, health, 0.25, c.Delta)
	if d.Strikes > d.struck && s.Frame.Tick >= float64(d.Strikes) && !v.Phase.Over() {
		d.struck, d.blow, d.blowAt = d.Strikes, d.Aim, c.Time
		for cell := range dragons.Around(d.Point, dragons.Reach) {
			if d.Aim.Has(cell.Sub(d.Point)) && v.Board.Contains(cell) && len(b.scorches) < 200 {
				b.scorches = append(b.scorches, scorch{cell, c.Time})
			}
		}
		if heard {
			s.Sound.PlayAt(sound.Flame, float64(d.X-me.X)/earshot)
		}
	}
}

// wellInSight reports whether a unit that appears or vanishes on a cell cannot
// simply have crossed the edge of the view.
func wellInSight(v *dragons.View, cell grid.Point) bool {
	for near := range dragons.Around(cell, 2) {
		if v.Board.Contains(near) && !v.Area.Has(near) {
			return false
		}
	}
	return true
}

// mourn sees off the units that the view no longer has.
func (b *board) mourn(s *boards.Scene, v *dragons.View) {
	c, me := s.Canvas, v.Knight(v.Seat)
	for seat := range games.Seat(len(b.knights)) {
		k := &b.knights[seat]
		if k.seen == 0 || k.seen == b.frames {
			continue
		}
		if k.seen = 0; seat == v.Seat {
			b.jolt = 1
			s.Sound.Play(sound.Crash)
		}
		if wellInSight(v, k.cell) {
			b.particles.Burst(b.cells().Center(k.cell), 14, b.cell*1.4, s.Look(seat).Color)
			b.particles.Ripple(b.cells().Center(k.cell), b.cell*1.6, theme.Danger)
		}
	}
	for i := range b.dragons {
		d := &b.dragons[i]
		if d.seen == 0 || d.seen == b.frames {
			continue
		}
		if d.seen = 0; v.Area.Has(d.Point) {
			d.slainAt = c.Time
			at := b.cells().Center(d.Point)
			b.particles.Burst(at, 18, b.cell*2.6, breedOf(d.Attack).hide)
			b.particles.Burst(at, 12, b.cell*2, theme.Accent)
			b.particles.Ripple(at, b.cell*3, theme.Accent)
			if me != nil && me.Distance(d.Point) <= earshot {
				s.Sound.Play(sound.Slay)
			}
		}
	}
	b.scorches = slices.DeleteFunc(b.scorches, func(m scorch) bool { return c.Time-m.born > scorchTime })
	b.numbers = slices.DeleteFunc(b.numbers, func(n number) bool { return c.Time-n.born > numberTime })
}
