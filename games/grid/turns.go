package grid

import (
	"cmp"

	"lancade/games/wire"
)

// Turns queues a player's turns so that one happens per step. Three is enough
// for a U-turn and a dodge; more would steer long after the player meant to.
type Turns [3]Dir

// Push queues a turn for something that now has the given heading. Going
// straight on and reversing are ignored, as is a turn that finds no room.
func (t *Turns) Push(turn, heading Dir) {
	for i, queued := range t {
		if queued == None {
			if turn != heading && turn != heading.Opposite() {
				t[i] = turn
			}
			return
		}
		heading = queued
	}
}

// Next returns the heading of the coming step.
func (t *Turns) Next(heading Dir) Dir {
	if t[0] == None {
		return heading
	}
	return t[0]
}

// Last returns the heading once every queued turn is made.
func (t *Turns) Last(heading Dir) Dir { return cmp.Or(t[2], t[1], t[0], heading) }

// Pop returns the heading of the coming step and uses up its turn.
func (t *Turns) Pop(heading Dir) Dir {
	heading = t.Next(heading)
	*t = Turns{t[1], t[2]}
	return heading
}

// Code implements [wire.Value], in one byte.
func (t *Turns) Code(c *wire.Codec) {
	const kinds = Left + 1
	packed := t[0] + kinds*(t[1]+kinds*t[2])
	c.Int(&packed, 0, kinds*kinds*kinds-1)
	*t = Turns{packed % kinds, packed / kinds % kinds, packed / kinds / kinds}
}
