// Package client is a member's side of a room. A window and a network bot use
// it alike. It reads the link on goroutines of its own, and no method waits for
// the network.
package client

import (
	"context"
	"errors"
	"sync"
	"time"

	"lancade/games"
	"lancade/games/wire"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/lobby/text"
	"lancade/netcode"
	"lancade/netcode/link"
)

// ErrLeft ends a visit that the member ended.
var ErrLeft = errors.New("left the room")

// Config describes who joins.
type Config struct {
	Name    string
	Watch   bool
	Release string
	Games   games.Catalog
	// OnStatus, if set, is told of each new status, the first included. OnView
	// is shown each view that the server sends, and may not keep it. Both run
	// with the client locked: they may not call it.
	OnStatus func(Snapshot)
	OnView   func(tick int, view games.View)
}

// Snapshot is the room as a member knows it at one instant. Nothing in it
// changes afterwards, and nothing in it is to be changed.
type Snapshot struct {
	*room.Status
	Me    room.Member
	Rules *games.Game // the game that Status names
	Seat  games.Seat  // in Status.Round; games.Watcher without one
	Chat  []room.Line // oldest first
	// Lines counts the lines of chat ever received, which Chat holds the last of.
	Lines int
	// Silence is how long ago the server was last heard. In health it is under a second.
	Silence time.Duration
	// Err is why the visit has ended, in words for the player, or nil.
	Err error
}

// Hosting reports whether this member is the room's host.
func (s Snapshot) Hosting() bool { return s.Me.ID == s.Host }

// Client is one visit to a room.
type Client struct {
	cfg     Config
	link    link.Link
	joined  chan struct{}
	done    chan struct{}
	changed chan struct{} // signals a new status to Autoplay

	mu        sync.Mutex
	id        room.ID // room.Server until the server has answered
	now       Snapshot
	encoded   []byte // now.Status, as the base of the next delta
	heardAt   time.Time
	predictor *netcode.Predictor
	round     int         // the one that predictor has begun
	timer     *time.Timer // for the predictor's next report
	steeredAt time.Time
}

// Join greets the server at the other end of a link, and waits to be let in. A
// name that is taken gives a [*room.NameTakenError]. The link is the client's
// from here on, also after an error.
func Join(ctx context.Context, l link.Link, cfg Config) (*Client, error) {
	c := &Client{
		cfg: cfg, link: l, joined: make(chan struct{}), done: make(chan struct{}), changed: make(chan struct{}, 1),
		predictor: netcode.NewPredictor(&protocol.RoundSender{Link: l}),
	}
	c.timer = time.AfterFunc(time.Hour, c.onTimer)
	go c.listen()
	l.Send(protocol.Greet(cfg.Release, &protocol.Hello{Name: text.Name(cfg.Name), Watch: cfg.Watch}))

	select {
	case <-c.joined:
		return c, nil
	case <-c.done:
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
	now.Silence = time.Since(c.heardAt)
	return now
}

// Do asks the room for a change. The answer is a later snapshot.
func (c *Client) Do(command room.Command) {
	if say, ok := command.(*room.Say); ok {
		command = &room.Say{Text: text.Chat(say.Text)}
	}
	c.link.Send(protocol.Label(protocol.Request, wire.Encode(&room.Request{Command: command})))
}

// Peer describes the server.
func (c *Client) Peer() link.Peer { return c.link.Peer() }

// Done is closed when the visit has ended.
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
		c.now.Err = why
		c.timer.Stop()
		c.link.Close(text.Chat(why.Error()))
	}
}
