package grid

import (
	"slices"
	"testing"
)

func TestTurnsHappenOnePerStep(t *testing.T) {
	for _, c := range []struct {
		name           string
		pressed, steps []Dir // heading Right at first
	}{
		{"none", nil, []Dir{Right, Right}},
		{"a U-turn", []Dir{Up, Left}, []Dir{Up, Left, Left}},
		{"the opposite key", []Dir{Left}, []Dir{Right}},
		{"the opposite of a queued turn", []Dir{Up, Down}, []Dir{Up, Up}},
		{"straight on takes no step", []Dir{Right, Up, Up, Right}, []Dir{Up, Right}},
		{"a fourth is dropped", []Dir{Up, Right, Down, Right}, []Dir{Up, Right, Down, Down}},
	} {
		var turns Turns
		for _, d := range c.pressed {
			turns.Push(d, Right)
		}
		var got []Dir
		for heading := Right; len(got) < len(c.steps); {
			heading = turns.Pop(heading)
			got = append(got, heading)
		}
		if !slices.Equal(got, c.steps) {
			t.Errorf("%s: went %v, want %v", c.name, got, c.steps)
		}
	}
}

func TestSearchGoesRoundWalls(t *testing.T) {
	size := Size{W: 3, H: 3}
	var search Search
	search.Run(size, Point{X: 2, Y: 2}, func(Point, int) bool { return true })
	reached := search.Run(size, Point{}, func(cell Point, _ int) bool { return cell.X != 1 || cell.Y == 2 })
	if steps, ok := search.Steps(Point{X: 2}); !ok || steps != 6 || len(reached) != 7 {
		t.Errorf("the far corner is %d steps away (%v), of %d cells", steps, ok, len(reached))
	}
	if _, ok := search.Steps(Point{X: 1}); ok {
		t.Error("a wall was reached")
	}
}
