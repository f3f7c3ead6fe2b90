package rtclink

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/pion/stun/v4"
)

// The gap between STUN requests starts here, and grows by half each time.
const firstSTUNGap = 100 * time.Millisecond

// Reflect asks the STUN server at HOST:PORT where this socket's packets seem to
// come from, until it answers or ctx ends. It fails at once on a machine with no
// name server or no route.
func (s *Socket) Reflect(ctx context.Context, server string) (netip.AddrPort, error) {
	to, err := resolve(ctx, server)
	if err != nil {
		return netip.AddrPort{}, err
	}
	request := stun.MustBuild(stun.TransactionID, stun.BindingRequest, stun.Fingerprint)
	answers := make(chan netip.AddrPort, 1)
	s.mu.Lock()
	s.requests[request.TransactionID] = func(seen netip.AddrPort) {
		select {
		case answers <- seen:
		default:
		}
	}
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.requests, request.TransactionID)
	}()
	for gap := firstSTUNGap; ; gap += gap / 2 {
		if _, err := s.conn.WriteToUDPAddrPort(request.Raw, to); err != nil {
			return netip.AddrPort{}, err
		}
		select {
		case seen := <-answers:
			return seen, nil
		case <-ctx.Done():
			return netip.AddrPort{}, errors.New("it does not answer over UDP")
		case <-time.After(gap):
		}
	}
}

// resolve finds a server's IPv4 address. IPv6 has no translation to discover.
func resolve(ctx context.Context, server string) (netip.AddrPort, error) {
	name, service, err := net.SplitHostPort(server)
	if err != nil {
		return netip.AddrPort{}, err
	}
	port, err := net.DefaultResolver.LookupPort(ctx, "udp", service)
	if err != nil {
		return netip.AddrPort{}, err
	}
	addrs, err := net.DefaultResolver.LookupNetIP(ctx, "ip4", name)
	if err != nil {
		return netip.AddrPort{}, err
	}
	return netip.AddrPortFrom(addrs[0].Unmap(), uint16(port)), nil
}

// reflection is what STUN has told about a socket.
type reflection struct {
	server string // one that answered
	public netip.AddrPort
	udp    map[string]bool // the TURN servers that UDP reaches
}

// reflect asks all servers at once. It waits for one answer, and for each TURN
// server's, because that decides between UDP and TCP.
func (s *Socket) reflect(ctx context.Context, servers []string, turns []TURN) reflection {
	r := reflection{udp: map[string]bool{}}
	waiting := map[string]bool{} // true where the answer is worth waiting for
	for _, server := range servers {
		waiting[server] = false
	}
	for _, turn := range turns {
		waiting[turn.Addr] = true
	}
	type answer struct {
		server string
		public netip.AddrPort
	}
	answers, needed := make(chan answer, len(waiting)), 0
	for server, need := range waiting {
		if need {
			needed++
		}
		go func() {
			public, _ := s.Reflect(ctx, server) // another server may do
			answers <- answer{server, public}
		}()
	}
	for left := len(waiting); left > 0 && (needed > 0 || !r.public.IsValid()); left-- {
		a := <-answers
		if waiting[a.server] {
			needed--
		}
		if a.public.IsValid() {
			r.server, r.public, r.udp[a.server] = a.server, a.public, true
		}
	}
	return r
}
