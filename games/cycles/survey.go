package cycles

import (
	"lancade/games"
	"lancade/games/grid"
)

// surveyor shares out the free cells by who would reach each first.
type surveyor struct {
	free, won          bitmap
	mine, theirs, next bitmap // the fronts of the floods

	size    grid.Size
	order   []int32 // in which a walk came to each cell, from 1
	visited int32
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
	return mine, theirs / max(rivals, 1)
}

// maxWalk is the most cells that a decision walks one by one, for each move.
// With more room than that, a dead end is no danger yet.
const maxWalk = 2500

// usable returns how many of the cells that the last survey won one ride could
// cover. Of several rooms that each have a single door, it can enter only one.
func (s *surveyor) usable(size grid.Size, from grid.Point) int {
	if len(s.order) != size.Cells() {
		s.order = make([]int32, size.Cells())
	}
	clear(s.order)
	s.size, s.visited = size, 0
	_, room, beyond := s.walk(from)
	return room + beyond
}

// walk searches depth first, as Hopcroft and Tarjan do to find cut vertices. It
// returns the earliest cell that the search from here touched, the cells of it
// that are in this room, and the most that lie beyond any one door.
func (s *surveyor) walk(cell grid.Point) (earliest int32, room, beyond int) {
	s.visited++
	here := s.visited
	s.order[s.size.Index(cell)], earliest, room = here, here, 1
	for _, next := range [...]grid.Point{{X: cell.X - 1, Y: cell.Y}, {X: cell.X + 1, Y: cell.Y}, {X: cell.X, Y: cell.Y - 1}, {X: cell.X, Y: cell.Y + 1}} {
		if !s.won.has(next) {
			continue
		}
		if seen := s.order[s.size.Index(next)]; seen > 0 {
			earliest = min(earliest, seen)
			continue
		}
		if back, cells, further := s.walk(next); back >= here {
			beyond = max(beyond, cells+further)
		} else {
			earliest, room, beyond = min(earliest, back), room+cells, max(beyond, further)
		}
	}
	return earliest, room, beyond
}
