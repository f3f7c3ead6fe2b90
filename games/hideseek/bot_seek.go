package hideseek

import "lancade/games/grid"

// seeking is what a seeker remembers.
type seeking struct {
	looked      []int      // by tile, the tick at which it was last seen to be empty
	from        grid.Point // where the bot last looked round
	lead        bool       // the route goes to where a hider was seen or heard
	stalk       bool       // this stretch of the sweep is done quietly
	listenUntil int        // the tick until which it stands and listens
}

// seek chases whom it sees, else runs to what it heard, else sweeps the map.
func (b *bot) seek(v *View) {
	b.lookRound(v)
	if prey, ok := b.nearest(v, Hider); ok {
		at := v.Positions[prey]
		b.lead, b.sneak = true, false
		// Aim at where they are going, and go on there if they vanish.
		ahead := at.add(v.Velocity(prey).resized(at.sub(b.at).length() / 2))
		if !v.Level.clear(at, ahead) {
			ahead = at
		}
		b.head(v, ahead.Cell())
		if b.passable(v, ahead) {
			b.steer(v, ahead)
		} else {
			b.follow(v)
		}
		return
	}
	b.lead = b.lead && len(b.route) > 0
	if r, ok := b.news(v, Hider); ok && b.worthChasing(v, r.At) {
		b.lead = true
		b.head(v, r.At.Cell())
		b.suspect(v, r.At.Cell())
	}
	if len(b.route) == 0 || !b.lead && b.looked[v.Level.Size.Index(b.route[0])] == v.Tick {
		b.sweep(v)
	}
	if !b.lead && v.Tick < b.listenUntil {
		b.heading = 0
		return
	}
	b.sneak = b.stalk && !b.lead
	b.follow(v)
}

// worthChasing reports whether a sound is not much further off than the lead in
// hand, nor better left to another seeker who was just heard near it.
func (b *bot) worthChasing(v *View, sound Vec) bool {
	gap := sound.sub(b.at).length()
	for _, r := range v.Ripples {
		if r.Seat != v.Seat && v.Roles[r.Seat] == Seeker && r.At.within(gap/2, sound) {
			return false
		}
	}
	return !b.lead || gap <= middle(b.route[0]).sub(b.at).length()+4*Tile
}

// around calls visit for the map's tiles within a square.
func around(l *Level, center grid.Point, reach int, visit func(cell grid.Point, index int)) {
	for y := max(center.Y-reach, 0); y <= min(center.Y+reach, l.Size.H-1); y++ {
		for x := max(center.X-reach, 0); x <= min(center.X+reach, l.Size.W-1); x++ {
			visit(grid.Point{X: x, Y: y}, y*l.Size.W+x)
		}
	}
}

// lookRound notes the tiles on which a hider would be seen.
func (b *bot) lookRound(v *View) {
	if b.at.Cell() == b.from {
		return
	}
	b.from = b.at.Cell()
	around(v.Level, b.from, Sight/Tile, func(cell grid.Point, i int) {
		reach := Sight
		if v.Level.tiles[i] == Cover {
			reach = CoverSight - Radius
		}
		if at := middle(cell); at.within(reach, b.at) && !v.Level.Solid(cell) && v.Level.clear(b.at, at) {
			b.looked[i] = v.Tick
		}
	})
}

// suspect forgets having looked near a sound.
func (b *bot) suspect(v *View, cell grid.Point) {
	around(v.Level, cell, 5, func(_ grid.Point, i int) { b.looked[i] = -longAgo })
}

// longAgo is the ticks after which a tile is as good as never seen.
const longAgo = 45 * TickRate

// sweep picks somewhere near that has not been seen for long, and likes cover.
func (b *bot) sweep(v *View) {
	b.lead, b.stalk = false, b.dice.Below(4) == 0
	b.listenUntil = v.Tick + b.dice.Below(TickRate)
	near := func(cell grid.Point, steps int) bool { return steps <= 40 && !v.Level.Solid(cell) }
	b.choose(v, near, func(cell grid.Point, steps int) int {
		looked := b.looked[v.Level.Size.Index(cell)]
		stale := min(v.Tick-looked, longAgo)
		if looked <= 0 {
			stale = longAgo - looked/4
		}
		return stale + (bit(v.Level.At(cell) == Cover)*6+b.dice.Below(24)-steps)*TickRate/2
	})
}
