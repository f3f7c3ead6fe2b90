package client

import (
	"context"
	"maps"

	"golang.org/x/time/rate"

	"lancade/games"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/netcode/link"
)

// hintRate is how many hints a second are read from one neighbour.
const hintRate = 200

// neighbour is a guest whose seat is next to this one's. The link outlasts the
// round, since the same people tend to sit together again.
type neighbour struct {
	seat games.Seat
	link link.Link // nil while there is none
	ctx  context.Context
	stop context.CancelFunc
}

// meetNeighbours keeps a link to each neighbour who is a guest. The server's own
// player needs none: their news reaches the server as soon as it would anyone.
func (c *Client) meetNeighbours() {
	now, wanted := c.now, map[room.ID]games.Seat{}
	if now.Phase != room.Lobby && now.Seat >= 0 && now.Rules.Neighbours != nil && c.cfg.Peers != nil && !c.line.noPeers && !now.Serving() {
		for _, seat := range now.Rules.Neighbours(len(now.Round.Seats), now.Settings, now.Seat) {
			if who := now.Round.Seat(seat); !who.Bot && who.Member != now.Epoch.Keeper {
				wanted[who.Member] = seat
			}
		}
	}
	maps.DeleteFunc(c.neighbours, func(id room.ID, n *neighbour) bool {
		_, stays := wanted[id]
		if !stays {
			n.stop()
		}
		return !stays
	})
	for id, seat := range wanted {
		n := c.neighbours[id]
		if n == nil {
			n = new(neighbour)
			n.ctx, n.stop = context.WithCancel(c.ctx)
			if c.neighbours[id] = n; c.id < id {
				c.keepLinked(n.ctx, id, protocol.Neighbour, func(l link.Link) { c.gossip(n, l) })
			}
		}
		n.seat = seat
		c.predictor.Link(seat, n.link)
	}
}

// gossip passes hints over a link for as long as it lasts.
func (c *Client) gossip(n *neighbour, l link.Link) {
	defer context.AfterFunc(n.ctx, func() { l.Close(unneeded) })()
	c.relink(n, nil, l)
	limit := rate.NewLimiter(hintRate, hintRate)
	_ = l.Receive(func(p link.Packet) { // the game goes on without it, whatever the reason
		if p.Reliable || !limit.Allow() {
			l.Close("that is no hint")
			return
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		if n.ctx.Err() == nil {
			c.predictor.Overhear(n.seat, p.Data)
		}
	})
	c.relink(n, l, nil)
}

// relink gives a neighbour a new link, or takes an ended one away.
func (c *Client) relink(n *neighbour, ended, fresh link.Link) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if n.ctx.Err() != nil || ended != nil && n.link != ended {
		return
	}
	if n.link != nil {
		n.link.Close(unneeded)
	}
	n.link = fresh
	c.predictor.Link(n.seat, fresh)
}
