//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"lancade/games/catalog"
)

// mishap is a way for a host to go.
type mishap struct {
	name   string
	strike func(l *lab, host string, p *process)
}

func mishaps() []mishap {
	return []mishap{
		{"kill", func(_ *lab, _ string, p *process) { p.signal(syscall.SIGKILL) }},
		{"cut", func(l *lab, host string, _ *process) { l.netlab("cut", host) }},
		{"quit", func(_ *lab, _ string, p *process) { p.signal(syscall.SIGTERM) }},
	}
}

// loseHost lets a mishap befall the server of two guests in mid-round, and
// returns how long the slower of them took to resume.
func loseHost(l *lab, game string, m mishap, arrive func(server *process) []*process) time.Duration {
	return loseHostOn(l, "a1", nil, game, m, arrive)
}

func loseHostOn(l *lab, host string, flags []string, game string, m mishap, arrive func(server *process) []*process) time.Duration {
	server := l.run(host, append([]string{"serve", "--game", game, "--start-with", "2", "--log-level", "debug"}, flags...)...)
	guests := arrive(server)
	var seats, rounds []int
	for _, g := range guests {
		seats, rounds = append(seats, g.await("joined").Seat), append(rounds, g.await("round_start").Round)
	}
	server.awaitLog("the heir is linked to every witness")
	time.Sleep(3500 * time.Millisecond) // past the countdown

	start := time.Now()
	m.strike(l, host, server)
	var slowest time.Duration
	for i, g := range guests {
		e := g.await("resumed", func(e event) bool { return e.Reason == "new_host" })
		if e.Seat != seats[i] || e.Round < rounds[i] {
			l.tb.Errorf("from seat %d in round %d to %+v", seats[i], rounds[i], e)
		}
		slowest = max(slowest, e.at().Sub(start))
	}
	return slowest
}

func (l *lab) twoOnTheLAN(server *process) []*process {
	server.await("hosting")
	return []*process{l.run("a2", "bot", "lan", "--name", "Ann"), l.run("a3", "bot", l.addr("a1"), "--name", "Bo")}
}

func TestEveryGameOutlivesItsHost(t *testing.T) {
	for i, game := range catalog.All() {
		m := mishaps()[i%len(mishaps())]
		t.Run(game.ID+" "+m.name, func(t *testing.T) {
			t.Parallel()
			l := newLab(t)
			loseHost(l, game.ID, m, l.twoOnTheLAN)
		})
	}
}

func BenchmarkLosingTheHost(b *testing.B) {
	for _, m := range mishaps() {
		b.Run(m.name, func(b *testing.B) {
			var taken, byCode []time.Duration
			for b.Loop() {
				for _, game := range catalog.All() {
					l := newLab(b)
					taken = append(taken, loseHost(l, game.ID, m, l.twoOnTheLAN))
					l.netlab("down")
					l = newLab(b, "--rtt", "80")
					byCode = append(byCode, loseHostByCode(l, game.ID, m))
					l.netlab("down")
				}
			}
			milliseconds(b, "lan", taken)
			milliseconds(b, "webrtc", byCode)
		})
	}
}

func TestTheListFollowsTheRoomAndAnOldHostStandsDown(t *testing.T) {
	t.Parallel()
	l := newLab(t)
	var server *process
	var room string
	loseHost(l, "snake", mishaps()[1], func(p *process) []*process {
		server, room = p, p.await("hosting").Room
		return []*process{l.run("a2", "bot", "lan", "--name", "Ann"), l.run("a3", "bot", "lan", "--name", "Bo")}
	})
	if listed := l.run("a3", "list").await("room"); listed.Room != room || strings.HasPrefix(listed.Addr, l.addr("a1")) {
		t.Errorf("room %s is listed as %+v", room, listed)
	}
	l.run("a3", "bot", "lan", "--name", "New").await("joined")
	server.awaitLog("lost touch")
	l.netlab("heal", "a1")
	if status := server.wait(); status != 0 || !strings.Contains(server.stderr(), "gone on with another host") {
		t.Errorf("the old host ended with status %d", status)
	}
}

func TestAGuestComesBackFromANewAddressAndAfterARestart(t *testing.T) {
	t.Parallel()
	l := newLab(t)
	l.run("a1", "serve", "--bots", "1").await("hosting")
	args := []string{"bot", l.addr("a1"), "--name", "Ann", "--config-dir", t.TempDir()}
	ann := l.run("a2", args...)
	seat, round := ann.await("joined").Seat, ann.await("round_start").Round

	output(t, l.command("a2", "sh", "-c", "ip addr flush dev eth0; sleep 6; ip addr add 192.168.1.99/24 brd + dev eth0"))
	moved := ann.await("resumed")
	ann.signal(syscall.SIGKILL)
	restarted := l.run("a2", args...).await("resumed")
	if i := slices.IndexFunc([]event{moved, restarted}, func(e event) bool {
		return e.Reason != "reconnect" || e.Seat != seat || e.Round != round
	}); i >= 0 {
		t.Errorf("from seat %d in round %d to %+v, then %+v", seat, round, moved, restarted)
	}
}
