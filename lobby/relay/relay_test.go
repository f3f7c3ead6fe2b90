package relay

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"testing"
	"time"

	"github.com/pion/turn/v5"

	"lancade/lobby/rendezvous"
	"lancade/netcode/rtclink"
)

const secret = "hush"

func start(t *testing.T, allocations int) *Relay {
	local := netip.MustParseAddrPort("127.0.0.1:0")
	r, err := Listen(Config{Listen: local, PublicIP: local.Addr(), Secret: secret, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	r.allocations.mu.Lock()
	r.allocations.forOne = allocations
	r.allocations.mu.Unlock()
	var serving sync.WaitGroup
	serving.Go(func() { r.Serve(t.Context()) })
	t.Cleanup(serving.Wait)
	return r
}

func (r *Relay) pass(secret, topic string, age time.Duration) *rtclink.TURN {
	return new(NewPass(r.Addr().String(), secret, topic, time.Now().Add(-age)))
}

// listen subscribes as a host or, with no pass, as a guest.
func (r *Relay) listen(ctx context.Context, topic string, pass *rtclink.TURN, heard chan<- []byte) (rendezvous.Publish, error) {
	service := Rendezvous(r.Addr().String(), nil)
	if pass != nil {
		service = Rendezvous(r.Addr().String(), func() rtclink.TURN { return *pass })
	}
	ready, failed := make(chan rendezvous.Publish, 1), make(chan error, 1)
	go func() {
		failed <- service.Listen(ctx, topic, func(p rendezvous.Publish) { ready <- p }, func(m []byte) { heard <- m })
	}()
	select {
	case publish := <-ready:
		return publish, nil
	case err := <-failed:
		return nil, err
	}
}

func allocate(t *testing.T, network string, pass *rtclink.TURN) (*turn.Client, net.PacketConn, error) {
	var conn net.PacketConn
	var err error
	if network == "udp" {
		conn, err = net.ListenPacket("udp4", "127.0.0.1:0")
	} else {
		var stream net.Conn
		stream, err = net.Dial("tcp4", pass.Addr)
		conn = turn.NewSTUNConn(stream)
	}
	if err != nil {
		t.Fatal(err)
	}
	client, err := turn.NewClient(&turn.ClientConfig{
		TURNServerAddr: pass.Addr, Conn: conn, Username: pass.User, Password: pass.Password, LoggerFactory: rtclink.Logs(nil),
	})
	if err != nil || client.Listen() != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close(); _ = conn.Close() })
	relayed, err := client.Allocate()
	return client, relayed, err
}

func TestOnlyAGoodPassOpensARoomOrAnAllocation(t *testing.T) {
	r, heard := start(t, maxAllocationsPerRoom), make(chan []byte, 1)
	if _, err := r.listen(t.Context(), "room", nil, nil); !errors.Is(err, rendezvous.ErrNoHost) {
		t.Errorf("a guest of no room got %v", err)
	}
	good := r.pass(secret, "room", 0)
	if _, _, err := allocate(t, "udp", good); err == nil {
		t.Error("a pass works while its room is closed")
	}
	if _, err := r.listen(t.Context(), "room", good, heard); err != nil {
		t.Fatal(err)
	}
	for why, bad := range map[string]*rtclink.TURN{
		"another secret": r.pass("guess", "room", 0), "another room": r.pass(secret, "other", 0), "expired": r.pass(secret, "room", passLife),
		"overheard": {Addr: good.Addr, User: good.User, Password: hostProof(good.Password)},
	} {
		_, err := r.listen(t.Context(), "room", bad, nil)
		if _, _, allocErr := allocate(t, "udp", bad); !errors.Is(err, rendezvous.ErrRefused) || allocErr == nil {
			t.Errorf("%s: hosting gave %v, and allocating %v", why, err, allocErr)
		}
	}
	publish, err := r.listen(t.Context(), "room", nil, make(chan []byte, 1))
	if err != nil {
		t.Fatal(err)
	}
	if publish(t.Context(), make([]byte, rendezvous.MaxMessage+3)) == nil {
		t.Error("an oversized message was taken")
	}
	if err := publish(t.Context(), []byte("knock")); err != nil || string(<-heard) != "knock" {
		t.Errorf("publishing gave %v", err)
	}
}

func TestAllocationsReachEachOtherAndNothingElseHere(t *testing.T) {
	r := start(t, 2)
	pass := r.pass(secret, "room", 0)
	if _, err := r.listen(t.Context(), "room", pass, nil); err != nil {
		t.Fatal(err)
	}
	_, one, err := allocate(t, "udp", pass)
	client, other, err2 := allocate(t, "tcp", pass)
	bystander, err3 := net.ListenPacket("udp4", "127.0.0.1:0")
	if err = errors.Join(err, err2, err3); err != nil {
		t.Fatal(err)
	}
	defer bystander.Close()
	if _, _, err := allocate(t, "udp", pass); err == nil {
		t.Error("a room got more than its share")
	}
	if err := client.CreatePermission(one.LocalAddr()); err != nil {
		t.Fatal(err)
	}
	_, _ = one.WriteTo([]byte("hi"), bystander.LocalAddr())
	_, _ = one.WriteTo([]byte("hi"), other.LocalAddr())
	buffer := make([]byte, 16)
	_ = other.SetReadDeadline(time.Now().Add(20 * time.Second))
	if n, _, err := other.ReadFrom(buffer); string(buffer[:n]) != "hi" {
		t.Errorf("the other allocation got %q, %v", buffer[:n], err)
	}
	_ = bystander.SetReadDeadline(time.Now().Add(20 * time.Millisecond))
	if _, _, err := bystander.ReadFrom(buffer); err == nil {
		t.Error("the relay reached another port of its own machine")
	}
}

func TestOnlyPublicAddressesAreRelayedTo(t *testing.T) {
	r := &Relay{cfg: Config{PublicIP: netip.MustParseAddr("192.0.2.11")}, own: []netip.Addr{netip.MustParseAddr("192.0.2.99")}}
	for addr, want := range map[string]bool{
		"203.0.113.2:5000": true, "203.0.113.2:53": false, "127.0.0.1:5000": false, "10.1.2.3:5000": false, "192.168.1.1:5000": false,
		"169.254.3.4:5000": false, "100.64.0.1:5000": false, "0.0.0.0:5000": false, "224.0.0.251:5353": false, "255.255.255.255:5000": false,
		"[::ffff:127.0.0.1]:5000": false, "[::1]:5000": false, "192.0.2.11:5000": false, "192.0.2.99:5000": false,
	} {
		if got := r.mayReach(netip.MustParseAddrPort(addr)); got != want {
			t.Errorf("%s: %t", addr, got)
		}
	}
}
