package netcode

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"lancade/games"
	"lancade/games/wire"
)

// A player's prediction knows of their own keys a whole trip before the server
// does. A hint passes that straight to a neighbour, who folds it into their own
// prediction at the same tick. Once the server has spoken of that tick the hint
// is dropped, so a false one misleads only for a round trip.

// maxHints bounds what is kept from all neighbours together.
const maxHints = 64

// hint is a datagram between neighbours.
type hint struct {
	Round int // modulo roundTags
	Seq   int // counts the sender's changes within the round
	Tick  int
	Body  []byte

	from games.Seat
}

func (h *hint) Code(c *wire.Codec) {
	c.Int(&h.Round, 0, roundTags-1)
	c.Int(&h.Seq, 1, math.MaxInt32)
	c.Int(&h.Tick, 1, games.MaxTick)
	c.Rest(&h.Body)
}

// neighbour is one whom this player tells.
type neighbour struct {
	seat       games.Seat
	out        Sender
	told       hint
	sentTick   int
	copiesLeft int
}

// gossip is a predictor's dealings with neighbours in one round.
type gossip struct {
	neighbours []neighbour
	heard      []hint // in order of tick, then of Seq
	hintCount  int    // ever kept; a frame compares it to notice a revision
	talk       games.Hint
	body       []byte
}

// Link says where hints for a seat go in this round; nil for nowhere.
func (p *Predictor) Link(seat games.Seat, out Sender) {
	i := slices.IndexFunc(p.neighbours, func(n neighbour) bool { return n.seat == seat })
	if i < 0 {
		i, p.neighbours = len(p.neighbours), append(p.neighbours, neighbour{seat: seat})
	}
	p.neighbours[i].out = out
}

// Overhear takes a datagram from the player in a seat, and keeps its bytes.
// Nonsense is ignored: the game does not depend on it.
func (p *Predictor) Overhear(from games.Seat, data []byte) {
	h := hint{from: from}
	if wire.Decode(data, &h) != nil || p.newest == nil || h.Round != p.round {
		return
	}
	p.heard = slices.DeleteFunc(p.heard, func(old hint) bool { return old.Tick <= p.newest.tick })
	i, repeated := slices.BinarySearchFunc(p.heard, h, func(a, b hint) int {
		return cmp.Or(a.Tick-b.Tick, int(a.from-b.from), a.Seq-b.Seq)
	})
	if !repeated && h.Tick > p.newest.tick && h.Tick <= p.newest.tick+p.game.Ticks(MaxPrediction) && len(p.heard) < maxHints {
		p.heard = slices.Insert(p.heard, i, h)
		p.hintCount++
	}
}

// hear folds into a view the hints for its tick.
func (p *Predictor) hear(view games.View, tick int) {
	for _, h := range p.heard {
		if hinter, ok := view.(games.Hinter); ok && h.Tick == tick {
			p.talk = games.Hint{View: hinter, Seat: h.from}
			_ = p.codec.Decode(h.Body, &p.talk)
		}
	}
}

// tell sends each neighbour what a predicted view has for them, if that has changed.
func (p *Predictor) tell(view games.View, tick int) {
	hinter, ok := view.(games.Hinter)
	for i := range p.neighbours {
		n := &p.neighbours[i]
		if !ok || n.out == nil || tick < 1 {
			continue
		}
		p.talk = games.Hint{View: hinter, Seat: n.seat}
		if p.body = p.codec.Append(p.body[:0], &p.talk); !bytes.Equal(p.body, n.told.Body) {
			n.told = hint{Round: p.round, Seq: n.told.Seq + 1, Tick: tick, Body: append(n.told.Body[:0], p.body...)}
			n.copiesLeft = bit(p.path.lossy())
		} else if n.copiesLeft > 0 && tick > n.sentTick {
			n.copiesLeft--
		} else {
			continue
		}
		n.sentTick, p.payload = tick, p.codec.Append(p.payload[:0], &n.told)
		n.out.SendDatagram(p.payload)
	}
}
