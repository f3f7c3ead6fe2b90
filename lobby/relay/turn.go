package relay

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/pion/turn/v5"
	"golang.org/x/time/rate"

	"lancade/lobby/lan"
	"lancade/netcode/rtclink"
)

const realm = "lancade"

// Limits on relaying. A player's link holds one or two allocations, and needs a
// few kilobytes a second.
const (
	maxAllocations        = 1024
	maxAllocationsPerRoom = 256
	bytesPerSecond        = 256 << 10 // through one allocation, both ways together
)

var errNotAllowed = errors.New("the pass has expired, or its room is closed or has used its share")

// serveTURN answers STUN and TURN on conn until that closes.
func (r *Relay) serveTURN(conn net.PacketConn) (*turn.Server, error) {
	return turn.NewServer(turn.ServerConfig{
		Realm: realm, LoggerFactory: rtclink.Logs(r.cfg.Log), AuthHandler: r.key,
		PacketConnConfigs: []turn.PacketConnConfig{{
			PacketConn: conn, RelayAddressGenerator: desk{r},
			PermissionHandler: func(_ net.Addr, peer net.IP) bool {
				addr, _ := netip.AddrFromSlice(peer)
				return addr.Unmap() == r.cfg.PublicIP || r.elsewhere(addr.Unmap())
			},
		}},
	})
}

// elsewhere reports whether addr is another machine's, on the public internet.
func (r *Relay) elsewhere(addr netip.Addr) bool {
	return addr.Is4() && lan.IsPublic(addr) && addr != r.cfg.PublicIP && !slices.Contains(r.own, addr)
}

// mayReach reports whether a player could be at addr. On this machine that is
// only another allocation.
func (r *Relay) mayReach(addr netip.AddrPort) bool {
	if addr.Addr().Unmap() == r.cfg.PublicIP {
		_, allocated := r.ports.Load(addr.Port())
		return allocated
	}
	return r.elsewhere(addr.Addr().Unmap()) && addr.Port() >= rtclink.FirstUserPort
}

// key accepts an expired pass too, so that a link outlives the pass that made it.
func (r *Relay) key(request *turn.RequestAttributes) (user string, key []byte, ok bool) {
	user = request.Username
	return user, turn.GenerateAuthKey(user, realm, sign(r.cfg.Secret, user)), true
}

// desk makes a TURN server's allocations, which are all of UDP ports.
type desk struct{ *Relay }

func (desk) Validate() error { return nil }

func (desk) AllocateListener(turn.AllocateListenerConfig) (net.Listener, net.Addr, error) {
	return nil, nil, errors.ErrUnsupported
}

func (desk) AllocateConn(turn.AllocateConnConfig) (net.Conn, error) {
	return nil, errors.ErrUnsupported
}

func (d desk) AllocatePacketConn(wanted turn.AllocateListenerConfig) (net.PacketConn, net.Addr, error) {
	topic, fresh := topicOf(wanted.UserID, time.Now())
	if !fresh || !d.board.open(topic) {
		return nil, nil, errNotAllowed
	}
	release, ok := d.allocations.take(topic)
	if !ok {
		return nil, nil, errNotAllowed
	}
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: d.cfg.Listen.Addr().AsSlice()})
	if err != nil {
		release()
		return nil, nil, err
	}
	a := &allocation{
		PacketConn: conn, relay: d.Relay, release: release, port: conn.LocalAddr().(*net.UDPAddr).AddrPort().Port(),
		limiter: rate.NewLimiter(bytesPerSecond, bytesPerSecond),
	}
	d.ports.Store(a.port, a)
	return a, net.UDPAddrFromAddrPort(netip.AddrPortFrom(d.cfg.PublicIP, a.port)), nil
}

// allocation is a player's port on the relay. It drops what is over its limits.
type allocation struct {
	net.PacketConn
	relay   *Relay
	port    uint16
	limiter *rate.Limiter
	release func()
}

func (a *allocation) ReadFrom(p []byte) (int, net.Addr, error) {
	for {
		if n, from, err := a.PacketConn.ReadFrom(p); err != nil || a.limiter.AllowN(time.Now(), n) {
			return n, from, err
		}
	}
}

func (a *allocation) WriteTo(p []byte, to net.Addr) (int, error) {
	if !a.relay.mayReach(to.(*net.UDPAddr).AddrPort()) || !a.limiter.AllowN(time.Now(), len(p)) {
		return len(p), nil
	}
	return a.PacketConn.WriteTo(p, to)
}

func (a *allocation) Close() error {
	a.relay.ports.CompareAndDelete(a.port, a)
	a.release()
	return a.PacketConn.Close()
}
