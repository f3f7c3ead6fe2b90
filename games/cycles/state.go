package cycles

import (
	"cmp"
	"slices"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
)

// state is a watcher's view, and what only the server does: deaths, chance and scores.
type state struct {
	View
	setup games.Setup
	dice  dice.Dice
}

func newState(setup games.Setup) *state {
	s, values := &state{setup: setup, dice: dice.New(setup.Seed)}, setup.Settings
	s.Seat = games.Watcher
	s.Rules = Rules{
		Size:     boardFor(setup.Seats, values[widthSetting], values[heightSetting]),
		Speed:    values[speedSetting],
		Decay:    values[speedSetting] * values[decaySetting] / 4,
		Closing:  values[closingSetting],
		Grind:    s.on(grindSetting),
		Survival: s.on(survivalSetting),
		Bounty:   s.on(bountySetting),
	}
	s.Target = cmp.Or(values[targetSetting], s.usualTarget(setup.Seats))
	s.walls.reset(s.Size)
	s.line(setup.Seats)
	return s
}

func (s *state) on(setting int) bool { return s.setup.Settings[setting] == 1 }

// Step implements [games.State].
func (s *state) Step(inputs []games.Input) {
	if s.Over {
		return
	}
	for seat, in := range inputs {
		s.Cycles[seat].control(in)
	}
	s.advance()
	// Blame comes before any wall vanishes: its owner may have crashed just now too.
	for i := range s.Cycles {
		if c := &s.Cycles[i]; c.Fate == Blocked && c.Crash.Cause == HitWall {
			c.Crash.By = s.owner(c.Head.Step(c.Facing()), c.Crash.By)
		}
	}
	riding := 0
	for i := range s.Cycles {
		switch c := &s.Cycles[i]; c.Fate {
		case Riding:
			riding++
		case Blocked:
			c.Fate = Dead
			if s.on(vanishSetting) {
				c.paint(&s.walls, false)
				c.Gone = true
			}
		case Dead:
		}
	}
	s.Over = riding <= 1
	if s.on(pickupsSetting) && s.Tick%pickupEvery == 1 {
		s.scatter()
	}
}

// owner returns whose wall is on a cell. It may have been erased in this very tick.
func (s *state) owner(cell grid.Point, otherwise games.Seat) games.Seat {
	for seat := range s.Cycles {
		for solid := range s.Cycles[seat].cells {
			if solid == cell {
				return games.Seat(seat)
			}
		}
	}
	return otherwise
}

// scatter tops up the pickups, none so near a cycle that it could not be dodged.
func (s *state) scatter() {
	s.Pickups = slices.DeleteFunc(s.Pickups, func(p Pickup) bool { return !s.Free(p.Point) })
	for range len(s.Cycles) + 2 - len(s.Pickups) {
		cell := s.Size.At(s.dice.Below(s.Size.Cells()))
		near := func(c Cycle) bool { return c.Fate == Riding && c.Head.Distance(cell) <= s.Speed }
		if s.Free(cell) && s.pickupAt(cell) < 0 && !slices.ContainsFunc(s.Cycles, near) {
			s.Pickups = append(s.Pickups, Pickup{cell, Item(s.dice.Between(int(Nitro), int(Leak)))})
		}
	}
}

// Show implements [games.State].
func (s *state) Show(seat games.Seat, view games.View) {
	v := view.(*View)
	v.Rules, v.Seat, v.Tick, v.Over = s.Rules, seat, s.Tick, s.Over
	v.Pickups = append(v.Pickups[:0], s.Pickups...)
	v.walls.copy(&s.walls)
	v.Cycles = slices.Grow(v.Cycles[:0], len(s.Cycles))[:len(s.Cycles)]
	for i := range s.Cycles {
		space := v.Cycles[i].corners[:0]
		space = append(space, s.Cycles[i].corners...)
		v.Cycles[i] = s.Cycles[i]
		v.Cycles[i].corners = space
	}
}

// Result implements [games.State].
func (s *state) Result() (games.Result, bool) {
	if !s.Over {
		return games.Result{}, false
	}
	points := make([]int, len(s.Cycles))
	for seat := range points {
		points[seat] = s.Points(games.Seat(seat))
	}
	totals := slices.Clone(points)
	for seat, score := range s.setup.Scores {
		totals[seat] += score
	}
	slices.Sort(totals)
	best, second := totals[len(totals)-1], totals[max(len(totals)-2, 0)]
	return games.Result{Points: points, Final: best >= s.Target && (best > second || len(totals) == 1)}, true
}

// Disguise implements [games.State]. The only secret is where pickups will fall.
func (s *state) Disguise(_ games.Seat, d *dice.Dice) { s.dice = dice.New(d.Seed()) }

// Code implements [wire.Value].
func (s *state) Code(c *wire.Codec) {
	rules := s.Rules
	s.View.Code(c)
	c.Require(s.Rules == rules && s.Seat == games.Watcher && len(s.Cycles) == s.setup.Seats)
	s.dice.Code(c)
}
