//go:build e2e

package e2e

import (
	"encoding/json"
	"slices"
	"testing"
)

// On this board a snake that nobody steers goes up, and meets its tail on turn 7.
func TestAWindowPlaysInTheDarkAgainstAnHTTPSnake(t *testing.T) {
	l := newLab(t)
	l.run("a1", "battlesnake", "serve", "--port", "8000").await("snake")
	host := l.open("a1", "host", "--lan-only", "--name", "Ada", "--game", "flashlight", "--snake-url", "localhost:8000", "--seed", "1",
		"--set", "preset=squeeze", "--set", "size=7", "--set", "radius=3", "--set", "pace=slow")
	host.awaitScene("lobby")
	watcher := l.run("a2", "bot", l.addr("a1"), "--watch", "--views")
	watcher.await("joined")
	host.press("Return")
	seats := watcher.await("round_start").Seats

	type cell struct{ X, Y int }
	var view struct {
		Turn   int
		Over   bool
		Snakes []struct{ Body []cell }
	}
	for steered := false; !view.Over; {
		if err := json.Unmarshal(watcher.await("view").View, &view); err != nil || !view.Over && len(view.Snakes) > 0 {
			t.Fatalf("a watcher is told %+v (%v)", view, err)
		}
		if view.Turn > 0 && !steered {
			host.press("Left")
			host.shoot("flashlight")
			steered = true
		}
	}
	if !slices.Equal(seats, []string{"Ada", "lancade"}) || len(view.Snakes) != len(seats) {
		t.Fatalf("the seats %v have the snakes %v", seats, view.Snakes)
	}
	for seat, s := range view.Snakes {
		if !slices.ContainsFunc(s.Body, func(c cell) bool { return c.X != s.Body[0].X }) {
			t.Errorf("%s only ever went up: %v", seats[seat], s.Body)
		}
	}

	saved := host.await("replay")
	if checked := l.run("a2", "replay", saved.Path, "--verify").await("verified"); checked.Hash == "" || checked.Hash != saved.Hash {
		t.Errorf("the replay ends at %q, and its inputs at %q", saved.Hash, checked.Hash)
	}
}
