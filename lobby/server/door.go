package server

import (
	"errors"
	"time"

	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/netcode"
	"lancade/netcode/link"
)

const (
	maxStrangers = 256 // links that have not greeted yet
	// signOfLife is how long a member has to show that they are still there, when
	// another copy of their program asks for their place: three heartbeats.
	signOfLife = 750 * time.Millisecond
	// Of a member on another mirror, the only sign is that it does not log them as away.
	signOfLifeElsewhere = (awayAfter + 3) * sweepEvery
)

// Why a link is closed before its guest is in.
const (
	reasonBusy  = "the room is busy letting others in; try again"
	reasonTwice = "already in"
)

// Admit takes over a new link, and returns at once.
func (s *Server) Admit(l link.Link) {
	s.admitting.Lock()
	defer s.admitting.Unlock()
	select {
	case <-s.stopped:
		l.Close(s.farewell)
	default:
		s.links.Go(func() { s.attend(l) })
	}
}

// attend reads a link for as long as it lasts.
func (s *Server) attend(l link.Link) {
	g := &guest{
		link: l, reports: make(chan arrival, mailboxSize), feed: netcode.NewFeed(&protocol.RoundSender{Link: l}),
		datagrams: limiter(datagramRate), requests: limiter(requestRate), chat: limiter(chatRate), calls: limiter(callRate),
	}
	if s.strangers.Add(1) > maxStrangers {
		l.Close(reasonBusy)
	}
	ended := make(chan struct{})
	s.links.Go(func() { s.watch(g, ended) })

	err := l.Receive(func(p link.Packet) {
		if err := s.receive(g, p); err != nil {
			s.expel(g, err)
		}
	})
	close(ended)
	if errors.Is(err, link.ErrTooLarge) || errors.Is(err, link.ErrBacklog) {
		s.expel(g, err)
	}
	if g.greeted.CompareAndSwap(false, true) {
		s.strangers.Add(-1)
		return
	}
	s.do(func() {
		g.ended = true
		s.part(g, err)
	})
}

// watch closes a link that never greets, or that outlasts the server.
func (s *Server) watch(g *guest, ended <-chan struct{}) {
	timeout := time.NewTimer(protocol.GreetingTimeout)
	defer timeout.Stop()
	for {
		select {
		case <-timeout.C:
			if !g.greeted.Load() {
				s.expel(g, errMute)
			}
		case <-s.stopped:
			g.link.Close(s.farewell)
			return
		case <-ended:
			return
		}
	}
}

func (s *Server) greet(g *guest, data []byte) error {
	var hello protocol.Hello
	err := protocol.Ungreet(data, s.cfg.Release, &hello)
	if mismatch, ok := errors.AsType[*protocol.MismatchError](err); ok {
		// The guest words the message, from the greeting that the refusal comes in.
		s.refuse(g, errors.New("it runs Lancade "+mismatch.Theirs))
		return nil
	} else if err != nil {
		return err
	}
	if hello.Shops && s.mirror != nil {
		g.link.Send(protocol.Greet(s.cfg.Release, &protocol.Answer{Mirrors: s.mirror.directory.Load()}))
		return nil
	}
	g.greeted.Store(true)
	s.strangers.Add(-1)
	s.do(func() {
		if g.hello = hello; hello.Claim != nil {
			s.meetRival(g)
		} else {
			s.join(g)
		}
	})
	return nil
}

// join lets a guest in: to the place that their ticket holds, or to a new one.
func (s *Server) join(g *guest) {
	m, known := s.room.Holder(g.hello.Ticket)
	holder := s.guest(m.ID)
	switch {
	case s.mirror != nil && !s.mirror.open.Load():
		g.link.Close(protocol.RoomMoved)
	case !known || m.Watches() != g.hello.Watch:
		s.joinAfresh(g)
	case holder == nil && s.mirror != nil && s.mirror.heldElsewhere(m.ID, g):
		s.contest(g, m.ID, signOfLifeElsewhere, func() bool { return s.mirror.heldElsewhere(m.ID, g) })
	case holder == nil || !s.present(holder) || holder.hello.Visit == g.hello.Visit && holder.hello.Losses < g.hello.Losses:
		s.rejoin(g, m.ID)
	case holder.hello.Visit == g.hello.Visit:
		g.link.Close(reasonTwice) // it tried several ways at once, and one has worked
	default:
		heard := holder.heard.Load()
		const inFlight = 2 // packets that a program may have sent just before it died
		s.contest(g, m.ID, signOfLife, func() bool { return holder.id == m.ID && holder.heard.Load() >= heard+inFlight })
	}
}

// contest waits to see whether a guest's program was restarted, or is running twice.
func (s *Server) contest(g *guest, id room.ID, wait time.Duration, holderLives func() bool) {
	time.AfterFunc(wait, func() {
		s.do(func() {
			switch {
			case g.ended:
			case !holderLives():
				s.rejoin(g, id)
			case g.hello.Losses > 0:
				s.refuse(g, errors.New(protocol.Replaced))
			default:
				s.joinAfresh(g)
			}
		})
	})
}

// enter commits the command that lets a guest in.
func (s *Server) enter(g *guest, command room.Command, then func(error)) {
	s.submit(order{Command: command, arrives: true, visit: visitOf(g.hello)}, func(err error) {
		if unheeded(err) {
			g.link.Close(protocol.RoomMoved)
		} else {
			then(err)
		}
	})
}

func (s *Server) joinAfresh(g *guest) {
	host := s.cfg.Hosted && s.room.LastID() == room.Server
	join := &room.Join{Name: g.hello.Name, Watch: g.hello.Watch, Host: host, Wish: g.hello.Wish, Stub: g.hello.Ticket.Stub()}
	s.enter(g, join, func(err error) {
		if err != nil {
			s.refuse(g, err)
		} else {
			s.welcome(g, protocol.Answer{You: s.room.LastID()})
		}
	})
}

func (s *Server) rejoin(g *guest, id room.ID) {
	s.enter(g, &room.Back{Member: id}, func(err error) { s.seatAgain(g, id, err) })
}

func (s *Server) seatAgain(g *guest, id room.ID, err error) {
	switch {
	case errors.Is(err, room.ErrRemoved) && g.hello.Losses == 0:
		s.joinAfresh(g)
	case err != nil:
		s.refuse(g, err)
	default:
		if old := s.guest(id); old != nil {
			s.detach(old)
			if old.hello.Visit == g.hello.Visit {
				old.link.Close(protocol.RoomMoved) // if it has meanwhile settled for the old link, it must look again
			} else {
				old.link.Close(protocol.Replaced)
			}
		}
		s.welcome(g, protocol.Answer{You: id, Returned: true, Carried: s.mirror != nil && s.mirror.ledger.homes[id].again})
	}
}

func (s *Server) welcome(g *guest, answer protocol.Answer) {
	g.id, answer.NoPeers = answer.You, s.cfg.Public
	s.guests = append(s.guests, g)
	delete(s.quiet, g.id)
	if chat := s.room.Chat(); len(chat) > 0 {
		g.chatSeen = min(g.hello.ChatSeen, chat[len(chat)-1].Number)
	}
	g.link.Send(protocol.Greet(s.cfg.Release, &answer))
	if s.mirror != nil {
		s.mirror.direct(g, false)
	}
	sendPing(g, time.Now())
	m, _ := s.room.Status().Member(g.id)
	s.cfg.Log.Info("joined", "name", m.Name, "from", g.link.Peer(), "again", answer.Returned)
	if g.ended {
		s.part(g, link.ErrSilent) // while the mirrors were agreeing
	}
}

func (s *Server) refuse(g *guest, why error) {
	answer := protocol.Answer{Reason: why.Error()}
	if taken, ok := errors.AsType[*room.NameTakenError](why); ok {
		answer.FreeName = taken.Free
	}
	g.link.Send(protocol.Greet(s.cfg.Release, &answer))
	g.link.Close(answer.Reason)
	s.cfg.Log.Info("refused", "from", g.link.Peer(), "why", why)
}
