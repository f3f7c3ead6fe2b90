package link

import (
	"errors"
	"slices"
	"testing"
	"time"
)

func TestEmptyMessagesCountTowardTheBacklog(t *testing.T) {
	q := NewMessageQueue()
	for range MaxBacklog {
		if errors.Is(q.Push(nil), ErrBacklog) {
			return
		}
	}
	t.Error("the queue has no bound")
}

func TestWrittenMessagesLeaveTheBacklog(t *testing.T) {
	q, written := NewMessageQueue(), 0
	const total = 3 * MaxBacklog / MaxMessage
	_ = q.Push(make([]byte, MaxMessage))
	err := q.Drain(t.Context(), func(message []byte) error {
		if written++; written == total {
			q.Close()
		}
		return q.Push(message)
	})
	if err != nil || written != total {
		t.Errorf("wrote %d of %d: %v", written, total, err)
	}
}

func TestDatagramsReplaceEarlierBurstsButNotTheirOwn(t *testing.T) {
	var q DatagramQueue
	drain := func() (held []byte) {
		for datagram, ok := q.Pop(); ok; datagram, ok = q.Pop() {
			held = append(held, datagram...)
		}
		return held
	}
	for n := range byte(9) {
		q.Push([]byte{n}, time.Time{}.Add(time.Duration(n/3)*time.Second/60))
	}
	if held := drain(); !slices.Equal(held, []byte{6, 7, 8}) {
		t.Errorf("after three ticks it held %v", held)
	}
	for n := range byte(200) {
		q.Push([]byte{n}, time.Time{})
	}
	if held := drain(); len(held) != maxHeldDatagrams || held[len(held)-1] != 199 {
		t.Errorf("after a flood it held %v", held)
	}
}
