package client

import (
	"context"
	"time"

	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/netcode/link"
)

const (
	callTimeout  = 8 * time.Second
	firstCallGap = 500 * time.Millisecond
	lastCallGap  = 30 * time.Second
	maxAnswering = 32 // offers being answered at once
)

// calls are links to other guests in the making. The server passes the messages.
type calls struct {
	count     int
	awaited   map[int]chan []byte // answers, by call
	answering map[caller]*answering
}

type caller struct {
	peer    room.ID
	purpose protocol.Purpose
}

type answering struct{ cancel context.CancelFunc }

func (s *calls) hangUp() {
	for _, a := range s.answering {
		a.cancel()
	}
}

// keepLinked holds a link to another guest until ctx ends, and makes it again
// whenever it fails. use returns when its link has ended.
func (c *Client) keepLinked(ctx context.Context, peer room.ID, purpose protocol.Purpose, use func(link.Link)) {
	c.tasks.Go(func() {
		for gap := firstCallGap; ctx.Err() == nil; gap = min(2*gap, lastCallGap) {
			if l, err := c.call(ctx, peer, purpose); err == nil {
				use(l)
				gap = firstCallGap
			}
			select {
			case <-time.After(gap):
			case <-ctx.Done():
			}
		}
	})
}

func (c *Client) call(ctx context.Context, peer room.ID, purpose protocol.Purpose) (link.Link, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return c.cfg.Peers.Call(ctx, func(offer []byte) ([]byte, error) {
		answer := make(chan []byte, 1)
		c.mu.Lock()
		c.calls.count++
		call := c.calls.count
		if c.calls.awaited == nil {
			c.calls.awaited = map[int]chan []byte{}
		}
		c.calls.awaited[call] = answer
		c.line.Send(protocol.Message(protocol.Signal, &protocol.Handshake{Peer: peer, Purpose: purpose, Call: call, Body: offer}))
		c.mu.Unlock()
		defer func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			delete(c.calls.awaited, call)
		}()
		select {
		case body := <-answer:
			return body, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	})
}

func (c *Client) takeHandshake(h protocol.Handshake) {
	switch {
	case h.Answer:
		select {
		case c.calls.awaited[h.Call] <- h.Body:
		default:
		}
	case h.Purpose == protocol.Neighbour && c.neighbours[h.Peer] != nil:
		n := c.neighbours[h.Peer]
		c.answer(n.ctx, h, func(l link.Link) { c.gossip(n, l) })
	case h.Purpose == protocol.Standby && c.duty.vault != nil:
		ctx := c.duty.ctx
		c.answer(ctx, h, func(l link.Link) { c.standBy(ctx, h.Peer, l) })
	}
}

// answer takes up an offer, in place of any earlier one from the same guest, and
// hands the link to use.
func (c *Client) answer(ctx context.Context, offer protocol.Handshake, use func(link.Link)) {
	s, server, from := &c.calls, c.line, caller{offer.Peer, offer.Purpose}
	if earlier := s.answering[from]; earlier != nil {
		earlier.cancel()
	} else if len(s.answering) >= maxAnswering || c.cfg.Peers == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	if s.answering == nil {
		s.answering = map[caller]*answering{}
	}
	this := &answering{cancel}
	s.answering[from] = this
	c.tasks.Go(func() {
		l, err := c.cfg.Peers.Answer(ctx, offer.Body, func(body []byte) {
			reply := protocol.Handshake{Peer: offer.Peer, Purpose: offer.Purpose, Call: offer.Call, Answer: true, Body: body}
			server.Send(protocol.Message(protocol.Signal, &reply))
		})
		cancel()
		c.mu.Lock()
		if s.answering[from] == this {
			delete(s.answering, from)
		}
		c.mu.Unlock()
		if err == nil {
			use(l)
		}
	})
}
