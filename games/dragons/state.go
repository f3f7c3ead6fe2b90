package dragons

import (
	"math/bits"
	"slices"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
)

// state is the whole battle. Its view keeps the dead too, so that a knight's
// index is its seat and a dragon's its ID.
type state struct {
	View
	dice     dice.Dice
	follows  []games.Seat // by seat: whose surroundings a player sees
	settings games.Values
	lairs    []Unit // from the map, if there is one

	acting []games.Seat // scratch space
}

func newState(setup games.Setup) *state {
	side := setup.Settings[boardSetting]
	s := &state{dice: dice.New(setup.Seed), settings: setup.Settings}
	s.Seat, s.Board = games.Watcher, grid.Size{W: side, H: side}
	s.Interval, s.Waves = interval(setup.Settings[paceSetting]), setup.Settings[wavesSetting]
	if m := new(arena); wire.Decode(setup.Map, m) == nil {
		s.Board, s.lairs = m.board, m.lairs
	}
	for range setup.Seats {
		s.enlist(setup.Seats)
	}
	s.nextWave()
	s.survey()
	return s
}

// AddSeat implements [games.Opener].
func (s *state) AddSeat() bool {
	if len(s.Knights) == games.MaxSeats || s.Phase.Over() {
		return false
	}
	s.raise(s.enlist(len(s.Knights) + 1))
	s.survey()
	return true
}

// Step implements [games.State]. Knights act in an order drawn afresh for each
// tick, and dragons after them, so a dodge in the last tick still counts.
func (s *state) Step(inputs []games.Input) {
	if s.Phase.Over() {
		return
	}
	s.Tick++
	s.acting = s.acting[:0]
	for seat := range s.Knights {
		if s.listen(&s.Knights[seat], inputs[seat]) {
			s.acting = append(s.acting, games.Seat(seat))
		}
	}
	s.dice.Shuffle(s.acting)
	for _, seat := range s.acting {
		if k := &s.Knights[seat]; s.act(k, stanceOf(inputs[seat].Held)) {
			s.land(k)
		}
	}
	for i := range s.Dragons {
		if d := &s.Dragons[i]; d.Health > 0 {
			s.rage(d)
		}
	}
	if s.Phase == Lull && s.Tick >= s.Arrival {
		s.nextWave()
	}
	s.survey()
	switch {
	case s.Standing == 0:
		s.Phase = Lost
	case s.Phase == Lull || s.DragonsLeft > 0:
	case s.Wave == s.Waves:
		s.Phase = Won
	default:
		s.Phase, s.Arrival = Lull, s.Tick+lull
	}
}

// land gives a knight's strike or heal its effect.
func (s *state) land(k *Knight) {
	switch patient, foe := s.At(k.Add(k.Deed.Toward)); k.Deed.Order {
	case Strike:
		s.wound(&foe.Unit, k.Deed.Amount)
	case Heal:
		patient.Health += k.Deed.Amount
	}
	k.Score = min(k.Score+k.Deed.Amount, games.MaxScore)
}

func (s *state) wound(u *Unit, damage int) {
	if u.Health = max(u.Health-damage, 0); u.Health == 0 {
		*s.occupant(u.Point) = 0
	}
}

// survey works out once what every seat is told about the battle as a whole.
func (s *state) survey() {
	s.Party, s.Standing, s.DragonsLeft = len(s.Knights), 0, 0
	s.KnightSectors, s.DragonSectors, s.Leaders = Sectors{}, Sectors{}, s.Leaders[:0]
	count := func(u *Unit, living *int, sectors *Sectors) {
		if u.Health > 0 {
			if *living++; s.Large() {
				sectors.add(s.Board, u.Point)
			}
		}
	}
	for i := range s.Dragons {
		count(&s.Dragons[i].Unit, &s.DragonsLeft, &s.DragonSectors)
	}
	for i := range s.Knights {
		k := &s.Knights[i]
		count(&k.Unit, &s.Standing, &s.KnightSectors)
		rank := len(s.Leaders)
		for rank > 0 && s.Leaders[rank-1].Score < k.Score {
			rank--
		}
		if rank < maxLeaders {
			s.Leaders = slices.Insert(s.Leaders[:min(len(s.Leaders), maxLeaders-1)], rank, Leader{k.Seat, k.Score})
		}
	}
	for seat, followed := range s.follows {
		if last := &s.Knights[followed]; last.Health == 0 && s.Standing > 0 {
			s.follows[seat] = s.nearestStanding(last.Point)
		}
	}
}

func (s *state) nearestStanding(cell grid.Point) games.Seat {
	nearest, least := games.Seat(0), 2*maxSide
	for i := range s.Knights {
		if k := &s.Knights[i]; k.Health > 0 && k.Distance(cell) < least {
			nearest, least = k.Seat, k.Distance(cell)
		}
	}
	return nearest
}

// sight returns the part of the board that a seat is sent.
func (s *state) sight(seat games.Seat) Area {
	if seat < 0 {
		return s.Area
	}
	centre := s.Knights[s.follows[seat]].Point
	size := grid.Size{W: min(Sight, s.Board.W), H: min(Sight, s.Board.H)}
	return Area{grid.Point{
		X: min(max(centre.X-Sight/2, 0), s.Board.W-size.W),
		Y: min(max(centre.Y-Sight/2, 0), s.Board.H-size.H),
	}, size}
}

// Show implements [games.State]. Its cost follows the area in sight, not the party.
func (s *state) Show(seat games.Seat, view games.View) {
	v := view.(*View)
	v.Seat, v.Tick, v.Outline, v.Area = seat, s.Tick, s.Outline, s.sight(seat)
	v.Leaders = append(v.Leaders[:0], s.Leaders...)
	v.Knights, v.Dragons, v.occupants = v.Knights[:0], v.Dragons[:0], v.occupants[:0]
	if seat == games.Outsider {
		return
	}
	// Sets of bits put the units in an order that lasts, which keeps deltas short.
	var knights, dragons [(max(games.MaxSeats, maxDragons) + 63) / 64]uint64
	if seat >= 0 {
		knights[seat/64] = 1 << (seat % 64)
	}
	for y := range v.Area.H {
		first := s.Board.Index(grid.Point{X: v.Area.X, Y: v.Area.Y + y})
		for _, n := range s.occupants[first : first+v.Area.W] {
			if n > 0 {
				knights[uint(n-1)/64] |= 1 << (uint(n-1) % 64)
			} else if n < 0 {
				dragons[uint(-1-n)/64] |= 1 << (uint(-1-n) % 64)
			}
		}
	}
	v.Knights, v.Dragons = pick(v.Knights, s.Knights, knights[:]), pick(v.Dragons, s.Dragons, dragons[:])
	for i := range v.Knights {
		if k := &v.Knights[i]; k.Seat != seat {
			k.Score, k.queued = 0, orders{}
		}
	}
}

// pick adds to dst the items whose bits are set.
func pick[T any](dst, items []T, set []uint64) []T {
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			dst = append(dst, items[i*64+bits.TrailingZeros64(word)])
		}
	}
	return dst
}

// Result implements [games.State].
func (s *state) Result() (games.Result, bool) {
	if !s.Phase.Over() {
		return games.Result{}, false
	}
	team := 0
	for seat := range s.Knights {
		team += min(s.Knights[seat].Score, games.MaxScore-team)
	}
	result := games.Result{Points: slices.Repeat([]int{team}, len(s.Knights)), Final: true, Verdict: games.TeamLost}
	if s.Phase == Won {
		result.Verdict = games.TeamWon
	}
	return result, true
}

// Disguise implements [games.State]. Hidden are the dice, what others have
// pressed, and all about far units but their sectors.
func (s *state) Disguise(seat games.Seat, d *dice.Dice) {
	s.dice = dice.New(d.Seed())
	area := s.sight(seat)
	for i := range s.Knights {
		if k := &s.Knights[i]; k.Seat != seat {
			k.queued = orders{Order(d.Below(int(Heal) + 1))}
			if !area.Has(k.Point) {
				k.Attack = d.Between(minAttack, maxAttack)
			}
		}
	}
	for i := range s.Dragons {
		if dragon := &s.Dragons[i]; !area.Has(dragon.Point) {
			dragon.Health = min(dragon.Health, d.Between(1, dragon.Full))
		}
	}
}

// Code implements [wire.Value].
func (s *state) Code(c *wire.Codec) {
	s.View.Code(c)
	s.dice.Code(c)
	c.Ints(&s.follows, games.MaxSeats, 0, games.Seat(len(s.Knights)-1))
	for i := range s.Knights {
		c.Require(s.Knights[i].Seat == games.Seat(i))
		s.Knights[i].codePrivate(c)
	}
	if c.Require(len(s.follows) == s.Party && len(s.Knights) == s.Party && s.Area == Area{Size: s.Board}) && c.Reading() {
		s.index()
	}
}
