package server

import "lancade/lobby/room"

// Vitals are a server's figures at one instant.
type Vitals struct {
	Serving bool
	Guests  int // on this server; the status has the whole room
	Tick    int // 0 outside a match
	// The rest is zero outside a cluster.
	Leading  bool
	Mirrors  int
	LogIndex uint64
}

// Vitals is safe from any goroutine.
func (s *Server) Vitals() Vitals {
	s.vitalsLock.Lock()
	defer s.vitalsLock.Unlock()
	return s.vitals
}

func (s *Server) takeVitals() {
	v := Vitals{Serving: s.farewell == "", Guests: len(s.guests)}
	if s.room.Status().Phase == room.Playing {
		_, v.Tick = s.room.State()
	}
	if m := s.mirror; m != nil {
		v.Serving, v.Leading, v.Mirrors, v.LogIndex = m.open.Load(), m.leading, len(m.directory.Load().Addrs), m.node.Index()
	}
	s.vitalsLock.Lock()
	defer s.vitalsLock.Unlock()
	s.vitals = v
}
