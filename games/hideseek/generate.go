package hideseek

import (
	"slices"

	"lancade/games/dice"
	"lancade/games/grid"
)

const (
	minRooms = 5
	maxRooms = 17 // the most whose places fit 16 bits
	pitch    = 6  // tiles from one room's wall to the next
)

// generate lays out a lattice of rooms. It is connected by construction: every
// room opens to the one on its left or the one above, and a crate stands only
// where one can walk all round it.
func (l *Level) generate() {
	d := dice.New(dice.Seed{uint64(l.Seed)})
	rooms := grid.Size{W: l.Rooms, H: (l.Rooms*4 + 2) / 5}
	l.Size = grid.Size{W: rooms.W*pitch + 1, H: rooms.H*pitch + 1}
	l.tiles = slices.Repeat([]Ground{Wall}, l.Size.Cells())
	l.Start = grid.Point{X: rooms.W/2*pitch + pitch/2, Y: rooms.H/2*pitch + pitch/2}

	for i := range rooms.Cells() {
		room := rooms.At(i)
		corner := room.Times(pitch)
		l.fill(corner.Add(grid.Point{X: 1, Y: 1}), grid.Size{W: pitch - 1, H: pitch - 1}, Floor)
		// One side in eight stays shut, but never a room's only way back.
		shut := grid.None
		if room.X > 0 && room.Y > 0 && d.Below(4) == 0 {
			shut = [...]grid.Dir{grid.Down, grid.Right}[d.Below(2)]
		}
		if room.X > 0 && shut != grid.Down {
			l.breach(&d, corner, grid.Down)
		}
		if room.Y > 0 && shut != grid.Right {
			l.breach(&d, corner, grid.Right)
		}
	}
	for i := range rooms.Cells() {
		if corner := rooms.At(i).Times(pitch); corner.Add(grid.Point{X: pitch / 2, Y: pitch / 2}) != l.Start {
			l.furnish(&d, corner)
		}
	}
}

func (l *Level) fill(from grid.Point, size grid.Size, g Ground) {
	for i := range size.Cells() {
		l.set(from.Add(size.At(i)), g)
	}
}

// breach makes a door in the wall that runs from a corner, or takes it all away.
func (l *Level) breach(d *dice.Dice, corner grid.Point, along grid.Dir) {
	width := [...]int{2, 2, 2, 3, pitch - 1}[d.Below(5)]
	first := d.Between(1, pitch-width)
	for i := range width {
		l.set(corner.Add(along.Offset().Times(first+i)), Floor)
	}
}

// furnish may give a room crates, clear of its sides, and cover in a corner.
func (l *Level) furnish(d *dice.Dice, corner grid.Point) {
	patch := func() grid.Size { return grid.Size{W: d.Between(1, 2), H: d.Between(1, 2)} }
	if size := patch(); d.Below(3) > 0 && size.Cells() > 1 {
		l.fill(corner.Add(grid.Point{X: 1 + d.Below(2)*(pitch-1-size.W), Y: 1 + d.Below(2)*(pitch-1-size.H)}), size, Cover)
	}
	if size := patch(); d.Below(2) == 0 {
		l.fill(corner.Add(grid.Point{X: d.Between(2, pitch-1-size.W), Y: d.Between(2, pitch-1-size.H)}), size, Crate)
	}
}
