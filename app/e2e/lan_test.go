//go:build e2e

package e2e

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestRoomsComeAndGoInTheList(t *testing.T) {
	l := newLab(t)
	first := l.run("a1", "serve", "--bots", "2")
	hosting := first.await("hosting")
	list := l.run("a2", "list")
	want := l.addr("a1") + ":" + strconv.Itoa(hosting.Port)
	if got := list.await("room"); got.Room != hosting.Room || got.Addr != want || got.Game != "snake" || got.Players != 2 {
		t.Errorf("listed %+v, want %s at %s", got, hosting.Room, want)
	}

	// A second room on the same machine finds its port taken.
	second := l.run("a1", "serve", "--title", "Second")
	moved := second.await("hosting")
	got := list.await("room", func(e event) bool { return e.Room == moved.Room })
	if moved.Port == hosting.Port || got.Title != "Second" || !strings.HasSuffix(got.Addr, ":"+strconv.Itoa(moved.Port)) {
		t.Errorf("the second room is on port %d, and listed as %+v", moved.Port, got)
	}

	first.signal(syscall.SIGKILL)
	if gone := list.await("room_gone"); gone.Room != hosting.Room {
		t.Errorf("%s is gone, not %s", gone.Room, hosting.Room)
	}
	second.signal(syscall.SIGTERM)
	list.signal(syscall.SIGINT)
	if statuses := []int{second.wait(), list.wait()}; !slices.Equal(statuses, []int{0, 0}) {
		t.Errorf("signals gave exit statuses %v", statuses)
	}
}

func TestAvahiResolvesTheRoom(t *testing.T) {
	l := newLab(t)
	hosting := l.run("a1", "serve").await("hosting")
	config := filepath.Join(t.TempDir(), "avahi.conf")
	if err := os.WriteFile(config, []byte("[server]\nuse-ipv6=no\n[publish]\ndisable-publishing=yes\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	// A /run of their own keeps this bus and this daemon apart from the machine's.
	const script = `mount -t tmpfs none /run; mkdir /run/dbus
		dbus-daemon --system --fork >/dev/null 2>&1
		avahi-daemon --no-drop-root --no-chroot --no-rlimits -f "$0" >/dev/null 2>&1 &
		for try in $(seq 30); do avahi-browse -rpt _lancade._udp 2>/dev/null | grep '^=' && exit; sleep 1; done; exit 1`
	resolved := output(t, l.command("a2", "sh", "-c", script, config))
	if want := ";" + l.addr("a1") + ";" + strconv.Itoa(hosting.Port) + ";"; !strings.Contains(resolved, want) {
		t.Errorf("avahi-browse says %q, want %q", resolved, want)
	}
}

func TestBotsPlayMatchAfterMatch(t *testing.T) {
	l := newLab(t)
	// A snake that all but fills the board makes for short matches.
	server := l.run("a1", "serve", "--start-with", "2", "--set", "tile=8", "--set", "length=120", "--set", "lives=1", "--set", "speed=wild")
	server.await("hosting")
	ann, bo := l.run("a2", "bot", "lan", "--name", "Ann"), l.run("a3", "bot", l.addr("a1"), "--name", "Bo")
	if joined := ann.await("joined"); joined.Via != "quic" || joined.Name != "Ann" {
		t.Errorf("%+v", joined)
	}
	ended := server.await("round_end")
	if seen := bo.await("round_end"); len(ended.Scores) != 2 || seen.Scores["Ann"] != ended.Scores["Ann"] {
		t.Errorf("the server has %v, and Bo %v", ended.Scores, seen.Scores)
	}
	ann.await("round_start", func(e event) bool { return e.Round == 2 })
}

func TestOnlyAPublicRoomAdmitsStrangers(t *testing.T) {
	l := newLab(t)
	l.run("pub1", "serve").await("hosting")
	l.run("pub2", "serve", "--public").await("hosting")
	refused := l.run("a1", "bot", l.addr("pub1"))
	if failure := refused.await("error"); !strings.Contains(failure.Message, "turned this computer away") || refused.wait() != 1 {
		t.Errorf("the stranger was told %q", failure.Message)
	}
	l.run("a1", "bot", l.addr("pub2")).await("joined")
}

func TestWithNoDisplayItPointsToServe(t *testing.T) {
	p := newLab(t).run("a1")
	if status := p.wait(); status != 1 || !strings.Contains(p.stderr(), "lancade serve") {
		t.Errorf("status %d: %s", status, p.stderr())
	}
}

func milliseconds(b *testing.B, unit string, all []time.Duration) {
	slices.Sort(all)
	b.ReportMetric(float64(all[len(all)/2].Milliseconds()), unit+"-median-ms")
	b.ReportMetric(float64(all[len(all)-1].Milliseconds()), unit+"-worst-ms")
}

// BenchmarkDiscovery counts from before netlab has even entered the host.
func BenchmarkDiscovery(b *testing.B) {
	l := newLab(b)
	var existing, fresh, killed []time.Duration
	for b.Loop() {
		early := l.run("a2", "list")
		time.Sleep(1500*time.Millisecond + rand.N(time.Second)) // past its first burst of queries
		server := l.run("a1", "serve")
		fresh = append(fresh, early.await("room").at().Sub(server.started))

		time.Sleep(rand.N(time.Second))
		late := l.run("a3", "list")
		existing = append(existing, late.await("room").at().Sub(late.started))

		killedAt := time.Now()
		server.signal(syscall.SIGKILL)
		killed = append(killed, early.await("room_gone").at().Sub(killedAt))
		early.signal(syscall.SIGKILL)
		late.signal(syscall.SIGKILL)
	}
	milliseconds(b, "existing", existing)
	milliseconds(b, "new", fresh)
	milliseconds(b, "killed", killed)
}

func BenchmarkStartToMenu(b *testing.B) {
	l, display := newLab(b), newDisplay(b)
	var taken []time.Duration
	for b.Loop() {
		p := l.runOn("a1", display)
		taken = append(taken, p.awaitScene("menu").at().Sub(p.started))
		p.signal(syscall.SIGTERM)
		p.wait()
	}
	milliseconds(b, "menu", taken)
}

func TestTwoCopiesOnOneMachineFindEachOtherAndPlay(t *testing.T) {
	l := newLab(t)
	l.run("a1", "serve", "--lan-only").await("hosting")
	l.run("a1", "bot", "lan").await("round_start")
}
