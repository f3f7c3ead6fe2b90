package rtclink

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"
	"time"

	"lancade/netcode/link"
	"lancade/netcode/link/linktest"
)

// connect links two connectors on loopback. tamper may change the answer.
func connect(t *testing.T, c Connector, tamper func(answer []byte)) (server, guest link.Link, err error) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	answered := make(chan error, 1)
	guest, err = c.Call(ctx, func(offer []byte) ([]byte, error) {
		answers := make(chan []byte, 1)
		go func() {
			var err error
			server, err = c.Answer(ctx, offer, func(answer []byte) { answers <- answer })
			answered <- err
		}()
		answer := <-answers
		tamper(answer)
		return answer, nil
	})
	if err != nil {
		cancel()
	}
	err = errors.Join(err, <-answered)
	return server, guest, err
}

func pair(t *testing.T) (server, guest link.Link) {
	server, guest, err := connect(t, Connector{}, func([]byte) {})
	if err != nil {
		t.Fatal(err)
	}
	return server, guest
}

func TestLink(t *testing.T) { linktest.Run(t, pair) }

func TestAnotherKeyIsRefused(t *testing.T) {
	_, _, err := connect(t, Connector{}, func(answer []byte) { answer[20] ^= 1 })
	if !errors.Is(err, ErrHandshake) {
		t.Errorf("ended with %v", err)
	}
}

func TestSilenceEndsALinkButIdlenessDoesNot(t *testing.T) {
	if testing.Short() {
		t.Skip("takes ten seconds")
	}
	t.Parallel()
	idleServer, idleGuest := pair(t)
	defer idleGuest.Close("test over")
	server, guest := pair(t)
	defer server.Close("test over")
	_ = server.(*conn).pc.SCTP().Transport().ICETransport().Stop()
	if err := guest.Receive(func(link.Packet) {}); !errors.Is(err, link.ErrSilent) {
		t.Errorf("ended with %v", err)
	}
	time.Sleep(keepAlive)
	idleServer.Close("still here")
	if err := idleGuest.Receive(func(link.Packet) {}); err.Error() != "still here" {
		t.Errorf("the idle link ended with %v", err)
	}
}

func TestScope(t *testing.T) {
	networks := []netip.Prefix{netip.MustParsePrefix("192.168.1.11/24"), netip.MustParsePrefix("2001:db8:1::11/64")}
	internet, lan := scope{networks: networks}, scope{networks: networks, lanOnly: true}
	for addr, want := range map[string][3]bool{ // on the internet, on the LAN, on loopback
		"192.168.1.12:5000":     {true, true, false},
		"10.0.0.7:5000":         {true, true, false},
		"[2001:db8:1::12]:5000": {true, true, false},
		"[2001:db8:2::12]:5000": {true, false, false},
		"203.0.113.2:5000":      {true, false, false},
		"127.0.0.1:5000":        {false, false, true},
		"203.0.113.2:53":        {},
		"192.168.1.255:5000":    {},
		"255.255.255.255:5000":  {},
		"224.0.0.251:5353":      {},
		"169.254.3.4:5000":      {},
		"0.0.0.0:5000":          {},
	} {
		to := netip.MustParseAddrPort(addr)
		if got := [3]bool{internet.allows(to), lan.allows(to), scope{}.allows(to)}; got != want {
			t.Errorf("%s is allowed %v, want %v", addr, got, want)
		}
	}
	if own := lan.own(); !slices.Equal(own, []netip.Addr{networks[0].Addr()}) {
		t.Errorf("a LAN-only link offers %v", own)
	}
}

func TestHandshakesAreBounded(t *testing.T) {
	var h handshake
	for port := range uint16(2 * maxCandidates) {
		h.add(kind(port%3), netip.AddrPortFrom(netip.MustParseAddr("2001:db8::1"), port))
	}
	full := h.encode()
	if got, err := decodeHandshake(full); err != nil || !slices.Equal(got.candidates, h.candidates) || len(full) > link.MaxHandshake {
		t.Errorf("%d bytes came back as %v, %v", len(full), got, err)
	}
	h.candidates = append(h.candidates, h.candidates[0])
	if _, err := decodeHandshake(h.encode()); !errors.Is(err, ErrBadHandshake) {
		t.Errorf("one candidate too many gave %v", err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		damaged := slices.Clone(full[:1+random.IntN(len(full))])
		damaged[random.IntN(len(damaged))] = byte(random.Uint32())
		got, _ := decodeHandshake(damaged)
		if slices.ContainsFunc(got.candidates, func(c candidate) bool { return !c.addr.IsValid() || c.kind > relayed }) {
			t.Fatalf("%x gave %v", damaged, got.candidates)
		}
	}
}
