// Package quiclink carries a [link.Link] over QUIC.
//
// Datagrams are QUIC datagrams. Each side opens one unidirectional stream for
// its reliable messages, and writes each as a [link.Frame].
package quiclink

import (
	"context"
	"crypto/tls"
	"net"
	"net/netip"
	"os"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/qlogwriter"
)

const (
	// alpn never changes. Releases compare versions once they are connected,
	// where a mismatch can be explained.
	alpn = "lancade"

	idleTimeout  = 5 * time.Second // both sides must send more often than this
	dialTimeout  = 4500 * time.Millisecond
	refusalGrace = time.Second
	closeTimeout = time.Second

	// Unread reliable bytes that each side holds for its peer.
	serverWindow = 32 << 10
	guestWindow  = 512 << 10
)

func quicConfig(window uint64) *quic.Config {
	return &quic.Config{
		Versions:                       []quic.Version{quic.Version1},
		HandshakeIdleTimeout:           idleTimeout,
		MaxIdleTimeout:                 idleTimeout,
		InitialStreamReceiveWindow:     window,
		MaxStreamReceiveWindow:         window,
		InitialConnectionReceiveWindow: window,
		MaxConnectionReceiveWindow:     window,
		MaxIncomingStreams:             -1,
		MaxIncomingUniStreams:          1,
		EnableDatagrams:                true,
		// The smallest size that QUIC allows passes through any VPN, and a
		// game gains nothing from probing for more.
		InitialPacketSize:       1200,
		DisablePathMTUDiscovery: true,
		Tracer: func(context.Context, bool, quic.ConnectionID) qlogwriter.Trace {
			return new(datagramGate)
		},
	}
}

func tlsConfig() *tls.Config {
	return &tls.Config{
		MinVersion:             tls.VersionTLS13,
		NextProtos:             []string{alpn},
		CurvePreferences:       []tls.CurveID{tls.X25519}, // one packet each way
		SessionTicketsDisabled: true,
	}
}

// openSocket binds a UDP socket. The zero address means every address of both
// IP families, as far as the machine has them.
func openSocket(addr netip.Addr, port int) (*net.UDPConn, error) {
	// quic-go warns when it gets less than the 7 MB of buffer that bulk
	// transfers want, as it does on most Linux machines. This is its only switch.
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	return net.ListenUDP("udp", &net.UDPAddr{IP: addr.AsSlice(), Zone: addr.Zone(), Port: port})
}

// addrPort undoes the IPv6 form in which a dual-stack socket reports IPv4.
func addrPort(addr net.Addr) netip.AddrPort {
	udp, _ := addr.(*net.UDPAddr)
	mapped := udp.AddrPort()
	return netip.AddrPortFrom(mapped.Addr().Unmap(), mapped.Port())
}
