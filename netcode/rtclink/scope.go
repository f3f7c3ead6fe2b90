package rtclink

import (
	"encoding/binary"
	"net/netip"
	"slices"
)

// FirstUserPort is the lowest port that a system gives to a program like this one.
const FirstUserPort = 1024

// scope decides which addresses a link offers and exchanges packets with.
type scope struct {
	networks []netip.Prefix
	lanOnly  bool
}

func (s scope) loopbackOnly() bool { return len(s.networks) == 0 }

func (s scope) internet() bool { return !s.lanOnly && !s.loopbackOnly() }

func (s scope) onLink(addr netip.Addr) bool {
	return slices.ContainsFunc(s.networks, func(n netip.Prefix) bool { return n.Contains(addr) })
}

// own returns the addresses of this machine that a peer is told.
func (s scope) own() []netip.Addr {
	if s.loopbackOnly() {
		return []netip.Addr{loopback()}
	}
	var all, private []netip.Addr
	for _, n := range s.networks {
		all = append(all, n.Addr())
		if n.Addr().IsPrivate() || n.Addr().IsLinkLocalUnicast() {
			private = append(private, n.Addr())
		}
	}
	if s.lanOnly && len(private) > 0 { // some campuses have only public addresses
		all = private
	}
	return all[:min(len(all), maxHosts)]
}

// allows reports whether addr could be a peer's. It keeps a peer from aiming
// this machine at its own services, or at everyone on a subnet.
func (s scope) allows(addr netip.AddrPort) bool {
	ip := addr.Addr()
	switch {
	case addr.Port() < FirstUserPort:
		return false
	case s.loopbackOnly():
		return ip.IsLoopback()
	case ip.IsLinkLocalUnicast():
		return s.onLink(ip) && !s.broadcast(ip)
	}
	return ip.IsGlobalUnicast() && !s.broadcast(ip) && (!s.lanOnly || ip.IsPrivate() || s.onLink(ip))
}

func (s scope) broadcast(addr netip.Addr) bool {
	return addr.Is4() && slices.ContainsFunc(s.networks, func(n netip.Prefix) bool {
		hostBits := ^uint32(0) >> n.Bits()
		return n.Contains(addr) && n.Bits() <= 30 && binary.BigEndian.Uint32(addr.AsSlice())&hostBits == hostBits
	})
}

// nextDoor reports whether a peer knows no way in from outside, and is on one of
// this machine's subnets. Asking STUN would then only be a wait.
func (s scope) nextDoor(peer handshake) bool {
	return !slices.ContainsFunc(peer.candidates, func(c candidate) bool { return c.kind != host }) &&
		slices.ContainsFunc(peer.candidates, func(c candidate) bool { return s.onLink(c.addr.Addr()) })
}

func loopback() netip.Addr { return netip.AddrFrom4([4]byte{127, 0, 0, 1}) }
