//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// paste puts a text on the display's clipboard, and presses the keys for it.
func (w window) paste(text string) {
	owner := exec.Command("xclip", "-selection", "clipboard") // it stays until the display ends
	owner.Env, owner.Stdin = append(os.Environ(), "DISPLAY="+w.display), strings.NewReader(text)
	if err := owner.Run(); err != nil {
		w.tb.Fatal(err)
	}
	w.press("ctrl+v")
}

// confirmUntilJoined presses Return until the paste has arrived and been taken.
func (w window) confirmUntilJoined() event {
	w.tb.Helper()
	for timeout, pause := time.After(patience), time.Second; ; pause *= 3 {
		select {
		case e := <-w.events:
			if e.Event == "joined" {
				return e
			} else if e.Scene == "waiting" {
				return w.await("joined")
			}
		case <-time.After(pause):
			w.press("Return")
		case <-timeout:
			w.tb.Fatal("the window never took the code")
		}
	}
}

func pasteAndPlay(t *testing.T) {
	l := newLab(t)
	l.publicServices()
	const seed = "13" // any will do, but this one starts the snake on the first tile
	server := l.run("a1", append([]string{"serve", "--start-with", "2", "--seed", seed, "--set", "speed=calm", "--set", "lives=9"}, publicFlags()...)...)
	code := server.await("invite").Code

	far := l.open("b1", publicFlags()...)
	far.awaitScene("menu")
	far.press("Down", "Return")
	far.awaitScene("join")
	far.paste("[20:14] Ada: we're on, the code is " + strings.ToLower(code) + " :)\n")
	joined := far.confirmUntilJoined()
	near := l.run("a2", append([]string{"bot", "lan"}, publicFlags()...)...).await("joined")
	if joined.Via != "webrtc" || near.Via != "quic" {
		t.Errorf("the window came by %s, and the guest on the LAN by %s", joined.Via, near.Via)
	}
	watcher := l.run("a3", "bot", "lan", "--watch", "--views", "--lan-only")
	watcher.await("joined")
	far.shoot("far-lobby")
	far.press("Return") // Ready
	far.awaitScene("game")

	// The window has the upper tile. It turns the snake sideways and then down, to the bot.
	heading, turned := "", false
	watcher.await("view", func(e event) bool {
		var view snakeWatch
		if err := json.Unmarshal(e.View, &view); err != nil {
			t.Fatal(err)
		}
		switch head := view.Board.Head; {
		case view.Phase != "moving":
			heading, turned = "", false
		case head.Y >= view.Size:
			heading = ""
			return turned
		case head.Heading != heading:
			turned = heading != "" && head.Heading == "down"
			if heading = head.Heading; heading == "left" || heading == "right" {
				far.press("Down")
			} else if !turned {
				far.press([2]string{"Right", "Left"}[head.X*2/view.Size%2])
			}
		}
		return false
	})
	far.shoot("far-game")
}
