//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAWindowRidesAUTurnAndSelfDestructs(t *testing.T) {
	l := newLab(t)
	host := l.open("a1", "host", "--game", "cycles", "--bots", "1", "--set", "speed=6", "--set", "width=160", "--set", "height=110")
	host.awaitScene("lobby")
	watcher := l.run("a2", "bot", l.addr("a1"), "--watch", "--views")
	watcher.await("joined")
	host.press("Return")
	type cycle struct {
		Heading string
		Wall    []struct{ X, Y int }
		Crash   *struct{ Cause string }
	}
	seat := slices.IndexFunc(watcher.await("round_start").Seats, func(name string) bool { return !strings.HasPrefix(name, "Bot") })
	await := func(holds func(cycle) bool) (own cycle) {
		watcher.await("view", func(e event) bool {
			var view struct{ Cycles []cycle }
			if err := json.Unmarshal(e.View, &view); err != nil {
				t.Fatal(err)
			}
			own = view.Cycles[seat]
			return holds(own)
		})
		return own
	}
	start := await(func(cycle) bool { return true })
	await(func(c cycle) bool { return c.Wall[1] != start.Wall[1] })
	host.press(map[string][]string{
		"up": {"Left", "Down"}, "down": {"Left", "Up"}, "left": {"Up", "Right"}, "right": {"Up", "Left"},
	}[start.Heading]...)
	if own := await(func(c cycle) bool { return len(c.Wall) == 4 || c.Crash != nil }); own.Crash != nil {
		t.Fatalf("the cycle crashed: %+v", own)
	}
	host.shoot("cycles")
	host.x("xdotool", "keydown", "e")
	if own := await(func(c cycle) bool { return c.Crash != nil }); own.Crash.Cause != "self-destruct" {
		t.Errorf("the ride ended by %s", own.Crash.Cause)
	}
}

// BenchmarkCyclesFeel lets the simulated players of lobby/feel ride over real
// QUIC. A busy machine makes inputs late, so this is a measurement and no test.
func BenchmarkCyclesFeel(b *testing.B) {
	players := filepath.Join(b.TempDir(), "feel")
	output(b, exec.Command("go", "test", "-c", "-o", players, "lancade/lobby/feel"))
	// A public host is half as far as the other home.
	l := newLab(b, "--rtt", "300", "--jitter", "40", "--loss", "10")
	port := l.run("pub1", "serve", "--public", "--game", "cycles", "--start-with", "8").await("hosting").Port
	room := fmt.Sprintf("LANCADE_ROOM=%s:%d", l.addr("pub1"), port)
	for b.Loop() {
		b.Log(output(b, l.command("a1", "env", room, players, "-test.v", "-test.run", "CyclesOverQUIC")))
	}
}
