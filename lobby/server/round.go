package server

import (
	"slices"
	"time"

	"lancade/games"
	"lancade/games/dice"
	"lancade/lobby/room"
)

// maxCatchUp is how far behind its clock the server races to catch up. After a
// longer stall the round carries on from where it stopped.
const maxCatchUp = 250 * time.Millisecond

// round is what the server keeps beside the room to run a round.
type round struct {
	zero    time.Time // when tick 0 is due
	tick    room.Tick
	bots    []games.Bot // by seat; made when first needed
	botDice dice.Dice
	botView games.View
}

func (s *Server) seed() dice.Seed { return dice.Seed{s.seeds.Uint64(), s.seeds.Uint64()} }

func (s *Server) begin() {
	s.apply(&room.Begin{Seed: s.seed()})
	s.startClock()
}

// startClock makes now the time of the room's current tick.
func (s *Server) startClock() {
	game := s.room.Game()
	_, tick := s.room.State()
	s.round = round{zero: time.Now().Add(-game.Duration(tick)), botDice: dice.New(s.seed()), botView: game.NewView()}
}

// tick gathers every seat's input, steps the room, and sends each member their view.
func (s *Server) tick(now time.Time) {
	game := s.room.Game()
	state, tick := s.room.State()
	tick++
	late := now.Sub(s.round.zero) - game.Duration(tick)
	if late > maxCatchUp {
		s.round.zero = s.round.zero.Add(late)
	}

	// From the back, since a guest may be expelled on the way.
	for _, g := range slices.Backward(s.guests) {
		s.readReports(g)
	}
	if state, _ := s.room.State(); state == nil {
		return // that was the last guest
	}
	seats := s.room.Status().Round.Seats
	inputs := slices.Grow(s.round.tick.Inputs[:0], len(seats))[:len(seats)]
	clear(inputs)
	for _, g := range s.guests {
		if g.seat != games.Watcher {
			inputs[g.seat] = g.feed.Input(tick)
		}
	}
	for i, seat := range seats {
		if seat.Bot && tick > 0 && !s.room.Status().Round.Over {
			inputs[i] = s.askBot(state, games.Seat(i))
		}
	}
	s.round.tick.Inputs = inputs
	s.apply(&s.round.tick)
	s.informDrivers()
	if playing, _ := s.room.State(); playing == nil {
		return
	}

	for _, g := range s.guests {
		g.feed.Publish(tick, state, s.room.ViewpointOf(g.seat, g.follows))
	}
	if s.cfg.OnHash != nil && tick > 0 && tick%game.TickRate == 0 {
		s.cfg.OnHash(tick, s.room.Hash())
	}
	if s.cfg.OnTick != nil {
		s.cfg.OnTick(tick, late, time.Since(now))
	}
}

func (s *Server) readReports(g *guest) {
	for range len(g.reports) {
		report := <-g.reports
		if err := g.feed.Receive(report.data, report.at.Sub(s.round.zero)); err != nil {
			s.expel(g, err)
			s.part(g, err)
			return
		}
	}
}

// askBot shows a bot its seat's view, as a person would be shown it.
func (s *Server) askBot(state games.State, seat games.Seat) games.Input {
	if in, ok := s.askDriver(seat); ok {
		return in
	}
	r := &s.round
	for len(r.bots) <= int(seat) {
		r.bots = append(r.bots, nil)
	}
	if r.bots[seat] == nil {
		r.bots[seat] = s.room.Game().NewBot(s.room.Status().Settings, r.botDice.Seed())
	}
	state.Show(seat, r.botView)
	return r.bots[seat].Act(r.botView)
}
