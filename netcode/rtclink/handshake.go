package rtclink

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

// Limits of a handshake. They bound where a peer can make this machine send.
const (
	maxCandidates = 10
	maxHosts      = 6 // which leaves room for the addresses that lead in from outside
)

// kind is how a machine came by an address.
type kind byte

const (
	host      kind = iota // one of its own
	reflexive             // its router's, from STUN or a port mapping
	relayed               // a TURN server's
)

type candidate struct {
	kind kind
	addr netip.AddrPort
}

// handshake is an offer or an answer. It is all that varies in their SDP, so a
// peer's text never reaches a parser, and it is short enough to paste:
//
//	4 bytes   ICE user name
//	12 bytes  ICE password
//	32 bytes  SHA-256 of the DTLS certificate
//	for each candidate: kind, length, address, port
type handshake struct {
	user        [4]byte
	password    [12]byte
	fingerprint [sha256.Size]byte
	candidates  []candidate
}

func (h handshake) ufrag() string { return hex.EncodeToString(h.user[:]) }
func (h handshake) pwd() string   { return hex.EncodeToString(h.password[:]) }

func (h *handshake) add(k kind, addr netip.AddrPort) {
	known := slices.ContainsFunc(h.candidates, func(c candidate) bool { return c.addr == addr })
	if !known && len(h.candidates) < maxCandidates {
		h.candidates = append(h.candidates, candidate{k, addr})
	}
}

func (h handshake) encode() []byte {
	data := slices.Concat(h.user[:], h.password[:], h.fingerprint[:])
	for _, c := range h.candidates {
		addr, _ := c.addr.MarshalBinary() // never fails
		data = append(append(data, byte(c.kind), byte(len(addr))), addr...)
	}
	return data
}

func decodeHandshake(data []byte) (handshake, error) {
	var h handshake
	for _, field := range [][]byte{h.user[:], h.password[:], h.fingerprint[:]} {
		if len(data) < len(field) {
			return h, ErrBadHandshake
		}
		data = data[copy(field, data):]
	}
	for count := 0; len(data) > 0; count++ {
		if count == maxCandidates || len(data) < 2 || kind(data[0]) > relayed || len(data) < 2+int(data[1]) {
			return h, ErrBadHandshake
		}
		end := 2 + int(data[1])
		var addr netip.AddrPort
		if addr.UnmarshalBinary(data[2:end]) != nil || !addr.IsValid() || addr.Addr().Zone() != "" {
			return h, ErrBadHandshake
		}
		h.add(kind(data[0]), unmap(addr))
		data = data[end:]
	}
	return h, nil
}

// sdp writes the handshake out for pion. setup is its DTLS role.
func (h handshake) sdp(setup string) string {
	var text strings.Builder
	fmt.Fprintf(&text, `v=0
o=- 0 0 IN IP4 0.0.0.0
s=-
t=0 0
a=group:BUNDLE 0
m=application 9 UDP/DTLS/SCTP webrtc-datachannel
c=IN IP4 0.0.0.0
a=mid:0
a=sctp-port:5000
a=setup:%s
a=ice-ufrag:%s
a=ice-pwd:%s
a=fingerprint:sha-256 %s
`, setup, h.ufrag(), h.pwd(), strings.ReplaceAll(fmt.Sprintf("% X", h.fingerprint), " ", ":"))
	for i, c := range h.candidates {
		const related = " raddr 0.0.0.0 rport 9"
		typ := [...]string{host: "host", reflexive: "srflx" + related, relayed: "relay" + related}[c.kind]
		priority := int(relayed-c.kind)<<28 + maxCandidates - i
		fmt.Fprintf(&text, "a=candidate:%d 1 udp %d %s %d typ %s\n", i, priority, c.addr.Addr(), c.addr.Port(), typ)
	}
	return strings.ReplaceAll(text.String(), "\n", "\r\n")
}

// unmap undoes the IPv6 form in which a dual-stack socket reports IPv4.
func unmap(addr netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port())
}

// Reach reports whether an offer or answer has a way in from the internet: an
// address on its router, and one on a TURN server.
func Reach(handshake []byte) (direct, relay bool) {
	h, _ := decodeHandshake(handshake)
	for _, c := range h.candidates {
		direct, relay = direct || c.kind == reflexive, relay || c.kind == relayed
	}
	return direct, relay
}
