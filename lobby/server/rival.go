package server

import (
	"context"
	"time"

	"lancade/lobby/protocol"
	"lancade/netcode/link"
)

// A server cannot tell guests who have gone from guests who have gone on without
// it. So while people are missing it looks for another server of the same room.
// When two meet they compare epochs, and the earlier one stops and sends its
// guests on.

const (
	firstSeekGap = time.Second
	lastSeekGap  = 8 * time.Second
)

// rivalry is the search for another server.
type rivalry struct {
	lot  uint64 // for this server's claims
	stop context.CancelFunc
}

// reviewRivals searches for as long as there could be one.
func (s *Server) reviewRivals(ctx context.Context) {
	status := s.room.Status()
	away := 0
	for _, m := range status.Members {
		if m.Away {
			away++
		}
	}
	// A takeover needs two guests, but one is enough to be with an earlier host.
	suspect := s.cfg.Seek != nil && !s.cfg.Public && (away >= 2 || away == 1 && status.Epoch.Number > 0)
	switch {
	case suspect && s.rivalry.stop == nil:
		ctx, s.rivalry.stop = context.WithCancel(ctx)
		claim := s.claim()
		s.links.Go(func() { s.seek(ctx, claim) })
	case !suspect && s.rivalry.stop != nil:
		s.rivalry.stop()
		s.rivalry.stop = nil
	}
}

func (s *Server) claim() *protocol.Claim {
	claim := protocol.NewClaim(s.cfg.Key, s.room.Status().Epoch, s.rivalry.lot)
	return &claim
}

func (s *Server) seek(ctx context.Context, ours *protocol.Claim) {
	for gap := firstSeekGap; ; gap = min(2*gap, lastSeekGap) {
		if l, err := s.cfg.Seek(ctx, s.Status()); err == nil {
			if theirs := s.challenge(ctx, l, ours); theirs != nil {
				s.do(func() { s.weigh(theirs) })
			}
		}
		select {
		case <-time.After(gap):
		case <-ctx.Done():
			return
		}
	}
}

// challenge trades claims over a link.
func (s *Server) challenge(ctx context.Context, l link.Link, ours *protocol.Claim) *protocol.Claim {
	ctx, cancel := context.WithTimeout(ctx, protocol.GreetingTimeout)
	defer cancel()
	context.AfterFunc(ctx, func() { l.Close(protocol.Farewell) })
	l.Send(protocol.Greet(s.cfg.Release, &protocol.Hello{Claim: ours}))
	var answer protocol.Answer
	_ = l.Receive(func(p link.Packet) {
		if p.Reliable && protocol.Ungreet(p.Data, s.cfg.Release, &answer) != nil {
			answer.Claim = nil
		}
	})
	return answer.Claim
}

// meetRival answers a challenge.
func (s *Server) meetRival(g *guest) {
	var answer protocol.Answer
	if g.hello.Claim.Proved(s.cfg.Key) {
		answer.Claim = s.claim()
	}
	g.link.Send(protocol.Greet(s.cfg.Release, &answer))
	g.link.Close(protocol.Farewell)
	s.weigh(g.hello.Claim)
}

func (s *Server) weigh(theirs *protocol.Claim) {
	if theirs.Proved(s.cfg.Key) && theirs.Beats(*s.claim()) {
		s.cfg.Log.Info("the room has gone on with another host, so this one stops")
		s.farewell = protocol.RoomMerged
	}
}
