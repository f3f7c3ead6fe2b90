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
	state, tick := s.room.State()
	tick++
	late := s.keepUp(now, tick, maxCatchUp)
	if !s.gather() {
		return
	}
	clearInputs(&s.round.tick, len(s.room.Status().Round.Seats))
	for _, g := range s.guests {
		if g.seat != games.Watcher {
			s.round.tick.Inputs[g.seat] = g.feed.Input(tick)
		}
	}
	s.askBots(state, tick, &s.round.tick)
	s.step(now, late)
}

func (s *Server) lateness(now time.Time, tick int) time.Duration {
	return now.Sub(s.round.zero) - s.room.Game().Duration(tick)
}

// keepUp returns how late a tick is, and sets the clock back if that is over a limit.
func (s *Server) keepUp(now time.Time, tick int, limit time.Duration) time.Duration {
	late := s.lateness(now, tick)
	if late > limit {
		s.round.zero = s.round.zero.Add(late)
	}
	return late
}

// gather reads what guests have reported, and tells whether the round goes on.
func (s *Server) gather() bool {
	// From the back, since a guest may be expelled on the way.
	for _, g := range slices.Backward(s.guests) {
		s.readReports(g)
	}
	state, _ := s.room.State()
	return state != nil
}

func clearInputs(tick *room.Tick, seats int) {
	tick.Inputs = slices.Grow(tick.Inputs[:0], seats)[:seats]
	clear(tick.Inputs)
}

func (s *Server) askBots(state games.State, tick int, into *room.Tick) {
	round := &s.room.Status().Round
	for i, seat := range round.Seats {
		if seat.Bot && tick > 0 && !round.Over {
			into.Inputs[i] = s.askBot(state, games.Seat(i))
		}
	}
}

// step plays the tick whose inputs have been filled in, and sends each member their view.
func (s *Server) step(began time.Time, late time.Duration) {
	s.expectNo(s.write(room.Entry{Command: &s.round.tick}))
	s.informDrivers()
	state, tick := s.room.State()
	if state == nil {
		return
	}
	s.sendViews(tick, state)
	if s.cfg.OnHash != nil && tick > 0 && tick%s.room.Game().TickRate == 0 {
		s.cfg.OnHash(tick, s.room.Hash())
	}
	if s.cfg.OnTick != nil {
		s.cfg.OnTick(tick, late, time.Since(began))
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
