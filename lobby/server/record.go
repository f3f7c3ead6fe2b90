package server

import "lancade/lobby/protocol"

// record is the wire form of a round's record, or what is left to send of it.
type record struct {
	round int
	data  []byte
}

// keepRecord holds on to the record of a round that has ended, until another has.
func (s *Server) keepRecord() {
	round := s.room.Status().Round.Number
	if round == s.record.round {
		return
	}
	if data := s.room.Record(); data != nil {
		s.record = record{round, data}
		if s.cfg.OnRecord != nil {
			s.cfg.OnRecord(round, data)
		}
	}
}

// sendPiece answers a guest who wants a record. A link is sent each one only once.
func (s *Server) sendPiece(g *guest, want *protocol.Want) {
	if want.Round == s.record.round && want.Round != g.record.round {
		g.record = s.record
	}
	var piece protocol.Piece
	if rest := g.record.data; want.Round == g.record.round {
		size := min(len(rest), protocol.MaxPiece)
		piece, g.record.data = protocol.Piece{Left: len(rest) - size, Data: rest[:size]}, rest[size:]
	}
	g.link.Send(protocol.Message(protocol.Record, &piece))
}
