//go:build e2e && release

package e2e

import (
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// These tests try what packaging/release.sh left in dist. .ci/release runs both.

// download returns the file whose name has some ending.
func download(t *testing.T, ending string) string {
	found, _ := filepath.Glob(absolute(t, "../../dist/lancade_*_"+ending))
	if len(found) != 1 {
		t.Fatalf("dist has %d of %s; run packaging/release.sh", len(found), ending)
	}
	return found[0]
}

func releaseOf(download string) string { return strings.Split(filepath.Base(download), "_")[1] }

func absolute(t *testing.T, path string) string {
	path, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// openDir makes a folder that any user may write in.
func openDir(t *testing.T) string {
	dir := t.TempDir()
	output(t, exec.Command("chmod", "777", dir, filepath.Dir(dir)))
	return dir
}

// untar unpacks a Linux tarball, and returns its program.
func untar(t *testing.T, arch string) string {
	dir := openDir(t)
	output(t, exec.Command("tar", "-xf", download(t, "linux_"+arch+".tar.gz"), "-C", dir, "--strip-components=1"))
	return filepath.Join(dir, "lancade")
}

// build is a script that starts one installed copy of the program.
type build struct {
	t      *testing.T
	script string
}

// newBuild takes a line of shell, in which "$@" is the program's arguments.
func newBuild(t *testing.T, format string, args ...any) build {
	b := build{t, filepath.Join(t.TempDir(), "lancade")}
	if err := os.WriteFile(b.script, fmt.Appendf(nil, "#!/bin/sh\n"+format+"\n", args...), 0o755); err != nil {
		t.Fatal(err)
	}
	return b
}

// in makes this the copy that the lab starts next.
func (b build) in(l *lab) *lab {
	b.t.Setenv(programVar, b.script)
	return l
}

// asNobody returns a command that runs another as an ordinary user, at home.
func asNobody(home string) string {
	return fmt.Sprintf("env -C %[1]s -u XDG_CONFIG_HOME HOME=%[1]s setpriv --reuid=65534 --regid=65534 --clear-groups", home)
}

// shortRound is a room whose rounds end by themselves within seconds.
func shortRound() []string {
	return []string{"--game", "cycles", "--set", "speed=30", "--set", "closing=10", "--set", "target=1"}
}

// playRound readies each window, and waits until all have seen one round end alike.
func playRound(t *testing.T, bots []*process, windows ...window) {
	t.Helper()
	players := slices.Clone(bots)
	for _, w := range windows {
		w.awaitScene("lobby")
		players = append(players, w.process)
	}
	for _, w := range windows {
		w.press("Return")
	}
	var first string
	for i, p := range players {
		scores := p.await("round_end").Scores
		if i == 0 {
			first = fmt.Sprint(scores)
		}
		if len(scores) != len(players) || fmt.Sprint(scores) != first {
			t.Errorf("of %d players, one saw %s and another %v", len(players), first, scores)
		}
	}
}

func TestReleaseTarballAndDebHostAndPlayWithoutRoot(t *testing.T) {
	homes := [2]string{openDir(t), openDir(t)}
	// An empty --config-dir takes back the test's own, so that settings go where a player's do.
	builds := [2]build{
		newBuild(t, `exec %s %s "$@" --config-dir=`, asNobody(homes[0]), untar(t, "amd64")),
		newBuild(t, `exec %s %s %s /usr/bin/lancade "$@" --config-dir=`, absolute(t, "with-deb"), download(t, "linux_amd64.deb"), asNobody(homes[1])),
	}
	for i, name := range []string{"tarball hosts", "deb hosts"} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			host := builds[i].in(l).open("a1", append([]string{"host", "--lan-only", "--name", "Ada 花子"}, shortRound()...)...)
			code := host.await("invite").Code
			guest := builds[1-i].in(l).open("a2", "open", "lancade://"+code+"/", "--lan-only")
			guest.awaitScene("link")
			guest.shoot("link")
			guest.press("Return")
			guest.await("joined")
			playRound(t, nil, host, guest)
		})
	}
	for _, home := range homes {
		if info, err := os.Stat(filepath.Join(home, ".config/lancade/secret")); err != nil || info.Sys().(*syscall.Stat_t).Uid == 0 {
			t.Errorf("the player has no settings of their own: %v", err)
		}
	}
}

func TestReleaseDebSuitsTheDesktopAndSystemd(t *testing.T) {
	deb := download(t, "linux_amd64.deb")
	output(t, exec.Command("./with-deb", deb, "bash", "-euxc", `
		lancade version | grep -F "$0"
		desktop-file-validate /usr/share/applications/org.lancade.Lancade.desktop
		[ "$(xdg-mime query default x-scheme-handler/lancade)" = org.lancade.Lancade.desktop ]
		# It has no homepage to name, which is a warning.
		(appstreamcli validate --no-net /usr/share/metainfo/org.lancade.Lancade.metainfo.xml || true) | tee /run/said
		grep -q Validation /run/said
		[ -z "$(grep '^[EW]:' /run/said | grep -v url-homepage-missing)" ]
		source /usr/share/bash-completion/completions/lancade
		complete -p lancade
		for unit in lancade-serve.service lancade-relay.service; do
			[ -z "$(systemd-analyze verify $unit 2>&1 | grep lancade)" ]
			systemd-analyze security --offline=true --threshold=20 $unit
			[ "$(systemctl --root=/ is-enabled $unit)" = disabled ]
		done
		dpkg --purge lancade
		[ -z "$(find /usr /etc -xdev -iname '*lancade*')" ]`, releaseOf(deb)))
}

func TestReleaseRPMsHoldWhatTheDebsDo(t *testing.T) {
	for arch, rpmArch := range map[string]string{"amd64": "x86_64", "arm64": "aarch64"} {
		deb, rpm, dir := download(t, "linux_"+arch+".deb"), download(t, "linux_"+arch+".rpm"), t.TempDir()
		version := strings.Replace(releaseOf(deb), "-", "~", 1) // which sorts before the release itself
		if got := output(t, exec.Command("dpkg-deb", "--show", "--showformat=${Version} ${Architecture}", deb)); got != version+" "+arch {
			t.Errorf("the deb is %s", got)
		}
		if got := output(t, exec.Command("rpm", "-qp", "--qf", "%{VERSION} %{ARCH}", rpm)); got != version+" "+rpmArch {
			t.Errorf("the rpm is %s", got)
		}
		output(t, exec.Command("bash", "-euo", "pipefail", "-c", `
			cd "$0" && mkdir deb rpm
			dpkg-deb --extract "$1" deb
			rpm --checksig --nosignature "$2"
			rpm2archive - <"$2" | tar -xz -C rpm
			mv rpm/usr/share/zsh/{site-functions,vendor-completions}
			diff -r deb rpm
			cmp deb/usr/bin/lancade "$3"`, dir, deb, rpm, untar(t, arch)))
		// A package that owns /usr/bin conflicts with Fedora's own. Icon folders may be shared.
		for path := range strings.Lines(output(t, exec.Command("rpm", "-qlp", rpm))) {
			if !strings.Contains(path, "lancade") && !strings.Contains(path, "/hicolor") {
				t.Errorf("the rpm claims %s", path)
			}
		}
	}
}

func TestReleaseNoticesNameEveryModuleAndFont(t *testing.T) {
	for _, program := range []string{untar(t, "amd64"), filepath.Join(unzip(t, "amd64"), "lancade.exe")} {
		info, err := buildinfo.ReadFile(program)
		if err != nil {
			t.Fatal(err)
		}
		notices := output(t, exec.Command("cat", filepath.Join(filepath.Dir(program), "NOTICES.txt")))
		want := []string{info.GoVersion, "Inter Project", "LeagueSpartan", "Baekmuk", "GLFW"}
		for _, module := range info.Deps {
			want = append(want, module.Path+" "+module.Version)
		}
		for _, words := range want {
			if !strings.Contains(notices, words) {
				t.Errorf("the notices of %s lack %s", filepath.Base(program), words)
			}
		}
	}
}

// A replay holds hashes of the state all through a round, and verifying computes them again.
func TestReleaseReplaysVerifyOnEveryPlatform(t *testing.T) {
	l := newLab(t)
	platforms := map[string]build{
		"a1": newBuild(t, `exec %s "$@"`, untar(t, "amd64")),
		"a2": newWine(t, l, "a2").build,
		"a3": newBuild(t, `exec qemu-aarch64 -L /usr/aarch64-linux-gnu %s "$@"`, untar(t, "arm64")),
	}
	quick := map[string][]string{
		"snake": {"speed=wild", "lives=1", "tile=8", "length=200"}, "cycles": {"speed=30", "closing=10", "pickups=on"},
		"hideseek": {"time=20", "map=generated"}, "flashlight": {"pace=wild", "shrink=2"}, "dragons": {"waves=1", "pace=brisk"},
	}
	var replays []string
	for host, platform := range platforms {
		var servers []*process
		for line := range strings.Lines(output(t, l.command("a1", platforms["a1"].script, "games", "--json"))) {
			var e event
			if err := json.Unmarshal([]byte(line), &e); err != nil {
				t.Fatal(err)
			}
			replays = append(replays, t.TempDir())
			args := []string{"serve", "--lan-only", "--start-with", "0", "--bots", "4", "--seed", "7", "--game", e.Game, "--save-replays", replays[len(replays)-1]}
			for _, setting := range quick[e.Game] {
				args = append(args, "--set", setting)
			}
			servers = append(servers, platform.in(l).run(host, args...))
		}
		for _, server := range servers {
			server.await("replay")
			server.signal(syscall.SIGKILL)
		}
	}
	for _, dir := range replays {
		files, _ := filepath.Glob(filepath.Join(dir, "*.lancade"))
		if len(files) == 0 {
			t.Fatalf("%s has no replay", dir)
		}
		for host, platform := range platforms {
			platform.in(l).run(host, "replay", files[0], "--verify").await("verified")
		}
	}
	t.Logf("%d replays verified on %d platforms", len(replays), len(platforms))
}
