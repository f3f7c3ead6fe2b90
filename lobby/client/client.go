// Package client is a member's side of a room. A window and a network bot use
// it alike. It reads its links on goroutines of its own, and no method waits for
// the network.
//
// A visit outlasts any one link, and any one host: see resume.go, heir.go and roam.go.
package client

import (
	"context"
	"crypto/rand"
	"errors"
	mathrand "math/rand/v2"
	"net/netip"
	"sync"
	"time"

	"lancade/games"
	"lancade/lobby/estate"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/lobby/text"
	"lancade/netcode"
	"lancade/netcode/link"
)

// ErrLeft ends a visit that the member ended.
var ErrLeft = errors.New(protocol.Farewell)

// Config describes who joins.
type Config struct {
	Name     string
	Watch    bool
	Wish     int         // see room.Join
	Ticket   room.Ticket // the zero value gets a random one
	Headless bool
	Release  string
	Games    games.Catalog

	// Redial, if set, makes a new link to the room, wherever that is by now.
	Redial func(context.Context, *room.Status) (link.Link, error)
	// DialMirror, if set, links to one mirror of a room that is a cluster.
	DialMirror func(context.Context, netip.AddrPort) (link.Link, error)
	// Peers, if set, makes links to other guests.
	Peers link.Connector
	// Inherit, if set, starts a server for a room in this process, without
	// waiting for the network, and returns that server's way in.
	Inherit func(estate.Estate) (admit func(link.Link))

	// OnStatus, if set, is told of each new status, the first included. OnView
	// is shown each view that the server sends, and may not keep it. OnResume is
	// told when the member has their place again. All run with the client locked:
	// they may not call it.
	OnStatus func(Snapshot)
	OnView   func(tick int, view games.View)
	OnResume func(Snapshot, Resumption)
	// OnRecord, if set, is given the room.Record of each round that the member was
	// at, to keep: unchecked, and empty if the server no longer has it. It too
	// runs with the client locked.
	OnRecord func(round int, record []byte)
}

// Snapshot is the room as a member knows it at one instant. Nothing in it
// changes afterwards, and nothing in it is to be changed.
type Snapshot struct {
	*room.Status
	Me     room.Member
	Rules  *games.Game // the game that Status names
	Seat   games.Seat  // in Status.Round; games.Watcher without one
	Server link.Peer
	Chat   []room.Line // oldest first
	// Lines counts the lines of chat ever received, which Chat holds the last of.
	Lines int
	// Lost is how long the client has been trying to get back to the room, or 0.
	Lost time.Duration
	// Err is why the visit has ended, in words for the player, or nil.
	Err error
}

// Hosting reports whether this member is the room's host.
func (s Snapshot) Hosting() bool { return s.Me.ID == s.Host }

// Serving reports whether the room runs in this member's process.
func (s Snapshot) Serving() bool { return s.Me.ID == s.Epoch.Keeper }

// Client is one visit to a room.
type Client struct {
	cfg     Config
	visit   uint64
	ctx     context.Context // ends with the visit
	cancel  context.CancelFunc
	tasks   sync.WaitGroup
	joined  chan struct{}
	done    chan struct{}
	changed chan struct{} // signals a new status to Autoplay

	mu        sync.Mutex
	line      *line   // to the server; nil until one has answered
	id        room.ID // there
	returned  bool    // the server had kept the place, which is yet to be told
	now       Snapshot
	encoded   []byte // now.Status as this line sent it, the base of the next delta
	chatSeen  int
	predictor *netcode.Predictor
	round     int         // the one that predictor has begun
	timer     *time.Timer // for the predictor's next report
	steeredAt time.Time

	heardAt    time.Time
	probes     int     // sent since then
	search     *search // nil unless the server is lost
	losses     int
	calls      calls
	neighbours map[room.ID]*neighbour
	duty       duty

	mirrors    *protocol.Directory // nil outside a cluster
	stopMoving context.CancelFunc  // set while it looks for a better mirror

	traffic   traffic
	fetch     fetch
	following following
}

// Join greets the server at the other end of a link, and waits to be let in. A
// name that is taken gives a [*room.NameTakenError]. The link is the client's
// from here on, also after an error.
func Join(ctx context.Context, l link.Link, cfg Config) (*Client, error) {
	if cfg.Name = text.Name(cfg.Name); cfg.Ticket == (room.Ticket{}) {
		rand.Read(cfg.Ticket[:])
	}
	c := &Client{
		cfg: cfg, joined: make(chan struct{}), done: make(chan struct{}), changed: make(chan struct{}, 1),
		neighbours: map[room.ID]*neighbour{}, visit: mathrand.Uint64(), predictor: netcode.NewPredictor(nil),
	}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	c.timer = time.AfterFunc(time.Hour, c.onTimer)
	c.tasks.Go(c.watch)
	c.mu.Lock()
	c.greet(c.attend(c.ctx, l), estate.Seal{})
	c.mu.Unlock()
	go func() {
		c.tasks.Wait()
		close(c.done)
	}()

	select {
	case <-c.joined:
		return c, nil
	case <-c.ctx.Done():
	case <-ctx.Done():
		c.quit(context.Cause(ctx))
	case <-time.After(protocol.GreetingTimeout):
		c.quit(errors.New("the room did not answer in time"))
	}
	return nil, c.Snapshot().Err
}

// Snapshot returns the room as it is now.
func (c *Client) Snapshot() Snapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.now
	if c.search != nil {
		now.Lost = max(time.Since(c.search.since), 1)
	}
	return now
}

// Do asks the room for a change. The answer is a later snapshot.
func (c *Client) Do(command room.Command) {
	if say, ok := command.(*room.Say); ok {
		command = &room.Say{Text: text.Chat(say.Text)}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.request(command)
}

func (c *Client) request(command room.Command) {
	c.line.Send(protocol.Message(protocol.Request, &room.Request{Command: command}))
}

// Peer describes the server.
func (c *Client) Peer() link.Peer { return c.Snapshot().Server }

// Done is closed when the visit has ended, and all its links with it.
func (c *Client) Done() <-chan struct{} { return c.done }

// Leave ends the visit.
func (c *Client) Leave() { c.quit(ErrLeft) }

func (c *Client) quit(why error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.fail(why)
}

// fail ends the visit. The first reason stands.
func (c *Client) fail(why error) {
	if c.now.Err == nil {
		c.now.Err, c.search = why, nil
		c.timer.Stop()
		if c.line != nil {
			c.line.Close(protocol.Farewell)
		}
		c.cancel()
	}
}
