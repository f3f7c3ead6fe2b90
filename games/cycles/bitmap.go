package cycles

import (
	"math/bits"
	"slices"

	"lancade/games/grid"
)

// bitmap is a set of cells, a bit each. It is quick to copy, and a flood fill
// takes 64 cells at a time. A spare bit ends each row and a spare row lies above
// and below, so that every cell has four neighbours.
type bitmap struct {
	stride int // words in a row
	words  []uint64
}

func (b *bitmap) reset(size grid.Size) {
	b.stride = size.W/64 + 1
	n := b.stride * (size.H + 2)
	b.words = slices.Grow(b.words[:0], n)[:n]
	clear(b.words)
}

func (b *bitmap) copy(from *bitmap) {
	b.stride, b.words = from.stride, append(b.words[:0], from.words...)
}

func (b *bitmap) add(other *bitmap) {
	for i, cells := range other.words[:len(b.words)] {
		b.words[i] |= cells
	}
}

func (b *bitmap) word(cell grid.Point) *uint64 { return &b.words[(cell.Y+1)*b.stride+cell.X>>6] }

func (b *bitmap) has(cell grid.Point) bool { return *b.word(cell)>>(cell.X&63)&1 == 1 }

func (b *bitmap) put(cell grid.Point, in bool) {
	if in {
		*b.word(cell) |= 1 << (cell.X & 63)
	} else {
		*b.word(cell) &^= 1 << (cell.X & 63)
	}
}

// complement makes b the cells that are inset from the edge and not in walls.
func (b *bitmap) complement(walls *bitmap, size grid.Size, inset int) {
	b.reset(size)
	var row [maxSide/64 + 1]uint64
	for x := inset; x < size.W-inset; x++ {
		row[x>>6] |= 1 << (x & 63)
	}
	for y := inset; y < size.H-inset; y++ {
		for i, mask := range row[:b.stride] {
			at := (y+1)*b.stride + i
			b.words[at] = mask &^ walls.words[at]
		}
	}
}

// spread makes b the neighbours of front that are in free, takes them out of
// free, and counts them.
func (b *bitmap) spread(front, free *bitmap) (count int) {
	n := len(b.words) - 2*b.stride
	out, open := b.words[b.stride:][:n], free.words[b.stride:][:n]
	above, below := front.words[:n], front.words[2*b.stride:][:n]
	before, here, after := front.words[b.stride-1:][:n], front.words[b.stride:][:n], front.words[b.stride+1:][:n]
	for i, cells := range here {
		reached := (cells<<1 | before[i]>>63 | cells>>1 | after[i]<<63 | above[i] | below[i]) & open[i]
		out[i] = reached
		if reached != 0 {
			open[i] &^= reached
			count += bits.OnesCount64(reached)
		}
	}
	return count
}
