package rtclink

import (
	"net/netip"
	"reflect"
	"strings"
	"testing"

	"github.com/pion/stun/v4"
	"github.com/pion/webrtc/v4"
)

func FuzzHandshake(f *testing.F) {
	var seed handshake
	seed.add(host, netip.MustParseAddrPort("[2001:db8::1]:5000"))
	seed.add(relayed, netip.MustParseAddrPort("192.0.2.1:5000"))
	f.Add(seed.encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		h, err := decodeHandshake(data)
		if err != nil {
			return
		}
		if again, err := decodeHandshake(h.encode()); err != nil || !reflect.DeepEqual(again, h) {
			t.Errorf("%+v reads back as %+v, %v", h, again, err)
		}
		text := h.sdp("active")
		_, err = (&webrtc.SessionDescription{SDP: text}).Unmarshal()
		if lines := strings.Count(text, "\n") - strings.Count(handshake{}.sdp("active"), "\n"); err != nil || lines != len(h.candidates) {
			t.Errorf("%v in\n%s", err, text)
		}
	})
}

// FuzzRoute sends a stranger's packet to a shared socket.
func FuzzRoute(f *testing.F) {
	const user = "0badcafe"
	f.Add(stun.MustBuild(stun.BindingRequest, stun.NewUsername(user+":theirs")).Raw)
	f.Add(stun.MustBuild(stun.BindingSuccess, &stun.XORMappedAddress{IP: []byte{192, 0, 2, 1}, Port: 5000}).Raw)
	f.Fuzz(func(t *testing.T, data []byte) {
		s := &Socket{
			byUser:   map[string]*endpoint{user: {}},
			requests: map[[stun.TransactionIDSize]byte]func(netip.AddrPort){{}: func(netip.AddrPort) {}},
		}
		if s.route(data, netip.MustParseAddrPort("192.0.2.1:5000")) != nil && !strings.Contains(string(data), user) {
			t.Error("it reached a link whose name it does not know")
		}
	})
}
