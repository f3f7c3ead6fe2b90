//go:build e2e

package e2e

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// programVar names the environment variable that holds the program under test.
const programVar = "LANCADE_E2E_PROGRAM"

// TestMain installs the program as a user would, away from the checkout.
func TestMain(m *testing.M) {
	if socket := os.Getenv(handsVar); socket != "" {
		if err := lendHands(socket); err != nil {
			fmt.Fprintln(os.Stderr, "hands:", err)
		}
		return
	}
	dir, err := os.MkdirTemp("", "lancade-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	install := exec.Command("go", "install", "lancade")
	install.Env = append(os.Environ(), "GOBIN="+dir)
	if output, err := install.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("go install: %v\n%s", err, output))
	}
	if err := os.Setenv(programVar, filepath.Join(dir, "lancade")); err != nil {
		panic(err)
	}
	m.Run()
}

// lab is two homes and some public hosts. The netlab script has the map.
type lab struct {
	tb           testing.TB
	name, script string
}

// newLab builds a lab, with options for "netlab up", for the length of a test.
func newLab(tb testing.TB, options ...string) *lab {
	script, err := filepath.Abs("netlab")
	if err != nil {
		tb.Fatal(err)
	}
	l := &lab{tb: tb, name: "e2e" + rand.Text()[:8], script: script}
	l.netlab("up", options...)
	tb.Cleanup(func() { l.netlab("down") })
	return l
}

func (l *lab) netlab(verb string, args ...string) string {
	l.tb.Helper()
	return output(l.tb, exec.Command(l.script, append([]string{verb, l.name}, args...)...))
}

func (l *lab) addr(host string) string { return l.netlab("addr", host) }

// command prepares any program to run on a host.
func (l *lab) command(host string, args ...string) *exec.Cmd {
	return exec.Command(l.script, append([]string{"exec", l.name, host}, args...)...)
}

// output runs a command that must succeed.
func output(tb testing.TB, command *exec.Cmd) string {
	tb.Helper()
	out, err := command.CombinedOutput()
	if err != nil {
		tb.Fatalf("%v: %v\n%s", command.Args, err, out)
	}
	return strings.TrimSpace(string(out))
}
