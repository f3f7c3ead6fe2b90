package cycles

import (
	"cmp"

	"lancade/games"
	"lancade/games/grid"
)

// surveyor shares out the free cells by who would reach each first.
type surveyor struct {
	free, won          bitmap
	mine, theirs, next bitmap // the fronts of the floods
	whole              bool   // the last survey saw the end of what the bot can win
}

// surveyBudget is the most words that one side's flood may visit. It bounds a
// decision's time, and lets it see across any board of the usual sizes.
const surveyBudget = 16_000

// survey floods from a cell for some steps, in a race with the rivals if they
// count. It returns the cells won, and the mean of those that each rival won.
func (s *surveyor) survey(v *View, from grid.Point, steps int, race bool) (mine, theirs int) {
	s.free.complement(&v.walls, v.Size, v.Inset(v.Tick+TickRate/2))
	s.mine.reset(v.Size)
	s.theirs.reset(v.Size)
	s.next.reset(v.Size)
	s.mine.put(from, true)
	s.free.put(from, false)
	s.won.copy(&s.mine)
	rivals := 0
	for i := range v.Cycles {
		if c := &v.Cycles[i]; race && c.Fate != Dead && games.Seat(i) != v.Seat {
			s.theirs.put(c.Head, true)
			rivals++
		}
	}
	grow := func(front *bitmap, last int) int {
		if last == 0 {
			return 0
		}
		won := s.next.spread(front, &s.free)
		*front, s.next = s.next, *front
		return won
	}
	// The rivals have a step in hand, for the one that the bot has taken, and win ties.
	myGain, theirGain := 1, grow(&s.theirs, rivals)
	for range min(steps, surveyBudget/len(s.free.words)) {
		theirGain = grow(&s.theirs, theirGain)
		if myGain = grow(&s.mine, myGain); myGain > 0 {
			s.won.add(&s.mine)
		}
		mine, theirs = mine+myGain, theirs+theirGain
	}
	s.whole = myGain == 0
	return mine, theirs / max(rivals, 1)
}

// maxRehearsal is the most cells that a decision rides through in its head.
// With more room than that, a dead end is no danger yet.
const maxRehearsal = 2000

// rehearse rides through what the last survey won with one hand on the wall,
// and returns how many cells it lasts. It turns away from a cell that would cut
// the rest in two, and the border closes in on it as it will.
func (s *surveyor) rehearse(v *View, cell grid.Point, heading grid.Dir, hand int) (cells int) {
	room := &s.next
	room.copy(&s.won)
	for ; cells < maxRehearsal; cells++ {
		room.put(cell, false)
		inset, best := v.Inset(v.Tick+(cells+2)*CellLength/v.Speed), grid.None
		for _, quarters := range [...]int{hand, 0, -hand} {
			d := heading.Turned(quarters)
			if next := cell.Step(d); room.has(next) && v.inside(next, inset) {
				if !room.cutAt(next, d) {
					best = d
					break
				}
				best = cmp.Or(best, d)
			}
		}
		if best == grid.None {
			break
		}
		cell, heading = cell.Step(best), best
	}
	return cells
}

// cutAt reports whether entering a cell parts its neighbours, as far as the cells around it tell.
func (b *bitmap) cutAt(cell grid.Point, heading grid.Dir) bool {
	ahead, side := cell.Step(heading), heading.Turned(1).Offset()
	left, right := b.has(cell.Sub(side)), b.has(cell.Add(side))
	if !b.has(ahead) {
		return left == right
	}
	return left && !b.has(ahead.Sub(side)) || right && !b.has(ahead.Add(side))
}
