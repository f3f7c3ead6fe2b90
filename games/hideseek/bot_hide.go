package hideseek

import "lancade/games/grid"

// hiding is what a hider remembers.
type hiding struct {
	danger   grid.Search // spreads from where a seeker was last seen or heard
	threat   Vec
	runUntil int // tick
	movedAt  int // the tick at which it last chose where to go
}

// hide takes cover, slips away from what comes near, and runs once it is seen.
func (b *bot) hide(v *View) {
	if b.movedAt == 0 {
		b.threat = middle(v.Level.Start)
	}
	covered := v.Level.At(b.at.Cell()) == Cover && len(b.route) == 0
	rested := v.Tick-b.movedAt > TickRate/3
	seeker, sees := b.nearest(v, Seeker)
	step, hears := b.news(v, Seeker)
	switch {
	case v.Hiding():
		if b.movedAt == 0 || len(b.route) == 0 && !covered {
			b.takeCover(v)
		}
	case sees:
		// Nerve: from cover it lets a seeker come almost near enough to see it.
		b.threat = v.Positions[seeker]
		if !covered || b.threat.within(CoverSight+Radius, b.at) {
			b.runUntil = v.Tick + TickRate*2/3
			if rested {
				b.escape(v, 16)
			}
		}
	case hears && step.At.within(14*Tile, b.at):
		// It leaves cover ahead of footsteps that come nearer, while it can do so unseen.
		gap := step.At.sub(b.at).length()
		coming := gap < b.threat.sub(b.at).length()-Tile && gap > Sight+2*Tile
		if b.threat = step.At; (!covered || coming) && rested {
			b.escape(v, 16)
		}
	case b.betrayed(v) && v.Tick-b.movedAt > TickRate, len(b.route) == 0 && !covered && v.Tick-b.movedAt > 2*TickRate:
		if hears {
			b.threat = step.At
		}
		b.escape(v, 14)
	}
	b.sneak = v.Tick >= b.runUntil && v.Tick > HideTicks-TickRate/2
	b.follow(v)
}

// betrayed reports whether a ripple marks where the bot stands.
func (b *bot) betrayed(v *View) bool {
	for _, r := range v.Ripples {
		if r.Seat == v.Seat && r.Pulse && r.At.within(Tile, b.at) {
			return true
		}
	}
	return false
}

// takeCover picks any cover that is well away from the start.
func (b *bot) takeCover(v *View) {
	b.movedAt = max(v.Tick, 1)
	b.choose(v, v.Level.open, func(cell grid.Point, steps int) int {
		return 100*bit(v.Level.At(cell) == Cover && steps < 45) + min(cell.Distance(v.Level.Start), 14) + b.dice.Below(20)
	})
}

// escape picks a place within some steps that the bot can reach before the
// threat can: far from it, out of its sight, and in cover if there is any.
func (b *bot) escape(v *View, reach int) {
	b.movedAt = v.Tick
	b.danger.Run(v.Level.Size, b.threat.Cell(), func(cell grid.Point, steps int) bool {
		return steps <= 2*reach && !v.Level.Solid(cell)
	})
	theirs := func(cell grid.Point) int {
		if steps, ok := b.danger.Steps(cell); ok {
			return steps
		}
		return 2 * reach
	}
	safe := func(cell grid.Point, steps int) bool {
		return steps <= reach && !v.Level.Solid(cell) && steps < theirs(cell)
	}
	b.choose(v, safe, func(cell grid.Point, steps int) int {
		return 2*theirs(cell) - steps + 12*bit(v.Level.At(cell) == Cover && steps > 3) +
			6*bit(!v.Level.Sees(b.threat, middle(cell))) + b.dice.Below(7)
	})
}
