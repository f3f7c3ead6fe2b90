package server

import (
	"context"

	"lancade/lobby/room"
)

// Standing is the part of [Vitals] that seldom changes.
type Standing struct {
	Serving bool
	Guests  int // on this server
	// The rest is zero outside a cluster.
	Mirror, Leading bool
	Mirrors         int
}

// Vitals are a server's figures at one instant.
type Vitals struct {
	Standing
	Members, Round int
	Tick           int // 0 outside a match
	Expelled       int // links, since the start
	LogIndex       uint64
}

// Vitals is safe from any goroutine.
func (s *Server) Vitals() Vitals {
	s.vitalsLock.Lock()
	defer s.vitalsLock.Unlock()
	v := s.vitals
	v.Expelled = int(s.expelled.Load())
	return v
}

// Responds reports whether the server's goroutine takes work before ctx ends.
func (s *Server) Responds(ctx context.Context) bool {
	select {
	case s.work <- func() {}:
		return true
	case <-s.stopped:
	case <-ctx.Done():
	}
	return false
}

func (s *Server) takeVitals() {
	status := s.room.Status()
	v := Vitals{Serving: s.farewell == "", Guests: len(s.guests), Members: len(status.Members), Round: status.Round.Number}
	if status.Phase == room.Playing {
		_, v.Tick = s.room.State()
	}
	if m := s.mirror; m != nil {
		v.Mirror, v.Serving, v.Leading = true, m.open.Load(), m.leading
		v.Mirrors, v.LogIndex = len(m.directory.Load().Addrs), m.node.Index()
	}
	s.vitalsLock.Lock()
	before := s.vitals.Standing
	s.vitals = v
	s.vitalsLock.Unlock()
	if v.Standing != before && s.cfg.OnStanding != nil {
		s.cfg.OnStanding(v.Standing)
	}
}
