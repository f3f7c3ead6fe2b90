package client

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"lancade/games/wire"
	"lancade/lobby/estate"
	"lancade/lobby/protocol"
	"lancade/netcode/link"
)

// In a cluster the client picks its mirror: on arrival, when its own is lost, and
// when its own asks it to. It links to them all, pings each, and greets the best.
// The old link carries on until the new one has answered.

const (
	// guestCost is the latency that is worth one guest fewer on a mirror.
	guestCost = 5 * time.Millisecond

	soundings   = 3 // answers from each mirror, of which the quickest counts
	soundingGap = 100 * time.Millisecond
	// Once one other mirror has been sounded, the rest get stragglers more.
	stragglers   = 200 * time.Millisecond
	scoutTimeout = 2 * time.Second
	// mirrorProbes is in place of probeLimit, since moving for nothing does no harm.
	mirrorProbes = 4
	// answerTimeout covers an election.
	answerTimeout = 1500 * time.Millisecond
)

// candidate is a mirror that has been sounded. Its line is nil if it did not answer.
type candidate struct {
	line *line
	own  bool // the one that the client is with, or has lost
	rtt  time.Duration
	load int // without this guest
}

func (k candidate) cost() time.Duration { return k.rtt + time.Duration(k.load)*guestCost }

func (c *Client) takeDirectory(payload []byte) error {
	d := new(protocol.Directory)
	if err := wire.Decode(payload, d); err != nil || c.cfg.DialMirror == nil {
		return err
	}
	if c.mirrors = d; d.Move && c.stopMoving == nil {
		ctx, stop := context.WithCancel(c.ctx)
		own := c.line
		c.stopMoving = stop
		c.tasks.Go(func() {
			c.roam(ctx, own, nil, answerTimeout)
			c.mu.Lock()
			defer c.mu.Unlock()
			if ctx.Err() == nil {
				c.endMove()
			}
		})
	}
	return nil
}

func (c *Client) endMove() {
	if c.stopMoving != nil {
		c.stopMoving()
		c.stopMoving = nil
	}
}

// arrive finds a newcomer a mirror, given the link to one that has named the others.
func (c *Client) arrive(first *line, mirrors *protocol.Directory) {
	ctx, stop := context.WithCancel(c.ctx)
	c.mirrors, c.stopMoving = mirrors, stop
	c.tasks.Go(func() {
		keepTrying(ctx, func() { c.roam(ctx, first, nil, protocol.GreetingTimeout) })
		c.mu.Lock()
		defer c.mu.Unlock()
		if first != c.line {
			first.Close(unneeded)
		}
	})
}

// findMirror tries the mirrors until one answers. Failing those that it knows, it
// also tries the way in which any room is found again.
func (c *Client) findMirror(ctx context.Context, redial dialer) {
	var other dialer
	keepTrying(ctx, func() {
		c.roam(ctx, nil, other, answerTimeout)
		other = redial
	})
}

// roam greets the best mirror, unless the client is with it already, and waits for
// what comes of that. It may be given a link to its own, and one more way to try.
func (c *Client) roam(ctx context.Context, own *line, other dialer, patience time.Duration) {
	ctx, cancel := context.WithCancel(ctx) // closes the links that are not kept
	defer cancel()
	found := c.scout(ctx, own, other)

	c.mu.Lock()
	best := choose(found, own != nil && own == c.line)
	if best == nil || ctx.Err() != nil {
		c.mu.Unlock()
		return
	}
	if c.line != nil {
		c.losses++ // so that this greeting outranks every earlier one
	}
	c.greet(best, estate.Seal{})
	c.mu.Unlock()
	select {
	case <-best.ended:
	case <-ctx.Done():
	case <-time.After(patience):
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.line == nil {
		c.losses++
	}
}

// choose returns the line to greet, or nil. One who is settled moves only for a clear gain.
func choose(found []candidate, settled bool) *line {
	var best, stay candidate
	var lowest time.Duration
	for _, k := range found {
		// Chance keeps a crowd that sees the same loads from all picking the same mirror.
		cost := k.cost() + rand.N(time.Duration(k.load/4+1)*guestCost)
		if k.own && settled {
			stay = k
			stay.load--
		} else if best.line == nil || cost < lowest {
			best, lowest = k, cost
		}
	}
	if stay.line != nil && stay.cost() < best.cost()+guestCost/2 {
		return nil
	}
	return best.line
}

type dialer func(context.Context) (link.Link, error)

// scout sounds every mirror at once, and returns those that answer.
func (c *Client) scout(ctx context.Context, own *line, other dialer) []candidate {
	c.mu.Lock()
	mirrors := c.mirrors
	c.mu.Unlock()
	if mirrors == nil {
		return nil // it has a server again
	}
	sounding, cancel := context.WithTimeout(ctx, scoutTimeout)
	defer cancel()
	results, awaited := make(chan candidate, len(mirrors.Addrs)+2), 0
	visit := func(dial dialer, isOwn bool) {
		c.tasks.Go(func() {
			k := candidate{own: isOwn}
			if isOwn && own != nil {
				k.sound(sounding, mirrors.Cluster, own)
			} else if l, err := dial(sounding); err == nil {
				k.sound(sounding, mirrors.Cluster, c.attend(ctx, l))
			}
			results <- k
		})
		awaited++
	}
	for i, addr := range mirrors.Addrs {
		if own == nil || i != mirrors.Own {
			visit(func(ctx context.Context) (link.Link, error) { return c.cfg.DialMirror(ctx, addr) }, i == mirrors.Own)
		}
	}
	if own != nil {
		visit(nil, true)
	}
	if other != nil {
		visit(other, false)
	}

	var found []candidate
	var late <-chan time.Time
	lostDue := own == nil && mirrors.Own >= 0 // a lost mirror is worth no wait
	for ; awaited > 0 && (awaited > 1 || !lostDue || len(found) == 0); awaited-- {
		select {
		case k := <-results:
			if lostDue = lostDue && !k.own; k.line != nil {
				found = append(found, k)
			}
			if late == nil && slices.ContainsFunc(found, func(k candidate) bool { return own == nil || !k.own }) {
				late = time.After(stragglers + 2*k.rtt)
			}
		case <-late:
			return found
		}
	}
	return found
}

// echo is a mirror's answer to a ping.
type echo struct {
	protocol.Sounding
	at time.Time
}

func (k *candidate) sound(ctx context.Context, cluster uint64, ln *line) {
	sent := map[int]time.Time{}
	for answers := 0; answers < soundings; {
		ping := protocol.Sounding{Cluster: cluster, Number: int(ln.pings.Add(1)) % protocol.MaxSoundings}
		sent[ping.Number] = time.Now()
		ln.SendDatagram(protocol.Message(protocol.Sound, &ping))
		select {
		case e := <-ln.echoes:
			if at, ours := sent[e.Number]; ours {
				if answers++; answers == 1 || e.at.Sub(at) < k.rtt {
					k.rtt = e.at.Sub(at)
				}
				k.line, k.load = ln, e.Load
			}
		case <-time.After(soundingGap):
		case <-ln.ended:
			k.line = nil
			return
		case <-ctx.Done():
			return
		}
	}
}

// overhear takes a packet if it answers a ping.
func (ln *line) overhear(p link.Packet) bool {
	kind, payload, err := protocol.Split(p.Data)
	if err != nil || kind != protocol.Sound || p.Reliable {
		return false
	}
	if e := (echo{at: time.Now()}); wire.Decode(payload, &e.Sounding) == nil {
		select {
		case ln.echoes <- e:
		default:
		}
	}
	return true
}
