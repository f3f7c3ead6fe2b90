//go:build e2e

package e2e

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestFromMenuToResultsByEachDeviceAlone(t *testing.T) {
	program := buildGuest(t)
	for name, play := range map[string]func(*lab, puppet){"keyboard": byKeyboard, "mouse": byMouse, "gamepad": byGamepad} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLab(t)
			p := l.puppet("a1", program)
			play(l, p)
			if status := p.wait(); status != 0 {
				t.Errorf("Quit ended with status %d", status)
			}
		})
	}
}

// serveAShortGame opens a room in which a snake that nobody steers is soon over.
func serveAShortGame(l *lab) *process {
	server := l.run("a2", "serve", "--lan-only", "--set", "lives=1", "--set", "length=3")
	server.await("hosting")
	return server
}

// insist repeats a step until it leads to a scene, for steps that can come too early.
func (p puppet) insist(scene string, step func()) {
	p.tb.Helper()
	again, timeout := time.NewTicker(500*time.Millisecond), time.After(patience)
	defer again.Stop()
	for step(); ; {
		select {
		case e := <-p.events:
			if e.Scene == scene {
				return
			}
		case <-again.C:
			step()
		case <-timeout:
			p.tb.Fatalf("never got to the %s", scene)
		}
	}
}

func (p puppet) awaitSteered() {
	p.tb.Helper()
	if p.await("summary").Inputs == 0 {
		p.tb.Error("no turn was sent")
	}
}

func byKeyboard(_ *lab, p puppet) {
	p.press(ebiten.KeyEnter) // Host
	p.awaitScene("lobby")
	p.press(ebiten.KeyEnter) // Ready
	p.awaitScene("game")
	p.insist("results", func() { p.press(ebiten.KeyW, ebiten.KeyArrowLeft) }) // into a corner
	p.press(ebiten.KeyEscape)
	p.awaitScene("lobby")
	p.press(ebiten.KeyEscape, ebiten.KeyArrowRight, ebiten.KeyEnter) // Leave
	p.awaitSteered()
	p.press(ebiten.KeyArrowDown, ebiten.KeyArrowDown, ebiten.KeyArrowDown, ebiten.KeyArrowDown, ebiten.KeyEnter) // Quit
}

func byMouse(l *lab, p puppet) {
	serveAShortGame(l)
	p.insist("waiting", func() { p.click(700, 200) }) // the first room, once it is listed
	p.awaitScene("lobby")
	p.click(1110, 660) // Ready
	p.awaitScene("game")
	p.awaitScene("results")
	p.click(980, 636) // Leave
	p.awaitScene("menu")
	p.click(290, 610) // Quit
}

func byGamepad(l *lab, p puppet) {
	const a, b, start = ebiten.StandardGamepadButtonRightBottom, ebiten.StandardGamepadButtonRightRight, ebiten.StandardGamepadButtonCenterRight
	const down, right = ebiten.StandardGamepadButtonLeftBottom, ebiten.StandardGamepadButtonLeftRight
	serveAShortGame(l)
	p.push(down, a) // Join with a code
	p.awaitScene("join")
	p.push(a) // the keys on the screen
	at := image.Pt(0, 1)
	for _, character := range l.addr("a2") {
		key := image.Pt(strings.IndexRune("1234567890", character), 0)
		if character == '.' {
			key = image.Pt(7, 3)
		}
		p.flick(key.Sub(at))
		p.push(a)
		at = key
	}
	p.push(start)
	p.awaitScene("lobby")
	p.push(a) // Ready
	p.awaitScene("game")
	p.insist("results", func() {
		p.strike(pose{}) // pulled out, and plugged in again
		p.flick(image.Pt(-1, -1))
	})
	p.push(b)
	p.awaitScene("lobby")
	p.push(b, right, a) // Leave
	p.awaitSteered()
	p.push(down, down, down, down, a) // Quit
}
