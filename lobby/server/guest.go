package server

import (
	"errors"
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
	callRate     = 3 // offers to other guests
	burstSeconds = 3
)

const mailboxSize = 64 // reports between two ticks

var (
	errMute       = errors.New("no greeting came in time")
	errFlood      = errors.New("sent more than the limit")
	errUnexpected = errors.New("sent what no guest sends")
)

// guest is one link, and the member at its other end.
type guest struct {
	link link.Link

	// Used on the link's goroutines.
	greeted, expelled   atomic.Bool
	heard               atomic.Int64 // counts packets
	datagrams, requests *rate.Limiter
	// reports wait here for the next tick, so as not to wake the server.
	reports chan arrival

	// The server goroutine's alone.
	id          room.ID // room.Server until admitted, and after leaving
	seat        games.Seat
	round       int // the one that feed has begun
	feed        *netcode.Feed
	hello       protocol.Hello
	ended       bool
	moved       bool      // to another mirror; what it asks still counts until it has heard so
	urgedAt     time.Time // to move
	swept       int64     // heard, at the last sweep
	chat, calls *rate.Limiter
	chatSeen    int      // the number of the last line considered for this guest
	asked       bool     // for a change, and so is told of it at once
	told        *edition // nil until the first status
	rtt         time.Duration
	record      record // the one being sent
	follows     room.ID
}

type arrival struct {
	data []byte
	at   time.Time
}

func limiter(perSecond int) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(perSecond), perSecond*burstSeconds)
}

// receive sorts one packet, on the link's goroutine. An error is a breach.
func (s *Server) receive(g *guest, p link.Packet) error {
	if p.Reliable && !g.requests.Allow() || !p.Reliable && !g.datagrams.Allow() {
		return errFlood
	}
	g.heard.Add(1)
	kind, payload, err := protocol.Split(p.Data)
	if err == nil && kind == protocol.Sound && !p.Reliable && s.mirror != nil {
		return s.mirror.sound(g, payload)
	}
	if !g.greeted.Load() {
		if p.Reliable {
			return s.greet(g, p.Data)
		}
		return errUnexpected
	}
	switch {
	case err != nil:
		return err
	case kind == protocol.Round && !p.Reliable:
		select {
		case g.reports <- arrival{payload, time.Now()}:
		default: // as good as lost; the next one repeats it
		}
	case kind == protocol.Probe && !p.Reliable:
		g.link.SendDatagram(p.Data[:1])
	case kind == protocol.Ping && !p.Reliable:
		now := time.Now()
		return s.handle(g, payload, func(pong *stamp) { g.measured(pong.age(now)) })
	case kind == protocol.Request && p.Reliable:
		return s.handle(g, payload, func(request *room.Request) { s.obey(g, request.Command) })
	case kind == protocol.Signal && p.Reliable:
		return s.handle(g, payload, func(h *protocol.Handshake) { s.relay(g, h) })
	case kind == protocol.Succession && p.Reliable:
		return s.handle(g, payload, func(t *protocol.Testimony) { s.hear(g, t) })
	case kind == protocol.Record && p.Reliable:
		return s.handle(g, payload, func(want *protocol.Want) { s.sendPiece(g, want) })
	case kind == protocol.Follow && p.Reliable:
		return s.handle(g, payload, func(member *room.ID) { g.follows = *member })
	default:
		return errUnexpected
	}
	return nil
}

// handle decodes a message and, if its sender is still a member, acts on it on
// the server's goroutine.
func (s *Server) handle[T any, P interface {
	*T
	wire.Value
}](g *guest, payload []byte, act func(P)) error {
	message := P(new(T))
	if err := wire.Decode(payload, message); err != nil {
		return err
	}
	s.do(func() {
		if g.id != room.Server {
			act(message)
		}
	})
	return nil
}

// obey adds a member's command to the log.
func (s *Server) obey(g *guest, command room.Command) {
	if _, ok := command.(*room.Gesture); ok && !g.chat.Allow() {
		return
	}
	if _, ok := command.(*room.Say); ok && !g.chat.Allow() {
		hint := room.Line{Slot: room.NoSlot, Text: "That line was not sent: too many at once.", Notice: true}
		g.link.Send(protocol.Message(protocol.Chat, &hint))
		return
	}
	s.commit(g.id, command, func(err error) {
		if g.asked = true; err != nil && !unheeded(err) {
			s.expel(g, err)
			s.part(g, err)
		}
	})
}

// relay passes an offer or an answer to another guest, if the two have business.
func (s *Server) relay(from *guest, h *protocol.Handshake) {
	to := s.guest(h.Peer)
	if s.cfg.Public || to == nil || to == from || !to.hello.Linkable {
		return
	}
	caller, callee := from, to
	if h.Answer {
		caller, callee = to, from
	}
	allowed := h.Purpose == protocol.Standby && callee == s.succession.heir && s.succession.witnesses[caller] != nil ||
		h.Purpose == protocol.Neighbour && s.room.Neighbours(caller.seat, callee.seat)
	if allowed && (h.Answer || from.calls.Allow()) {
		h.Peer = from.id
		to.link.Send(protocol.Message(protocol.Signal, h))
	}
}

func (s *Server) guest(id room.ID) *guest {
	if i := slices.IndexFunc(s.guests, func(g *guest) bool { return g.id == id }); i >= 0 {
		return s.guests[i]
	}
	return nil
}

// expel closes the link of a guest who broke a rule. It is safe from any goroutine.
func (s *Server) expel(g *guest, breach error) {
	if g.expelled.CompareAndSwap(false, true) {
		s.expelled.Add(1)
		g.link.Close("removed from the room: " + breach.Error())
		s.cfg.Log.Warn("removed a guest", "from", g.link.Peer(), "why", breach)
	}
}

// part deals with the end of a guest's link. Their place is kept for a while,
// unless they broke a rule.
func (s *Server) part(g *guest, why error) {
	id := g.id
	s.detach(g)
	m, ok := s.room.Status().Member(id)
	if !ok || g.moved {
		return
	}
	s.cfg.Log.Info("left", "name", m.Name, "why", why)
	switch closed, _ := errors.AsType[*link.ClosedError](why); {
	case g.expelled.Load():
		s.apply(&room.Remove{Member: id})
	case closed != nil && closed.Reason == protocol.Farewell:
		s.apply(&room.Leave{Member: id})
	default:
		s.apply(&room.Away{Member: id})
	}
}

// detach parts a link from its member.
func (s *Server) detach(g *guest) {
	g.id = room.Server
	s.guests = slices.DeleteFunc(s.guests, func(other *guest) bool { return other == g })
}
