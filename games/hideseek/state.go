package hideseek

import (
	"cmp"
	"math"
	"slices"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
)

// state is the whole world and its recent past. Chance only sets it up.
type state struct {
	World
	past past
}

func newState(setup games.Setup) *state {
	d, values, seats := dice.New(setup.Seed), setup.Settings, setup.Seats
	plan := Plan{
		Map:   cmp.Or(Map(values[mapSetting]), Map(d.Between(int(Manor), int(Generated)))),
		Rooms: cmp.Or(values[sizeSetting], 6+seats/10),
		Seed:  uint32(d.Below(math.MaxInt32)),
	}
	s := &state{Level: plan.Build()}
	s.CaughtSeek, s.GhostsSeeAll = values[caughtSetting] == 1, values[ghostSetting] == 1

	// Dealing the seats out over the rounds lets everyone seek exactly once.
	most := cmp.Or(values[seekersSetting], (seats+4)/5)
	s.Rounds = max((seats+most-1)/most, 2)
	s.Round = min(setup.Round, s.Rounds-1) // players may have left since the match began
	s.resize(seats)
	for seat := range seats {
		if seat%s.Rounds == s.Round {
			s.Roles[seat] = Seeker
		}
		s.Present |= 1 << seat
	}
	seconds := cmp.Or(values[timeSetting], fairSeconds(s.With(Hider).Len(), s.With(Seeker).Len()))
	s.Deadline = HideTicks + seconds*TickRate
	s.gather(&d)
	return s
}

// fairSeconds is the time in which bots find everyone about half of the time.
func fairSeconds(hiders, seekers int) int {
	return max(25+12*hiders/seekers-4*seekers, 30) / 5 * 5
}

// gather stands the seekers at the start, and the hiders around them.
func (s *state) gather(d *dice.Dice) {
	var search grid.Search
	cells := search.Run(s.Level.Size, s.Level.Start, func(cell grid.Point, steps int) bool {
		return steps <= 4 && !s.Level.Solid(cell)
	})
	seekers := s.With(Seeker).Len()
	const inner = 5 // the start and its neighbours
	around := cells[max(seekers, inner):]
	d.Shuffle(around[:max(len(s.Roles)-seekers, 8)])
	for seat, role := range s.Roles {
		from := &around
		if role == Seeker {
			from = &cells
		}
		s.Positions[seat], *from = middle((*from)[0]), (*from)[1:]
		s.Motions[seat].Facing = 1 + Headings/4
	}
}

// Step implements [games.State].
func (s *state) Step(inputs []games.Input) {
	if s.Over() {
		return
	}
	s.advance(s.Present, func(seat games.Seat) games.Input { return inputs[seat] })
	copy(s.past.at(s.Tick)[:], s.Positions)
	s.tagging(inputs)
}

// Show implements [games.State].
func (s *state) Show(seat games.Seat, view games.View) {
	v := view.(*View)
	v.resize(len(s.Roles))
	v.Seat, v.Level, v.Rules, v.Tick, v.Present = seat, s.Level, s.Rules, s.Tick, s.sight(seat)
	copy(v.Roles, s.Roles)
	copy(v.Fates, s.Fates)
	clear(v.Positions)
	clear(v.Motions)
	for seen := range v.Present.All() {
		v.Positions[seen], v.Motions[seen] = s.Positions[seen], s.Motions[seen]
	}
	for _, r := range s.Ripples {
		if s.hears(seat, r) {
			v.Ripples = append(v.Ripples, r)
		}
	}
}

// Result implements [games.State].
func (s *state) Result() (games.Result, bool) {
	if !s.Over() {
		return games.Result{}, false
	}
	result := games.Result{Final: s.Round == s.Rounds-1}
	for seat := range s.Present.All() {
		result.Points = append(result.Points, s.Points(seat))
	}
	return result, true
}

// Out implements [games.Eliminator].
func (s *state) Out(seat games.Seat) bool { return s.Roles[seat] == Ghost }

// Disguise implements [games.State]. Whoever is out of sight may be anywhere
// else that is, doing anything; and nobody is told the past.
func (s *state) Disguise(seat games.Seat, d *dice.Dice) {
	anywhere := func() Vec { return Vec{d.Below(s.Level.Size.W * Tile), d.Below(s.Level.Size.H * Tile)} }
	for other := range (s.Present &^ s.sight(seat)).All() {
		was := s.Positions[other]
		s.Positions[other] = anywhere()
		if s.sight(seat).Has(other) {
			s.Positions[other] = was
		}
		s.Motions[other] = Motion{Facing: Heading(d.Between(1, Headings)), Moving: d.Below(2) == 0, Sneaking: d.Below(2) == 0}
	}
	s.Ripples = slices.DeleteFunc(s.Ripples, func(r Ripple) bool { return !s.hears(seat, r) })
	for tick := range s.past {
		s.past[tick][d.Below(len(s.Roles))] = anywhere()
	}
}

// Code implements [wire.Value].
func (s *state) Code(c *wire.Codec) {
	s.World.Code(c)
	c.Require(s.Present.Len() == len(s.Roles))
	for tick := range s.past {
		for seat := range s.Roles {
			s.Level.codePlace(c, &s.past[tick][seat])
		}
	}
}
