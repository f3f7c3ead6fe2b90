package hideseek

import (
	"math/bits"

	"lancade/games/grid"
)

// Vec is a place or an offset, in units of which a [Tile] has 600.
type Vec struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// middle returns the centre of a tile.
func middle(cell grid.Point) Vec { return Vec{cell.X*Tile + Tile/2, cell.Y*Tile + Tile/2} }

// Cell returns the tile that a place lies in.
func (v Vec) Cell() grid.Point { return grid.Point{X: v.X / Tile, Y: v.Y / Tile} }

func (v Vec) add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }
func (v Vec) sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// dot has 64 bits on every platform: across the largest map 32 are too few.
func (v Vec) dot(w Vec) int64 { return int64(v.X)*int64(w.X) + int64(v.Y)*int64(w.Y) }

func (v Vec) within(distance int, of Vec) bool {
	gap := v.sub(of)
	return gap.dot(gap) <= int64(distance)*int64(distance)
}

// length rounds down. It is Newton's method, started from above.
func (v Vec) length() int {
	square := v.dot(v)
	root := int64(1) << ((bits.Len64(uint64(square)) + 1) / 2)
	for root*root > square {
		root = (root + square/root) / 2
	}
	return int(root)
}

// resized returns v with another length, or zero if it has no direction.
func (v Vec) resized(length int) Vec {
	was := max(v.length(), 1)
	return Vec{v.X * length / was, v.Y * length / was}
}

// across returns an offset of some length at a right angle to v.
func (v Vec) across(length int) Vec { return Vec{-v.Y, v.X}.resized(length) }

// Heading is one of [Headings] directions, counted from 1 clockwise from the
// right, or 0 for none. Keys give every second one, and a stick gives all.
type Heading uint8

// Headings is how many directions there are.
const Headings = 16

// Sneak is the held bit above the heading.
const Sneak = 1 << 5

// step returns a move in this direction. It rounds toward zero, so that no
// direction is faster than straight on.
func (h Heading) step(length int) Vec {
	cosine := [Headings]int{1000, 923, 707, 382, 0, -382, -707, -923, -1000, -923, -707, -382, 0, 382, 707, 923}
	return Vec{length * cosine[h-1] / 1000, length * cosine[(h-1+Headings*3/4)%Headings] / 1000}
}
