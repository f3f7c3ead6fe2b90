package rtclink

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/pion/stun/v4"
)

// maxPacket is more than DTLS ever sends, in bytes.
const maxPacket = 1500

// Socket is a UDP port that links and STUN requests share.
type Socket struct {
	conn *net.UDPConn

	mu       sync.Mutex
	byUser   map[string]*endpoint // by the ICE user name that a peer's checks carry
	byAddr   map[netip.AddrPort]*endpoint
	requests map[[stun.TransactionIDSize]byte]func(netip.AddrPort)
}

// Listen opens a socket on a free port. The zero address means every address of
// both IP families.
func Listen(addr netip.Addr) (*Socket, error) {
	conn, err := net.ListenUDP("udp", &net.UDPAddr{IP: addr.AsSlice()})
	if err != nil {
		return nil, fmt.Errorf("cannot open a UDP port: %w", err)
	}
	s := &Socket{
		conn: conn, byUser: map[string]*endpoint{}, byAddr: map[netip.AddrPort]*endpoint{},
		requests: map[[stun.TransactionIDSize]byte]func(netip.AddrPort){},
	}
	go s.read()
	return s, nil
}

// Port returns the socket's port on this machine.
func (s *Socket) Port() uint16 { return s.conn.LocalAddr().(*net.UDPAddr).AddrPort().Port() }

// Close silences the links that use the socket.
func (s *Socket) Close() { _ = s.conn.Close() }

func (s *Socket) read() {
	buffer := make([]byte, maxPacket)
	for {
		n, from, err := s.conn.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // Windows reports an oversized packet as one
			continue
		}
		if e := s.route(buffer[:n], unmap(from)); e != nil {
			e.take(packet{slices.Clone(buffer[:n]), unmap(from)})
		}
	}
}

// route returns the link that a packet is for, if any.
func (s *Socket) route(data []byte, from netip.AddrPort) *endpoint {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m, ok := parseSTUN(data); ok {
		var user stun.Username
		var seen stun.XORMappedAddress
		if answered := s.requests[m.TransactionID]; answered != nil && seen.GetFrom(m) == nil {
			ip, _ := netip.AddrFromSlice(seen.IP)
			answered(netip.AddrPortFrom(ip.Unmap(), uint16(seen.Port)))
			return nil
		} else if user.GetFrom(m) == nil {
			ours, _, _ := strings.Cut(user.String(), ":")
			return s.byUser[ours]
		}
	}
	return s.byAddr[from]
}

// claim routes an address's packets to the link that is sending data there. ICE
// answers only checks that carry its password, so an answer takes the address
// from another link. Nothing else does, or a guest could cut off another by
// offering that one's address.
func (s *Socket) claim(e *endpoint, addr netip.AddrPort, data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	owner := s.byAddr[addr]
	if owner == e || s.byUser[e.user] != e {
		return
	}
	if m, ok := parseSTUN(data); owner == nil || ok && m.Type == stun.BindingSuccess {
		s.byAddr[addr] = e
	}
}

func (s *Socket) attach(e *endpoint) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byUser[e.user] = e
}

func (s *Socket) detach(e *endpoint) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.byUser, e.user)
	maps.DeleteFunc(s.byAddr, func(_ netip.AddrPort, owner *endpoint) bool { return owner == e })
}

func parseSTUN(data []byte) (*stun.Message, bool) {
	if !stun.IsMessage(data) {
		return nil, false
	}
	m := &stun.Message{Raw: data}
	return m, m.Decode() == nil
}
