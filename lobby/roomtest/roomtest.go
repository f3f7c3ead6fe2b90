// Package roomtest runs a real server and real clients over simulated links.
// Use it inside a testing/synctest bubble, where waiting takes no time.
package roomtest

import (
	"context"
	"encoding/binary"
	"log/slog"
	"sync"
	"testing"
	"time"

	"lancade/games/dice"
	"lancade/lobby/client"
	"lancade/lobby/server"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
)

// Release is what servers and clients here call themselves.
const Release = "test"

// Rough returns the link that the games must feel local on.
func Rough(seed uint64) simlink.Conditions {
	return simlink.Conditions{RTT: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05, Seed: seed}
}

// Party is a room that lasts until its test ends.
type Party struct {
	Server *server.Server
	Close  func() // stops the server, and waits for it

	tb    testing.TB
	cfg   server.Config
	ctx   context.Context
	tasks sync.WaitGroup
}

// Guest is a client, and both ends of its link.
type Guest struct {
	*client.Client
	Up, Down *simlink.End
}

// Open starts a server.
func Open(tb testing.TB, cfg server.Config) *Party {
	cfg.Release = Release
	if cfg.Log == nil {
		cfg.Log = slog.New(slog.DiscardHandler)
	}
	ctx, cancel := context.WithCancel(tb.Context())
	p := &Party{Server: server.New(cfg), tb: tb, cfg: cfg, ctx: ctx}
	p.tasks.Go(func() { p.Server.Run(ctx) })
	p.Close = func() {
		cancel()
		p.tasks.Wait()
		time.Sleep(time.Minute) // for the farewells to arrive
	}
	tb.Cleanup(p.Close)
	return p
}

// Try asks to join. It fills in the release and the games if cfg has none.
func (p *Party) Try(cfg client.Config, conditions simlink.Conditions) (Guest, error) {
	if cfg.Games == nil {
		cfg.Release, cfg.Games = Release, p.cfg.Room.Games
	}
	down, up := simlink.Pipe(conditions)
	p.Server.Admit(down)
	c, err := client.Join(p.ctx, up, cfg)
	return Guest{c, up, down}, err
}

// Switchboard is a [link.Connector] for the guests of one party.
type Switchboard struct {
	// Path returns the conditions of the nth link.
	Path func(n uint64) simlink.Conditions
	// Tap, if set, stands between a guest and each of their links.
	Tap func(link.Link) link.Link

	mu   sync.Mutex
	ends []link.Link // the callers'
}

// Call implements [link.Connector].
func (s *Switchboard) Call(_ context.Context, exchange func([]byte) ([]byte, error)) (link.Link, error) {
	answer, err := exchange(nil)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ends[binary.BigEndian.Uint32(answer)], nil
}

// Answer implements [link.Connector].
func (s *Switchboard) Answer(_ context.Context, _ []byte, reply func([]byte)) (link.Link, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var ours, theirs link.Link
	if ours, theirs = simlink.Pipe(s.Path(uint64(len(s.ends)))); s.Tap != nil {
		ours, theirs = s.Tap(ours), s.Tap(theirs)
	}
	reply(binary.BigEndian.AppendUint32(nil, uint32(len(s.ends))))
	s.ends = append(s.ends, theirs)
	return ours, nil
}

// Join joins, or fails the test.
func (p *Party) Join(name string, conditions simlink.Conditions) Guest {
	p.tb.Helper()
	g, err := p.Try(client.Config{Name: name}, conditions)
	if err != nil {
		p.tb.Fatalf("%s could not join: %v", name, err)
	}
	return g
}

// Autoplay hands a guest to the game's bot.
func (p *Party) Autoplay(g Guest, seed uint64) {
	p.tasks.Go(func() { g.Autoplay(p.ctx, dice.Seed{seed}) })
}

// Window calls frame as a display of some hertz would, until the party closes.
func (p *Party) Window(hertz int, frame func()) {
	p.tasks.Go(func() {
		refresh := time.NewTicker(time.Second / time.Duration(hertz))
		defer refresh.Stop()
		for {
			select {
			case <-refresh.C:
				frame()
			case <-p.ctx.Done():
				return
			}
		}
	})
}

// Await returns a guest's first snapshot for which ok holds, and fails the test
// if an hour passes without one.
func (p *Party) Await(g Guest, what string, ok func(client.Snapshot) bool) client.Snapshot {
	p.tb.Helper()
	for deadline := time.Now().Add(time.Hour); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if now := g.Snapshot(); ok(now) {
			return now
		}
	}
	p.tb.Fatalf("gave up waiting for %s: %+v, err %v", what, g.Snapshot().Status, g.Snapshot().Err)
	return client.Snapshot{}
}
