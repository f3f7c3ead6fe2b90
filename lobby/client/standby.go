package client

import (
	"context"
	"sync"

	"lancade/lobby/estate"
	"lancade/netcode/link"
)

// standby is an heir's link from a witness. It is read from the start, to see
// the greeting, and can later be given to a server as if it were new.
type standby struct {
	link.Link
	seal estate.Seal // from the greeting; guarded by the client's lock

	keep    func() bool // makes the link outlast the heir's duty
	ended   chan struct{}
	err     error // set before ended is closed
	mu      sync.Mutex
	held    []byte // the greeting, until a server takes it
	deliver func(link.Packet)
}

func newStandby(ctx context.Context, l link.Link) *standby {
	return &standby{Link: l, ended: make(chan struct{}), keep: context.AfterFunc(ctx, func() { l.Close(unneeded) })}
}

// read shows greeted the first message, and returns when the link has ended.
func (s *standby) read(greeted func([]byte)) {
	defer close(s.ended)
	defer s.keep()
	s.err = s.Link.Receive(func(p link.Packet) {
		s.mu.Lock()
		deliver := s.deliver
		first := deliver == nil && p.Reliable && s.held == nil
		if first {
			s.held = p.Data
		}
		s.mu.Unlock()
		if deliver != nil {
			deliver(p)
		} else if first {
			greeted(p.Data)
		}
	})
}

func (s *standby) handOver(admit func(link.Link)) {
	s.keep()
	admit(s)
}

// Receive implements [link.Link], for the server.
func (s *standby) Receive(deliver func(link.Packet)) error {
	s.mu.Lock()
	if s.deliver = deliver; s.held != nil {
		deliver(link.Packet{Data: s.held, Reliable: true})
	}
	s.mu.Unlock()
	<-s.ended
	return s.err
}
