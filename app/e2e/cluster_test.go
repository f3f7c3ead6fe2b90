//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// endlessBattle is a cluster in play, with its bots on a3 and spread over it.
func endlessBattle(l *lab, mirrors, knights int) (*fleet, *followed) {
	count := strconv.Itoa(knights)
	f := newFleet(l, mirrors, "--game", "dragons", "--set", "waves=endless", "--set", "temper=drowsy", "--start-with", count)
	bots := follow(l.run("a3", "bot", f.clusterFile(), "--count", count, "--lan-only", "--for", "5m"))
	f.awaitPlay(f.mirrors...)
	return f, bots
}

func (f *fleet) kill(bots *followed, i int) []time.Duration {
	f.tb.Helper()
	return f.strike(bots, f.mirrors[i:i+1], func() { f.mirrors[i].end(syscall.SIGKILL) })
}

func TestFiveMirrorsOutliveKillsAPartitionAndARollingRestart(t *testing.T) {
	const knights = 15
	f, bots := endlessBattle(newLab(t), 5, knights)

	f.strike(bots, f.mirrors[:2], func() { f.netlab("cut", "a1") })
	f.until("the minority has stopped and is evicted", func() bool {
		return every(f.mirrors[:2], func(m *mirror) bool { return !m.standing().Serving && m.standing().Guests == 0 }) &&
			every(f.mirrors[2:], func(m *mirror) bool { return m.standing().Mirrors == 3 })
	})
	f.netlab("heal", "a1")
	f.awaitWhole()

	moved := 0
	for _, leader := range []bool{true, false} {
		victim := f.pick(leader)
		moved += len(f.kill(bots, victim))
		f.start(victim)
		f.awaitWhole()
	}
	if moved == 0 {
		t.Error("no bot resumed on a new server")
	}

	for i, m := range f.mirrors {
		if status := m.end(syscall.SIGTERM); status != 0 {
			t.Errorf("mirror %d left with status %d", i, status)
		}
		f.start(i)
		f.awaitWhole()
	}
	f.awaitPlay(f.mirrors...)
	f.checkSeats(bots, knights)
	f.checkOneHistory()
}

func BenchmarkLosingAMirror(b *testing.B) {
	const knights = 20
	f, bots := endlessBattle(newLab(b), 5, knights)
	taken := map[bool][]time.Duration{}
	for b.Loop() {
		for _, leader := range []bool{true, false} {
			f.awaitLoads(2, knights)
			victim := f.pick(leader)
			taken[leader] = append(taken[leader], f.kill(bots, victim)...)
			f.start(victim)
			f.awaitWhole()
		}
	}
	milliseconds(b, "leader", taken[true])
	milliseconds(b, "follower", taken[false])
	f.checkSeats(bots, knights)
	f.checkOneHistory()
}

// battle plays one to its end, with two malicious bots. All are given one address.
// It returns the fleet, and the bots that each mirror held at the end.
func battle(l *lab, mirrors, knights, dragons int) (*fleet, []int) {
	count := strconv.Itoa(knights)
	f := newFleet(l, mirrors, "--game", "dragons", "--set", "waves=1", "--set", fmt.Sprint("dragons=", dragons), "--start-with", count)
	bots := follow(l.run("a3", "bot", f.addrs[0], "--count", count, "--lan-only", "--for", "5m"))
	var rogues []*followed
	f.until("the battle starts", func() bool { return f.mirrors[0].last("round_start").Round > 0 })
	for _, m := range f.mirrors[:2] {
		rogues = append(rogues, follow(l.run("a3", "bot", m.addr, "--malicious", "--lan-only", "--for", "5m")))
	}
	f.until("the battle ends", func() bool {
		return every(f.mirrors, func(m *mirror) bool { return m.last("round_end").Round > 0 })
	})
	held := make([]int, mirrors)
	for _, e := range whereabouts(bots) {
		held[slices.Index(f.addrs, e.Server)]++
	}
	f.until("every trick is punished", func() bool {
		return every(rogues, func(r *followed) bool { return r.last("trick").Trick == "stolen name" || len(r.all("trick")) > 10 })
	})
	f.checkSeats(bots, knights)
	f.checkOneHistory()
	return f, held
}

func TestMirrorsFinishABattleAmongCheats(t *testing.T) {
	t.Parallel()
	if _, held := battle(newLab(t), 3, 15, 2); slices.Min(held) == 0 {
		t.Errorf("the mirrors held %v bots", held)
	}
}

func BenchmarkMirroredBattle(b *testing.B) {
	for b.Loop() {
		l := newLab(b)
		f, held := battle(l, 5, 100, 20)
		b.ReportMetric(float64(slices.Min(held)), "fewest-bots")
		b.ReportMetric(float64(slices.Max(held)), "most-bots")
		b.ReportMetric(float64(f.checkOneHistory()), "log-lines-compared")
		b.ReportMetric(f.mirrors[0].figure("/proc/loadavg", ""), "load")
		l.netlab("down")
	}
}

// BenchmarkAddingAMirror times a third one, from its start until each holds a
// third of 100 bots, give or take a fifth.
func BenchmarkAddingAMirror(b *testing.B) {
	var taken []time.Duration
	for b.Loop() {
		l := newLab(b)
		f, bots := endlessBattle(l, 2, 100)
		third := f.start(2)
		f.awaitLoads(27, 40)
		taken = append(taken, time.Since(third.started))
		f.checkSeats(bots, 100)
		l.netlab("down")
	}
	milliseconds(b, "share", taken)
}

func TestAClusterIsListedOnceAndIsPublicOnlyIfToldTo(t *testing.T) {
	t.Parallel()
	l := newLab(t)
	serve := func(host, port string, args ...string) *process {
		return l.run(host, slices.Concat([]string{"serve", "--cluster", l.addr(host) + port, "--secret", "the same for all" + port}, args)...)
	}
	room := serve("pub1", ":7000").await("hosting").Room
	if second := serve("pub2", ":7000", "--peer", l.addr("pub1")+":7000", "--port", "7100").await("hosting"); second.Room != room || second.Port != 7100 {
		t.Errorf("room %s has the mirror %+v", room, second)
	}
	if listed := l.run("pub3", "list").await("room"); listed.Room != room {
		t.Errorf("room %s is listed as %+v", room, listed)
	}
	l.run("pub3", "bot", "lan").await("joined")
	if refused := l.run("a1", "bot", l.addr("pub1")+":7000").await("error"); !strings.Contains(refused.Message, "--public") {
		t.Errorf("from outside: %s", refused.Message)
	}

	first := serve("pub1", ":7001", "--public")
	first.await("hosting")
	serve("pub2", ":7001", "--public", "--peer", l.addr("pub1")+":7001").await("hosting")
	serve("pub3", ":7001", "--public", "--peer", l.addr("pub1")+":7002").awaitLog("joining") // in vain
	if early := l.run("a1", "bot", l.addr("pub3")+":7001").await("error"); !strings.Contains(early.Message, "try again") {
		t.Errorf("at a mirror that is not in yet: %s", early.Message)
	}
	bot := l.run("a1", "bot", l.addr("pub3")+":7001,"+l.addr("pub1")+":7001")
	at := bot.await("joined")
	first.signal(syscall.SIGTERM)
	if !strings.HasPrefix(at.Server, l.addr("pub2")) {
		bot.await("resumed", func(e event) bool { return e.Reason == "new_server" })
	}
}
