package quiclink

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/quic-go/quic-go"

	"lancade/netcode/link"
)

// Why Dial fails. Its errors wrap one of these in a sentence for the player.
var (
	ErrWrongKey = errors.New("a different room answered")
	ErrRefused  = errors.New("the room turned this computer away")
	ErrNotARoom = errors.New("something other than a Lancade room answered")
	ErrNoAnswer = errors.New("no room answered")
	ErrNoRoute  = errors.New("this computer cannot reach the room")
)

// Dial tries all of a room's addresses at once and keeps the first that answers
// with the pinned key. A nil pin accepts any key. It returns the key's
// fingerprint, and gives up within five seconds. ctx governs only the dialling.
func Dial(ctx context.Context, addrs []netip.AddrPort, pin *Fingerprint) (link.Link, Fingerprint, error) {
	return race{pin: pin}.dial(ctx, addrs)
}

// DialPeer links to a listener with the same identity. TLS proves to each that the
// other holds the key, and the listener's end has it as [link.Peer.Key].
func DialPeer(ctx context.Context, addr netip.AddrPort, id Identity) (link.Link, error) {
	l, _, err := race{pin: &id.fingerprint, own: []tls.Certificate{id.certificate}}.dial(ctx, []netip.AddrPort{addr})
	return l, err
}

func (r race) dial(ctx context.Context, addrs []netip.AddrPort) (link.Link, Fingerprint, error) {
	if len(addrs) == 0 {
		return nil, Fingerprint{}, fmt.Errorf("%w: it has no address", ErrNoRoute)
	}
	racing, stop := context.WithTimeout(ctx, dialTimeout)
	defer stop()
	r.lead = make(chan struct{}, 1)
	results := make(chan attempt, len(addrs))
	for _, addr := range addrs {
		go func() { results <- r.run(racing, addr) }()
	}
	var failures []error
	for range addrs {
		a := <-results
		if a.err == nil {
			c := newConn(a.conn, link.MaxMessage)
			c.key = a.key.String()
			return c, a.key, nil
		}
		failures = append(failures, advise(a.err, a.addr, runtime.GOOS))
		if errors.Is(failures[len(failures)-1], ErrRefused) {
			// The room is there, so silence from its other addresses is not worth the full wait.
			defer time.AfterFunc(refusalGrace, stop).Stop()
		}
	}
	if ctx.Err() != nil && !errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, Fingerprint{}, ctx.Err()
	}
	return nil, Fingerprint{}, mostTelling(failures)
}

// race is the handshakes of one Dial.
type race struct {
	pin *Fingerprint
	own []tls.Certificate
	// lead is held by the one handshake that may finish, so that a room with
	// several addresses sees one guest arrive.
	lead chan struct{}
}

type attempt struct {
	addr netip.AddrPort
	conn *quic.Conn
	key  Fingerprint
	err  error
}

func (r race) run(ctx context.Context, addr netip.AddrPort) attempt {
	a := attempt{addr: addr}
	var local netip.Addr
	if addr.Addr().IsLoopback() {
		local = netip.IPv6Loopback() // which no firewall asks about
		if addr.Addr().Unmap().Is4() {
			local = netip.AddrFrom4([4]byte{127, 0, 0, 1})
		}
	}
	socket, err := openSocket(local, 0)
	if err != nil {
		a.err = err
		return a
	}
	leading := false
	secure := tlsConfig()
	secure.Certificates = r.own
	secure.InsecureSkipVerify = true // the pin stands in for an authority
	secure.VerifyConnection = func(state tls.ConnectionState) error {
		a.key = fingerprintOf(state.PeerCertificates[0].PublicKey)
		if r.pin != nil && a.key != *r.pin {
			return ErrWrongKey
		}
		select {
		case r.lead <- struct{}{}:
			leading = true
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	a.conn, a.err = quic.Dial(ctx, socket, net.UDPAddrFromAddrPort(addr), secure, quicConfig(guestWindow))
	if a.err != nil {
		if leading {
			<-r.lead
		}
		_ = socket.Close()
		return a
	}
	context.AfterFunc(a.conn.Context(), func() { _ = socket.Close() })
	return a
}

// advise says what a failed handshake means and what to try.
func advise(err error, addr netip.AddrPort, goos string) error {
	transport, _ := errors.AsType[*quic.TransportError](err)
	fault, local := localFault(err)
	_, otherVersion := errors.AsType[*quic.VersionNegotiationError](err)
	switch {
	case errors.Is(err, ErrWrongKey):
		return fmt.Errorf("%w at %v: its key is not the expected one. "+
			"If the host opened a new room, pick it from the list again", ErrWrongKey, addr)
	case goos == "darwin" && fault == syscall.EHOSTUNREACH.Error():
		return fmt.Errorf("%w at %v. Allow Lancade, or the terminal that started it, in "+
			"System Settings > Privacy & Security > Local Network, and try again", ErrNoRoute, addr)
	case local:
		return fmt.Errorf("%w at %v (%s). Check that both are on the same network", ErrNoRoute, addr, fault)
	case transport != nil && transport.ErrorCode == quic.ConnectionRefused:
		return fmt.Errorf("%w at %v. It admits only its own network, unless it is public. "+
			"If you are on that network it is busy or closing: try again", ErrRefused, addr)
	case otherVersion, transport != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%w at %v. Check the address and the port", ErrNotARoom, addr)
	}
	return fmt.Errorf("%w at %v. Check the address, that the room is still open, "+
		"and that the host's firewall lets Lancade use UDP", ErrNoAnswer, addr)
}

// localFault returns the system's words for why this machine could not send.
func localFault(err error) (string, bool) {
	_, socket := errors.AsType[*net.OpError](err)
	// Of an error in sending the first packet, quic-go keeps only the text.
	first := errors.Is(err, &quic.TransportError{ErrorCode: quic.InternalError})
	if !socket && !first {
		return "", false
	}
	parts := strings.Split(err.Error(), ": ")
	return parts[len(parts)-1], true
}

// mostTelling prefers an answer to silence, and silence to an address that this
// machine could not even try.
func mostTelling(failures []error) error {
	for _, kind := range []error{ErrRefused, ErrWrongKey, ErrNotARoom, ErrNoAnswer} {
		if i := slices.IndexFunc(failures, func(err error) bool { return errors.Is(err, kind) }); i >= 0 {
			return failures[i]
		}
	}
	return failures[0]
}
