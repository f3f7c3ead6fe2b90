package cycles

import (
	"iter"
	"slices"

	"lancade/games/grid"
)

// Trail is a wall, as straight runs from Start through its corners to Head.
//
// The cycle owns Head from the moment that it starts to enter it, and a turn
// pressed now happens there. So it is drawn one cell short of Along.
type Trail struct {
	Start grid.Point
	Worn  int // how far from Start the wall has decayed, in CellLengths
	// corners has the coordinate at which each run but the last ends. Runs are
	// across and down in turn, so one byte places a corner.
	corners []byte
	closed  int      // cells from Start to the last corner
	Heading grid.Dir // of the last run
	Along   int      // how far the last run has come, in CellLengths
	Head    grid.Point
	Gone    bool // nothing of the wall is solid any more
}

// Runs yields both ends of each straight, oldest first, worn or not.
func (t *Trail) Runs() iter.Seq2[grid.Point, grid.Point] {
	return func(yield func(from, to grid.Point) bool) {
		from := t.Start
		for i := range t.corners {
			to := t.corner(i, from)
			if !yield(from, to) {
				return
			}
			from = to
		}
		yield(from, t.Head)
	}
}

// corner returns where the ith run ends, given where it starts.
func (t *Trail) corner(i int, from grid.Point) grid.Point {
	if across(t.Heading) == ((len(t.corners)-i)%2 == 0) {
		return grid.Point{X: int(t.corners[i]), Y: from.Y}
	}
	return grid.Point{X: from.X, Y: int(t.corners[i])}
}

func across(d grid.Dir) bool { return d == grid.Left || d == grid.Right }

// toward returns one step along a run.
func toward(from, to grid.Point) grid.Point {
	return grid.Point{X: min(max(to.X-from.X, -1), 1), Y: min(max(to.Y-from.Y, -1), 1)}
}

// cells yields every solid cell, oldest first.
func (t *Trail) cells(yield func(grid.Point) bool) {
	if t.Gone {
		return
	}
	worn := t.Worn / CellLength
	for from, to := range t.Runs() {
		step := toward(from, to)
		for cell := from.Add(step.Times(worn)); cell != to; cell = cell.Add(step) {
			if !yield(cell) {
				return
			}
		}
		worn = 0
	}
	yield(t.Head)
}

func (t *Trail) paint(walls *bitmap, solid bool) {
	for cell := range t.cells {
		walls.put(cell, solid)
	}
}

// restore finds Head after decoding, from the low bits of its distance from
// Start. It reports whether the trail fits a board.
func (t *Trail) restore(size grid.Size, ridden int) bool {
	from := t.Start
	t.closed = 0
	for i := range t.corners {
		to := t.corner(i, from)
		if to == from || !size.Contains(to) {
			return false
		}
		t.closed += from.Distance(to)
		from = to
	}
	t.Along = (ridden - t.closed*CellLength) & steadyMask
	t.Head = from.Add(t.Heading.Offset().Times(t.Along / CellLength))
	return t.Head != from && size.Contains(t.Head) && t.Worn/CellLength <= t.Start.Distance(t.firstEnd())
}

func (t *Trail) firstEnd() grid.Point {
	if len(t.corners) == 0 {
		return t.Head
	}
	return t.corner(0, t.Start)
}

// extend enters the next cell. Along has already passed into it.
func (t *Trail) extend(walls *bitmap, heading grid.Dir) {
	if across(heading) != across(t.Heading) {
		end := t.Head.Y
		if across(t.Heading) {
			end = t.Head.X
		}
		t.corners, t.closed = append(t.corners, byte(end)), t.closed+t.Along/CellLength-1
		t.Heading, t.Along = heading, CellLength+t.Along%CellLength
	}
	t.Head = t.Head.Step(t.Heading)
	walls.put(t.Head, true)
}

// decay wears some distance off the old end. A wall keeps its last two cells
// for as long as it has a rider.
func (t *Trail) decay(walls *bitmap, distance int, ridden bool) {
	last := len(t.corners) == 0
	if ridden && last && t.Worn+distance > t.Along-CellLength {
		return
	}
	before, end := t.Worn/CellLength, t.firstEnd()
	if t.Worn += distance; t.Worn/CellLength == before {
		return
	}
	walls.put(t.Start.Add(toward(t.Start, end).Times(before)), false)
	switch length := t.Start.Distance(end); {
	case last && before == length:
		t.Gone, t.Worn = true, length*CellLength
	case !last && before+1 >= length:
		t.Start, t.Worn, t.corners = end, t.Worn%CellLength, slices.Delete(t.corners, 0, 1)
		t.closed -= length
	}
}

// erase removes all but the two cells that the cycle is between.
func (t *Trail) erase(walls *bitmap) {
	t.paint(walls, false)
	t.Start, t.Worn, t.corners = t.Head.Step(t.Heading.Opposite()), 0, t.corners[:0]
	t.Along, t.closed = CellLength+t.Along%CellLength, 0
	t.paint(walls, true)
}
