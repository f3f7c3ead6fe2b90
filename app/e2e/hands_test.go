//go:build e2e

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"
)

// handsVar makes the test program a pair of hands, which listen on the socket
// that it names. They need a process of their own, as Ebitengine takes over its
// main goroutine.
const handsVar = "LANCADE_E2E_HANDS"

// pose is all that the hands hold for one frame, and until the next pose.
type pose struct {
	Keys    []ebiten.Key
	Pointer image.Point
	Click   bool
	Pad     *padPose // nil is unplugged
}

type padPose struct {
	Buttons []ebiten.StandardGamepadButton
	X, Y    float64
}

// hands hosts the program as Ebitengine's virtual machine does, where it has no
// window and its devices are whatever the host says.
type hands struct {
	guest  *vmhost.GuestSession
	screen *ebiten.Image
	poses  chan pose
	held   pose
	ticks  int
}

// lendHands takes poses from standard input until that ends.
func lendHands(socket string) error {
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	fmt.Println("listening")
	conn, err := listener.Accept()
	if err != nil {
		return err
	}
	h := &hands{poses: make(chan pose)}
	if h.guest, err = vmhost.NewGuestSession(conn, nil); err != nil {
		return err
	}
	go func() {
		defer close(h.poses)
		for in := json.NewDecoder(os.Stdin); ; {
			var next pose
			if in.Decode(&next) != nil {
				return
			}
			h.poses <- next
		}
	}()
	ebiten.SetWindowVisible(false)
	ebiten.SetWindowSize(16, 16)
	return ebiten.RunGame(h)
}

func (h *hands) Update() error {
	if h.screen == nil {
		h.screen = ebiten.NewImage(960, 540)
		if err := h.guest.SetOutsideScreen(h.screen); err != nil {
			return err
		}
	}
	select {
	case next, more := <-h.poses:
		if !more {
			return ebiten.Termination
		}
		h.take(next)
	default:
	}
	h.guest.AdvanceTicks(1)
	if h.ticks++; h.ticks%30 == 0 { // software OpenGL is too slow to draw them all
		h.guest.AdvanceFrame()
		h.guest.WaitFrame()
		h.guest.CompositeFrame()
	}
	h.guest.WaitTicks()
	return h.guest.Err()
}

func (*hands) Draw(*ebiten.Image)         {}
func (*hands) Layout(int, int) (int, int) { return 16, 16 }

func (h *hands) take(next pose) {
	for _, key := range h.held.Keys {
		h.guest.ReleaseKey(key)
	}
	for _, key := range next.Keys {
		h.guest.PressKey(key)
	}
	h.guest.MoveCursor(float64(next.Pointer.X), float64(next.Pointer.Y))
	if next.Click {
		h.guest.PressMouseButton(ebiten.MouseButtonLeft)
	} else if h.held.Click {
		h.guest.ReleaseMouseButton(ebiten.MouseButtonLeft)
	}
	var pads []vmhost.GamepadState
	if next.Pad != nil {
		buttons := map[ebiten.StandardGamepadButton]vmhost.GamepadStandardButtonState{}
		for _, button := range next.Pad.Buttons {
			buttons[button] = vmhost.GamepadStandardButtonState{Pressed: true, Value: 1}
		}
		pads = append(pads, vmhost.GamepadState{Name: "pad", StandardButtons: buttons, StandardAxes: map[ebiten.StandardGamepadAxis]float64{
			ebiten.StandardGamepadAxisLeftStickHorizontal: next.Pad.X, ebiten.StandardGamepadAxisLeftStickVertical: next.Pad.Y,
		}})
	}
	h.guest.UpdateGamepads(pads)
	h.held = next
}

// puppet is the program in the hands of a test.
type puppet struct {
	*process
	poses *json.Encoder
}

// buildGuest builds the program so that it takes a virtual machine's host for its window.
func buildGuest(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "lancade")
	output(t, exec.Command("go", "build", "-tags", "ebitenginevmguest", "-o", path, "lancade"))
	return path
}

// puppet starts a program from buildGuest on a host, and waits for its menu.
func (l *lab) puppet(host, program string) puppet {
	socket, display := filepath.Join(filepath.Dir(program), l.name), "DISPLAY="+newDisplay(l.tb)
	helper := exec.Command(os.Args[0])
	helper.Env = append(os.Environ(), handsVar+"="+socket, display, "WAYLAND_DISPLAY=", "LP_NUM_THREADS=1")
	helper.Stderr = os.Stderr
	poses, noInput := helper.StdinPipe()
	listening, noOutput := helper.StdoutPipe()
	if err := errors.Join(noInput, noOutput, helper.Start()); err != nil {
		l.tb.Fatal(err)
	}
	l.tb.Cleanup(func() {
		_ = helper.Process.Kill()
		_ = helper.Wait()
	})
	if _, err := io.ReadFull(listening, make([]byte, 1)); err != nil {
		l.tb.Fatalf("the hands did not start: %v", err)
	}
	p := puppet{l.start(host, program, []string{"EBITENGINE_VM_ENDPOINT=unix://" + socket, display}, nil), json.NewEncoder(poses)}
	p.awaitScene("menu")
	return p
}

// strike takes each pose for a frame.
func (p puppet) strike(poses ...pose) {
	p.tb.Helper()
	for _, next := range poses {
		if err := p.poses.Encode(next); err != nil {
			p.tb.Fatal(err)
		}
	}
}

func (p puppet) press(keys ...ebiten.Key) {
	for _, key := range keys {
		p.strike(pose{Keys: []ebiten.Key{key}}, pose{})
	}
}

// click takes a place on a canvas of 1280 by 720.
func (p puppet) click(x, y int) {
	at := image.Pt(x, y).Mul(3).Div(4)
	p.strike(pose{Pointer: at}, pose{Pointer: at, Click: true}, pose{Pointer: at})
}

// drift is a stick that does not quite come back to the middle.
const drift = 0.25

func (p puppet) push(buttons ...ebiten.StandardGamepadButton) {
	for _, button := range buttons {
		p.strike(pose{Pad: &padPose{Buttons: []ebiten.StandardGamepadButton{button}, X: drift}}, pose{Pad: &padPose{X: drift}})
	}
}

// flick tilts the stick and lets it go, once for each step to the right and down.
func (p puppet) flick(by image.Point) {
	for by != (image.Point{}) {
		step := image.Pt(min(max(by.X, -1), 1), 0)
		if by.X == 0 {
			step.Y = min(max(by.Y, -1), 1)
		}
		p.strike(pose{Pad: &padPose{X: float64(step.X), Y: float64(step.Y)}}, pose{Pad: &padPose{X: drift}})
		by = by.Sub(step)
	}
}
