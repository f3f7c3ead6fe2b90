// Package conformance holds a game to the contract in package games.
package conformance

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"
	"time"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/wire"
)

const (
	longestRound = time.Hour
	sampled      = 20 * time.Second // of play, for the checks that look at every tick
	seeds        = 3
)

// Run checks everything that rooms, netcode and players rely on.
func Run(t *testing.T, game *games.Game) {
	t.Run("declaration", func(t *testing.T) { checkDeclaration(t, game) })
	for name, check := range map[string]func(*testing.T, *Table){
		"same seed and inputs give the same state": checkDeterminism,
		"a restored state continues identically":   checkRestore,
		"prediction equals the step":               checkPrediction,
		"views hold no secrets":                    checkSecrecy,
		"any input is harmless":                    checkWildInputs,
		"any view that decodes is harmless":        checkWildViews,
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(seeds) {
				seats := min(max([seeds]int{1, 4, 7}[seed], game.MinSeats), game.MaxSeats)
				if !testing.Short() || seed == 1 {
					check(t, NewTable(game, seats, nil, seed))
				}
			}
		})
	}
	t.Run("bots finish at the smallest settings", func(t *testing.T) {
		checkFinish(t, NewTable(game, game.MinSeats, extreme(game, false), 1))
	})
	t.Run("bots finish at the largest settings", func(t *testing.T) {
		if testing.Short() {
			t.Skip("up to an hour of play")
		}
		checkFinish(t, NewTable(game, game.MaxSeats, extreme(game, true), 1))
	})
}

func extreme(game *games.Game, largest bool) games.Values {
	values := make(games.Values, len(game.Settings))
	for i, setting := range game.Settings {
		switch _, hi := setting.Bounds(); {
		case largest:
			values[i] = hi
		case setting.Choices == nil:
			values[i] = setting.Min
		}
	}
	return values
}

func checkDeclaration(t *testing.T, game *games.Game) {
	if slices.Contains([]string{game.ID, game.Title, game.Tagline, game.HowTo[0], game.HowTo[1]}, "") {
		t.Error("a name or a line of the how-to is empty")
	}
	if game.TickRate <= 0 || game.Outro <= 0 || game.MinSeats < 1 || game.MaxSeats < game.MinSeats || game.MaxSeats > games.MaxSeats {
		t.Errorf("the traits are out of range: %+v", game.Traits)
	}
	for _, setting := range game.Settings {
		if got, err := setting.Parse(setting.Format(setting.Default)); err != nil || got != setting.Default {
			t.Errorf("the default of %s reads back as %d, %v", setting.Key, got, err)
		}
		if setting.Label == "" || setting.Help == "" {
			t.Errorf("%s lacks a label or help", setting.Key)
		}
	}
	for i, preset := range game.Presets {
		values, err := game.Parse("preset=" + preset.Name)
		if err != nil || preset.Help == "" || game.PresetOf(values) != i || i == 0 && !slices.Equal(values, game.Settings.Defaults()) {
			t.Errorf("preset %s lacks help, repeats another, or is first but not the defaults: %v, %v", preset.Name, values, err)
		}
	}
	if _, opens := NewTable(game, game.MinSeats, nil, 0).State.(games.Opener); opens != game.DropIn {
		t.Errorf("DropIn is %v, but being an Opener is %v", game.DropIn, opens)
	}
}

// play calls before on each tick of a sample, once the bots have chosen.
func play(table *Table, before func()) {
	for table.Tick < table.Game.Ticks(sampled) {
		table.Ask()
		before()
		table.Step()
	}
}

// Copy returns a state that was saved and restored.
func (t *Table) Copy(tb testing.TB) games.State {
	tb.Helper()
	state := t.Game.NewState(t.Setup)
	t.copyTo(tb, state)
	return state
}

func (t *Table) copyTo(tb testing.TB, state games.State) {
	tb.Helper()
	if err := wire.Decode(wire.Encode(t.State), state); err != nil {
		tb.Fatalf("tick %d: the state does not decode: %v", t.Tick, err)
	}
}

func same(a, b wire.Value) bool { return bytes.Equal(wire.Encode(a), wire.Encode(b)) }

func checkDeterminism(t *testing.T, table *Table) {
	// The twin is never shown to anyone, so this also catches a Show that meddles.
	twin := table.Game.NewState(table.Setup)
	play(table, func() {
		if !same(table.State, twin) {
			t.Fatalf("tick %d: the states differ", table.Tick)
		}
		twin.Step(table.Inputs)
	})
	other := table.Setup
	other.Seed[0]++
	if same(table.Game.NewState(table.Setup), table.Game.NewState(other)) {
		t.Error("the seed is not part of the state")
	}
}

func checkRestore(t *testing.T, table *Table) {
	restored := table.Copy(t)
	play(table, func() {
		if !same(table.State, restored) {
			t.Fatalf("tick %d: the restored state has drifted", table.Tick)
		}
		if table.Tick%97 == 0 {
			restored = table.Copy(t)
		}
		restored.Step(table.Inputs)
	})
}

type self struct{ games.View }

func (s self) Code(c *wire.Codec) { s.CodeSelf(c) }

// receive returns a view as a player gets it, through its wire form.
func receive(t *testing.T, table *Table, state games.State, seat games.Seat) games.View {
	t.Helper()
	shown, received := table.Game.NewView(), table.Game.NewView()
	state.Show(seat, shown)
	if err := wire.Decode(wire.Encode(shown), received); err != nil {
		t.Fatalf("tick %d: the view of seat %d does not decode: %v", table.Tick, seat, err)
	}
	return received
}

func checkPrediction(t *testing.T, table *Table) {
	alone, quiet := table.Copy(t), make([]games.Input, len(table.Inputs))
	sureTicks := 0
	play(table, func() {
		sureOfAny := false
		for i, in := range table.Inputs {
			seat := games.Seat(i)
			predicted := receive(t, table, table.State, seat)
			if !predicted.Predict(in) {
				continue
			}
			sureOfAny = true
			held := quiet[seat]
			quiet[seat] = in
			table.copyTo(t, alone)
			alone.Step(quiet)
			quiet[seat] = held
			if !same(self{predicted}, self{receive(t, table, alone, seat)}) {
				t.Fatalf("tick %d: seat %d was sure of a wrong prediction", table.Tick, seat)
			}
		}
		for seat, in := range table.Inputs {
			quiet[seat].Held = in.Held
		}
		if _, over := table.State.Result(); sureOfAny || over {
			sureTicks++
		}
	})
	if sureTicks < table.Tick*3/4 {
		t.Errorf("prediction was sure in only %d of %d ticks", sureTicks, table.Tick)
	}
}

func checkSecrecy(t *testing.T, table *Table) {
	d := dice.New(table.Setup.Seed)
	disguised, reused := table.Copy(t), table.Game.NewView()
	play(table, func() {
		seat := games.Seat(d.Between(int(games.Outsider), table.Setup.Seats-1))
		table.copyTo(t, disguised)
		disguised.Disguise(seat, &d)
		if same(table.State, disguised) {
			t.Fatalf("tick %d: Disguise changed nothing, not even the dice", table.Tick)
		}
		// The view was another seat's a tick ago, and must keep nothing of that.
		disguised.Show(seat, reused)
		if !same(receive(t, table, table.State, seat), reused) {
			t.Fatalf("tick %d: the view of seat %d depends on what it may not know", table.Tick, seat)
		}
	})
}

func wildInput(d *dice.Dice) games.Input {
	bits := func() uint16 { return uint16(d.Below(1 << d.Below(17))) }
	return games.Input{Held: bits(), Press: bits(), Lag: uint8(bits())}
}

func checkWildInputs(t *testing.T, table *Table) {
	d := dice.New(table.Setup.Seed)
	copied := table.Copy(t)
	play(table, func() {
		seat := d.Below(len(table.Inputs))
		table.Inputs[seat] = wildInput(&d)
		table.copyTo(t, copied)
		receive(t, table, table.State, games.Seat(seat))
	})
}

func checkWildViews(t *testing.T, table *Table) {
	d := dice.New(table.Setup.Seed)
	view, bot := table.Game.NewView(), table.Game.NewBot(table.Setup.Settings, d.Seed())
	decoded := 0
	play(table, func() {
		data := wire.Encode(receive(t, table, table.State, games.Seat(d.Between(int(games.Outsider), table.Setup.Seats-1))))
		for range d.Between(1, 3) {
			data[d.Below(len(data))] = byte(d.Below(1 << d.Between(1, 8)))
		}
		if Exercise(t, data, view, bot) {
			decoded++
		}
	})
	if decoded == 0 {
		t.Error("no damaged view decoded, so nothing was checked")
	}
}

// Exercise does with bytes all that a player does with a view, and reports
// whether they were one. It is also the body of the fuzz target.
func Exercise(t *testing.T, data []byte, view games.View, bot games.Bot) bool {
	if wire.Decode(data, view) != nil {
		return false
	}
	if _, err := json.Marshal(view); err != nil {
		t.Fatalf("a view has no JSON form: %v", err)
	}
	for i := range 20 {
		view.Predict(bot.Act(view))
		if hinter, ok := view.(games.Hinter); ok {
			// Any bytes will do for a lie.
			_ = wire.Decode(data[min(i, len(data)):], &games.Hint{View: hinter, Seat: games.Seat(i % 4)})
			wire.Encode(&games.Hint{View: hinter, Seat: games.Seat(i % 4)})
		}
	}
	return true
}

func checkFinish(t *testing.T, table *Table) {
	result, over := table.Finish(table.Game.Ticks(longestRound))
	if !over || len(result.Points) != table.Setup.Seats {
		t.Fatalf("after %d ticks: over %v, with %d scores", table.Tick, over, len(result.Points))
	}
	receive(t, table, table.Copy(t), games.Watcher)
	for range table.Game.Ticks(table.Game.Outro) {
		table.Step()
	}
	if later, over := table.State.Result(); !over || !slices.Equal(later.Points, result.Points) {
		t.Error("the result changed during the outro")
	}
}
