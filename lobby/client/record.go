package client

import (
	"time"

	"lancade/games/wire"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
)

// pieceGap keeps a record to 100 kB/s, and asking for it within a guest's limit.
const pieceGap = 40 * time.Millisecond

// fetch is the getting of records, one at a time.
type fetch struct {
	seen   int // the round that was in play at the last status, or 0
	wanted int // the last such round to have ended
	done   int // the last that was handed over

	round   int // the one on its way, or 0
	line    *line
	awaited bool // a piece has been asked for
	data    []byte
}

// fetchRecord asks for the record of a round that has ended. It starts again if
// the server has changed meanwhile.
func (c *Client) fetchRecord() {
	f := &c.fetch
	if c.cfg.OnRecord == nil {
		return
	}
	// The round may also have ended while this member's link was down.
	round := &c.now.Round
	if f.seen != 0 && (round.Over || round.Number != f.seen && round.InMatch > 0) {
		f.wanted = f.seen
	}
	if f.seen = 0; c.now.Phase == room.Playing && !round.Over {
		f.seen = round.Number
	}
	if f.wanted != f.done && (f.round == 0 || f.line != c.line) {
		f.round, f.line, f.data = f.wanted, c.line, nil
		c.wantPiece()
	}
}

func (c *Client) wantPiece() {
	c.fetch.awaited = true
	c.line.Send(protocol.Message(protocol.Record, &protocol.Want{Round: c.fetch.round}))
}

func (c *Client) takePiece(payload []byte) error {
	f := &c.fetch
	var piece protocol.Piece
	if err := wire.Decode(payload, &piece); err != nil {
		return err
	}
	short := piece.Left > 0 && len(piece.Data) < protocol.MaxPiece
	if !f.awaited || f.line != c.line || short || len(f.data)+len(piece.Data)+piece.Left > room.MaxRecord {
		return wire.ErrMalformed
	}
	f.awaited, f.data = false, append(f.data, piece.Data...)
	if piece.Left == 0 {
		c.cfg.OnRecord(f.round, f.data)
		f.done, f.round, f.data = f.round, 0, nil
		c.fetchRecord()
		return nil
	}
	asked := c.line
	time.AfterFunc(pieceGap, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.line == asked {
			c.wantPiece()
		}
	})
	return nil
}
