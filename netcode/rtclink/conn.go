package rtclink

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/webrtc/v4"

	"lancade/netcode/link"
)

const (
	closeTimeout = time.Second

	// chunkSize fits one packet. SCTP sends a message whole before the next, so a
	// larger one would hold up datagrams.
	chunkSize = 1100

	// Unacknowledged bytes that SCTP may hold for each channel. It would take any
	// amount, and replay seconds of stale datagrams after an outage.
	messagesAhead  = 64 << 10
	datagramsAhead = 8 << 10

	// Empty datagrams that may follow a link's first message. See chase.
	chasers   = 10
	chaserGap = 40 * time.Millisecond
)

// conn is a [link.Link] over one peer connection.
type conn struct {
	pc                   *webrtc.PeerConnection
	reliable, unreliable channel
	limit                int // bytes in one of the peer's messages
	peer                 link.Peer

	opened   chan struct{}
	life     context.Context // ends when the connection starts to close
	hangUp   context.CancelFunc
	ended    atomic.Pointer[error] // the first cause wins
	messages *link.MessageQueue
	drained  chan struct{} // the reliable channel has room again

	mu   sync.Mutex
	held link.DatagramQueue
}

type channel struct {
	*webrtc.DataChannel
	data io.ReadWriter // once it is open
}

// newConn adds the channels to a connection, and calls release once that has closed.
func newConn(pc *webrtc.PeerConnection, limit int, release func()) (*conn, error) {
	c := &conn{pc: pc, limit: limit, opened: make(chan struct{}), messages: link.NewMessageQueue(), drained: make(chan struct{}, 1)}
	c.life, c.hangUp = context.WithCancel(context.Background())
	context.AfterFunc(c.life, func() {
		_ = pc.Close() // nothing more can be done with it
		release()
	})
	// Both sides know the channels, so no first message can overtake their opening.
	var err, err2 error
	c.reliable.DataChannel, err = pc.CreateDataChannel("messages", &webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(0))})
	c.unreliable.DataChannel, err2 = pc.CreateDataChannel("datagrams", &webrtc.DataChannelInit{
		Negotiated: new(true), ID: new(uint16(1)), Ordered: new(false), MaxRetransmits: new(uint16(0)),
	})
	if err = errors.Join(err, err2); err != nil {
		c.hangUp()
		return nil, err
	}
	c.reliable.SetBufferedAmountLowThreshold(messagesAhead / 2)
	c.reliable.OnBufferedAmountLow(func() {
		select {
		case c.drained <- struct{}{}:
		default:
		}
	})
	c.unreliable.SetBufferedAmountLowThreshold(datagramsAhead)
	c.unreliable.OnBufferedAmountLow(func() { go c.sendHeld(nil) })
	c.unreliable.OnOpen(func() { close(c.opened) }) // pion opens them in order
	pc.OnDataChannel(func(*webrtc.DataChannel) { c.hangUp() })
	pc.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateDisconnected || state == webrtc.PeerConnectionStateFailed {
			c.end(link.ErrSilent)
			c.hangUp()
		}
	})
	return c, nil
}

// start takes the open channels over.
func (c *conn) start() error {
	for _, ch := range []*channel{&c.reliable, &c.unreliable} {
		var err error
		if ch.data, err = ch.Detach(); err != nil {
			return ErrHandshake
		}
	}
	pair, err := c.pc.SCTP().Transport().ICETransport().GetSelectedCandidatePair()
	if err != nil || pair == nil {
		return ErrHandshake
	}
	c.peer = link.Peer{Addr: addrOf(pair.Remote), Via: ViaDirect}
	if pair.Local.Typ == webrtc.ICECandidateTypeRelay || pair.Remote.Typ == webrtc.ICECandidateTypeRelay {
		c.peer.Via = ViaRelay
	}
	go c.writeMessages()
	return nil
}

func (c *conn) Peer() link.Peer { return c.peer }

func (c *conn) Send(message []byte) {
	if err := c.messages.Push(message); err != nil && c.end(err) {
		c.hangUp()
	}
}

func (c *conn) SendDatagram(datagram []byte) {
	if 0 < len(datagram) && len(datagram) <= link.MaxDatagram && c.cause() == nil {
		c.sendHeld(datagram)
	}
}

// sendHeld gives SCTP as many datagrams as it has room for, ending with next.
func (c *conn) sendHeld(next []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if next != nil {
		c.held.Push(next, time.Now())
	}
	for c.unreliable.BufferedAmount() <= datagramsAhead {
		datagram, ok := c.held.Pop()
		if !ok {
			return
		}
		_, _ = c.unreliable.data.Write(datagram) // Receive tells why the link has ended
	}
}

func (c *conn) Close(reason string) { c.leave(&link.ClosedError{Reason: reason}) }

// leave ends the link, and gives the peer time to read why.
func (c *conn) leave(cause error) {
	if c.end(cause) {
		time.AfterFunc(closeTimeout, c.hangUp)
	}
}

// Receive outlasts Close until the peer has the reason, or closeTimeout has
// passed. A program that waits for it can exit without losing its last words.
func (c *conn) Receive(deliver func(link.Packet)) error {
	whileOpen := func(p link.Packet) {
		if c.cause() == nil {
			deliver(p)
		}
	}
	var datagrams sync.WaitGroup
	datagrams.Go(func() { c.readDatagrams(whileOpen) })
	err := link.ReadMessages(c.reliable.data, c.limit, whileOpen)
	if _, closed := errors.AsType[*link.ClosedError](err); closed {
		c.end(err)
	} else if errors.Is(err, link.ErrTooLarge) || errors.Is(err, io.ErrShortBuffer) {
		c.leave(link.ErrTooLarge)
		_, _ = io.Copy(io.Discard, c.reliable.data) // until the peer hangs up
	} else {
		c.end(fmt.Errorf("the connection broke: %w", err))
	}
	c.hangUp()
	datagrams.Wait()
	return c.cause()
}

func (c *conn) readDatagrams(deliver func(link.Packet)) {
	buffer := make([]byte, link.MaxDatagram)
	for {
		n, err := c.unreliable.data.Read(buffer)
		if errors.Is(err, io.ErrShortBuffer) {
			c.leave(link.ErrTooLarge)
		}
		if err != nil {
			return
		}
		if n > 0 {
			deliver(link.Packet{Data: slices.Clone(buffer[:n])})
		}
	}
}

func (c *conn) writeMessages() {
	chase := sync.OnceFunc(func() { go c.chase() })
	err := c.messages.Drain(c.life, func(message []byte) error {
		defer chase()
		return link.Frame{Data: message}.Write(chunker{c})
	})
	if cause := c.cause(); err == nil && c.life.Err() == nil {
		_ = link.LastFrame(cause.Error()).Write(chunker{c}) // closeTimeout covers a failure
	}
}

// chase follows a greeting until it has arrived. SCTP notices a lost packet when a
// later one is acknowledged; with none, and no round trip measured yet, it waits
// for a second.
func (c *conn) chase() {
	for range chasers {
		if time.Sleep(chaserGap); c.reliable.BufferedAmount() == 0 || c.life.Err() != nil {
			return
		}
		c.sendHeld([]byte{})
	}
}

// chunker writes to the reliable channel, as fast as the peer takes it.
type chunker struct{ *conn }

func (c chunker) Write(data []byte) (int, error) {
	for chunk := range slices.Chunk(data, chunkSize) {
		for c.reliable.BufferedAmount() > messagesAhead {
			select {
			case <-c.drained:
			case <-c.life.Done():
				return 0, c.life.Err()
			}
		}
		if _, err := c.reliable.data.Write(chunk); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

// end records why the link ends, and reports whether that is the first cause.
func (c *conn) end(cause error) bool {
	first := c.ended.CompareAndSwap(nil, &cause)
	c.messages.Close()
	return first
}

// cause is nil while the link is open.
func (c *conn) cause() error {
	if cause := c.ended.Load(); cause != nil {
		return *cause
	}
	return nil
}
