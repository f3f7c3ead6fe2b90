package client

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"lancade/lobby/estate"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/lobby/text"
	"lancade/netcode/link"
)

// How a visit ends when the server goes.
var (
	ErrRoomClosed = errors.New(protocol.RoomClosed)
	ErrHostGone   = errors.New("the host stopped answering; their machine or the network may be down")
)

// RefusedError is the server's reason for keeping a guest out, or for ending
// their visit.
type RefusedError struct{ Reason string }

func (e *RefusedError) Error() string { return e.Reason }

// unneeded closes a link that another has taken the place of.
const unneeded = "no longer needed"

// line is a link to the room's server, or to what may turn out to be. Several
// may be greeted at once; the first to be answered becomes the client's.
type line struct {
	link.Link
	greeted bool
	over    bool        // the link has ended
	noPeers bool        // see protocol.Answer
	keep    func() bool // makes the line outlast the context that it was made for
	ended   chan struct{}
	pings   atomic.Uint32
	echoes  chan echo
}

// attend reads a link until it ends, or until ctx does before it is answered.
func (c *Client) attend(ctx context.Context, l link.Link) *line {
	l = countedLink{l, &c.traffic}
	ln := &line{Link: l, ended: make(chan struct{}), echoes: make(chan echo, soundings), keep: context.AfterFunc(ctx, func() { l.Close(unneeded) })}
	c.tasks.Go(func() {
		defer close(ln.ended)
		defer ln.keep()
		err := l.Receive(func(p link.Packet) { c.receive(ln, p) })
		c.mu.Lock()
		defer c.mu.Unlock()
		ln.over = true
		c.hangUp(ln, err)
	})
	return ln
}

func (c *Client) greet(ln *line, seal estate.Seal) {
	ln.greeted = true
	ln.Send(protocol.Greet(c.cfg.Release, &protocol.Hello{
		Name: c.cfg.Name, Watch: c.cfg.Watch, Wish: c.cfg.Wish, Ticket: c.cfg.Ticket, Visit: c.visit, Losses: c.losses, ChatSeen: c.chatSeen,
		Linkable: c.cfg.Peers != nil, CanHost: c.cfg.Inherit != nil, Headless: c.cfg.Headless, Seal: seal,
		Roams: c.cfg.DialMirror != nil, Shops: c.cfg.DialMirror != nil && c.mirrors == nil && c.line == nil,
	}))
}

func (c *Client) receive(ln *line, p link.Packet) {
	if ln.overhear(p) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.now.Err != nil:
	case ln == c.line && c.duty.admit == nil:
		c.heard(time.Now())
		if err := c.take(p); err != nil {
			c.fail(fmt.Errorf("the room sent something that this program cannot use (%w)", err))
		}
	case ln.greeted && p.Reliable && (c.line == nil || c.search != nil || c.stopMoving != nil):
		ln.greeted = false
		c.takeAnswer(ln, p.Data)
	}
}

func (c *Client) takeAnswer(ln *line, data []byte) {
	var answer protocol.Answer
	err := protocol.Ungreet(data, c.cfg.Release, &answer)
	switch _, mismatch := errors.AsType[*protocol.MismatchError](err); {
	case mismatch:
	case err != nil:
		err = errors.New("what answered there is not a Lancade room")
	case answer.Mirrors != nil && c.mirrors == nil && c.cfg.DialMirror != nil:
		c.arrive(ln, answer.Mirrors)
	case answer.FreeName != "":
		err = &room.NameTakenError{Name: c.cfg.Name, Free: text.Name(answer.FreeName)}
	case answer.You == room.Server:
		err = &RefusedError{Reason: text.Chat(answer.Reason)}
	case ln.keep():
		c.adopt(ln, answer)
	}
	if err != nil {
		c.fail(err)
	}
}

// adopt makes a line the one to the server. All that was said on the last one is
// void, except that mirrors share a round's inputs.
func (c *Client) adopt(ln *line, answer protocol.Answer) {
	if c.line != nil {
		c.line.Close(unneeded)
	}
	if out := (&protocol.RoundSender{Link: ln.Link}); answer.Carried && answer.You == c.id {
		c.predictor.Move(out)
		c.flush(time.Now())
	} else {
		c.round, c.predictor = 0, c.predictor.Renew(out)
	}
	c.line, c.id, c.returned = ln, answer.You, answer.Returned || c.line != nil
	c.encoded, c.mirrors = nil, nil
	c.heardAt, c.probes, ln.noPeers = time.Now(), 0, answer.NoPeers
	c.endSearch()
	c.endMove()
	c.resign()
	c.calls.hangUp()
}

// hangUp deals with the end of a link.
func (c *Client) hangUp(ln *line, err error) {
	if ln != c.line && (c.line != nil || c.mirrors != nil) || c.now.Err != nil {
		return
	}
	closed, _ := errors.AsType[*link.ClosedError](err)
	switch {
	case closed == nil && c.now.Status == nil:
		c.fail(ErrHostGone)
	case c.now.Status != nil && (closed == nil || closed.Reason == protocol.RoomMoved || !closed.Remote):
		c.lose(time.Now())
	case c.now.Status != nil && closed.Reason == protocol.RoomMerged:
		c.resign()
		c.lose(time.Now())
	case closed.Reason == protocol.RoomClosed:
		c.fail(ErrRoomClosed)
	default:
		c.fail(&RefusedError{Reason: text.Chat(closed.Reason)})
	}
}
