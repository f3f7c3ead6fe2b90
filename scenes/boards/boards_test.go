package boards

import (
	"slices"
	"testing"

	"lancade/games"
	"lancade/games/grid"
	"lancade/lobby/room"
	"lancade/scenes/input"
	"lancade/scenes/paint"
)

func TestTwoKeysInOneFrameMakeTwoTurns(t *testing.T) {
	want := []uint16{uint16(grid.Up), uint16(grid.Left)}
	for _, presses := range [][]input.Press{
		{{Action: input.Up}, {Action: input.Left}},
		{{Action: input.Left}, {Action: input.Confirm}, {Action: input.Up}, {Action: input.Down, Repeat: true}},
	} {
		if got := Turns(&input.State{Presses: presses}, grid.Right, nil); !slices.Equal(got, want) {
			t.Errorf("%v gives %v, want %v", presses, got, want)
		}
	}
}

func TestDirectionsAreHeadings(t *testing.T) {
	for action, want := range map[input.Action]grid.Dir{input.Up: grid.Up, input.Right: grid.Right, input.Down: grid.Down, input.Left: grid.Left} {
		if got := Turns(&input.State{Presses: []input.Press{{Action: action}}}, grid.None, nil); grid.DirOf(got[0]) != want {
			t.Errorf("%v is pressed as %v", want, grid.DirOf(got[0]))
		}
	}
}

func TestAScoreboardAsksOnlyAboutTheRoundsSeats(t *testing.T) {
	canvas, err := paint.NewCanvas()
	if err != nil {
		t.Fatal(err)
	}
	var board Scoreboard
	for _, seats := range []int{4, 2, 0, 3} {
		canvas.Begin(paint.MinWidth, paint.MinHeight, 0.1)
		scene, asked := Scene{Canvas: canvas, Round: &room.Round{Seats: make([]room.Seat, seats)}}, 0
		board.Draw(&scene, paint.R(0, 0, 200, 48*float64(seats)), func(games.Seat) int { asked++; return 0 })
		if asked != seats {
			t.Errorf("it asked for %d scores of %d", asked, seats)
		}
	}
}
