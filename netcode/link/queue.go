package link

import (
	"context"
	"encoding/binary"
	"slices"
	"sync"
	"time"
)

// MessageQueue holds reliable messages between senders, who never wait, and the
// one goroutine that feeds a carrier. It is safe for concurrent use.
type MessageQueue struct {
	wake chan struct{}

	mu      sync.Mutex
	waiting [][]byte
	backlog int // bytes waiting or in the carrier's hands
	closed  bool
}

// NewMessageQueue returns an empty queue.
func NewMessageQueue() *MessageQueue { return &MessageQueue{wake: make(chan struct{}, 1)} }

// cost counts a length prefix too, so that empty messages cannot pile up for ever.
func cost(message []byte) int { return len(message) + binary.MaxVarintLen32 }

// Push queues a copy of message, or returns [ErrBacklog] if that would exceed
// [MaxBacklog]. A closed queue ignores it.
func (q *MessageQueue) Push(message []byte) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return nil
	}
	if q.backlog+cost(message) > MaxBacklog {
		q.closed, q.waiting = true, nil // nothing may follow a gap
		return ErrBacklog
	}
	q.backlog += cost(message)
	q.waiting = append(q.waiting, slices.Clone(message))
	q.signal()
	return nil
}

// Close lets Drain return once it has written what is queued.
func (q *MessageQueue) Close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.signal()
}

func (q *MessageQueue) signal() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// Drain passes each message to write, which may block. It returns nil when the
// queue is closed and empty, and an error if write fails or ctx ends first.
func (q *MessageQueue) Drain(ctx context.Context, write func(message []byte) error) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-q.wake:
		}
		q.mu.Lock()
		batch, closed := q.waiting, q.closed
		q.waiting = nil
		q.mu.Unlock()
		for i, message := range batch {
			if err := write(message); err != nil {
				return err
			}
			batch[i] = nil
			q.mu.Lock()
			q.backlog -= cost(message)
			q.mu.Unlock()
		}
		if closed {
			return nil
		}
	}
}

const (
	maxHeldDatagrams = 64
	// staleAfter is shorter than a tick at 60 Hz, so that one tick's datagrams
	// replace an earlier tick's but not each other.
	staleAfter = 10 * time.Millisecond
)

// DatagramQueue holds the datagrams that a congested carrier cannot take yet,
// and lets new ones replace old ones. The zero value is empty. Its owner
// provides the locking.
type DatagramQueue struct{ held []heldDatagram }

type heldDatagram struct {
	data  []byte
	since time.Time
}

// Push holds a copy of datagram, and drops those that it makes stale.
func (q *DatagramQueue) Push(datagram []byte, now time.Time) {
	for len(q.held) >= maxHeldDatagrams || len(q.held) > 0 && now.Sub(q.held[0].since) > staleAfter {
		q.Pop()
	}
	q.held = append(q.held, heldDatagram{slices.Clone(datagram), now})
}

// Pop removes the oldest datagram, if there is one.
func (q *DatagramQueue) Pop() (datagram []byte, ok bool) {
	if len(q.held) == 0 {
		return nil, false
	}
	datagram = q.held[0].data
	q.held = slices.Delete(q.held, 0, 1)
	return datagram, true
}
