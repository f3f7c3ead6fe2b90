package dragons

import "lancade/games/grid"

// rage is a dragon's turn: it lands the blow that it announced, or takes aim.
func (s *state) rage(d *Dragon) {
	switch {
	case s.Tick == d.Strikes:
		for cell := range Around(d.Point, Reach) {
			if k, _ := s.At(cell); k != nil && d.Aim.Has(cell.Sub(d.Point)) {
				k.Burns = (k.Burns + d.Attack) % BurnsWrap
				s.wound(&k.Unit, d.Attack)
			}
		}
	case s.Tick >= max(d.Strikes+recovery, s.Arrival+landing):
		if victim := s.victim(d); victim != nil {
			s.aim(d, victim.Sub(d.Point))
		}
	}
}

// victim draws one of the knights in a dragon's reach, or returns nil.
func (s *state) victim(d *Dragon) *Knight {
	var victim *Knight
	seen := 0
	for cell := range Around(d.Point, Reach) {
		if k, _ := s.At(cell); k != nil {
			if seen++; s.dice.Below(seen) == 0 {
				victim = k
			}
		}
	}
	return victim
}

// aim announces a blow that covers an offset: a breath to that side, a sweep of
// the tail at that distance or, from a wounded dragon, fire all around.
func (s *state) aim(d *Dragon, victim grid.Point) {
	along := func(offset grid.Point, dir grid.Dir) int { return offset.X*dir.Offset().X + offset.Y*dir.Offset().Y }
	for _, dir := range grid.Dirs() {
		if along(victim, dir) > along(victim, d.Facing) {
			d.Facing = dir
		}
	}
	const breath, sweep, inferno = 0, 1, 2
	blow, steps := s.dice.Between(breath, sweep), 1
	if 2*d.Health < d.Full && s.dice.Below(2) == 0 {
		blow, steps = inferno, Reach // there must be time to walk out of it
	}
	var origin grid.Point
	d.Aim, d.Strikes = 0, s.Tick+steps*s.Interval+grace(s.settings[temperSetting], s.Wave)
	for offset := range Around(origin, Reach) {
		if blow == inferno || blow == breath && along(offset, d.Facing) > 0 ||
			blow == sweep && offset.Distance(origin) == victim.Distance(origin) {
			d.Aim |= cellAt(offset)
		}
	}
}
