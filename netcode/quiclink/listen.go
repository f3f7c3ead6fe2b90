package quiclink

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"maps"
	"math"
	"net"
	"net/netip"
	"slices"
	"sync"

	"github.com/quic-go/quic-go"

	"lancade/netcode/link"
)

const (
	// DefaultPort lies below the range that systems hand out and Windows reserves from.
	DefaultPort = 24816
	// PortSpan is how many ports in a row Listen tries before it takes any.
	PortSpan = 8
)

// ListenConfig says where a room listens, and for whom.
type ListenConfig struct {
	Identity Identity
	// Bind is the address to listen on. Zero means all, IPv4 and IPv6.
	Bind netip.Addr
	// Port is the first port to try, usually [DefaultPort]. Zero means any.
	Port int
	// Exact makes it an error if that port is not to be had.
	Exact bool
	// Admit is asked before a handshake begins, and must not block. Nil admits
	// only this machine.
	Admit func(netip.Addr) bool
	// Peers lets in others with the same identity as equals. See [DialPeer].
	Peers bool
}

// Listener accepts guests on one UDP socket.
type Listener struct {
	socket    *net.UDPConn
	transport *quic.Transport
	quic      *quic.Listener
	key       Fingerprint

	mu     sync.Mutex
	conns  map[*conn]struct{}
	closed bool
}

// Listen opens the socket. If the port is not to be had it takes another: see
// [Listener.Port].
func Listen(cfg ListenConfig) (*Listener, error) {
	if cfg.Port < 0 || cfg.Port > math.MaxUint16 {
		return nil, fmt.Errorf("port %d is not between 1 and %d", cfg.Port, math.MaxUint16)
	}
	if cfg.Admit == nil {
		cfg.Admit = netip.Addr.IsLoopback
	}
	bind := bindNear
	if cfg.Exact {
		bind = openSocket
	}
	socket, err := bind(cfg.Bind, cfg.Port)
	if err != nil {
		return nil, fmt.Errorf("cannot open a UDP port for the room: %w", err)
	}
	door := &door{admit: cfg.Admit, pending: map[netip.Addr]int{}}
	transport := &quic.Transport{Conn: socket, ConnContext: door.enter, VerifySourceAddress: door.crowded}
	secure := tlsConfig()
	secure.Certificates = []tls.Certificate{cfg.Identity.certificate}
	if cfg.Peers {
		secure.ClientAuth = tls.RequestClientCert
	}
	listener, err := transport.Listen(secure, quicConfig(serverWindow))
	if err != nil {
		_ = socket.Close()
		return nil, fmt.Errorf("cannot listen for guests: %w", err)
	}
	// quic-go keeps other packets only once it has been asked for one.
	_, _, _ = transport.ReadNonQUICPacket(expired(), nil)
	return &Listener{socket: socket, transport: transport, quic: listener, key: cfg.Identity.fingerprint, conns: map[*conn]struct{}{}}, nil
}

func expired() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

// bindNear moves on after any error: a port that Windows has reserved is not
// "in use" but "forbidden".
func bindNear(addr netip.Addr, first int) (*net.UDPConn, error) {
	for port := first; first != 0 && port < first+PortSpan; port++ {
		if socket, err := openSocket(addr, port); err == nil {
			return socket, nil
		}
	}
	return openSocket(addr, 0)
}

// Port is the port in use.
func (l *Listener) Port() int { return int(addrPort(l.socket.LocalAddr()).Port()) }

// Accept waits for the next guest. After Close its error is [net.ErrClosed].
func (l *Listener) Accept(ctx context.Context) (link.Link, error) {
	qc, err := l.quic.Accept(ctx)
	if err != nil {
		return nil, err
	}
	leaveDoor(qc.Context())
	c := newConn(qc, link.MaxRequest)
	if proved := qc.ConnectionState().TLS.PeerCertificates; len(proved) > 0 && fingerprintOf(proved[0].PublicKey) == l.key {
		c.key, c.limit = l.key.String(), link.MaxMessage
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		c.Close(closedReason)
	}
	l.conns[c] = struct{}{}
	context.AfterFunc(qc.Context(), func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.conns, c)
	})
	return c, nil
}

const closedReason = "the room has closed"

// Close closes the links that are still open, waits up to a second for every
// guest to learn why, and frees the port.
func (l *Listener) Close() error {
	l.mu.Lock()
	again := l.closed
	l.closed = true
	l.mu.Unlock()
	if again {
		return nil
	}
	err := l.quic.Close()
	for unaccepted := err; unaccepted == nil; {
		_, unaccepted = l.Accept(context.Background())
	}

	l.mu.Lock()
	conns := slices.Collect(maps.Keys(l.conns))
	l.mu.Unlock()
	for _, c := range conns {
		c.Close(closedReason)
	}
	for _, c := range conns {
		<-c.quic.Context().Done()
	}
	return errors.Join(err, l.transport.Close(), l.socket.Close())
}

// ReadOther waits for a packet that is not QUIC: one whose first byte is below 0x40.
func (l *Listener) ReadOther(ctx context.Context, buf []byte) (n int, from netip.AddrPort, err error) {
	n, addr, err := l.transport.ReadNonQUICPacket(ctx, buf)
	if err != nil {
		return 0, netip.AddrPort{}, err
	}
	return n, addrPort(addr), nil
}

// WriteOther sends a packet that is not QUIC from the listener's port.
func (l *Listener) WriteOther(packet []byte, to netip.AddrPort) error {
	_, err := l.transport.WriteTo(packet, net.UDPAddrFromAddrPort(to))
	return err
}
