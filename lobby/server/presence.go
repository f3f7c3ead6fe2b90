package server

import (
	"maps"
	"slices"
	"time"

	"lancade/lobby/protocol"
	"lancade/lobby/room"
)

// Absence is counted in sweeps, not read off the clock. A server that was
// itself stalled or asleep then blames nobody for the silence.
const (
	sweepEvery = 250 * time.Millisecond
	// awayAfter is 2 s: at 20% loss, as many heartbeats in a row are lost once a day.
	awayAfter   = 8
	forgetAfter = int(protocol.Patience / sweepEvery)
)

// sweep logs who has fallen silent, who is heard again, and who is waited for no longer.
func (s *Server) sweep() {
	heard := make(map[room.ID]bool, len(s.guests))
	for _, g := range s.guests {
		count := g.heard.Load()
		heard[g.id], g.swept = count != g.swept, count
	}
	for _, m := range s.room.Status().Members {
		if m.Away && heard[m.ID] {
			s.apply(&room.Back{Member: m.ID})
		}
	}
	remembered := slices.Collect(s.room.Remembered())
	for _, id := range remembered {
		if heard[id] || s.mirror != nil && !s.mirror.answersFor(id) {
			delete(s.quiet, id)
			continue
		}
		switch s.quiet[id]++; s.quiet[id] {
		case awayAfter:
			if m, ok := s.room.Status().Member(id); ok && !m.Away {
				s.cfg.Log.Info("lost touch", "name", m.Name)
			}
			s.apply(&room.Away{Member: id})
		case forgetAfter:
			s.apply(&room.Forget{Member: id})
		}
	}
	maps.DeleteFunc(s.quiet, func(id room.ID, _ int) bool { return !slices.Contains(remembered, id) })
}

// present reports whether a guest's link is working.
func (s *Server) present(g *guest) bool { return g.id != room.Server && s.quiet[g.id] < awayAfter }
