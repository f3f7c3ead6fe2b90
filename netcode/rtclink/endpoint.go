package rtclink

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/transport/v5"
	"github.com/pion/transport/v5/stdnet"

	"lancade/netcode/link"
)

// laneDepth is how many packets may wait for pion.
const laneDepth = 256

type packet struct {
	data []byte
	from netip.AddrPort
}

// endpoint is one link's share of a socket, in the shape of pion's UDP
// multiplexer. Pion sees one local address for each IP family, and the system
// picks the real one for each packet.
type endpoint struct {
	socket *Socket
	user   string
	scope  scope
	v4, v6 *lane
	pulse  link.Pulse // of the packets that come through no TURN server of this side's
}

func newEndpoint(socket *Socket, user string, scope scope) *endpoint {
	e := &endpoint{socket: socket, user: user, scope: scope}
	e.v4, e.v6 = newLane(e, loopback()), newLane(e, netip.IPv6Loopback())
	socket.attach(e)
	return e
}

func (e *endpoint) lane(addr netip.Addr) *lane {
	if addr.Unmap().Is4() {
		return e.v4
	}
	return e.v6
}

func (e *endpoint) take(p packet) {
	if e.scope.allows(p.from) {
		e.pulse.Beat()
		select {
		case e.lane(p.from.Addr()).packets <- p:
		default:
		}
	}
}

func (e *endpoint) send(data []byte, to netip.AddrPort) {
	if e.scope.allows(to) {
		e.socket.claim(e, to, data)
		_, _ = e.socket.conn.WriteToUDPAddrPort(data, to) // a lost packet, like any other
	}
}

func (e *endpoint) GetListenAddresses() []net.Addr { return []net.Addr{e.v4.name, e.v6.name} }

func (e *endpoint) GetConn(_ string, addr net.Addr) (net.PacketConn, error) {
	return e.lane(addr.(*net.UDPAddr).AddrPort().Addr()), nil
}

func (*endpoint) RemoveConnByUfrag(string) {}

func (e *endpoint) Close() error {
	e.socket.detach(e)
	return errors.Join(e.v4.Close(), e.v6.Close())
}

// lane is an endpoint's [net.PacketConn] for one IP family.
type lane struct {
	endpoint *endpoint
	name     *net.UDPAddr // never leaves the process
	packets  chan packet
	closed   chan struct{}
	closing  sync.Once
}

func newLane(e *endpoint, name netip.Addr) *lane {
	return &lane{
		endpoint: e, name: net.UDPAddrFromAddrPort(netip.AddrPortFrom(name, e.socket.Port())),
		packets: make(chan packet, laneDepth), closed: make(chan struct{}),
	}
}

func (l *lane) ReadFrom(buffer []byte) (int, net.Addr, error) {
	select {
	case p := <-l.packets:
		return copy(buffer, p.data), net.UDPAddrFromAddrPort(p.from), nil
	case <-l.closed:
		return 0, nil, net.ErrClosed
	}
}

func (l *lane) WriteTo(data []byte, to net.Addr) (int, error) {
	l.endpoint.send(data, unmap(to.(*net.UDPAddr).AddrPort()))
	return len(data), nil
}

func (l *lane) Close() error {
	l.closing.Do(func() { close(l.closed) })
	return nil
}

func (l *lane) LocalAddr() net.Addr { return l.name }

// Pion ends a read by closing, so it needs no deadlines.
func (*lane) SetDeadline(time.Time) error      { return nil }
func (*lane) SetReadDeadline(time.Time) error  { return nil }
func (*lane) SetWriteDeadline(time.Time) error { return nil }

// turnOnlyNet is the network as pion sees it: no interfaces to list, and none of
// the sockets from which it would ask a TURN server for STUN again.
type turnOnlyNet struct{ *stdnet.Net }

func (turnOnlyNet) ListenUDP(string, *net.UDPAddr) (transport.UDPConn, error) {
	return nil, errors.ErrUnsupported
}
