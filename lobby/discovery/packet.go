package discovery

import (
	"math"

	"lancade/games/wire"
	"lancade/lobby/text"
	"lancade/netcode/quiclink"
)

// magic starts with a zero byte, which no QUIC packet does.
const magic = "\x00LANCADE"

type kind byte

const (
	kindHail    kind = 'H' // to many: is a room there?
	kindHere    kind = 'h'
	kindQuery   kind = 'Q' // to one: which room?
	kindAnswer  kind = 'q'
	kindGoodbye kind = 'x' // to recent askers, when the room closes
)

// Sizes, in bytes.
const (
	// querySize exceeds the longest answer and a goodbye together, so a forged
	// query earns its victim fewer bytes than it cost.
	querySize     = 320
	maxPacket     = 1500
	maxTitleBytes = 128
	maxWordBytes  = 32 // a release or a game's ID
)

const maxTitleGraphemes = 40

// packet is any of the five kinds. Its layout never changes, so that every
// release lists every other. Later ones may add fields at the end, which earlier
// ones skip.
type packet struct {
	kind  kind
	token [8]byte // random, and echoed: an answer cannot be forged blindly
	stamp [8]byte // the asker's clock, echoed

	// Only in an answer.
	key     quiclink.Fingerprint
	details Details
}

// Code implements [wire.Value].
func (p *packet) Code(c *wire.Codec) {
	start := []byte(magic)
	c.Fixed(start)
	c.Require(string(start) == magic)
	c.Int(&p.kind, 0, math.MaxInt8)
	c.Fixed(p.token[:])
	c.Fixed(p.stamp[:])
	if p.kind == kindAnswer {
		d := &p.details
		c.Fixed(p.key[:])
		c.Int(&d.Protocol, 0, math.MaxInt32)
		c.String(&d.Release, maxWordBytes)
		c.String(&d.Title, maxTitleBytes)
		c.String(&d.Game, maxWordBytes)
		for _, count := range []*int{&d.Players, &d.Capacity, &d.Round} {
			c.Int(count, 0, math.MaxInt32)
		}
		c.Flags(&d.Locked)
	}
	var later []byte // begins with the tag, if the room has one
	tag := p.details.Tag[:]
	if p.details.Tag != [len(p.details.Tag)]byte{} {
		later = tag
	}
	if c.Rest(&later); c.Reading() && p.kind == kindAnswer && len(later) >= len(tag) {
		copy(tag, later)
	}
}

func (p packet) encode() []byte {
	p.details = p.details.cleaned()
	data := wire.Encode(&p)
	if p.kind == kindQuery {
		data = append(data, make([]byte, querySize-len(data))...)
	}
	return data
}

func decode(data []byte) (p packet, ok bool) {
	if wire.Decode(data, &p) != nil || p.kind == kindQuery && len(data) < querySize {
		return packet{}, false
	}
	p.details = p.details.cleaned()
	return p, true
}

func (d Details) cleaned() Details {
	d.Title = text.Clean(d.Title, maxTitleGraphemes, maxTitleBytes)
	d.Game = text.Clean(d.Game, maxWordBytes, maxWordBytes)
	d.Release = text.Clean(d.Release, maxWordBytes, maxWordBytes)
	return d
}
