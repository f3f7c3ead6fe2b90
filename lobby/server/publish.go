package server

import (
	"slices"

	"lancade/games"
	"lancade/games/wire"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/netcode/delta"
)

// published is the status that every member has been sent.
type published struct {
	changes int
	status  []byte
}

// publish tells every member how the room has changed.
func (s *Server) publish() {
	s.informDrivers()
	status := s.room.Status()
	s.published.changes = s.room.Changes()
	// The heir first, so that nobody sees what a takeover would undo.
	s.feedHeir()
	s.keepRecord()
	present := status.SeatsByMember()
	s.guests = slices.DeleteFunc(s.guests, func(g *guest) bool {
		_, stays := present[g.id]
		if !stays {
			g.id = room.Server
			g.link.Close(room.ErrRemoved.Error())
		}
		return !stays
	})

	encoded := wire.Encode(status)
	changed := !slices.Equal(encoded, s.published.status)
	change := delta.Append([]byte{byte(protocol.Status)}, s.published.status, encoded)
	for _, g := range s.guests {
		if !g.hasStatus {
			g.link.Send(delta.Append([]byte{byte(protocol.Status)}, nil, encoded))
			g.hasStatus = true
		} else if changed {
			g.link.Send(change)
		}
		s.sendChat(g)
		if status.Phase == room.Playing && g.round != status.Round.Number {
			g.round, g.seat = status.Round.Number, present[g.id]
			g.feed.Begin(s.room.Game(), g.round, g.seat != games.Watcher)
		}
	}
	if changed {
		s.published.status = encoded
		kept := status.Clone()
		s.status.Store(kept)
		if s.cfg.OnStatus != nil {
			s.cfg.OnStatus(kept)
		}
	}
}

func (s *Server) sendChat(g *guest) {
	for _, line := range s.room.Chat() {
		if line.Number <= g.chatSeen {
			continue
		}
		g.chatSeen = line.Number
		if s.room.MayRead(g.id, line) {
			g.link.Send(protocol.Message(protocol.Chat, &line))
		}
	}
}
