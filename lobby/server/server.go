// Package server runs a room. One goroutine owns it, and turns what arrives
// over links, and the passing of time, into entries of its log.
package server

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"lancade/games/wire"
	"lancade/lobby/cluster"
	"lancade/lobby/estate"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/netcode/link"
)

// Config describes a server.
type Config struct {
	Room   room.Config
	Hosted bool // the first to be admitted is the host
	Bots   int
	Secret [32]byte // from which every round's seed follows
	// Key is behind the room's certificate, and passes to its heirs.
	Key estate.Key
	// Estate, if set, is a room to go on with in place of Room, Bots and Key.
	Estate *estate.Estate
	// Cluster, if set, makes this server one mirror of a room: see mirror.go. Only
	// the founder's Room, Bots and Secret count, and there are no Drivers.
	Cluster *cluster.Config
	// Public rooms make no links between guests, and so never pass to one.
	Public bool
	// Seek, if set, dials any other server of this room. See rival.go.
	Seek    func(context.Context, *room.Status) (link.Link, error)
	Release string
	Log     *slog.Logger
	// Drivers each play one more bot, from the start.
	Drivers []Driver
	// OnStatus, if set, gets each new status, to keep. OnHash gets the room's
	// hash once a second of play. Both run on the server's goroutine.
	OnStatus func(*room.Status)
	OnHash   func(tick int, hash string)
	// OnRecord, if set, gets each round's room.Record to keep, on that goroutine too.
	OnRecord func(round int, record []byte)
	// OnTick, if set, learns there too how late each tick began and how long it took.
	OnTick func(tick int, late, took time.Duration)
	// OnRemove, if set, is called there too, when the host has removed a person.
	OnRemove func()
	// OnEntry, if set, is shown each entry of the log once the room has taken it.
	OnEntry func(*room.Room, room.Entry)
	// OnStanding, if set, is told there too of each change.
	OnStanding func(Standing)
}

// Server runs one room.
type Server struct {
	cfg    Config
	mirror *mirror // nil outside a cluster

	// Shared with the links' goroutines.
	work       chan func()   // to run on the server's goroutine
	stopped    chan struct{} // no more work is taken
	done       chan struct{}
	links      sync.WaitGroup
	admitting  sync.Mutex // orders Admit with the end of Run
	strangers  atomic.Int32
	expelled   atomic.Int64
	status     atomic.Pointer[room.Status]
	vitalsLock sync.Mutex
	vitals     Vitals

	// The server goroutine's alone.
	room       *room.Room
	seeds      *rand.ChaCha8
	guests     []*guest
	drivers    drivers
	published  published
	round      round
	record     record // of the last round to end
	sweepAt    time.Time
	quiet      map[room.ID]int // sweeps since each person was last heard
	succession succession
	rivalry    rivalry
	farewell   string // why the server stops; set before stopped is closed
}

// New returns a server that is ready to [Server.Run].
func New(cfg Config) *Server {
	s := &Server{
		cfg: cfg, work: make(chan func()), stopped: make(chan struct{}), done: make(chan struct{}),
		seeds: rand.NewChaCha8(cfg.Secret), quiet: map[room.ID]int{}, rivalry: rivalry{lot: rand.Uint64()},
	}
	if cfg.Estate == nil {
		s.room = room.New(cfg.Room)
	} else {
		s.room, s.cfg.Key = cfg.Estate.Room, cfg.Estate.Key
		s.apply(&room.Inherit{Heir: cfg.Estate.Heir})
	}
	if cfg.Cluster != nil {
		s.mirror, s.cfg.Public = newMirror(s), true // mirrors need no heir
	}
	s.status.Store(s.room.Status().Clone())
	return s
}

// Status returns the room's latest status. It is safe from any goroutine.
func (s *Server) Status() *room.Status { return s.status.Load() }

// Done is closed when Run returns.
func (s *Server) Done() <-chan struct{} { return s.done }

// Key returns the secret behind the room's certificate.
func (s *Server) Key() estate.Key { return s.cfg.Key }

// Invite tells every member the room's share code.
func (s *Server) Invite(invitation string) {
	s.do(func() { s.apply(&room.Invite{Invitation: invitation}) })
}

// Run serves until ctx ends, when the room passes to its heir, or until the room
// turns out to have another server. It returns once every link is closed.
func (s *Server) Run(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer s.stop()
	defer cancel()
	switch {
	case s.mirror != nil:
		defer s.mirror.node.Close()
		if s.mirror.node.Start(); s.mirror.node.Founds() {
			s.addBots()
		}
	case s.cfg.Estate != nil:
		defer s.distrust()
		s.startClock()
	case !s.furnish(ctx):
		return
	}
	told := ctx.Done()
	timer := time.NewTimer(0)
	defer timer.Stop()
	for s.settle(); s.farewell == ""; s.settle() {
		if wake, ok := s.nextWake(); ok {
			timer.Reset(time.Until(wake))
		} else {
			timer.Stop()
		}
		select {
		case work := <-s.work:
			work()
		case <-timer.C:
			s.wake(ctx, time.Now())
		case <-told:
			if told = nil; s.mirror != nil {
				s.mirror.retire()
			} else {
				s.bequeath()
			}
		}
	}
}

// furnish fills a new room. The host comes first, and so has the first seat and colour.
func (s *Server) furnish(ctx context.Context) bool {
	for s.cfg.Hosted && s.room.LastID() == room.Server {
		select {
		case work := <-s.work:
			work()
		case <-ctx.Done():
			return false
		}
	}
	s.addBots()
	return true
}

// distrust ends an inherited room, not the program, if its state breaks the rules'
// assumptions: that state came from someone else's machine.
func (s *Server) distrust() {
	if fault := recover(); fault != nil {
		s.cfg.Log.Error("the inherited room is broken", "fault", fault, "stack", string(debug.Stack()))
	}
}

// nextWake returns when there is next something to do. An empty room sleeps.
func (s *Server) nextWake() (time.Time, bool) {
	if state, tick := s.room.State(); state != nil && s.mirror != nil {
		return s.mirror.nextTick(), true
	} else if state != nil {
		return s.round.zero.Add(s.room.Game().Duration(tick + 1)), true
	}
	for range s.room.Remembered() {
		return s.sweepAt, true
	}
	return time.Time{}, false
}

func (s *Server) wake(ctx context.Context, now time.Time) {
	if s.published.owed && !now.Before(s.published.batchAt) {
		s.tell(false)
	}
	if state, _ := s.room.State(); state != nil && s.mirror != nil {
		s.mirror.tick(now)
	} else if state != nil {
		s.tick(now)
	}
	if now.Before(s.sweepAt) {
		return
	}
	s.sweepAt = now.Add(sweepEvery)
	s.sweep()
	if state, _ := s.room.State(); state == nil {
		s.ping(now)
	}
	if s.mirror != nil {
		s.mirror.rebalance(now)
	}
	s.reviewHeir(now)
	s.feedHeir()
	s.reviewRivals(ctx)
}

// settle follows up on whatever has changed in the room.
func (s *Server) settle() {
	switch {
	case s.farewell != "":
	case s.mirror != nil:
		s.mirror.settle()
		s.announce()
	default:
		if s.announce(); s.room.Due() {
			s.begin()
			s.announce()
		}
	}
	s.takeVitals()
}

// announce publishes the room if it has changed.
func (s *Server) announce() {
	if s.room.Changes() != s.published.changes {
		s.publish()
	}
}

// apply adds one of the server's own commands to the log.
func (s *Server) apply(command room.Command) { s.commit(room.Server, command, s.expectNo) }

func (s *Server) expectNo(err error) {
	if err != nil && !unheeded(err) {
		s.cfg.Log.Error("the room rejected its own server", "err", err)
	}
}

// commit adds a command to the log, and gives then the room's answer: at once,
// or in a cluster when the mirrors have agreed on it.
func (s *Server) commit(by room.ID, command room.Command, then func(error)) {
	s.submit(order{By: by, Command: command}, then)
}

func (s *Server) submit(o order, then func(error)) {
	if s.mirror != nil {
		s.mirror.node.Submit(wire.Encode(&o), then)
	} else {
		then(s.write(o.Entry))
	}
}

// write is the one way into the room.
func (s *Server) write(entry room.Entry) error {
	removed := s.removedPerson(entry)
	if err := s.room.Apply(entry); err != nil {
		return err
	}
	if removed && s.cfg.OnRemove != nil {
		s.cfg.OnRemove()
	}
	if s.succession.will != nil {
		s.succession.will.Record(entry)
	}
	if s.cfg.OnEntry != nil {
		s.cfg.OnEntry(s.room, entry)
	}
	return nil
}

// removedPerson reports whether an entry is a member's wish to put another person out.
func (s *Server) removedPerson(entry room.Entry) bool {
	remove, ok := entry.Command.(*room.Remove)
	if !ok || entry.By == room.Server || entry.By == remove.Member {
		return false
	}
	m, present := s.room.Status().Member(remove.Member)
	return present && !m.Bot
}

// do runs work on the server's goroutine, unless that has stopped.
func (s *Server) do(work func()) {
	select {
	case s.work <- work:
	case <-s.stopped:
	}
}

func (s *Server) stop() {
	s.farewell = cmp.Or(s.farewell, protocol.RoomClosed)
	s.admitting.Lock()
	close(s.stopped)
	s.admitting.Unlock()
	s.links.Wait()
	close(s.done)
}
