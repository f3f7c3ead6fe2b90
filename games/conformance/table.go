package conformance

import (
	"lancade/games"
	"lancade/games/dice"
)

// Table is a round with a bot in every seat, and no network or clock.
type Table struct {
	Game   *games.Game
	Setup  games.Setup
	State  games.State
	Bots   []games.Bot
	Inputs []games.Input // of the last tick
	Tick   int

	view games.View
}

// NewTable deals a round. Nil values mean the defaults.
func NewTable(game *games.Game, seats int, values games.Values, seed uint64) *Table {
	if values == nil {
		values = game.Settings.Defaults()
	}
	d := dice.New(dice.Seed{seed, seed})
	t := &Table{
		Game:   game,
		Setup:  games.Setup{Seats: seats, Settings: values, Seed: d.Seed(), Scores: make([]int, seats)},
		Inputs: make([]games.Input, seats),
		view:   game.NewView(),
	}
	t.State = game.NewState(t.Setup)
	for range seats {
		t.Bots = append(t.Bots, game.NewBot(values, d.Seed()))
	}
	return t
}

// Ask fills Inputs with what the bots do next.
func (t *Table) Ask() {
	for seat, bot := range t.Bots {
		t.State.Show(games.Seat(seat), t.view)
		t.Inputs[seat] = bot.Act(t.view)
	}
}

// Step plays Inputs.
func (t *Table) Step() {
	t.State.Step(t.Inputs)
	t.Tick++
}

// Finish plays until the round ends, or reports that it did not within ticks.
func (t *Table) Finish(ticks int) (games.Result, bool) {
	for {
		if result, over := t.State.Result(); over || t.Tick >= ticks {
			return result, over
		}
		t.Ask()
		t.Step()
	}
}
