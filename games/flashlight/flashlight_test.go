package flashlight_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"lancade/games"
	"lancade/games/battlesnake"
	"lancade/games/conformance"
	"lancade/games/flashlight"
	"lancade/games/grid"
	"lancade/games/wire"
)

func deal(t *testing.T, seats int, settings ...string) *conformance.Table {
	t.Helper()
	game := flashlight.Game()
	values, err := game.Parse(settings...)
	if err != nil {
		t.Fatal(err)
	}
	return conformance.NewTable(game, seats, values, 1)
}

func show(table *conformance.Table, seat games.Seat) *flashlight.View {
	v := new(flashlight.View)
	table.State.Show(seat, v)
	return v
}

// turn gives seat 0 one input per tick, lets bots play the rest, and returns its move.
func turn(table *conformance.Table, inputs ...games.Input) grid.Dir {
	for start := show(table, 0).Turn; show(table, 0).Turn == start; {
		table.Ask()
		if table.Inputs[0] = (games.Input{}); len(inputs) > 0 {
			table.Inputs[0], inputs = inputs[0], inputs[1:]
		}
		table.Step()
	}
	return show(table, 0).Steering.Heading
}

func key(d grid.Dir) games.Input { return games.Input{Press: uint16(d)} }

func TestKeysQueueAndNeverReverse(t *testing.T) {
	table := deal(t, 1, "ruleset=wrapped")
	got := []grid.Dir{
		turn(table, key(grid.Up), key(grid.Down)), // before the first move, the last aim counts
		turn(table, key(grid.Up)),
		turn(table, key(grid.Left), key(grid.Up)),
		turn(table),
		turn(table, key(grid.Right), flashlight.Move(grid.Down)),
	}
	want := []grid.Dir{grid.Down, grid.Down, grid.Left, grid.Up, grid.Down}
	if fate := show(table, 0).Own.Fate; !slices.Equal(got, want) || fate.Cause != battlesnake.SelfCollision || fate.Turn != 5 {
		t.Errorf("it went %v, to %+v", got, fate)
	}
}

func TestNobodyStartsFacingAWall(t *testing.T) {
	for _, board := range battlesnake.MapNames() {
		for _, seats := range []int{1, 8, 16} {
			table := deal(t, seats, "map="+board, "size=7")
			whole := show(table, games.Watcher)
			for seat := range games.Seat(seats) {
				v := show(table, seat)
				ahead := v.Next(v.Own.Head(), v.Steering.Next())
				if !v.Contains(v.Next(ahead, v.Steering.Next())) || slices.ContainsFunc(whole.Hazards, func(p battlesnake.Patch) bool { return p.Cell == ahead }) {
					t.Errorf("%s with %d: seat %d faces %v", board, seats, seat, ahead)
				}
			}
			if err := whole.Check(seats); err != nil {
				t.Errorf("%s with %d: %v", board, seats, err)
			}
		}
	}
}

func TestAMazeKeepsItsWallsUnderTheDefaultRules(t *testing.T) {
	table := deal(t, 2, "map=arcade_maze")
	walls := show(table, games.Watcher).Hazards
	if turn(table); len(walls) == 0 || !slices.Equal(show(table, games.Watcher).Hazards, walls) {
		t.Errorf("of %d walls, %d are left", len(walls), len(show(table, games.Watcher).Hazards))
	}
}

func TestTheHeadlineTellsOfTheLastSnakeOut(t *testing.T) {
	table := deal(t, 3)
	turn(table)
	before, _ := table.State.(games.Narrator).Headline()
	turn(table, flashlight.Move(show(table, 0).Steering.Heading.Opposite()))
	if text, seat := table.State.(games.Narrator).Headline(); before != "" || text != "Bites itself on turn 2" || seat != 0 {
		t.Errorf("it was %q, and is %q of seat %d", before, text, seat)
	}
}

func TestThoseWhoAreOutSeeEverythingUnlessTheHostForbidsIt(t *testing.T) {
	for setting, reveals := range map[string]bool{"reveal=on": true, "reveal=off": false} {
		table := deal(t, 4, setting, "skill=sharp")
		turn(table)
		turn(table, flashlight.Move(show(table, 0).Steering.Heading.Opposite()))
		out, playing, outsider := show(table, 0), show(table, 1), show(table, games.Outsider)
		if out.Own.Alive() || out.Whole != reveals || (len(out.Snakes) == 4) != reveals || (len(out.Marks) > 0) != reveals {
			t.Errorf("with %s the view is %+v", setting, out)
		}
		if playing.Whole || len(playing.Marks)+len(outsider.Marks)+len(outsider.Snakes) > 0 {
			t.Errorf("a player sees %+v, and an outsider %+v", playing, outsider)
		}
	}
}

func TestPointsCountTheRivalsOutlived(t *testing.T) {
	table := deal(t, 4, "rounds=2")
	result, _ := table.Finish(100_000)
	if points := slices.Sorted(slices.Values(result.Points)); !slices.Equal(points, []int{0, 1, 2, 4}) || result.Final {
		t.Errorf("the result is %+v", result)
	}
}

func TestScriptsSeeNullForWhatIsWithheld(t *testing.T) {
	table := deal(t, 2, "size=7", "radius=12")
	text, err := json.Marshal(show(table, 0))
	if got := string(text); err != nil || strings.Count(got, `"length":null,"health":null`) != 1 ||
		strings.Count(got, `"length":3,"health":100`) != 1 || strings.Contains(got, "annotations") {
		t.Errorf("%s, %v", text, err)
	}
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	table, view := deal(t, 8, "skill=sharp", "pace=wild"), new(flashlight.View)
	var codec wire.Codec
	var encoded []byte
	tick := func() {
		table.Ask()
		table.Step()
		for seat := range games.Seat(8) {
			table.State.Show(seat, view)
			encoded = codec.Append(encoded[:0], view)
		}
	}
	for range 300 {
		tick()
	}
	if n := testing.AllocsPerRun(200, tick); n > 0 || view.Over {
		t.Errorf("%v allocations a tick, over %v", n, view.Over)
	}
}
