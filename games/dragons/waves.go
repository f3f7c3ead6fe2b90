package dragons

import (
	"lancade/games"
	"lancade/games/grid"
)

// enlist adds a knight who is not on the board yet, and makes room for it. The
// weaker its arm, the more it can take, and a party of under six has no weak arms.
func (s *state) enlist(party int) *Knight {
	seat := games.Seat(len(s.Knights))
	attack := s.dice.Between(max(minAttack, 7-party), maxAttack)
	full := minHealth + maxAttack - attack + s.dice.Below(2)
	s.Knights = append(s.Knights, Knight{Seat: seat, Full: full, Attack: attack})
	s.follows = append(s.follows, seat)

	for s.Board.Cells()*knightsInSight < len(s.Knights)*Sight*Sight {
		if s.Board.W <= s.Board.H {
			s.Board.W++
		} else {
			s.Board.H++
		}
	}
	if s.Area.Size != s.Board {
		s.Area.Size, s.occupants = s.Board, s.occupants[:0]
	}
	return &s.Knights[seat]
}

// nextWave brings the dragons, and every knight to full health. Those who lived
// through the last wave hit harder.
func (s *state) nextWave() {
	s.Wave++
	s.Phase, s.Arrival, s.Dragons = Fighting, s.Tick, s.Dragons[:0]
	for i := range s.Knights {
		if k := &s.Knights[i]; k.Health > 0 {
			k.Health, k.Attack = k.Full, min(k.Attack+1, maxAttack)
		}
	}
	for _, lair := range s.lairs {
		if k, _ := s.At(lair.Point); k != nil {
			k.Health = 0 // to be raised elsewhere
		}
		s.hatch(lair)
	}
	if s.lairs == nil {
		for range s.flock() {
			s.hatch(Unit{Point: s.roost()})
		}
	}
	for i := range s.Knights {
		if k := &s.Knights[i]; k.Health == 0 {
			s.raise(k)
		}
	}
}

// flock returns how many dragons this wave has. Each adds half of the first.
func (s *state) flock() int {
	first := s.settings[dragonsSetting]
	if first == 0 {
		first = (len(s.Knights) + knightsPerDragon - 1) / knightsPerDragon
	}
	return min(first+(s.Wave-1)*max(first/2, 1), mostDragons(s.Board))
}

func mostDragons(board grid.Size) int { return min(board.Cells()/cellsPerDragon, maxDragons) }

// hatch adds a dragon, and rolls whatever the lair leaves open.
func (s *state) hatch(lair Unit) {
	if lair.Full == 0 {
		lair.Full = s.dice.Between(minDragonHealth, maxDragonHealth)
	}
	if lair.Attack == 0 {
		lair.Attack = s.dice.Between(minDragonAttack, maxDragonAttack)
	}
	lair.Health = lair.Full
	s.Dragons = append(s.Dragons, Dragon{ID: len(s.Dragons), Unit: lair, Facing: grid.Down})
	*s.occupant(lair.Point) = int16(-len(s.Dragons))
}

// roost finds a cell for a dragon, clear of the edge and of knights. Every other
// one settles by the last, and together they leave fewer cells to dodge to.
func (s *state) roost() grid.Point {
	const nest = 2 * Reach
	near, spread := grid.Point{}, maxSide
	if n := len(s.Dragons); n%2 == 1 {
		near, spread = s.Dragons[n-1].Point, nest-1
	}
	inland := Area{grid.Point{X: 1, Y: 1}, grid.Size{W: s.Board.W - 2, H: s.Board.H - 2}}
	return s.vacancy(near, spread, func(cell grid.Point) bool {
		for other := range Around(cell, Reach) {
			if k, d := s.At(other); k != nil || d != nil {
				return false
			}
		}
		return inland.Has(cell)
	})
}

// raise puts a knight on the board, out of the dragons' reach and by the party.
func (s *state) raise(k *Knight) {
	near := grid.Point{X: s.Board.W / 2, Y: s.Board.H / 2}
	if friend := &s.Knights[s.dice.Below(len(s.Knights))]; friend.Health > 0 {
		near = friend.Point
	}
	k.Point = s.vacancy(near, 2+len(s.Knights)/knightsPerDragon, func(cell grid.Point) bool { return !s.exposed(cell) })
	k.Health, k.queued, s.follows[k.Seat] = k.Full, orders{}, k.Seat
	*s.occupant(k.Point) = int16(1 + k.Seat)
}

// vacancy draws a free cell that suits, within spread of near on each axis. It
// looks ever wider, and in the end takes any: most of a board is always free.
func (s *state) vacancy(near grid.Point, spread int, suits func(grid.Point) bool) grid.Point {
	const patience, triesPerRing = 200, 8
	for try := 0; ; try++ {
		r := spread + try/triesPerRing
		cell := grid.Point{
			X: s.dice.Between(max(near.X-r, 0), min(near.X+r, s.Board.W-1)),
			Y: s.dice.Between(max(near.Y-r, 0), min(near.Y+r, s.Board.H-1)),
		}
		if s.free(cell) && (try >= patience || suits(cell)) {
			return cell
		}
	}
}
