package server

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"lancade/games"
	"lancade/games/wire"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/netcode"
	"lancade/netcode/link"
)

// What one guest may send, per second. Three seconds' worth may come at once.
// Each is well above what a held key or a lossy link makes a real player send.
const (
	datagramRate = 300
	requestRate  = 60
	chatRate     = 2
	burstSeconds = 3
)

const (
	maxStrangers = 256 // links that have not greeted yet
	mailboxSize  = 64  // reports between two ticks
)

// Why a link is closed.
const (
	reasonRemoved = "the host removed you from the room"
	reasonBusy    = "the room is busy letting others in; try again"
	reasonMute    = "no greeting came in time"
)

var (
	errFlood      = errors.New("sent more than the limit")
	errUnexpected = errors.New("sent what no guest sends")
)

// guest is one link, and the member at its other end.
type guest struct {
	link link.Link

	// Used on the link's goroutines.
	greeted, expelled   atomic.Bool
	datagrams, requests *rate.Limiter
	// reports wait here for the next tick, so as not to wake the server.
	reports chan arrival

	// The server goroutine's alone.
	id        room.ID // room.Server until admitted, and after leaving
	seat      games.Seat
	round     int // the one that feed has begun
	feed      *netcode.Feed
	chat      *rate.Limiter
	chatSeen  int // the number of the last line considered for this guest
	hasStatus bool
	rtt       time.Duration
}

type arrival struct {
	data []byte
	at   time.Time
}

func limiter(perSecond int) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(perSecond), perSecond*burstSeconds)
}

// Admit takes over a new link, and returns at once.
func (s *Server) Admit(l link.Link) {
	s.admitting.Lock()
	defer s.admitting.Unlock()
	select {
	case <-s.stopped:
		l.Close(protocol.RoomClosed)
	default:
		s.links.Go(func() { s.attend(l) })
	}
}

// attend reads a link for as long as it lasts.
func (s *Server) attend(l link.Link) {
	g := &guest{
		link: l, datagrams: limiter(datagramRate), requests: limiter(requestRate), chat: limiter(chatRate),
		reports: make(chan arrival, mailboxSize), feed: netcode.NewFeed(&protocol.RoundSender{Link: l}),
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
	if g.greeted.CompareAndSwap(false, true) {
		s.strangers.Add(-1)
		return
	}
	s.do(func() { s.part(g, err) })
}

// watch closes a link that never greets, or that outlasts the server.
func (s *Server) watch(g *guest, ended <-chan struct{}) {
	timeout := time.NewTimer(protocol.GreetingTimeout)
	defer timeout.Stop()
	for {
		select {
		case <-timeout.C:
			if !g.greeted.Load() {
				g.link.Close(reasonMute)
			}
		case <-s.stopped:
			g.link.Close(protocol.RoomClosed)
			return
		case <-ended:
			return
		}
	}
}

// receive sorts one packet, on the link's goroutine. An error is a breach.
func (s *Server) receive(g *guest, p link.Packet) error {
	if p.Reliable && !g.requests.Allow() || !p.Reliable && !g.datagrams.Allow() {
		return errFlood
	}
	if !g.greeted.Load() {
		if p.Reliable {
			return s.greet(g, p.Data)
		}
		return errUnexpected
	}
	kind, payload, err := protocol.Split(p.Data)
	switch {
	case err != nil:
		return err
	case kind == protocol.Round && !p.Reliable:
		select {
		case g.reports <- arrival{payload, time.Now()}:
		default: // as good as lost; the next one repeats it
		}
	case kind == protocol.Ping && !p.Reliable:
		var pong stamp
		if err := wire.Decode(payload, &pong); err != nil {
			return err
		}
		rtt := pong.age(time.Now())
		s.do(func() { g.measured(rtt) })
	case kind == protocol.Request && p.Reliable:
		var request room.Request
		if err := wire.Decode(payload, &request); err != nil {
			return err
		}
		s.do(func() { s.obey(g, request.Command) })
	default:
		return errUnexpected
	}
	return nil
}

func (s *Server) greet(g *guest, data []byte) error {
	var greeting protocol.Greeting
	if err := wire.Decode(data, &greeting); err != nil {
		return err
	}
	if greeting.Version != protocol.Version {
		s.refuse(g, fmt.Errorf("this room runs Lancade %s, not %s", s.cfg.Release, greeting.Release))
		return nil
	}
	var hello protocol.Hello
	if err := wire.Decode(greeting.Body, &hello); err != nil {
		return err
	}
	g.greeted.Store(true)
	s.strangers.Add(-1)
	s.do(func() { s.join(g, hello) })
	return nil
}

func (s *Server) join(g *guest, hello protocol.Hello) {
	host := s.cfg.Hosted && s.room.LastID() == room.Server
	if err := s.room.Apply(room.Entry{Command: &room.Join{Name: hello.Name, Watch: hello.Watch, Host: host}}); err != nil {
		s.refuse(g, err)
		return
	}
	g.id = s.room.LastID()
	s.guests = append(s.guests, g)
	g.link.Send(protocol.Greet(s.cfg.Release, &protocol.Answer{You: g.id}))
	sendPing(g, time.Now())
	m, _ := s.room.Status().Member(g.id)
	s.cfg.Log.Info("joined", "name", m.Name, "from", g.link.Peer())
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

// obey adds a member's command to the log.
func (s *Server) obey(g *guest, command room.Command) {
	if g.id == room.Server {
		return
	}
	if _, ok := command.(*room.Say); ok && !g.chat.Allow() {
		hint := room.Line{Slot: room.NoSlot, Text: "That line was not sent: too many at once.", Notice: true}
		g.link.Send(protocol.Label(protocol.Chat, wire.Encode(&hint)))
		return
	}
	if err := s.room.Apply(room.Entry{By: g.id, Command: command}); err != nil {
		s.expel(g, err)
		s.part(g, err)
	}
}

// expel closes the link of a guest who broke a rule. It is safe from any goroutine.
func (s *Server) expel(g *guest, breach error) {
	g.link.Close("removed from the room: " + breach.Error())
	if g.expelled.CompareAndSwap(false, true) {
		s.cfg.Log.Warn("removed a guest", "from", g.link.Peer(), "why", breach)
	}
}

// part takes a guest out of the room.
func (s *Server) part(g *guest, why error) {
	if m, ok := s.room.Status().Member(g.id); ok {
		s.cfg.Log.Info("left", "name", m.Name, "why", why)
		s.apply(&room.Leave{Member: g.id})
	}
	g.id = room.Server
	s.guests = slices.DeleteFunc(s.guests, func(other *guest) bool { return other == g })
}
