package grid

// Search spreads over a board breadth first. It keeps its memory from one run
// to the next, so a bot can search on every step without allocating.
type Search struct {
	size    Size
	steps   []int32 // one more than the distance; 0 where not reached
	reached []Point
}

// Run spreads from start through the cells that open accepts, given how many
// steps it takes to get there. It returns those reached, nearest first and
// start included, in a slice that holds until the next run.
func (s *Search) Run(size Size, start Point, open func(cell Point, steps int) bool) []Point {
	if size != s.size {
		s.size, s.steps, s.reached = size, make([]int32, size.Cells()), nil
	}
	for _, cell := range s.reached {
		s.steps[size.Index(cell)] = 0
	}
	s.reached = append(s.reached[:0], start)
	s.steps[size.Index(start)] = 1
	for i := 0; i < len(s.reached); i++ {
		from := s.reached[i]
		steps := s.steps[size.Index(from)]
		for _, d := range Dirs() {
			if to := from.Step(d); size.Contains(to) && s.steps[size.Index(to)] == 0 && open(to, int(steps)) {
				s.steps[size.Index(to)] = steps + 1
				s.reached = append(s.reached, to)
			}
		}
	}
	return s.reached
}

// Steps returns how far a cell of the board was from the last run's start, or
// false if it was not reached.
func (s *Search) Steps(cell Point) (int, bool) {
	steps := s.steps[s.size.Index(cell)]
	return int(steps - 1), steps > 0
}
