// Package dice is the seeded chance that rules and bots use. The same seed
// gives the same draws on every platform.
package dice

import (
	"math/bits"
	"math/rand/v2"

	"lancade/games/wire"
)

// Seed is 128 bits, too many to guess from what a round shows.
type Seed [2]uint64

// Code implements [wire.Value].
func (s *Seed) Code(c *wire.Codec) {
	c.Uint64(&s[0])
	c.Uint64(&s[1])
}

// Dice is a generator that is copied by assignment and saved with its state.
type Dice struct{ pcg rand.PCG }

// New returns dice that start from seed.
func New(seed Seed) Dice { return Dice{*rand.NewPCG(seed[0], seed[1])} }

// Below draws from [0, n). The bias, under n in 2^64, is of no consequence.
func (d *Dice) Below(n int) int {
	high, _ := bits.Mul64(d.pcg.Uint64(), uint64(n))
	return int(high)
}

// Between draws from [lo, hi].
func (d *Dice) Between(lo, hi int) int { return lo + d.Below(hi-lo+1) }

// Seed draws a seed for other dice.
func (d *Dice) Seed() Seed { return Seed{d.pcg.Uint64(), d.pcg.Uint64()} }

// Shuffle puts items in random order.
func (d *Dice) Shuffle[T any](items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := d.Below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// Code implements [wire.Value].
func (d *Dice) Code(c *wire.Codec) {
	var space [20]byte
	state, _ := d.pcg.AppendBinary(space[:0]) // never fails
	c.Fixed(state)
	if c.Reading() {
		c.Require(d.pcg.UnmarshalBinary(state) == nil)
	}
}
