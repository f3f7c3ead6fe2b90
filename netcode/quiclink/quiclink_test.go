package quiclink

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/quic-go/quic-go"

	"lancade/netcode/link"
	"lancade/netcode/link/linktest"
)

func loopback() netip.Addr { return netip.MustParseAddr("127.0.0.1") }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type room struct {
	*Listener
	key  Fingerprint
	addr netip.AddrPort
}

func open(t testing.TB, cfg ListenConfig) room {
	t.Helper()
	cfg.Identity, cfg.Bind = must(NewIdentity()), loopback()
	l := must(Listen(cfg))
	t.Cleanup(func() {
		_ = l.transport.Close() // or Close waits a second for guests that do not read
		if err := l.Close(); err != nil {
			t.Error(err)
		}
	})
	return room{l, cfg.Identity.Fingerprint(), netip.AddrPortFrom(loopback(), uint16(l.Port()))}
}

func (r room) join(t testing.TB, addrs ...netip.AddrPort) (server, guest link.Link) {
	t.Helper()
	guest, _, err := Dial(t.Context(), addrs, &r.key)
	if err != nil {
		t.Fatal(err)
	}
	return must(r.Accept(t.Context())), guest
}

func discard(link.Packet) {}

// silentSocket is a port at which nothing answers.
func silentSocket(t testing.TB) (*net.UDPConn, netip.AddrPort) {
	socket := must(openSocket(loopback(), 0))
	t.Cleanup(func() { _ = socket.Close() })
	return socket, addrPort(socket.LocalAddr())
}

// relay is a second address of a room, for one guest, that loses what drop says.
func relay(t *testing.T, room netip.AddrPort, drop func() bool) netip.AddrPort {
	socket, addr := silentSocket(t)
	go func() {
		var guest netip.AddrPort
		buf := make([]byte, 1500)
		for {
			n, from, err := socket.ReadFromUDPAddrPort(buf)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			to := guest
			if from != room {
				guest, to = from, room
			}
			if !drop() {
				_, _ = socket.WriteToUDPAddrPort(buf[:n], to)
			}
		}
	}()
	return addr
}

func TestBehavesAsALink(t *testing.T) {
	t.Parallel()
	linktest.Run(t, func(t *testing.T) (server, guest link.Link) {
		t.Parallel()
		r := open(t, ListenConfig{})
		return r.join(t, r.addr)
	})
}

func TestOnlyAHolderOfTheKeyIsAPeer(t *testing.T) {
	t.Parallel()
	id, stranger := must(NewIdentity()), must(NewIdentity())
	l := must(Listen(ListenConfig{Identity: id, Bind: loopback(), Peers: true}))
	defer l.Close()
	defer l.transport.Close()
	addrs := []netip.AddrPort{netip.AddrPortFrom(loopback(), uint16(l.Port()))}

	must(DialPeer(t.Context(), addrs[0], id)).Send(make([]byte, 2*link.MaxRequest))
	peer, size := must(l.Accept(t.Context())), 0
	_ = peer.Receive(func(p link.Packet) {
		size = len(p.Data)
		peer.Close("enough")
	})
	if peer.Peer().Key != id.Fingerprint().String() || size != 2*link.MaxRequest {
		t.Errorf("a peer has key %q, and got %d bytes through", peer.Peer().Key, size)
	}
	for _, own := range [][]tls.Certificate{nil, {stranger.certificate}} {
		if _, _, err := (race{own: own}).dial(t.Context(), addrs); err != nil || must(l.Accept(t.Context())).Peer().Key != "" {
			t.Errorf("a stranger is not just a guest: %v", err)
		}
	}
	if _, err := DialPeer(t.Context(), addrs[0], stranger); !errors.Is(err, ErrWrongKey) {
		t.Errorf("with another key: %v", err)
	}

	// The certificate is public, and no use without its key.
	forged := tls.Certificate{Certificate: id.certificate.Certificate, PrivateKey: stranger.certificate.PrivateKey}
	if forger, _, err := (race{own: []tls.Certificate{forged}}).dial(t.Context(), addrs); err == nil {
		_ = forger.Receive(discard)
	}
	if _, err := l.Accept(expired()); err == nil {
		t.Error("a copied certificate got in")
	}
}

func TestPinning(t *testing.T) {
	t.Parallel()
	r, other := open(t, ListenConfig{}), open(t, ListenConfig{})
	guest, key, err := Dial(t.Context(), []netip.AddrPort{r.addr}, nil)
	if err != nil || key != r.key || must(ParseFingerprint(key.String())) != key {
		t.Fatalf("first contact gave %v, %v", key, err)
	}
	if peer := guest.Peer(); peer != (link.Peer{Addr: r.addr, Via: "quic", Key: key.String()}) {
		t.Errorf("the peer is %+v", peer)
	}
	if _, _, err := Dial(t.Context(), []netip.AddrPort{other.addr}, &r.key); !errors.Is(err, ErrWrongKey) {
		t.Errorf("another room gave %v", err)
	}
}

func TestManyAddressesBringOneGuest(t *testing.T) {
	t.Parallel()
	r, other := open(t, ListenConfig{}), open(t, ListenConfig{})
	_, silent := silentSocket(t)
	r.join(t, silent, other.addr, r.addr, r.addr, r.addr)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := r.Accept(ctx); err == nil {
		t.Error("a second guest arrived")
	}
}

func TestDialSaysWhyItFailed(t *testing.T) {
	t.Parallel()
	_, silent := silentSocket(t)
	closed := open(t, ListenConfig{Admit: func(addr netip.Addr) bool { return addr != loopback() }})
	secure := tlsConfig()
	secure.NextProtos, secure.Certificates = []string{"h3"}, append(secure.Certificates, must(NewIdentity()).certificate)
	web := must(quic.ListenAddr("127.0.0.1:0", secure, nil))
	t.Cleanup(func() { _ = web.Close() })
	for want, addrs := range map[error][]netip.AddrPort{
		ErrNoAnswer: {silent},
		ErrRefused:  {silent, closed.addr},
		ErrNotARoom: {addrPort(web.Addr())},
		ErrNoRoute:  {netip.AddrPortFrom(loopback(), 0)}, // which the system will not send to
	} {
		t.Run(want.Error(), func(t *testing.T) {
			t.Parallel()
			if _, _, err := Dial(t.Context(), addrs, nil); !errors.Is(err, want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestCancelledDialIsNoFailureOfTheRoom(t *testing.T) {
	_, silent := silentSocket(t)
	if _, _, err := Dial(expired(), []netip.AddrPort{silent}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyMacOSIsSentToItsPrivacySettings(t *testing.T) {
	write := &net.OpError{Op: "write", Err: os.NewSyscallError("sendmsg", syscall.EHOSTUNREACH)}
	blocked := &quic.TransportError{ErrorCode: quic.InternalError, ErrorMessage: write.Error()}
	for goos, want := range map[string]bool{"darwin": true, "linux": false} {
		err := advise(blocked, netip.AddrPort{}, goos)
		if !errors.Is(err, ErrNoRoute) || strings.Contains(err.Error(), "Privacy & Security > Local Network") != want {
			t.Errorf("%s: %v", goos, err)
		}
	}
}

func TestTakenPortIsPassedOver(t *testing.T) {
	first := open(t, ListenConfig{})
	second := open(t, ListenConfig{Port: first.Port()})
	if second.Port() == first.Port() {
		t.Errorf("both have port %d", first.Port())
	}
}

func TestClosingTheListenerTellsEveryGuest(t *testing.T) {
	t.Parallel()
	r := open(t, ListenConfig{})
	told, first := r.join(t, r.addr)
	_, second := r.join(t, r.addr)
	long := strings.Repeat("€", 1000)
	told.Close(long)
	ends := make(chan string, 2)
	for _, guest := range []link.Link{first, second} {
		go func() { ends <- guest.Receive(discard).Error() }()
	}
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	if got := map[string]bool{<-ends: true, <-ends: true}; !got[string(link.LastFrame(long).Data)] || !got[closedReason] {
		t.Errorf("the guests heard %v", got)
	}
	if _, err := r.Accept(t.Context()); !errors.Is(err, net.ErrClosed) {
		t.Errorf("Accept gave %v", err)
	}
}

func TestSilenceEndsALink(t *testing.T) {
	t.Parallel()
	r := open(t, ListenConfig{})
	server, _ := r.join(t, r.addr)
	if err := server.Receive(discard); !errors.Is(err, link.ErrSilent) {
		t.Errorf("got %v", err)
	}
}

func TestAnOutageLeavesNoBacklogOfDatagrams(t *testing.T) {
	t.Parallel()
	var cut atomic.Bool
	r := open(t, ListenConfig{})
	server, guest := r.join(t, relay(t, r.addr, cut.Load))
	cut.Store(true)
	const full, stale, newest = 0, 1, 2
	datagram := make([]byte, link.MaxDatagram)
	for range 200 { // more than the congestion window holds
		server.SendDatagram(datagram)
		time.Sleep(200 * time.Microsecond)
	}
	datagram[0] = stale
	for range 200 {
		server.SendDatagram(datagram)
	}
	time.Sleep(20 * time.Millisecond)
	server.SendDatagram([]byte{newest})
	cut.Store(false)

	var came [3]int
	_ = guest.Receive(func(p link.Packet) {
		if came[p.Data[0]]++; p.Data[0] == newest {
			guest.Close("done")
		}
	})
	if came[newest] != 1 || came[full]+came[stale] > 2*gateWidth {
		t.Errorf("%d old datagrams came, and %d new", came[full]+came[stale], came[newest])
	}
}

func TestOtherPacketsShareThePort(t *testing.T) {
	r := open(t, ListenConfig{})
	socket, addr := silentSocket(t)
	must(socket.WriteToUDPAddrPort([]byte("\x00ping"), r.addr))
	buf := make([]byte, 100)
	n, from, err := r.ReadOther(t.Context(), buf)
	if err != nil || string(buf[:n]) != "\x00ping" || from != addr {
		t.Fatalf("read %q from %v: %v", buf[:n], from, err)
	}
	if err := r.WriteOther([]byte("pong"), from); err != nil {
		t.Fatal(err)
	}
	if n, from, _ = socket.ReadFromUDPAddrPort(buf); string(buf[:n]) != "pong" || from != r.addr {
		t.Errorf("read %q from %v", buf[:n], from)
	}
}

func TestDoorBoundsHandshakes(t *testing.T) {
	d := &door{admit: func(netip.Addr) bool { return true }, pending: map[netip.Addr]int{}}
	var inside []context.Context
	knock := func(host byte) (admitted int) {
		for range maxPending {
			if ctx, err := d.enter(t.Context(), &quic.ClientInfo{RemoteAddr: &net.UDPAddr{IP: net.IP{10, 0, 0, host}}}); err == nil {
				inside = append(inside, ctx)
				admitted++
			}
		}
		return admitted
	}
	for host := range byte(10) {
		if n := knock(host); n > maxPendingPerAddress {
			t.Errorf("one address has %d", n)
		}
	}
	if len(inside) != maxPending || !d.crowded(nil) {
		t.Errorf("%d are inside", len(inside))
	}
	for _, ctx := range inside {
		leaveDoor(ctx)
	}
	if len(d.pending) != 0 || d.crowded(nil) {
		t.Errorf("still counted: %v", d.pending)
	}
}

func TestAcceptedGuestsLeaveTheDoor(t *testing.T) {
	t.Parallel()
	r := open(t, ListenConfig{})
	for range maxPendingPerAddress + 1 {
		r.join(t, r.addr)
	}
}

func BenchmarkDatagramRoundTrip(b *testing.B) {
	r := open(b, ListenConfig{})
	server, guest := r.join(b, r.addr)
	echoed := make(chan struct{})
	go func() { _ = server.Receive(func(p link.Packet) { server.SendDatagram(p.Data) }) }()
	go func() { _ = guest.Receive(func(link.Packet) { echoed <- struct{}{} }) }()
	datagram := make([]byte, 100)
	b.ReportAllocs()
	for b.Loop() {
		guest.SendDatagram(datagram)
		<-echoed
	}
}
