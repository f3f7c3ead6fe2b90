// Package simlink joins two ends of a [link.Link] within one process, through a
// path with seeded delay, jitter, loss, duplication and reordering. With none
// of those it is how a host's own player reaches the server. Under
// testing/synctest it runs minutes of play in milliseconds.
package simlink

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"lancade/netcode/link"
)

// Via is the carrier that these links name.
const Via = "local"

// Overhead is what QUIC, UDP and IPv4 add to a datagram, in bytes.
const Overhead = 52

const silenceLimit = 5 * time.Second

// Conditions describe a path. The zero value is perfect.
type Conditions struct {
	RTT time.Duration
	// Jitter is the most by which a round trip varies, up or down. Datagrams
	// overtake each other as it lets them.
	Jitter    time.Duration
	Loss      float64 // share of packets lost, each way
	Duplicate float64 // share of datagrams that arrive twice
	Seed      uint64
}

// Traffic counts what one end has sent, without overhead.
type Traffic struct{ Packets, Bytes int }

// End is one end of a simulated link.
type End struct {
	peer  *End
	limit int // bytes in a message from this end
	wake  chan struct{}

	mu           *sync.Mutex // shared by both ends
	conditions   Conditions
	chance       *rand.Rand
	inbox        []arrival // by time
	backlog      int       // reliable bytes in the inbox
	lastReliable time.Time // when the last message from this end arrives
	closed       bool
	cutAt        time.Time // zero while the path works
	sent         Traffic
}

// arrival is a packet on its way, or the end of the link.
type arrival struct {
	at time.Time
	link.Packet
	end error
}

// Pipe returns the two ends of a new link.
func Pipe(c Conditions) (server, guest *End) {
	mu := new(sync.Mutex)
	newEnd := func(stream uint64, limit int) *End {
		return &End{
			limit: limit, wake: make(chan struct{}, 1),
			mu: mu, conditions: c, chance: rand.New(rand.NewPCG(c.Seed, stream)),
		}
	}
	server, guest = newEnd(1, link.MaxMessage), newEnd(2, link.MaxRequest)
	server.peer, guest.peer = guest, server
	return server, guest
}

// Peers returns the two ends of a new link between equals: each may send as much as a server.
func Peers(c Conditions) (a, b *End) {
	a, b = Pipe(c)
	b.limit = a.limit
	return a, b
}

// Change sets the conditions for what either end sends from now on.
func (e *End) Change(c Conditions) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.conditions, e.peer.conditions = c, c
}

// Cut breaks the path, or mends it. While it is broken datagrams are lost and
// messages wait. Both ends give up after as long as a real link would.
func (e *End) Cut(broken bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, end := range []*End{e, e.peer} {
		if !broken {
			end.cutAt = time.Time{}
		} else if end.cutAt.IsZero() {
			end.cutAt = time.Now()
			end.inbox = slices.DeleteFunc(end.inbox, func(a arrival) bool { return !a.Reliable && a.end == nil })
		}
		end.rouse()
	}
}

// Sent returns what this end has sent so far.
func (e *End) Sent() Traffic {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.sent
}

// Peer implements [link.Link].
func (e *End) Peer() link.Peer { return link.Peer{Via: Via} }

// Send implements [link.Link].
func (e *End) Send(message []byte) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case e.closed:
	case len(message) > e.limit:
		e.end(&link.ClosedError{Reason: link.ErrTooLarge.Error(), Remote: true}, link.ErrTooLarge)
	case e.peer.backlog+len(message) > link.MaxBacklog:
		e.end(link.ErrBacklog, &link.ClosedError{Reason: link.ErrBacklog.Error(), Remote: true})
	default:
		e.count(message)
		e.peer.backlog += len(message)
		e.peer.expect(arrival{at: e.reliableArrival(), Data: bytes.Clone(message), Reliable: true})
	}
}

// SendDatagram implements [link.Link].
func (e *End) SendDatagram(datagram []byte) {
	e.mu.Lock()
	defer e.mu.Unlock()
	const buffered = 4096 // packets; beyond that a receiver that does not read loses them
	if e.closed || len(datagram) > link.MaxDatagram || len(e.peer.inbox) >= buffered {
		return
	}
	e.count(datagram)
	if e.happens(e.conditions.Loss) || !e.cutAt.IsZero() {
		return
	}
	e.peer.expect(arrival{at: time.Now().Add(e.delay()), Data: bytes.Clone(datagram)})
	if e.happens(e.conditions.Duplicate) {
		e.peer.expect(arrival{at: time.Now().Add(e.delay()), Data: bytes.Clone(datagram)})
	}
}

// Close implements [link.Link].
func (e *End) Close(reason string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.closed {
		e.end(&link.ClosedError{Reason: reason}, &link.ClosedError{Reason: reason, Remote: true})
	}
}

// Receive implements [link.Link].
func (e *End) Receive(deliver func(link.Packet)) error {
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	for {
		next, wait := e.take()
		switch {
		case wait > 0:
			timer.Reset(wait)
			select {
			case <-timer.C:
			case <-e.wake:
			}
		case next.end != nil:
			return next.end
		default:
			deliver(next.Packet)
		}
	}
}

// take returns the next arrival, or how long to wait for it.
func (e *End) take() (arrival, time.Duration) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.cutAt.IsZero() && !e.closed {
		if wait := time.Until(e.cutAt.Add(silenceLimit)); wait > 0 {
			return arrival{}, wait
		}
		e.closed = true
		return arrival{end: link.ErrSilent}, 0
	}
	if len(e.inbox) == 0 {
		return arrival{}, time.Hour
	}
	next := e.inbox[0]
	if wait := time.Until(next.at); wait > 0 {
		return arrival{}, wait
	}
	e.inbox = slices.Delete(e.inbox, 0, 1)
	if next.Reliable {
		e.backlog -= len(next.Data)
	}
	e.closed = e.closed || next.end != nil
	return next, 0
}

// end stops this end at once, and the other after what is already on its way.
func (e *End) end(here, there error) {
	e.closed, e.inbox = true, nil
	e.expect(arrival{end: here})
	e.peer.expect(arrival{at: e.reliableArrival(), end: there})
}

func (e *End) expect(a arrival) {
	i := len(e.inbox)
	for i > 0 && e.inbox[i-1].at.After(a.at) {
		i--
	}
	e.inbox = slices.Insert(e.inbox, i, a)
	e.rouse()
}

func (e *End) rouse() {
	select {
	case e.wake <- struct{}{}:
	default:
	}
}

// reliableArrival delays a message by a retransmission for each time that it
// is lost, and holds it behind the message before.
func (e *End) reliableArrival() time.Time {
	const retries, detection = 8, 30 * time.Millisecond
	at := time.Now().Add(e.delay())
	for try := 0; try < retries && e.happens(e.conditions.Loss); try++ {
		at = at.Add(e.conditions.RTT + detection)
	}
	if at.After(e.lastReliable) {
		e.lastReliable = at
	}
	return e.lastReliable
}

func (e *End) delay() time.Duration {
	stray := time.Duration((2*e.chance.Float64() - 1) * float64(e.conditions.Jitter))
	return max(e.conditions.RTT+stray, 0) / 2
}

func (e *End) happens(share float64) bool { return e.chance.Float64() < share }

func (e *End) count(data []byte) {
	e.sent.Packets++
	e.sent.Bytes += len(data)
}
