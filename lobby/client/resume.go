package client

import (
	"context"
	"time"

	"lancade/lobby/estate"
	"lancade/lobby/protocol"
	"lancade/netcode/link"
)

// A server speaks at least four times a second. When it misses a beat the client
// starts asking, and it takes the server for lost after 1.2 s in all. At 300 ms
// round trip and 20% loss, chance alone does that less than once a month.
// Probes are counted, not timed, so a machine that was stalled accuses nobody.
const (
	probeAfter = 400 * time.Millisecond
	probeEvery = 50 * time.Millisecond
	probeLimit = 16

	firstRedialGap = 100 * time.Millisecond
	lastRedialGap  = 2 * time.Second
)

// Resumption is how a member came to have their place again.
type Resumption string

// The ways.
const (
	Reconnect Resumption = "reconnect"
	NewHost   Resumption = "new_host"
	NewServer Resumption = "new_server" // another mirror
)

// search is the effort to get back to a room. It tries three ways at once: the
// old link, which may only be slow; new links; and the heir.
type search struct {
	since time.Time
	ctx   context.Context
	stop  context.CancelFunc
}

// watch notices silence, for as long as the visit lasts.
func (c *Client) watch() {
	timer := time.NewTimer(probeAfter)
	defer timer.Stop()
	for {
		select {
		case <-timer.C:
			timer.Reset(c.probe(time.Now()))
		case <-c.ctx.Done():
			return
		}
	}
}

// probe asks a silent server to speak, and returns how long until it next should.
func (c *Client) probe(now time.Time) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch quiet := now.Sub(c.heardAt); {
	case c.now.Status == nil || c.now.Err != nil:
		return probeAfter
	case c.search != nil && now.Sub(c.search.since) >= protocol.Patience:
		c.fail(ErrHostGone)
	case c.search == nil && c.now.Serving():
		return probeAfter
	case quiet < probeAfter:
		return probeAfter - quiet
	case c.probes == probeLimit, c.probes == mirrorProbes && c.mirrors != nil:
		c.lose(now)
	}
	c.line.SendDatagram([]byte{byte(protocol.Probe)})
	c.probes++
	if c.search != nil && c.serverIsGone() {
		c.plead()
		c.considerTakeover()
		return 4 * probeEvery
	}
	return probeEvery
}

// serverIsGone is what a takeover needs: the server is lost, and its machine does
// not even acknowledge the probes.
func (c *Client) serverIsGone() bool {
	return c.search != nil && (c.line.over || !c.line.Peer().Pulse.Within(probeLimit*probeEvery))
}

// heard notes that the server spoke, which ends any search for it.
func (c *Client) heard(now time.Time) {
	c.heardAt, c.probes = now, 0
	if c.search != nil {
		c.endSearch()
		c.recant()
		c.resumed(Reconnect)
	}
}

func (c *Client) lose(now time.Time) {
	if c.search != nil {
		return
	}
	c.losses++
	c.search = &search{since: now}
	c.search.ctx, c.search.stop = context.WithCancel(c.ctx)
	c.endMove()
	ctx, status := c.search.ctx, c.now.Status
	var redial dialer
	if c.cfg.Redial != nil {
		redial = func(ctx context.Context) (link.Link, error) { return c.cfg.Redial(ctx, status) }
	}
	if c.mirrors != nil {
		c.tasks.Go(func() { c.findMirror(ctx, redial) })
	} else if redial != nil {
		c.tasks.Go(func() { keepTrying(ctx, func() { c.try(ctx, redial) }) })
	}
	c.plead()
	c.considerTakeover()
}

func (c *Client) endSearch() {
	if c.search != nil {
		c.search.stop()
		c.search = nil
	}
}

func keepTrying(ctx context.Context, try func()) {
	for gap := firstRedialGap; ctx.Err() == nil; gap = min(2*gap, lastRedialGap) {
		try()
		select {
		case <-time.After(gap):
		case <-ctx.Done():
		}
	}
}

// try greets over a new link, and waits for what comes of it.
func (c *Client) try(ctx context.Context, dial dialer) {
	l, err := dial(ctx)
	if err != nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, protocol.GreetingTimeout)
	defer cancel()
	c.mu.Lock()
	ln := c.attend(ctx, l)
	if ctx.Err() == nil {
		c.greet(ln, estate.Seal{})
	}
	c.mu.Unlock()
	select {
	case <-ln.ended:
	case <-ctx.Done():
	}
}

func (c *Client) resumed(how Resumption) {
	if c.cfg.OnResume != nil {
		c.cfg.OnResume(c.now, how)
	}
}
