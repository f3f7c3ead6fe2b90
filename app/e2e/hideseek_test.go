//go:build e2e

package e2e

import (
	"encoding/json"
	"syscall"
	"testing"
)

// seekWatch is the part of a view that tells where everyone is.
type seekWatch struct {
	Tick      int
	SeekAfter int `json:"seek_after"`
	Players   []struct {
		Role string
		Body *struct{ X, Y int }
	}
	Ripples []struct{ Seat int }
}

func TestAWindowSeeksAndAWatcherOnlyHearsIt(t *testing.T) {
	l := newLab(t)
	host := l.open("a1", "host", "--game", "hideseek", "--bots", "1", "--set", "map=manor")
	host.awaitScene("lobby")
	watcher := l.run("a2", "bot", "lan", "--watch", "--views")
	watcher.await("joined")
	host.press("Return")
	host.awaitScene("game")

	// The host has the first seat, and so seeks first.
	for running, heard := false, false; !heard; {
		var view seekWatch
		if err := json.Unmarshal(watcher.await("view").View, &view); err != nil {
			t.Fatal(err)
		}
		for seat, player := range view.Players {
			if player.Body != nil {
				t.Fatalf("tick %d: a watcher is told where seat %d is", view.Tick, seat)
			}
		}
		for _, ripple := range view.Ripples {
			heard = heard || ripple.Seat == 0
		}
		if !running && view.Tick > view.SeekAfter/2 {
			host.x("xdotool", "keydown", "Left")
			running = true
		}
		if heard && view.Tick <= view.SeekAfter {
			t.Fatalf("tick %d: the seeker ran before the count was over", view.Tick)
		}
	}
	host.shoot("hideseek")
	host.signal(syscall.SIGTERM)
	if summary := host.await("summary"); summary.Inputs == 0 {
		t.Errorf("the host ended with %+v", summary)
	}
}
