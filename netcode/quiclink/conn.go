package quiclink

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"

	"lancade/netcode/link"
)

// conn is a [link.Link] over one QUIC connection.
type conn struct {
	quic      *quic.Conn
	key       string // the fingerprint of the room's key, if the other end has proved that it holds it
	limit     int    // bytes in one of the peer's messages
	messages  *link.MessageQueue
	datagrams *datagramGate
	ended     atomic.Pointer[error] // the first cause wins
}

func newConn(qc *quic.Conn, limit int) *conn {
	gate, _ := qc.QlogTrace().(*datagramGate)
	gate.open(qc.SendDatagram)
	c := &conn{quic: qc, limit: limit, messages: link.NewMessageQueue(), datagrams: gate}
	go c.writeMessages()
	return c
}

func (c *conn) Peer() link.Peer {
	return link.Peer{Addr: addrPort(c.quic.RemoteAddr()), Via: "quic", Key: c.key}
}

func (c *conn) Send(message []byte) {
	if err := c.messages.Push(message); err != nil && c.end(err) {
		go c.hangUp()
	}
}

func (c *conn) SendDatagram(datagram []byte) {
	if len(datagram) <= link.MaxDatagram && c.cause() == nil {
		c.datagrams.send(datagram)
	}
}

func (c *conn) Close(reason string) {
	if c.end(&link.ClosedError{Reason: reason}) {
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
	finish := func(err error) {
		c.end(err)
		c.hangUp()
	}
	var datagrams sync.WaitGroup
	datagrams.Go(func() {
		// Any other end is left to the stream, which may still hold messages.
		if err := c.readDatagrams(whileOpen); errors.Is(err, link.ErrTooLarge) {
			finish(err)
		}
	})
	finish(explain(c.readMessages(whileOpen)))
	datagrams.Wait()
	return c.cause()
}

func (c *conn) readDatagrams(deliver func(link.Packet)) error {
	for {
		data, err := c.quic.ReceiveDatagram(context.Background())
		if err != nil {
			return err
		}
		if len(data) > link.MaxDatagram {
			return link.ErrTooLarge
		}
		deliver(link.Packet{Data: data})
	}
}

func (c *conn) readMessages(deliver func(link.Packet)) error {
	stream, err := c.quic.AcceptUniStream(context.Background())
	if err != nil {
		return err
	}
	return link.ReadMessages(stream, c.limit, deliver)
}

func (c *conn) writeMessages() {
	stream, err := c.quic.OpenUniStream()
	if err == nil {
		err = c.messages.Drain(c.quic.Context(), func(message []byte) error {
			return link.Frame{Data: message}.Write(stream)
		})
	}
	if closed, ok := errors.AsType[*link.ClosedError](c.cause()); ok && err == nil {
		err = link.LastFrame(closed.Reason).Write(stream)
	}
	// A peer that will not take the stream would otherwise be left without messages, unnoticed.
	if _, refused := errors.AsType[*quic.StreamError](err); refused || stream == nil {
		c.end(explain(err))
		c.hangUp()
	}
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

// hangUp closes the connection of a link that has ended, and waits until it is.
func (c *conn) hangUp() {
	_ = c.quic.CloseWithError(0, string(link.LastFrame(c.cause().Error()).Data)) // never fails
}

// explain turns the error that stopped a stream into one of package link's.
func explain(err error) error {
	if _, closed := errors.AsType[*link.ClosedError](err); closed || errors.Is(err, link.ErrTooLarge) {
		return err
	}
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok {
		return &link.ClosedError{Reason: closed.ErrorMessage, Remote: closed.Remote}
	}
	if _, idle := errors.AsType[*quic.IdleTimeoutError](err); idle {
		return link.ErrSilent
	}
	return fmt.Errorf("the connection broke: %w", err)
}
