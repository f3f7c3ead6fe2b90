//go:build e2e

package e2e

import (
	"encoding/json"
	"syscall"
	"testing"
	"time"
)

// joinFirstRoom clicks the first row of the menu's list, until a room is there.
func (w window) joinFirstRoom() {
	w.tb.Helper()
	for timeout := time.After(patience); ; {
		w.x("xdotool", "mousemove", "900", "230", "click", "1")
		select {
		case e := <-w.events:
			if e.Event == "joined" {
				return
			}
		case <-time.After(time.Second):
		case <-timeout:
			w.tb.Fatal("no room to click on")
		}
	}
}

// snakeWatch is the part of a watcher's view that tells how to steer.
type snakeWatch struct {
	Size, Lives int
	Phase       string
	Board       struct {
		Head struct {
			X, Y    int
			Heading string
		}
	}
}

func TestTwoWindowsPassTheSnakeBackAndForth(t *testing.T) {
	l := newLab(t)
	host, guest := l.open("a1"), l.open("a2")
	host.awaitScene("menu")
	guest.awaitScene("menu")
	host.press("Return")
	host.await("hosting")
	host.awaitScene("lobby")
	guest.shoot("menu")
	guest.joinFirstRoom()
	guest.awaitScene("lobby")
	watcher := l.run("a3", "bot", "lan", "--watch", "--views")
	watcher.await("joined")
	host.shoot("lobby")

	// The host's tile lies above the guest's. A snake that goes over the border
	// three times running has been turned round by each of them.
	windows := [2]window{host, guest}
	for match := 1; ; match++ {
		for _, w := range windows {
			w.press("Return") // Ready, or Rematch
		}
		crossings := rally(t, watcher, windows)
		for _, w := range windows {
			w.awaitScene("results")
		}
		if crossings >= 3 {
			break
		} else if match == 5 {
			t.Fatalf("the snake crossed only %d times running", crossings)
		}
		time.Sleep(2 * time.Second) // the results ignore keys meant for the game
	}
	guest.shoot("results")

	guest.signal(syscall.SIGTERM)
	if summary := guest.await("summary"); summary.InputsOnTime == 0 || guest.wait() != 0 {
		t.Errorf("the guest ended with %+v", summary)
	}
}

// rally steers toward the border from whichever window has the head, and
// returns the longest run of crossings in one game. After three it lets go.
func rally(t *testing.T, watcher *process, windows [2]window) (longest int) {
	watcher.await("round_start")
	for _, w := range windows {
		w.awaitScene("game")
	}
	owner, lives, crossings, steered := -1, 0, 0, false
	for {
		e := watcher.await("view")
		var view snakeWatch
		if err := json.Unmarshal(e.View, &view); err != nil {
			t.Fatal(err)
		}
		head := view.Board.Head
		switch seat := head.Y / view.Size; {
		case view.Phase == "lost":
			return longest
		case view.Phase != "moving":
			owner = -1
			continue
		case owner < 0 || view.Lives != lives:
			owner, lives, crossings, steered = seat, view.Lives, 0, false
		case seat != owner:
			owner, crossings, steered = seat, crossings+1, false
			longest = max(longest, crossings)
		}
		if !steered && longest < 3 {
			// If the snake is heading away, the first key makes it a U-turn.
			keys := []string{"Right", [2]string{"Down", "Up"}[owner]}
			if head.X >= view.Size/2 {
				keys[0] = "Left"
			}
			if head.Heading != [2]string{"up", "down"}[owner] {
				keys = keys[1:]
			}
			windows[owner].press(keys...)
			steered = true
		}
	}
}
