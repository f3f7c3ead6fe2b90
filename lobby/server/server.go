// Package server runs a room. One goroutine owns it, and turns what arrives
// over links, and the passing of time, into entries of its log.
package server

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"lancade/lobby/room"
)

// Config describes a server.
type Config struct {
	Room    room.Config
	Hosted  bool // the first to be admitted is the host
	Bots    int
	Secret  [32]byte // from which every round's seed follows
	Release string
	Log     *slog.Logger
	// OnStatus, if set, gets each new status, to keep. OnHash gets the room's
	// hash once a second of play. Both run on the server's goroutine.
	OnStatus func(*room.Status)
	OnHash   func(tick int, hash string)
}

// Server runs one room.
type Server struct {
	cfg Config

	// Shared with the links' goroutines.
	work      chan func()   // to run on the server's goroutine
	stopped   chan struct{} // no more work is taken
	done      chan struct{}
	links     sync.WaitGroup
	admitting sync.Mutex // orders Admit with the end of Run
	strangers atomic.Int32
	status    atomic.Pointer[room.Status]

	// The server goroutine's alone.
	room      *room.Room
	seeds     *rand.ChaCha8
	guests    []*guest
	published published
	round     round
	pingAt    time.Time
}

// New returns a server that is ready to [Server.Run].
func New(cfg Config) *Server {
	s := &Server{
		cfg: cfg, work: make(chan func()), stopped: make(chan struct{}), done: make(chan struct{}),
		room: room.New(cfg.Room), seeds: rand.NewChaCha8(cfg.Secret),
	}
	s.status.Store(s.room.Status().Clone())
	return s
}

// Status returns the room's latest status. It is safe from any goroutine.
func (s *Server) Status() *room.Status { return s.status.Load() }

// Done is closed when Run returns.
func (s *Server) Done() <-chan struct{} { return s.done }

// Run serves until ctx ends, and returns once every link is closed.
func (s *Server) Run(ctx context.Context) {
	defer s.stop()
	if s.cfg.Hosted {
		// The host comes first, and so has the first seat and colour.
		select {
		case work := <-s.work:
			work()
		case <-ctx.Done():
			return
		}
	}
	for range s.cfg.Bots {
		s.apply(&room.AddBot{})
	}
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		s.settle()
		if wake, ok := s.nextWake(); ok {
			timer.Reset(time.Until(wake))
		} else {
			timer.Stop()
		}
		select {
		case work := <-s.work:
			work()
		case <-timer.C:
			s.wake(time.Now())
		case <-ctx.Done():
			return
		}
	}
}

// nextWake returns when there is next something to do. An empty room sleeps.
func (s *Server) nextWake() (time.Time, bool) {
	if state, tick := s.room.State(); state != nil {
		return s.round.zero.Add(s.room.Game().Duration(tick + 1)), true
	}
	return s.pingAt, len(s.guests) > 0
}

func (s *Server) wake(now time.Time) {
	if state, _ := s.room.State(); state != nil {
		s.tick(now)
	} else {
		s.ping(now)
	}
}

// settle follows up on whatever has changed in the room.
func (s *Server) settle() {
	if s.room.Changes() == s.published.changes && !s.room.Due() {
		return
	}
	s.publish()
	if s.room.Due() {
		s.begin()
		s.publish()
	}
}

// apply adds one of the server's own commands to the log.
func (s *Server) apply(command room.Command) {
	if err := s.room.Apply(room.Entry{By: room.Server, Command: command}); err != nil {
		s.cfg.Log.Error("the room rejected its own server", "err", err)
	}
}

// do runs work on the server's goroutine, unless that has stopped.
func (s *Server) do(work func()) {
	select {
	case s.work <- work:
	case <-s.stopped:
	}
}

func (s *Server) stop() {
	s.admitting.Lock()
	close(s.stopped)
	s.admitting.Unlock()
	s.links.Wait()
	close(s.done)
}
