// Package rtclink carries a [link.Link] over WebRTC data channels, between
// machines that may both be behind routers.
//
// One channel is reliable, and carries a stream of [link.Frame] in chunks. The
// other is unordered and never retransmits. Pion does ICE, DTLS, SCTP and TURN.
// The UDP socket and its STUN requests are this package's, so that links can
// share one mapped port and a lost request costs a tenth of a second.
package rtclink

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"time"

	"lancade/netcode/link"
)

// The carriers that a link's [link.Peer] may name.
const (
	ViaDirect = "webrtc"
	ViaRelay  = "relay"
)

// Why connecting fails.
var (
	ErrBadHandshake = errors.New("the other side's offer or answer makes no sense")
	ErrNoPath       = errors.New("no packet got through between the two computers")
	ErrHandshake    = errors.New("the two computers reached each other, but the link did not open")
)

// Defaults for a [Connector]'s waits.
const (
	defaultGatherWait  = 600 * time.Millisecond
	defaultConnectWait = 8 * time.Second
)

// Connector implements [link.Connector]. It is its own configuration, may be
// copied and changed, and is safe for concurrent use. The zero value links only
// within this machine.
type Connector struct {
	// Networks lists this machine's addresses with their subnets, best first.
	// With none, loopback is all that is used.
	Networks func() []netip.Prefix
	// LANOnly ignores STUN, TURN and Mapped, and exchanges no packet with an
	// address beyond the private ranges and Networks.
	LANOnly bool
	STUN    []string // HOST:PORT
	TURN    []TURN
	// Mapped returns a socket that the router forwards, and its public address,
	// or nil. Only a server's end uses it: two links between one pair of sockets
	// could not be told apart, so each guest's end has a socket of its own.
	Mapped func() (*Socket, netip.AddrPort)
	// Reversed makes Call return the server's end, and Answer the guest's.
	Reversed bool

	GatherWait  time.Duration // for a STUN server's answer; 0.6 s if zero
	ConnectWait time.Duration // from the answer to an open link; 8 s if zero
	Log         *slog.Logger  // may be nil
}

var _ link.Connector = Connector{}

// TURN is a server that relays over UDP or, where that is blocked, over TCP.
type TURN struct {
	Addr           string // HOST:PORT
	User, Password string
}

// Call implements [link.Connector].
func (c Connector) Call(ctx context.Context, exchange func(offer []byte) (answer []byte, err error)) (link.Link, error) {
	s, err := c.newSession(ctx, nil)
	if err != nil {
		return nil, err
	}
	return s.finish(s.call(ctx, exchange))
}

// Answer implements [link.Connector].
func (c Connector) Answer(ctx context.Context, offer []byte, reply func(answer []byte)) (link.Link, error) {
	theirs, err := decodeHandshake(offer)
	if err != nil {
		return nil, err
	}
	s, err := c.newSession(ctx, &theirs)
	if err != nil {
		return nil, err
	}
	return s.finish(s.answer(ctx, theirs, reply))
}
