//go:build e2e && release

package e2e

import (
	"bytes"
	"debug/pe"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

// unzip unpacks a Windows download, and returns its folder.
func unzip(t *testing.T, arch string) string {
	dir := filepath.Join(t.TempDir(), "My Games")
	output(t, exec.Command("unzip", "-q", download(t, "windows_"+arch+".zip"), "-d", dir))
	return dir
}

// wine is a Windows on one host of a lab, with the download unpacked on it.
type wine struct {
	build
	dir     string
	start   string // the shell words that run a Windows program
	display string // one Wine has one desktop, which takes the display of its first program
}

func newWine(t *testing.T, l *lab, host string) wine {
	w := wine{dir: unzip(t, "amd64"), display: newDisplay(t)}
	w.start = fmt.Sprintf("env DISPLAY=%s WINEPREFIX=%s %s", w.display, t.TempDir(), absolute(t, "run-windows"))
	w.build = newBuild(t, `exec %s "%s/lancade.exe" "$@"`, w.start, w.dir)

	// Wine 8 refuses SIO_UDP_NETRESET, which Go sets on every UDP socket. This copy
	// repeats SIO_UDP_CONNRESET in its place, and is otherwise the release to the byte.
	const netReset, connReset = "\xbb\x0f\x00\x00\x98", "\xbb\x0c\x00\x00\x98" // MOVL $code, BX
	path := filepath.Join(w.dir, "lancade.exe")
	program, err := os.ReadFile(path)
	if places := bytes.Count(program, []byte(netReset)); places != 1 {
		t.Fatalf("the call is in %d places (%v)", places, err)
	}
	if err := os.WriteFile(path, bytes.Replace(program, []byte(netReset), []byte(connReset), 1), 0o755); err != nil {
		t.Fatal(err)
	}
	// Wine's server makes the sockets, so it has to start on the host, and stay.
	output(t, l.command(host, "sh", "-c", w.start+" cmd /c exit >/dev/null 2>&1"))
	t.Cleanup(func() { l.netlab("down") }) // before its folder is removed
	return w
}

func TestReleaseWindowsProgramsAreDressedForTheDesktop(t *testing.T) {
	for arch, machine := range map[string]uint16{"amd64": pe.IMAGE_FILE_MACHINE_AMD64, "arm64": pe.IMAGE_FILE_MACHINE_ARM64} {
		dir := unzip(t, arch)
		open := func(name string, subsystem uint16) *pe.File {
			file, err := pe.Open(filepath.Join(dir, name))
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { file.Close() })
			if got := file.OptionalHeader.(*pe.OptionalHeader64).Subsystem; got != subsystem || file.Machine != machine {
				t.Errorf("%s's %s is for machine %#x and subsystem %d", arch, name, file.Machine, got)
			}
			return file
		}
		open("lancade.com", pe.IMAGE_SUBSYSTEM_WINDOWS_CUI)
		resources, _ := open("lancade.exe", pe.IMAGE_SUBSYSTEM_WINDOWS_GUI).Section(".rsrc").Data()
		version, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(releaseOf(download(t, "windows_"+arch+".zip")))
		for _, want := range []string{"\x89PNG", "permonitorv2", "asInvoker", version} {
			if !bytes.Contains(resources, []byte(want)) {
				t.Errorf("%s's resources lack %q", arch, want)
			}
		}
	}
}

func TestReleaseUnderWine(t *testing.T) {
	l := newLab(t)
	windows, linux := newWine(t, l, "a1"), newBuild(t, `exec %s "$@"`, untar(t, "amd64"))
	display := windows.display
	open := func(l *lab, args ...string) window {
		w := window{windows.in(l).runOn("a1", display, args...), display}
		w.focus()
		return w
	}
	within := func(t *testing.T) *lab { return &lab{tb: t, name: l.name, script: l.script} }

	t.Run("menu", func(t *testing.T) {
		w := open(within(t), "--lan-only")
		w.awaitScene("menu")
		w.shoot("wine-menu")
		w.press("Return")
		w.await("hosting")
	})
	t.Run("guest", func(t *testing.T) {
		l := within(t)
		host := linux.in(l).open("a2", append([]string{"host", "--lan-only"}, shortRound()...)...)
		host.await("hosting")
		playRound(t, nil, host, open(l, "join", "lan", "--lan-only"))
	})
	t.Run("host", func(t *testing.T) {
		l := within(t)
		host := open(l, append([]string{"host", "--lan-only"}, shortRound()...)...)
		host.await("hosting")
		bot := linux.in(l).run("a3", "bot", "lan", "--lan-only")
		bot.await("joined")
		guest := linux.in(l).open("a2", "join", l.addr("a1"), "--lan-only")
		playRound(t, []*process{bot}, host, guest)
		host.shoot("wine-host")
	})
	t.Run("link", func(t *testing.T) {
		l := within(t)
		room := linux.in(l).run("a2", "serve", "--lan-only")
		// Windows looks among the user's classes too, and Wine does not.
		click := fmt.Sprintf(`%[1]s reg copy 'HKCU\Software\Classes\lancade' 'HKCR\lancade' /s /f && %[1]s start lancade://%s/`, windows.start, room.await("invite").Code)
		w := window{&process{tb: t}, display}
		output(t, l.command("a1", "sh", "-c", "exec >/dev/null 2>&1; "+click))
		defer l.command("a1", "sh", "-c", windows.start+" taskkill /f /im lancade.exe").Run() //nolint:errcheck // the lab ends it otherwise
		w.focus()
		// With no events from this window, press on until the room has it.
		for deadline := time.Now().Add(patience); !strings.Contains(room.stderr(), "joined"); time.Sleep(time.Second) {
			if w.press("Return"); time.Now().After(deadline) {
				t.Fatal("nobody joined")
			}
		}
	})
	t.Run("terminal", func(t *testing.T) {
		// script gives Wine a terminal, and so a console. The waiting is the launcher's, or cmd's.
		batch := "@echo off\r\nlancade version\r\nlancade hots\r\necho status %errorlevel%\r\nlancade.exe games\r\nlancade version --json >said.txt\r\n"
		if err := os.WriteFile(filepath.Join(windows.dir, "try.bat"), []byte(batch), 0o644); err != nil {
			t.Fatal(err)
		}
		terminal := l.command("a1", "script", "-qec", windows.start+" cmd /c try.bat", "/dev/null")
		terminal.Dir = windows.dir
		screen, version := output(t, terminal), releaseOf(download(t, "windows_amd64.zip"))
		for _, want := range []string{version, "unknown command", "status 2", "Tiled Snake"} {
			if !strings.Contains(strings.ReplaceAll(screen, "\x1b[1C", " "), want) {
				t.Errorf("the screen lacks %q: %q", want, screen)
			}
		}
		if said, _ := os.ReadFile(filepath.Join(windows.dir, "said.txt")); !bytes.Contains(said, []byte(`"release":"`+version)) {
			t.Errorf("the file holds %q", said)
		}
	})
	t.Run("Ctrl+C", func(t *testing.T) {
		l, log := within(t), filepath.Join(t.TempDir(), "screen")
		room := linux.in(l).run("a2", "serve", "--lan-only")
		room.await("hosting")
		terminal := l.command("a1", "script", "-qec", windows.start+" lancade.com bot --json --lan-only "+l.addr("a2"), log)
		terminal.Dir = windows.dir
		keys, err := terminal.StdinPipe()
		if err == nil {
			err = terminal.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		defer time.AfterFunc(patience, func() { _ = terminal.Process.Kill() }).Stop()
		room.await("round_start")
		fmt.Fprint(keys, "\x03")
		err = terminal.Wait()
		if screen, _ := os.ReadFile(log); err != nil || !bytes.Contains(screen, []byte("summary")) {
			t.Errorf("it ended with %v after %q", err, screen)
		}
	})
}
