// Package netcode keeps a player's picture of a round in step with the server.
// It knows no game by name, reads no clock and starts no goroutine.
//
// The server keeps a [Feed] for each player and the player keeps a [Predictor].
// Between them go two kinds of datagram. A report carries inputs up; an update
// carries a view down. Neither is ever sent again as it was: the next one
// simply says all that the other side has not yet confirmed.
package netcode

import (
	"math"
	"time"

	"lancade/games"
	"lancade/games/wire"
	"lancade/netcode/link"
)

// Limits.
const (
	// MaxView is the size in bytes of an encoded view.
	MaxView = link.MaxMessage / 2
	// MaxPending is how many inputs may await the server: two seconds of a
	// stick that moves on every tick.
	MaxPending = 128
	// MaxPrediction is how far a player runs ahead of the newest view before
	// the picture freezes.
	MaxPrediction = 1500 * time.Millisecond
	// MaxEarly is how far ahead of the server an input may be stamped.
	MaxEarly = 4 * time.Second
)

// heartbeat is the longest silence during a round. It bounds how many ticks a
// player replays, and how stale a clock sample or an acknowledgement gets.
const heartbeat = 250 * time.Millisecond

// history is how many updates each side keeps as bases for deltas.
const history = 128

// Sender is where packets go: a [link.Link], or something that labels them.
type Sender interface {
	Send(message []byte)
	SendDatagram(datagram []byte)
}

// stamped is a change of input, and the tick for which it was predicted.
type stamped struct {
	Tick        int
	Held, Press uint16
}

// due returns the input for a tick, and how many of the queue it uses up.
// Server and player both call it, so they agree on what a late input does:
// it acts at the first chance, with at most one press per tick.
func due(queue []stamped, tick int, held uint16) (in games.Input, used int) {
	in.Held = held
	for used < len(queue) && queue[used].Tick <= tick && in.Press == 0 {
		in.Held, in.Press = queue[used].Held, queue[used].Press
		used++
	}
	return in, used
}

// advance predicts one tick. Ticks up to 0 are the countdown: nothing moves.
func advance(view games.View, tick int, in games.Input) {
	if tick > 0 {
		view.Predict(in)
	}
}

// header opens both kinds of packet.
type header struct {
	Seq   int  // counts this side's packets from 1, across rounds
	Round int  // modulo roundTags; tells a straggler from the round before
	Lossy bool // this side has lately missed packets
	// Urgent in a report asks for an update at once, to set the clock by. In an
	// update it asks for a report at once.
	Urgent bool
}

const roundTags = 32

func (h *header) code(c *wire.Codec) {
	c.Int(&h.Seq, 1, math.MaxInt32)
	packed := h.Round<<2 | bit(h.Lossy)<<1 | bit(h.Urgent)
	c.Int(&packed, 0, roundTags<<2-1)
	h.Round, h.Lossy, h.Urgent = packed>>2, packed&2 != 0, packed&1 != 0
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// report goes from a player to the server.
type report struct {
	header
	Ack    int   // the newest update that the player has decoded
	Lag    uint8 // see games.Input
	First  int   // how many inputs of this round come before these
	Inputs []stamped
}

func (r *report) Code(c *wire.Codec) {
	r.code(c)
	c.Int(&r.Ack, 0, math.MaxInt32)
	c.Int(&r.Lag, 0, math.MaxUint8)
	codeInputs(c, &r.First, &r.Inputs)
}

func codeInputs(c *wire.Codec, first *int, inputs *[]stamped) {
	c.Len(inputs, MaxPending)
	if len(*inputs) > 0 {
		c.Int(first, 0, games.MaxTick)
	}
	previous := 0
	for i := range *inputs {
		in := &(*inputs)[i]
		c.Int(&in.Tick, previous+1, games.MaxTick)
		c.Int(&in.Held, 0, math.MaxUint16)
		c.Int(&in.Press, 0, math.MaxUint16)
		previous = in.Tick
	}
}

// update goes from the server to a player.
type update struct {
	header
	Tick int
	Base int // how many updates back the delta's base is; 0 for none
	// Echo names the newest report since the last update (0 for none), and Age
	// is how many milliseconds before Tick it arrived. From these the player
	// learns how early its inputs are.
	Echo, Age int
	Delta     []byte // of a snapshot
}

// Reports are echoed by a tag of one byte. A tag comes round again only after
// more reports than a round trip holds.
const echoTags = 127

func echoTag(seq int) int { return seq%echoTags + 1 }

const maxAge = 60_000

func (u *update) Code(c *wire.Codec) {
	u.code(c)
	c.Signed(&u.Tick, games.MaxTick)
	c.Int(&u.Base, 0, history-1)
	c.Int(&u.Echo, 0, echoTags)
	if u.Echo != 0 {
		c.Signed(&u.Age, maxAge)
	}
	c.Rest(&u.Delta)
}

// receipt tells a player what became of their inputs in this round.
type receipt struct {
	Received int    // the player may stop repeating these
	Applied  int    // the view includes these
	Late     int    // of those, how many missed their tick
	Held     uint16 // in force at the view's tick
}

func (r *receipt) code(c *wire.Codec) {
	c.Int(&r.Received, 0, games.MaxTick)
	c.Int(&r.Applied, 0, r.Received)
	c.Int(&r.Late, 0, r.Applied)
	c.Int(&r.Held, 0, math.MaxUint16)
}

// snapshot is what deltas are taken of, so a receipt costs nothing while it
// stays the same.
type snapshot struct {
	receipt
	View []byte
}

func (s *snapshot) Code(c *wire.Codec) {
	s.code(c)
	c.Rest(&s.View)
}
