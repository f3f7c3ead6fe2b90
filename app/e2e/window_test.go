//go:build e2e

package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// window is the program on a display of its own.
type window struct {
	*process
	display string
}

// newDisplay starts an X server for the length of a test.
func newDisplay(tb testing.TB) string {
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24")
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		tb.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}

// open starts the program in a window on a host, and gives that the keyboard.
func (l *lab) open(host string, args ...string) window {
	w := window{display: newDisplay(l.tb)}
	w.process = l.runOn(host, w.display, args...)
	w.focus()
	return w
}

// focus waits for the window and gives it the keyboard. A search fails if another
// window closes while it runs, so it is repeated.
func (w window) focus() {
	w.tb.Helper()
	w.x("sh", "-c", "until xdotool search --sync --onlyvisible --name Lancade windowfocus --sync; do sleep 0.1; done")
}

func (w window) x(args ...string) {
	w.tb.Helper()
	command := exec.Command("timeout", append([]string{fmt.Sprint(patience.Seconds())}, args...)...)
	command.Env = append(os.Environ(), "DISPLAY="+w.display)
	output(w.tb, command)
}

// press taps real keys, by their X names.
func (w window) press(keys ...string) { w.x(append([]string{"xdotool", "key"}, keys...)...) }

// shoot saves a screenshot, if LANCADE_SHOTS names a folder for them.
func (w window) shoot(name string) {
	if dir := os.Getenv("LANCADE_SHOTS"); dir != "" {
		w.x("import", "-window", "root", filepath.Join(dir, name+".png"))
	}
}
