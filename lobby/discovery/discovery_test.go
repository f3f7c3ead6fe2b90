package discovery

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grandcat/zeroconf"

	"lancade/lobby/lan"
	"lancade/netcode/quiclink"
)

const firstPort = quiclink.DefaultPort

func browserAddr() netip.AddrPort { return netip.MustParseAddrPort("192.168.1.2:5000") }

// world is a finder and some rooms on a simulated subnet.
type world struct {
	*finder
	clock  time.Time
	hosts  map[netip.AddrPort]*responder
	flight []func()
	lose   func(to netip.AddrPort) bool
}

func newWorld() *world {
	w := &world{clock: time.Unix(1, 0), hosts: map[netip.AddrPort]*responder{}, lose: func(netip.AddrPort) bool { return false }}
	w.finder = newFinder(firstPort, func() time.Time { return w.clock }, w.carry)
	w.networks = lan.Networks{{Prefix: netip.MustParsePrefix("192.168.1.2/24"), Interface: net.Interface{Flags: net.FlagBroadcast}}}
	return w
}

func (w *world) carry(p packet, to netip.AddrPort) {
	for addr, host := range w.hosts {
		broadcast := to == netip.AddrPortFrom(netip.MustParseAddr("192.168.1.255"), addr.Port()) && w.networks.Index(addr.Addr()) == 0
		if (addr == to || broadcast) && !w.lose(addr) {
			data, _ := host.reply(p.encode(), browserAddr(), w.clock)
			if reply, ok := decode(data); ok {
				w.flight = append(w.flight, func() { w.receive(reply, addr) })
			}
		}
	}
}

func (w *world) host(title string, addrs ...string) *Details {
	details := &Details{Title: title}
	cfg := AnnounceConfig{Details: func() Details { return *details }}
	copy(cfg.Fingerprint[:], title)
	r := newResponder(cfg)
	for _, addr := range addrs {
		w.hosts[netip.MustParseAddrPort(addr)] = r
	}
	return details
}

// run passes some ticks, and returns the list after the last.
func (w *world) run(ticks int) string {
	for range ticks {
		w.clock = w.clock.Add(tickEvery)
		for w.tick(); len(w.flight) > 0; w.flight = w.flight[1:] {
			w.flight[0]()
		}
	}
	var list []string
	for _, room := range w.rooms() {
		list = append(list, fmt.Sprint(room.Title, room.Addrs))
	}
	return strings.Join(list, " ")
}

func (w *world) want(t *testing.T, ticks int, want string) {
	t.Helper()
	if got := w.run(ticks); got != want {
		t.Fatalf("the list is %q, want %q", got, want)
	}
}

func TestRoomsAreListedOnceAndKeptCurrent(t *testing.T) {
	w := newWorld()
	bo := w.host("Bo", "192.168.1.7:24816", "10.0.0.7:24816")
	w.host("ann", "192.168.1.2:24816", "127.0.0.1:24816")
	w.consider(netip.MustParseAddrPort("10.0.0.7:24816"))
	w.want(t, 1, "ann[127.0.0.1:24816 192.168.1.2:24816] Bo[192.168.1.7:24816 10.0.0.7:24816]")
	bo.Title = "\x1bAl\u202e"
	w.host("Cy", "192.168.1.7:24817")
	w.want(t, 1, "Al[192.168.1.7:24816 10.0.0.7:24816] ann[127.0.0.1:24816 192.168.1.2:24816] Cy[192.168.1.7:24817]")
}

func TestUnlikelyPortIsFoundInTime(t *testing.T) {
	w := newWorld()
	w.host("Ann", "192.168.1.7:24823")
	w.want(t, slowTicks, "Ann[192.168.1.7:24823]")
}

func TestLossDoesNotFlickerButDeathShows(t *testing.T) {
	for phase := range slowTicks {
		w := newWorld()
		w.host("Ann", "192.168.1.7:24816", "192.168.1.8:24816")
		const listed = "Ann[192.168.1.7:24816 192.168.1.8:24816]"
		w.want(t, 1+phase, listed)
		w.lose = func(netip.AddrPort) bool { return true }
		for range maxMisses - 1 {
			w.want(t, 1, listed)
		}
		w.lose = func(netip.AddrPort) bool { return false }
		w.want(t, 1, listed)
		clear(w.hosts)
		w.want(t, int(3*time.Second/tickEvery), "")
	}
}

func TestRoomOutlivesItsBestAddress(t *testing.T) {
	w := newWorld()
	w.host("Ann", "192.168.1.7:24816", "192.168.1.8:24816")
	w.run(1)
	delete(w.hosts, netip.MustParseAddrPort("192.168.1.7:24816"))
	for range 2 * maxMisses {
		if w.run(1) == "" {
			t.Fatal("the room vanished")
		}
	}
	w.want(t, 1, "Ann[192.168.1.8:24816]")
}

func TestNewRoomAtAnOldAddressReplacesIt(t *testing.T) {
	w := newWorld()
	w.host("Ann", "192.168.1.7:24816")
	w.run(1)
	w.host("Bo", "192.168.1.7:24816")
	w.want(t, 1, "Bo[192.168.1.7:24816]")
}

func TestStrangersCannotSteerOrFillTheFinder(t *testing.T) {
	w := newWorld()
	w.host("Far", "203.0.113.9:24816")
	w.consider(netip.MustParseAddrPort("203.0.113.9:24816"))
	w.consider(netip.MustParseAddrPort("192.168.1.9:24816"))
	w.receive(packet{kind: kindAnswer, details: Details{Title: "Forged"}}, netip.MustParseAddrPort("192.168.1.9:24816"))
	w.want(t, 1, "")

	var many []string
	for n := range 20 {
		many = append(many, fmt.Sprintf("192.168.1.%d:24816", 200+n))
	}
	w.host("Many", many...)
	w.run(1)
	if n := len(w.rooms()[0].Addrs); n != maxAddrsPerRoom {
		t.Errorf("a room has %d addresses", n)
	}
	for n := range 100 {
		w.host(fmt.Sprint("Room ", n), fmt.Sprintf("192.168.1.%d:24816", 10+n))
	}
	w.run(1)
	for n := range 5000 {
		w.consider(netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, 0, 0, byte(n)}), uint16(n)))
	}
	if rooms := len(w.rooms()); rooms != maxRooms || len(w.contacts) > maxRooms+maxAddrsPerRoom+maxUnconfirmed {
		t.Errorf("%d rooms and %d contacts", rooms, len(w.contacts))
	}
}

func longestDetails() Details {
	long := strings.Repeat("😀", 100)
	return Details{long, long, math.MaxInt32, math.MaxInt32, math.MaxInt32, true, long, math.MaxInt32, [16]byte{1}}
}

func TestResponderIsNoAmplifier(t *testing.T) {
	r := newResponder(AnnounceConfig{Details: longestDetails})
	now, query, hail := time.Now(), packet{kind: kindQuery}.encode(), packet{kind: kindHail}.encode()
	answer, _ := r.reply(query, browserAddr(), now)
	here, _ := r.reply(hail, browserAddr(), now)
	if len(answer) == 0 || len(answer)+len(packet{kind: kindGoodbye}.encode()) > len(query) || len(here) != len(hail) {
		t.Errorf("%d bytes drew %d, and %d drew %d", len(query), len(answer), len(hail), len(here))
	}
	for _, data := range [][]byte{query[:querySize-1], answer, here, nil} {
		if _, ok := r.reply(data, browserAddr(), now); ok {
			t.Errorf("it replied to %q", data)
		}
	}
	far := netip.MustParseAddrPort("203.0.113.9:5000")
	for _, r.Public = range []bool{false, true} {
		if _, ok := r.reply(query, far, now); ok != r.Public {
			t.Errorf("public is %v, but replying is %v", r.Public, ok)
		}
	}
}

func TestRepliesAreRationed(t *testing.T) {
	r, hail := newResponder(AnnounceConfig{}), packet{kind: kindHail}.encode()
	for second, c := range []struct{ hosts, want int }{{1, maxRepliesPerAddress}, {200, maxReplies}} {
		replies := 0
		for n := range 5000 {
			from := netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, 0, 0, byte(n % c.hosts)}), uint16(n))
			if _, ok := r.reply(hail, from, time.Unix(int64(second), 0)); ok {
				replies++
			}
		}
		if replies != c.want {
			t.Errorf("%d hosts drew %d replies, want %d", c.hosts, replies, c.want)
		}
	}
}

// frozenAnswer is the layout that every release must read and write.
const frozenAnswer = "\x00LANCADEqtoken123stamp123" + "kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk" + "\xac\x02\x039.0\x03Ann\x05snake\x02\x10\x03\x01"

func TestLaterReleasesAreUnderstood(t *testing.T) {
	want := Details{Title: "Ann", Game: "snake", Players: 2, Capacity: 16, Round: 3, Locked: true, Release: "9.0", Protocol: 300}
	p, ok := decode([]byte(frozenAnswer + "fields to come"))
	if !ok || p.details != want || string(p.encode()) != frozenAnswer {
		t.Errorf("got %+v", p)
	}
	const tag = "0123456789abcdef"
	if p, _ = decode([]byte(frozenAnswer + tag + "more")); string(p.encode()) != frozenAnswer+tag {
		t.Errorf("with a tag it is %+v", p)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(frozenAnswer))
	for _, k := range []kind{kindHail, kindHere, kindQuery, kindAnswer, kindGoodbye} {
		f.Add(packet{kind: k, details: longestDetails()}.encode())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, ok := decode(data); ok {
			if again, _ := decode(p.encode()); again != p {
				t.Errorf("%+v came back as %+v", p, again)
			}
		}
		if reply, _ := newResponder(AnnounceConfig{Details: longestDetails}).reply(data, browserAddr(), time.Now()); len(reply) > len(data) {
			t.Errorf("%d bytes drew %d", len(data), len(reply))
		}
	})
}

func TestRecordsCannotPointAtThisMachineOrAtEveryone(t *testing.T) {
	entry := &zeroconf.ServiceEntry{Port: 9}
	for _, ip := range []string{"127.0.0.1", "0.0.0.0", "224.0.0.1", "255.255.255.255", "10.0.0.1", "169.254.0.1", "fe80::1", "fd00::1", ""} {
		entry.AddrIPv4 = append(entry.AddrIPv4, net.ParseIP(ip))
	}
	if got := fmt.Sprint(entryAddrs(entry)); got != "[10.0.0.1:9 169.254.0.1:9 [fd00::1]:9]" {
		t.Error(got)
	}
}

func announceOnLoopback(t testing.TB, details Details) (*Announcement, Room) {
	t.Helper()
	identity, err := quiclink.NewIdentity()
	if err != nil {
		t.Fatal(err)
	}
	listener, err := quiclink.Listen(quiclink.ListenConfig{Identity: identity, Bind: loopback()})
	if err != nil {
		t.Fatal(err)
	}
	key := identity.Fingerprint()
	a := Announce(AnnounceConfig{Socket: listener, Fingerprint: key, Details: func() Details { return details }, LoopbackOnly: true})
	t.Cleanup(func() {
		a.Close()
		_ = listener.Close()
	})
	return a, Room{Details: details, Fingerprint: key, Addrs: []netip.AddrPort{netip.AddrPortFrom(loopback(), uint16(listener.Port()))}}
}

// browseUntil browses near room's port until done returns true.
func browseUntil(t testing.TB, room Room, done func(listed *Room) bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	finished := false
	err := BrowseLoopback(ctx, slog.New(slog.DiscardHandler), int(room.Addrs[0].Port()), func(rooms []Room) {
		var listed *Room
		if i := slices.IndexFunc(rooms, func(r Room) bool { return r.Fingerprint == room.Fingerprint }); i >= 0 {
			listed = &rooms[i]
		}
		if done(listed) {
			finished = true
			cancel()
		}
	})
	if err != nil || !finished {
		t.Fatalf("browsing ended early: %v", err)
	}
}

func TestRoomOnLoopbackComesAndGoes(t *testing.T) {
	announcement, want := announceOnLoopback(t, Details{Title: "Ann's room", Game: "snake", Players: 1, Capacity: 16})
	seen := false
	browseUntil(t, want, func(got *Room) bool {
		if got == nil {
			return seen
		}
		if got.Details != want.Details || !slices.Equal(got.Addrs, want.Addrs) || got.ID != RoomID(want.Fingerprint) {
			t.Errorf("listed %+v", got)
		}
		seen = true
		announcement.Close()
		return false
	})
}

// lastWords is a closed socket that keeps what is written to it.
type lastWords struct{ written *[]byte }

func (lastWords) Port() int { return 0 }

func (lastWords) ReadOther(context.Context, []byte) (int, netip.AddrPort, error) {
	return 0, netip.AddrPort{}, net.ErrClosed
}

func (s lastWords) WriteOther(data []byte, _ netip.AddrPort) error {
	*s.written = data
	return nil
}

func TestClosedRoomGoesAtOnce(t *testing.T) {
	w := newWorld()
	w.host("Ann", "192.168.1.7:24816", "192.168.1.8:24816")
	w.run(3)
	addr := w.rooms()[0].Addrs[0]
	var written []byte
	w.hosts[addr].Socket = lastWords{&written}
	w.hosts[addr].serve(t.Context())
	goodbye, _ := decode(written)
	w.receive(goodbye, addr)
	w.want(t, 0, "")
}

func BenchmarkFirstListing(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		_, room := announceOnLoopback(b, Details{})
		b.StartTimer()
		browseUntil(b, room, func(listed *Room) bool { return listed != nil })
	}
}
