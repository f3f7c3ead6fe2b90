package server

import (
	"slices"
	"time"

	"lancade/games"
	"lancade/games/wire"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
)

// published is the newest status, and when members are next told of it.
type published struct {
	changes int
	edition *edition
	owed    bool // some guests have an older one
	batchAt time.Time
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
	changed := s.published.edition == nil || !slices.Equal(encoded, s.published.edition.status)
	if changed {
		s.published.edition = &edition{encoded}
	}
	last := s.status.Load()
	s.tell(status.Phase != last.Phase || status.Round.Number != last.Round.Number || status.Round.Over != last.Round.Over)
	for _, g := range s.guests {
		s.sendChat(g)
		if status.Phase == room.Playing && g.round != status.Round.Number {
			g.round, g.seat = status.Round.Number, present[g.id]
			g.feed.Begin(s.room.Game(), g.round, g.seat != games.Watcher)
			if s.mirror != nil && g.seat != games.Watcher {
				g.feed.Share(s.mirror.ledger.queue(g.seat))
			}
		}
	}
	if changed {
		kept := status.Clone()
		s.status.Store(kept)
		if s.cfg.OnStatus != nil {
			s.cfg.OnStatus(kept)
		}
	}
}

func (s *Server) sendChat(g *guest) {
	chat := s.room.Chat()
	if len(chat) == 0 || chat[len(chat)-1].Number <= g.chatSeen {
		return
	}
	for _, line := range chat {
		if line.Number <= g.chatSeen {
			continue
		}
		g.chatSeen = line.Number
		if s.room.MayRead(g.id, line) {
			g.link.Send(protocol.Message(protocol.Chat, &line))
		}
	}
}
