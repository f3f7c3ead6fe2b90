package client

import (
	"context"
	"math/rand/v2"

	"lancade/games/dice"
	"lancade/lobby/estate"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
)

// The server names one guest its heir, and makes others witnesses. Each witness
// keeps a link to the heir and says nothing on it. A witness who loses the server
// greets the heir as if that were the server, and puts the seal in the greeting.
// An heir who has lost the server too opens the will with it, starts serving, and
// answers those greetings. So no guest can take the room, or read it, alone.

// maxStandbys bounds the links that an heir holds, whatever the server sends.
const maxStandbys = 32

// duty is a guest's part in the succession.
type duty struct {
	protocol.Duty
	ctx  context.Context // ends with the part
	stop context.CancelFunc

	standby *line // a witness's link to the heir
	pleaded bool  // the seal has gone over it

	vault   *estate.Vault // an heir's
	waiting map[room.ID]*standby
	admit   func(link.Link) // set once this process serves
}

func (c *Client) resign() {
	if c.duty.stop != nil {
		c.duty.stop()
	}
	c.duty = duty{}
}

func (c *Client) takeDuty(d protocol.Duty) {
	if d.Heir != c.duty.Heir {
		c.resign()
		c.duty.ctx, c.duty.stop = context.WithCancel(c.ctx)
		switch ctx := c.duty.ctx; {
		case d.Heir == c.id && c.cfg.Inherit != nil:
			c.duty.vault, c.duty.waiting = new(estate.Vault), map[room.ID]*standby{}
		case d.Heir != c.id && d.Heir != room.Server && c.cfg.Peers != nil:
			c.keepLinked(ctx, d.Heir, protocol.Standby, func(l link.Link) { c.witness(ctx, l) })
		}
	}
	c.duty.Duty = d
	if c.duty.vault != nil && d.Seal != (estate.Seal{}) {
		// The host is leaving, and says so itself.
		c.lose(c.heardAt)
		c.open(d.Seal)
	}
}

// witness holds a link to the heir for as long as it is only that.
func (c *Client) witness(ctx context.Context, l link.Link) {
	c.mu.Lock()
	ln := c.attend(ctx, l)
	if ctx.Err() == nil {
		c.duty.standby = ln
		c.testify(protocol.Testimony{Linked: true})
		c.plead()
	}
	c.mu.Unlock()
	select {
	case <-ln.ended:
	case <-ctx.Done():
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.duty.standby == ln {
		c.duty.standby = nil
		c.testify(protocol.Testimony{})
	}
}

func (c *Client) testify(t protocol.Testimony) {
	t.Heir = c.duty.Heir
	c.line.Send(protocol.Message(protocol.Succession, &t))
}

// plead asks the heir to take over, if the server is lost.
func (c *Client) plead() {
	if ln := c.duty.standby; c.serverIsGone() && ln != nil && !ln.greeted {
		c.duty.pleaded = true
		c.greet(ln, c.duty.Seal)
	}
}

// recant takes a plea back, since the server has spoken after all.
func (c *Client) recant() {
	if c.duty.pleaded {
		c.duty.pleaded = false
		c.testify(protocol.Testimony{Spent: true})
		if c.duty.standby != nil {
			c.duty.standby.Close(unneeded)
		}
	}
}

// standBy holds a witness's link until it ends, or is handed to a server.
func (c *Client) standBy(ctx context.Context, peer room.ID, l link.Link) {
	s := newStandby(ctx, l)
	c.mu.Lock()
	if earlier := c.duty.waiting[peer]; earlier != nil {
		earlier.Close(unneeded)
	}
	switch {
	case ctx.Err() != nil || len(c.duty.waiting) >= maxStandbys:
		l.Close(unneeded)
	case c.duty.admit != nil:
		s.handOver(c.duty.admit)
	default:
		c.duty.waiting[peer] = s
	}
	c.mu.Unlock()

	s.read(func(greeting []byte) {
		var hello protocol.Hello
		if protocol.Ungreet(greeting, c.cfg.Release, &hello) == nil {
			c.mu.Lock()
			defer c.mu.Unlock()
			s.seal = hello.Seal
			c.considerTakeover()
		}
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.duty.waiting[peer] == s {
		delete(c.duty.waiting, peer)
	}
}

// considerTakeover opens the will if both this guest and a witness have lost the server.
func (c *Client) considerTakeover() {
	for _, s := range c.duty.waiting {
		if seal := s.seal; c.serverIsGone() && seal != (estate.Seal{}) {
			s.seal = estate.Seal{} // each is tried once
			c.open(seal)
		}
	}
}

func (c *Client) open(seal estate.Seal) {
	if c.duty.admit != nil {
		return
	}
	if inherited, err := c.duty.vault.Open(seal, c.cfg.Games, c.id); err == nil {
		c.serve(inherited)
	}
}

// serve starts a server in this process, and lets everyone in, this member first.
func (c *Client) serve(inherited estate.Estate) {
	// From here on there is one way back, and nothing else may answer.
	since := c.search.since
	c.endSearch()
	c.search = &search{since: since}
	c.search.ctx, c.search.stop = context.WithCancel(c.ctx)
	if c.duty.standby != nil {
		c.duty.standby.greeted = false
	}
	c.line.Close(unneeded)

	admit := c.cfg.Inherit(inherited)
	c.duty.admit = admit
	theirs, ours := simlink.Pipe(simlink.Conditions{})
	admit(theirs)
	c.greet(c.attend(c.search.ctx, ours), estate.Seal{})
	for peer, s := range c.duty.waiting {
		s.handOver(admit)
		delete(c.duty.waiting, peer)
	}
}

// GoAlone gives up on a lost room, and goes on in a new one with bots in the
// others' places. It does nothing unless [Snapshot.Lost] says that there is need.
func (c *Client) GoAlone() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.search != nil && c.cfg.Inherit != nil && c.duty.admit == nil {
		own := room.Alone(c.cfg.Games, c.now.Status, c.now.Chat, c.now.Me.ID, c.cfg.Ticket, dice.Seed{rand.Uint64(), rand.Uint64()})
		c.resign()
		c.serve(estate.Estate{Room: own, Key: estate.NewKey(), Heir: c.now.Me.ID})
	}
}
