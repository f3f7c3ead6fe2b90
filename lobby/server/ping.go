package server

import (
	"math"
	"time"

	"lancade/games/wire"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
)

// stamp is the clock in milliseconds, modulo about a minute. A member returns
// it unread, so the server need not remember what it sent.
type stamp uint16

func (s *stamp) Code(c *wire.Codec) { c.Int(s, 0, math.MaxUint16) }

func (s *stamp) age(now time.Time) time.Duration {
	return time.Duration(stamp(now.UnixMilli())-*s) * time.Millisecond
}

func sendPing(g *guest, now time.Time) {
	sent := stamp(now.UnixMilli())
	g.link.SendDatagram(protocol.Message(protocol.Ping, &sent))
}

func (g *guest) measured(rtt time.Duration) {
	if g.rtt == 0 {
		g.rtt = rtt
	}
	g.rtt = max(g.rtt+(rtt-g.rtt)/4, time.Millisecond)
}

// ping is the heartbeat outside rounds. It logs the round trips that have really
// moved: each change goes to every member.
func (s *Server) ping(now time.Time) {
	for _, g := range s.guests {
		sendPing(g, now)
		m, _ := s.room.Status().Member(g.id)
		ms := min(int(g.rtt.Milliseconds()), room.MaxPing)
		if moved := max(ms-m.Ping, m.Ping-ms); moved > 2+m.Ping/8 || m.Ping == 0 && ms > 0 {
			s.apply(&room.Ping{Member: g.id, Milliseconds: ms})
		}
	}
}
