// Package link defines the connection between two players' machines, whatever
// carries it.
package link

import (
	"errors"
	"net/netip"
)

// Limits of every link, in bytes.
const (
	MaxDatagram = 1000    // fits one packet on any path that QUIC accepts
	MaxMessage  = 1 << 20 // one reliable message from a server
	MaxRequest  = 4 << 10 // one reliable message from a guest
	MaxBacklog  = 4 << 20 // reliable bytes waiting for a slow peer
)

// Link is a reliable ordered channel and unreliable datagrams. Sending copies
// the bytes, never blocks, and is safe from any goroutine.
type Link interface {
	// Send queues a reliable message. A peer that falls [MaxBacklog] behind is
	// cut off with [ErrBacklog].
	Send(message []byte)
	// SendDatagram sends from 1 to [MaxDatagram] bytes, which may be lost,
	// repeated or reordered. On a congested path newer ones replace older ones.
	SendDatagram(datagram []byte)
	// Receive hands each arrival to deliver until the link ends, and returns
	// why. It is called once. A message and a datagram may be delivered at the
	// same time, but nothing is delivered after Receive has returned.
	Receive(deliver func(Packet)) error
	// Close ends the link without blocking. The peer's Receive returns a
	// [ClosedError] with the reason, after the messages already queued if they
	// get through within a second.
	Close(reason string)
	// Peer describes the other end.
	Peer() Peer
}

// Packet is one arrival. The receiver owns its bytes.
type Packet struct {
	Data     []byte
	Reliable bool
}

// Peer is the other end of a link.
type Peer struct {
	Addr netip.AddrPort // zero for a link within the process
	Via  string         // the carrier, such as "quic"
	// Key names what a server has proved of itself, such as its certificate. It
	// is the same on each link to one room, and empty where nothing was proved.
	Key string
	// Pulse is nil where the carrier cannot tell.
	Pulse *Pulse
}

// String returns the address, or the carrier where there is none.
func (p Peer) String() string {
	if !p.Addr.IsValid() {
		return p.Via
	}
	return p.Addr.String()
}

// ClosedError is the end of a link that one side closed on purpose. Reason may
// come from a stranger.
type ClosedError struct {
	Reason string
	Remote bool // the other side closed it
}

func (e *ClosedError) Error() string { return e.Reason }

// Other ways in which a link ends.
var (
	ErrSilent   = errors.New("the other side stopped answering")
	ErrBacklog  = errors.New("the other side cannot keep up")
	ErrTooLarge = errors.New("a message was over the size limit")
)
