package cycles

import (
	"cmp"

	"lancade/games/grid"
)

// boardFor fills in whichever side is 0, with about 750 cells for each player
// and a shape that suits a window.
func boardFor(seats, width, height int) grid.Size {
	usual := grid.Size{W: 3, H: 2}
	for usual.Cells() < 1200+750*seats {
		usual = grid.Size{W: usual.W + 3, H: usual.H + 2}
	}
	return grid.Size{W: cmp.Or(width, usual.W), H: cmp.Or(height, usual.H)}
}

// line cuts the board into equal lots and deals one to each cycle, which starts
// with three quarters of it ahead. Until it has crossed that, it can meet nothing.
func (s *state) line(seats int) {
	var lot grid.Size
	columns := 0
	for n := 1; n <= seats; n++ {
		rows := (seats + n - 1) / n
		if try := (grid.Size{W: s.Size.W / n, H: s.Size.H / rows}); min(try.W, try.H) > min(lot.W, lot.H) {
			lot, columns = try, n
		}
	}
	lots := make([]grid.Point, columns*((seats+columns-1)/columns))
	for i := range lots {
		lots[i] = grid.Point{X: i%columns*lot.W + lot.W/2, Y: i/columns*lot.H + lot.H/2}
	}
	s.dice.Shuffle(lots)

	side := min(lot.W, lot.H)
	s.Cycles = make([]Cycle, seats)
	for i := range s.Cycles {
		heading := grid.Dirs()[s.dice.Below(4)]
		aside := heading.Turned(1).Offset().Times(s.dice.Between(-side/6, side/6))
		start := lots[i].Add(aside).Sub(heading.Offset().Times(side/4 + 1))
		s.Cycles[i] = Cycle{Fuel: FullTank, Start: start, Heading: heading, Along: CellLength, Head: start.Step(heading)}
		s.Cycles[i].paint(&s.walls, true)
	}
}
