package netcode

import (
	"math"
	"slices"

	"lancade/games"
	"lancade/games/wire"
)

// Queue holds one seat's inputs until their ticks. It is deterministic, so
// several servers can keep the same one. The zero value starts a round.
type Queue struct {
	waiting   []stamped
	lastStamp int
	receipt   receipt
	input     games.Input // of the current tick
	lag       uint8
}

// Offer is inputs on their way to a [Queue]. They are numbered, so offering them
// again does no harm.
type Offer struct {
	lag    uint8
	first  int // how many inputs of this round come before these
	inputs []stamped
}

// Code implements [wire.Value].
func (o *Offer) Code(c *wire.Codec) {
	c.Int(&o.lag, 0, math.MaxUint8)
	codeInputs(c, &o.first, &o.inputs)
}

// news returns the inputs of an offer that the queue lacks, if they may follow.
func (q *Queue) news(o *Offer) ([]stamped, error) {
	news := o.inputs[min(max(q.receipt.Received-o.first, 0), len(o.inputs)):]
	switch {
	case len(news) == 0:
	case o.first > q.receipt.Received || news[0].Tick <= q.lastStamp:
		return nil, ErrInputOrder
	case len(q.waiting)+len(news) > MaxPending:
		return nil, ErrInputFlood
	}
	return news, nil
}

// Take adds what is new in an offer, unless that is out of order or too much.
func (q *Queue) Take(o *Offer) {
	news, _ := q.news(o)
	for _, in := range news {
		q.waiting, q.lastStamp = append(q.waiting, in), in.Tick
	}
	q.receipt.Received += len(news)
	q.lag = o.lag
}

// Input returns what the player does in a tick.
func (q *Queue) Input(tick int) games.Input {
	var used int
	q.input, used = due(q.waiting, tick, q.receipt.Held)
	for _, in := range q.waiting[:used] {
		if in.Tick < tick {
			q.receipt.Late++
		}
	}
	q.waiting = slices.Delete(q.waiting, 0, used)
	q.receipt.Applied += used
	q.receipt.Held = q.input.Held
	q.input.Lag = q.lag
	return q.input
}

// Code implements [wire.Value], between two ticks.
func (q *Queue) Code(c *wire.Codec) {
	q.receipt.code(c)
	codeInputs(c, &q.receipt.Applied, &q.waiting)
	c.Int(&q.lastStamp, 0, games.MaxTick)
	c.Int(&q.lag, 0, math.MaxUint8)
}
