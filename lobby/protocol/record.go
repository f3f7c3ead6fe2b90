package protocol

import (
	"math"

	"lancade/games/wire"
	"lancade/lobby/room"
)

// MaxPiece is the most of a record that one message carries. A member asks for
// each piece in turn, so news of the next round never queues behind more than one.
const MaxPiece = 4 << 10

// Want asks for the next piece of a round's record.
type Want struct{ Round int }

// Code implements [wire.Value].
func (w *Want) Code(c *wire.Codec) { c.Int(&w.Round, 1, math.MaxInt32) }

// Piece answers a [Want]. An empty one means that the server has no such record.
type Piece struct {
	Left int // bytes still to come
	Data []byte
}

// Code implements [wire.Value].
func (p *Piece) Code(c *wire.Codec) {
	c.Int(&p.Left, 0, room.MaxRecord)
	c.Bytes(&p.Data, MaxPiece)
}
