package server

import (
	"time"

	"lancade/games"
	"lancade/lobby/protocol"
	"lancade/netcode/delta"
)

// Every change of status concerns every guest, so telling each at once would
// cost the square of a crowd. A party hears at once; a crowd, in batches.
const (
	largestParty = 32
	restPerGuest = 4 * time.Millisecond // between two batches
)

// edition is one encoded status. Guests who were told the same share it.
type edition struct{ status []byte }

// tell brings up to the newest edition the guests who are new or have asked
// for a change, and all the rest if a batch is due.
func (s *Server) tell(urgent bool) {
	p, now := &s.published, time.Now()
	crowd := len(s.guests)
	if s.mirror != nil {
		crowd = len(s.room.Status().Members) // those of every mirror make changes
	}
	due := urgent || crowd <= largestParty || !now.Before(p.batchAt)
	if p.owed = !due; due {
		p.batchAt = now.Add(time.Duration(crowd) * restPerGuest)
	}
	changes := map[*edition][]byte{}
	for _, g := range s.guests {
		if g.told == p.edition || g.told != nil && !due && !g.asked {
			continue
		}
		if changes[g.told] == nil {
			var base []byte
			if g.told != nil {
				base = g.told.status
			}
			changes[g.told] = delta.Append([]byte{byte(protocol.Status)}, base, p.edition.status)
		}
		g.link.Send(changes[g.told])
		g.told, g.asked = p.edition, false
	}
}

// sendViews spreads a crowd's views over the ticks between two, which would
// otherwise all fall in one. Since nobody gets two in that span, all get a turn.
func (s *Server) sendViews(tick int, state games.State) {
	share := len(s.guests)/max(s.room.Game().ViewEvery, 1) + 1
	left := max(largestParty, share+share/8)
	for _, g := range s.guests {
		if left == 0 {
			g.feed.Pass(tick)
		} else if g.feed.Publish(tick, state, s.room.ViewpointOf(g.seat, g.follows)) {
			left--
		}
	}
}
