// Package linktest checks that a carrier behaves as [link.Link] promises.
package linktest

import (
	"bytes"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"lancade/netcode/link"
)

// patience only turns a hang into a failure.
const patience = 20 * time.Second

// Run tests the two ends that connect returns, afresh for each case. The path
// between them may lose datagrams.
func Run(t *testing.T, connect func(t *testing.T) (server, guest link.Link)) {
	t.Helper()
	cases := []struct {
		name string
		test func(t *testing.T, from, to link.Link, limit int)
	}{
		{"messages arrive whole and in order", messagesArrive},
		{"senders may be concurrent", concurrentSenders},
		{"datagrams arrive", datagramsArrive},
		{"close follows what was queued", closeFollowsMessages},
		{"both may close at once", bothClose},
		{"an oversized message ends the link", oversizedMessage},
		{"a peer that does not read is cut off", backlog},
		{"receive outlasts its deliveries", receiveOutlastsDeliveries},
	}
	for _, c := range cases {
		for _, sender := range []string{"server", "guest"} {
			t.Run(c.name+"/from the "+sender, func(t *testing.T) {
				server, guest := connect(t)
				defer server.Close("test over")
				defer guest.Close("test over")
				if server.Peer().Via == "" || server.Peer().Via != guest.Peer().Via {
					t.Errorf("the peers are %+v and %+v", server.Peer(), guest.Peer())
				}
				if sender == "server" {
					c.test(t, server, guest, link.MaxMessage)
				} else {
					c.test(t, guest, server, link.MaxRequest)
				}
			})
		}
	}
}

// inbox is what one call of Receive delivers and returns.
type inbox struct {
	messages, datagrams chan []byte
	end                 chan error
}

func receive(l link.Link) inbox {
	const room = 4096
	in := inbox{make(chan []byte, room), make(chan []byte, room), make(chan error, 1)}
	go func() {
		in.end <- l.Receive(func(p link.Packet) {
			if p.Reliable {
				in.messages <- p.Data
			} else if len(in.datagrams) < room {
				in.datagrams <- p.Data
			}
		})
	}()
	return in
}

func next[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case v := <-from:
		return v
	case <-time.After(patience):
		t.Fatal("nothing came")
		return *new(T)
	}
}

// repeat calls try until it succeeds, for what a lost datagram may delay.
func repeat(t *testing.T, try func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !try(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("nothing came")
		}
	}
}

func pattern(size int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte((i + size) % 251)
	}
	return data
}

func wantClosed(t *testing.T, err error, want link.ClosedError) {
	t.Helper()
	if got, ok := errors.AsType[*link.ClosedError](err); !ok || *got != want {
		t.Errorf("ended with %#v, want %#v", err, want)
	}
}

func messagesArrive(t *testing.T, from, to link.Link, limit int) {
	sizes := []int{0, 1, 63, 64, 1500, limit, 2}
	for _, size := range sizes {
		message := pattern(size)
		from.Send(message)
		clear(message) // Send has its own copy
	}
	receive(from)
	in := receive(to)
	got := make([][]byte, len(sizes))
	for i := range got {
		got[i] = next(t, in.messages)
	}
	for i, size := range sizes { // only now, in case a buffer was reused
		if !bytes.Equal(got[i], pattern(size)) {
			t.Errorf("the message of %d bytes came as %d different ones", size, len(got[i]))
		}
	}
}

func concurrentSenders(t *testing.T, from, to link.Link, _ int) {
	const senders, each = 8, 100
	receive(from)
	in := receive(to)
	var sending sync.WaitGroup
	defer sending.Wait()
	for sender := range byte(senders) {
		sending.Go(func() {
			for n := range byte(each) {
				from.Send([]byte{sender, n})
				from.SendDatagram([]byte{sender, n})
			}
		})
	}
	var expected [senders]byte
	for range senders * each {
		m := next(t, in.messages)
		if m[1] != expected[m[0]] {
			t.Fatalf("sender %d: message %d came in place of %d", m[0], m[1], expected[m[0]])
		}
		expected[m[0]]++
	}
}

func datagramsArrive(t *testing.T, from, to link.Link, _ int) {
	receive(from)
	in := receive(to)
	for _, size := range []int{1, 300, link.MaxDatagram} {
		repeat(t, func() bool {
			from.SendDatagram(pattern(link.MaxDatagram + 1))
			datagram := pattern(size)
			from.SendDatagram(datagram)
			clear(datagram)
			for len(in.datagrams) > 0 {
				got := <-in.datagrams
				if len(got) > link.MaxDatagram || !bytes.Equal(got, pattern(len(got))) {
					t.Fatalf("a datagram of %d bytes is oversized or altered", len(got))
				}
				if len(got) == size {
					return true
				}
			}
			return false
		})
	}
}

func closeFollowsMessages(t *testing.T, from, to link.Link, _ int) {
	const count, reason = 50, "à bientôt"
	here, there := receive(from), receive(to)
	for n := range count {
		from.Send(fmt.Appendf(nil, "%200d", n))
	}
	from.Close(reason)
	from.Close("a second reason")
	from.Send([]byte("too late"))
	from.SendDatagram([]byte("too late"))
	wantClosed(t, next(t, there.end), link.ClosedError{Reason: reason, Remote: true})
	wantClosed(t, next(t, here.end), link.ClosedError{Reason: reason})
	if len(there.messages) != count || len(there.datagrams) != 0 {
		t.Errorf("%d messages and %d datagrams came, want %d and 0", len(there.messages), len(there.datagrams), count)
	}
}

func bothClose(t *testing.T, from, to link.Link, _ int) {
	from.Close("bye")
	to.Close("bye")
	for _, in := range []inbox{receive(from), receive(to)} {
		if closed, ok := errors.AsType[*link.ClosedError](next(t, in.end)); !ok || closed.Reason != "bye" {
			t.Errorf("ended with %v", closed)
		}
	}
}

func oversizedMessage(t *testing.T, from, to link.Link, limit int) {
	here, there := receive(from), receive(to)
	from.Send(pattern(limit + 1))
	if err := next(t, there.end); !errors.Is(err, link.ErrTooLarge) || len(there.messages) > 0 {
		t.Errorf("the receiver got %d messages and %v", len(there.messages), err)
	}
	wantClosed(t, next(t, here.end), link.ClosedError{Reason: link.ErrTooLarge.Error(), Remote: true})
}

func backlog(t *testing.T, from, _ link.Link, limit int) {
	here := receive(from)
	message := pattern(limit)
	for range 2 * link.MaxBacklog / limit { // a carrier has some room of its own
		from.Send(message)
		from.SendDatagram(message[:link.MaxDatagram])
	}
	if err := next(t, here.end); !errors.Is(err, link.ErrBacklog) {
		t.Errorf("ended with %v", err)
	}
}

func receiveOutlastsDeliveries(t *testing.T, from, to link.Link, _ int) {
	var started, finished atomic.Int32
	unfinished := make(chan int32, 1)
	receive(from)
	go func() {
		_ = to.Receive(func(link.Packet) {
			started.Add(1)
			to.Close("enough")
			time.Sleep(20 * time.Millisecond)
			finished.Add(1)
		})
		unfinished <- started.Load() - finished.Load()
	}()
	repeat(t, func() bool {
		from.SendDatagram([]byte("ping"))
		return started.Load() > 0
	})
	if n := next(t, unfinished); n != 0 {
		t.Errorf("Receive returned during %d deliveries", n)
	}
}
