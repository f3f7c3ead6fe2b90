package discovery

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"net/netip"
	"slices"
	"strings"
	"time"

	"lancade/lobby/lan"
	"lancade/netcode/quiclink"
)

const (
	tickEvery = 400 * time.Millisecond
	// maxMisses is how many queries in a row an address may leave unanswered.
	// A room is gone at most 2.8 s after its last answer.
	maxMisses = 6
	// slowTicks spaces out what is seldom news: a room's spare addresses, and
	// broadcasts to unlikely ports.
	slowTicks = 8

	maxRooms        = 64
	maxAddrsPerRoom = 8
	maxPortsPerHost = 16
	maxUnconfirmed  = 256
)

// finder decides whom to ask and which rooms are alive. It is handed its clock
// and its socket, and belongs to one goroutine.
type finder struct {
	firstPort uint16
	now       func() time.Time
	send      func(packet, netip.AddrPort)

	start     time.Time
	hailToken [8]byte
	networks  lan.Networks
	ticks     int        // since the networks last changed
	contacts  []*contact // best first
}

// contact is an address at which a room may be.
type contact struct {
	addr   netip.AddrPort
	token  [8]byte
	misses int

	confirmed bool // the rest is known
	key       quiclink.Fingerprint
	details   Details
	ping      time.Duration
	asked     time.Duration // when the newest answered query was sent
}

func newFinder(firstPort uint16, now func() time.Time, send func(packet, netip.AddrPort)) *finder {
	return &finder{firstPort: firstPort, now: now, send: send, start: now(), hailToken: newToken()}
}

func newToken() (token [8]byte) {
	_, _ = rand.Read(token[:]) // never fails
	return token
}

// moveTo notes the machine's networks and hails them.
func (f *finder) moveTo(networks lan.Networks) {
	f.networks, f.ticks = networks, 0
	f.sortContacts()
	f.hail()
}

func (f *finder) tick() {
	f.ticks++
	// A room that has gone silent at its best address is asked at all the others
	// from the next tick on, so their counts start from the best one's.
	bestMisses := map[quiclink.Fingerprint]int{}
	for _, c := range f.contacts {
		misses, spare := bestMisses[c.key]
		switch {
		case !c.confirmed:
		case !spare:
			bestMisses[c.key] = c.misses
		case c.misses == 0 && misses == 1:
			c.misses = 1
		case c.misses == 0 && misses == 0 && f.ticks%slowTicks != 0:
			continue
		}
		f.query(c)
	}
	f.contacts = slices.DeleteFunc(f.contacts, func(c *contact) bool { return c.misses > maxMisses })
	f.hail()
}

// hail calls out on loopback and on each subnet. Broadcasts are dear on Wi-Fi, so
// most ticks cover only the ports that a new room would take.
func (f *finder) hail() {
	call := packet{kind: kindHail, token: f.hailToken}
	for port := f.firstPort; port-f.firstPort < quiclink.PortSpan; port++ {
		f.send(call, netip.AddrPortFrom(loopback(), port))
		likely := port == f.firstPort || f.count(func(c *contact) bool { return c.confirmed && c.addr.Port() == port-1 }) > 0
		if !likely && f.ticks%slowTicks != 0 {
			continue
		}
		for _, network := range f.networks {
			if everyone, ok := network.Broadcast(); ok {
				f.send(call, netip.AddrPortFrom(everyone, port))
			}
		}
	}
}

// consider starts asking at an address that a stranger suggested.
func (f *finder) consider(addr netip.AddrPort) {
	if !f.networks.IsLocal(addr.Addr()) ||
		f.count(func(c *contact) bool { return c.addr == addr }) > 0 ||
		f.count(func(c *contact) bool { return c.addr.Addr() == addr.Addr() }) >= maxPortsPerHost ||
		f.count(func(c *contact) bool { return !c.confirmed }) >= maxUnconfirmed {
		return
	}
	c := &contact{addr: addr, token: newToken()}
	f.contacts = append(f.contacts, c)
	f.sortContacts()
	f.query(c)
}

func (f *finder) query(c *contact) {
	c.misses++
	query := packet{kind: kindQuery, token: c.token}
	binary.BigEndian.PutUint64(query.stamp[:], uint64(f.now().Sub(f.start)))
	f.send(query, c.addr)
}

func (f *finder) receive(p packet, from netip.AddrPort) {
	if p.kind == kindHere && p.token == f.hailToken {
		f.consider(from)
		return
	}
	// The token says which address was asked: a machine with several may answer from another.
	i := slices.IndexFunc(f.contacts, func(c *contact) bool { return c.token == p.token })
	if i < 0 {
		return
	}
	switch c := f.contacts[i]; {
	case p.kind == kindAnswer:
		f.confirm(c, p)
	case p.kind == kindGoodbye && c.confirmed:
		f.contacts = slices.DeleteFunc(f.contacts, func(other *contact) bool { return other.confirmed && other.key == c.key })
	}
}

func (f *finder) confirm(c *contact, answer packet) {
	asked, now := time.Duration(binary.BigEndian.Uint64(answer.stamp[:])), f.now().Sub(f.start)
	if asked < c.asked || asked > now { // overtaken, or made up
		return
	}
	if fresh := !c.confirmed || c.key != answer.key; fresh {
		known := f.count(func(other *contact) bool { return other.confirmed && other.key == answer.key })
		if known >= maxAddrsPerRoom || known == 0 && len(f.rooms()) >= maxRooms {
			return
		}
		c.ping = now - asked
	}
	// A figure that twitched with each answer would make every answer a change.
	if ping := now - asked; (ping - c.ping).Abs() > max(2*time.Millisecond, c.ping/4) {
		c.ping = ping
	}
	c.confirmed, c.misses, c.asked, c.key = true, 0, asked, answer.key
	for _, other := range f.contacts {
		if other.confirmed && other.key == c.key {
			other.details = answer.details
		}
	}
}

func (f *finder) count(matches func(*contact) bool) int {
	n := 0
	for _, c := range f.contacts {
		if matches(c) {
			n++
		}
	}
	return n
}

// sortContacts puts loopback first, then follows the order of this machine's networks.
func (f *finder) sortContacts() {
	rank := func(c *contact) int {
		if i := f.networks.Index(c.addr.Addr()); i >= 0 || c.addr.Addr().IsLoopback() {
			return i
		}
		return len(f.networks)
	}
	slices.SortFunc(f.contacts, func(a, b *contact) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), a.addr.Compare(b.addr))
	})
}

func (f *finder) rooms() []Room {
	var rooms []Room
	for _, c := range f.contacts {
		if !c.confirmed {
			continue
		}
		i := slices.IndexFunc(rooms, func(r Room) bool { return r.Fingerprint == c.key })
		if i < 0 {
			i = len(rooms)
			rooms = append(rooms, Room{ID: RoomID(c.key), Details: c.details, Fingerprint: c.key, Ping: c.ping})
		}
		rooms[i].Addrs = append(rooms[i].Addrs, c.addr)
	}
	slices.SortFunc(rooms, func(a, b Room) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title)), cmp.Compare(a.ID, b.ID))
	})
	return rooms
}
