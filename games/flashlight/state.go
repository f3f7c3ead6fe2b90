package flashlight

import (
	"lancade/games"
	"lancade/games/battlesnake"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
)

// state is a game of Battlesnake on a beat. A seat's number is its snake's.
type state struct {
	Beat
	game     *battlesnake.Game
	steering []Steering
	over     bool

	reveal, final bool
}

func newState(setup games.Setup) *state {
	values := setup.Settings
	s := &state{
		Period: period(values),
		game:   battlesnake.New(rules(values, setup.Seats), setup.Seats, setup.Seed),
		reveal: values[revealSetting] == 1, final: setup.Round+1 >= Rounds(values),
	}
	for _, snake := range s.game.Snakes {
		s.steering = append(s.steering, Steering{Heading: s.roomiest(snake.Head())})
	}
	return s
}

// roomiest returns the way with the longest run before an edge or a hazard in
// the light, so that nobody starts by facing a wall.
func (s *state) roomiest(head battlesnake.Cell) grid.Dir {
	g := s.game
	best, longest := grid.Up, 0
	for _, way := range grid.Dirs() {
		run := 0
		for at := g.Next(head, way); g.Contains(at) && run < g.Size.W; at = g.Next(at, way) {
			if g.Hazards(at) > 0 && g.Filter.Shows(run+1) {
				break
			}
			run++
		}
		if run > longest {
			best, longest = way, run
		}
	}
	return best
}

// Step implements [games.State].
func (s *state) Step(inputs []games.Input) {
	s.Tick++
	if s.over {
		return
	}
	g, due := s.game, s.Tick == s.TickOf(s.game.Turn+1)
	var moves [battlesnake.MaxSnakes]grid.Dir
	for seat, in := range inputs {
		if g.Snakes[seat].Alive() {
			s.steering[seat].press(in, g.Turn > 0)
			if due {
				moves[seat] = s.steering[seat].pop()
			}
		}
	}
	if !due {
		return
	}
	g.Advance(moves[:])
	s.over = g.Over()
	if snake := &g.Snakes[0]; g.Map == battlesnake.SoloMaze && snake.Health == battlesnake.MaxHealth && g.Heading(snake) != moves[0] {
		s.steering[0] = Steering{Heading: g.Heading(snake)} // a new maze has put it elsewhere
	}
}

// Out implements [games.Eliminator].
func (s *state) Out(seat games.Seat) bool { return !s.game.Snakes[seat].Alive() }

// watches reports whether a seat is a watcher's, or has become one.
func (s *state) watches(seat games.Seat) bool {
	if seat == games.Outsider {
		return !s.game.Filter.Hides()
	}
	return seat == games.Watcher || s.reveal && s.Out(seat)
}

// Show implements [games.State].
func (s *state) Show(seat games.Seat, view games.View) {
	v, you := view.(*View), max(int(seat), battlesnake.Nobody)
	if s.watches(seat) {
		v.Watch(s.game, you)
	} else {
		s.game.See(you, &v.Sight)
		v.Marks = v.Marks[:0]
		v.catchUp()
	}
	v.Beat, v.Over, v.Steering = s.Beat, s.over, Steering{}
	if seat >= 0 {
		v.Steering = s.steering[seat]
	}
}

// See overwrites sight with what a seat's snake is told, which even once it is
// out is no watcher's view. It reports false if the state is another game's.
func See(round games.State, seat games.Seat, sight *battlesnake.Sight) bool {
	s, ok := round.(*state)
	if ok {
		s.game.See(int(seat), sight)
	}
	return ok
}

// TurnOf returns the turn that a round is in and how many ticks a turn lasts,
// or false if the state is another game's.
func TurnOf(round games.State) (turn, period int, ok bool) {
	if s, ok := round.(*state); ok {
		return s.game.Turn, s.Period, true
	}
	return 0, 0, false
}

// Result implements [games.State]. A snake gets a point for each rival that it
// outlived and one for surviving; a snake on its own, one for each turn.
func (s *state) Result() (games.Result, bool) {
	if !s.over {
		return games.Result{}, false
	}
	snakes := s.game.Snakes
	if len(snakes) == 1 {
		return games.Result{Points: []int{s.game.Turn}, Final: true, Verdict: games.TeamLost}, true
	}
	result := games.Result{Points: make([]int, len(snakes)), Final: s.final}
	for i, snake := range snakes {
		if snake.Alive() {
			result.Points[i] = len(snakes)
			continue
		}
		for _, rival := range snakes {
			if !rival.Alive() && rival.Fate.Turn < snake.Fate.Turn {
				result.Points[i]++
			}
		}
	}
	return result, true
}

// Disguise implements [games.State].
func (s *state) Disguise(seat games.Seat, d *dice.Dice) {
	for i := range s.steering {
		if games.Seat(i) != seat {
			s.steering[i] = Steering{Heading: grid.Dirs()[d.Below(4)], Turns: grid.Turns{grid.Dirs()[d.Below(4)]}}
		}
	}
	if s.watches(seat) {
		s.game.Reseed(d.Seed())
	} else {
		s.game.Disguise(max(int(seat), battlesnake.Nobody), d)
	}
}

// Code implements [wire.Value].
func (s *state) Code(c *wire.Codec) {
	c.Int(&s.Tick, 0, games.MaxTick)
	c.Flags(&s.over)
	for i := range s.steering {
		s.steering[i].Code(c)
	}
	s.game.Code(c)
}
