//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"lancade/lobby/rogue"
)

func TestEveryCheatIsPunishedWhileTheOthersPlayOn(t *testing.T) {
	t.Parallel()
	l := newLab(t)
	server := l.run("a1", "serve", "--game", "hideseek", "--start-with", "2", "--lan-only")
	server.await("hosting")
	honest := l.run("a2", "bot", l.addr("a1"), "--name", "Honest", "--count", "2", "--views", "--lan-only")
	server.await("round_start")

	// Tricks that need a round are skipped between two, and come round again.
	cheat := l.run("a3", "bot", l.addr("a1"), "--malicious", "--lan-only")
	for punished := map[string]bool{}; len(punished) < len(rogue.Rogue{}.Tricks()); {
		e := cheat.await("trick")
		punished[e.Trick] = true
		why := strings.TrimPrefix(e.Reason, "removed from the room: ")
		if why == "" {
			t.Errorf("%s was given no reason", e.Trick)
		}
		server.awaitLog(why)
	}

	since := time.Now()
	honest.await("view", func(e event) bool { return e.at().After(since) })
	if log := server.stderr(); strings.Contains(log, "msg=left name=Honest") {
		t.Errorf("an honest bot lost its link:\n%s", log)
	}
	for _, p := range []*process{cheat, honest, server} {
		if p.signal(syscall.SIGTERM); p.wait() != 0 {
			t.Errorf("%v failed", p.cmd.Args[3:])
		}
	}
}

func TestExitStatusesTellStoppingFromFailing(t *testing.T) {
	t.Parallel()
	l := newLab(t)

	// systemd tries again after a failure, but not after wrong usage.
	mirror := l.run("a1", "serve", "--cluster", l.addr("a1"), "--secret", "s", "--peer", "absent.invalid", "--lan-only")
	if status := mirror.wait(); status != 1 || !strings.Contains(mirror.stderr(), "absent.invalid") {
		t.Errorf("a peer that cannot be looked up gave %d", status)
	}

	// The log is opened once signals are handled.
	log := filepath.Join(t.TempDir(), "log")
	bot := l.run("b1", "bot", "lan", "--lan-only", "--log-file", log)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(log); err == nil {
			break
		}
	}
	if bot.signal(syscall.SIGINT); bot.wait() != 0 {
		t.Error("a bot failed for being stopped in its search")
	}

	server := l.run("a1", "serve", "--bots", "1", "--game-log", "/dev/full", "--lan-only")
	server.await("error")
	if server.signal(syscall.SIGTERM); server.wait() != 1 {
		t.Error("a server that lost its game log did not fail")
	}
}
