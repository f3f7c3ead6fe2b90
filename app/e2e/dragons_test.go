//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAKnightStepsByKeyAndSlaysByMouse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map.json")
	const withByteOrderMark = "\ufeff" + `{"width": 11, "height": 11, "dragons": [{"x": 5, "y": 5, "health": 50, "attack": 5}]}`
	if err := os.WriteFile(path, []byte(withByteOrderMark), 0o600); err != nil {
		t.Fatal(err)
	}
	l := newLab(t)
	host := l.open("a1", "host", "--lan-only", "--name", "Knight", "--map", path, "--seed", "1",
		"--set", "waves=1", "--set", "temper=drowsy", "--set", "pace=brisk")
	host.awaitScene("lobby")
	watcher := l.run("a2", "bot", "lan", "--watch", "--views")
	watcher.await("joined")
	host.press("Return")

	var view struct {
		Tick    int
		Phase   string
		Knights []struct{ Deed struct{ Order string } }
	}
	until := func(holds func() bool) {
		watcher.await("view", func(e event) bool { return json.Unmarshal(e.View, &view) == nil && holds() })
	}
	until(func() bool { return view.Tick > 0 })
	host.press("Up")
	until(func() bool { return view.Knights[0].Deed.Order == "up" })

	host.x("xdotool", "mousemove", "640", "360", "mousedown", "1") // the dragon, in the middle of the board
	until(func() bool { return view.Knights[0].Deed.Order == "strike" })
	time.Sleep(time.Second / 2)
	host.shoot("dragons")
	if end := host.await("round_end"); end.Scores["Knight"] != 50 {
		t.Errorf("the scores are %v", end.Scores)
	}
	until(func() bool { return view.Phase == "won" })
	host.shoot("dragons-won")
	host.awaitScene("results")
}
