package protocol

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"math"

	"lancade/games/wire"
	"lancade/lobby/estate"
	"lancade/lobby/room"
	"lancade/netcode/link"
)

// Purpose is what a link between two guests is for.
type Purpose uint8

// The purposes.
const (
	Standby   Purpose = iota // to the heir, for when the host goes
	Neighbour                // for a game's hints
)

// Handshake is an offer or an answer, which the server passes between two guests.
type Handshake struct {
	Peer    room.ID // to the server, whom it is for; from the server, whom it is from
	Purpose Purpose
	Call    int // the caller's number for this attempt
	Answer  bool
	Body    []byte
}

// Code implements [wire.Value].
func (h *Handshake) Code(c *wire.Codec) {
	h.Peer.Code(c)
	c.Int(&h.Purpose, Standby, Neighbour)
	c.Int(&h.Call, 0, math.MaxInt32)
	c.Flags(&h.Answer)
	c.Bytes(&h.Body, link.MaxHandshake)
}

// Duty tells a guest their part in the succession. A witness gets the seal, and
// keeps a link to the heir. The heir gets it only from a host who is leaving.
type Duty struct {
	Heir room.ID // room.Server if the guest has no part
	Seal estate.Seal
}

// Code implements [wire.Value].
func (d *Duty) Code(c *wire.Codec) {
	d.Heir.Code(c)
	c.Fixed(d.Seal[:])
}

// Testimony is a witness's word to the server.
type Testimony struct {
	Heir   room.ID
	Linked bool // the link to the heir is up
	Spent  bool // the heir has been given the seal, so a new will is needed
}

// Code implements [wire.Value].
func (t *Testimony) Code(c *wire.Codec) {
	t.Heir.Code(c)
	c.Flags(&t.Linked, &t.Spent)
}

// Claim is a server's word, to another of the same room, that it holds an epoch.
type Claim struct {
	Epoch room.Epoch
	// Lot settles a tie. The two sides of a partition count members and changes
	// of host on their own, and so may come to the same epoch.
	Lot   uint64
	Proof [sha256.Size]byte
}

// NewClaim proves an epoch with the room's key.
func NewClaim(key estate.Key, epoch room.Epoch, lot uint64) Claim {
	mac := hmac.New(sha256.New, key[:])
	mac.Write(binary.BigEndian.AppendUint64(wire.Encode(&epoch), lot))
	return Claim{epoch, lot, [sha256.Size]byte(mac.Sum(nil))}
}

// Beats reports whether c takes precedence over other.
func (c Claim) Beats(other Claim) bool {
	return c.Epoch.After(other.Epoch) || c.Epoch == other.Epoch && c.Lot > other.Lot
}

// Proved reports whether the claim comes from a holder of the key.
func (c Claim) Proved(key estate.Key) bool {
	genuine := NewClaim(key, c.Epoch, c.Lot)
	return hmac.Equal(c.Proof[:], genuine.Proof[:])
}

// Code implements [wire.Value].
func (c *Claim) Code(codec *wire.Codec) {
	c.Epoch.Code(codec)
	codec.Uint64(&c.Lot)
	codec.Fixed(c.Proof[:])
}
