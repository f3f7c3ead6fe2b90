//go:build e2e

package e2e

import (
	"slices"
	"syscall"
	"testing"
	"time"

	"lancade/games/catalog"
)

func TestRoomsSurviveOverTheInternet(t *testing.T) {
	tests := map[string]func(*testing.T){
		"the code leads to heir after heir":    func(t *testing.T) { heirAfterHeir(t, false) },
		"so does a relay's, without a secret":  func(t *testing.T) { heirAfterHeir(t, true) },
		"a guest comes back to the same place": guestComesBack,
	}
	tests["a host who can send but not receive"] = func(t *testing.T) {
		loseHostByCode(newLab(t), "snake", mishap{"deaf", func(l *lab, host string, _ *process) {
			output(t, l.command(host, "nft", "table ip deaf { chain input { type filter hook input priority 0; policy drop; }; }"))
		}})
	}
	for i, game := range catalog.All() {
		m := mishaps()[(i+1)%len(mishaps())]
		tests[game.ID+" "+m.name] = func(t *testing.T) { loseHostByCode(newLab(t), game.ID, m) }
	}
	together(t, 5, tests)
}

// botByCode starts a bot that is to stay.
func (l *lab) botByCode(host, code string, flags ...string) *process {
	return l.run(host, slices.Concat([]string{"bot", code, "--name", host, "--log-level", "debug"}, flags)...)
}

// loseHostByCode has a guest in each home, so that every link crosses a NAT.
func loseHostByCode(l *lab, game string, m mishap) time.Duration {
	l.publicServices()
	return loseHostOn(l, "pub3", publicFlags(), game, m, func(server *process) []*process {
		code := server.await("invite").Code
		return []*process{l.botByCode("a1", code, publicFlags()...), l.botByCode("b1", code, publicFlags()...)}
	})
}

// heirAfterHeir loses three hosts, one in each way, and lets a newcomer in after each.
func heirAfterHeir(t *testing.T, relayed bool) {
	var l *lab
	flags, hostFlags := publicFlags(), publicFlags()
	if relayed {
		l = newLab(t, "--nat-a", "symmetric", "--nat-b", "symmetric")
		flags, hostFlags = nil, []string{"--relay", l.relay()}
	} else {
		l = newLab(t)
		l.publicServices()
	}
	server, code := l.serveCode("a1", hostFlags...)
	type guest struct {
		*process
		host string
		seat int
	}
	var line []guest // the longest there inherits
	arrive := func(host string) {
		bot := l.botByCode(host, code, flags...)
		joined := bot.await("joined")
		if line = append(line, guest{bot, host, joined.Seat}); joined.Via == "quic" {
			t.Errorf("%s came over the LAN", host)
		}
	}
	arrive("b1")
	arrive("b2")
	host, kill, cut, quit := guest{process: server, host: "a1"}, mishaps()[0], mishaps()[1], mishaps()[2]
	for _, step := range []struct {
		mishap
		newcomer string // never in the home of the heir
	}{{kill, "a2"}, {quit, "a3"}, {cut, "b1"}} {
		host.awaitLog(`every witness" witnesses=1`)
		step.strike(l, host.host, host.process)
		for _, g := range line {
			if e := g.await("resumed", func(e event) bool { return e.Reason == "new_host" }); e.Seat != g.seat {
				t.Errorf("after a %s, %s went from seat %d to %d", step.name, g.host, g.seat, e.Seat)
			}
		}
		old := host
		host, line = line[0], line[1:]
		if inherited := host.await("invite").Code; inherited != code {
			t.Fatalf("after a %s, the code is %s and not %s", step.name, inherited, code)
		}
		arrive(step.newcomer)
		if step.name == cut.name { // it has only the code to find the room by
			old.awaitLog("lost touch")
			l.netlab("heal", old.host)
			if e := old.await("resumed", func(e event) bool { return e.Via != "local" }); e.Seat != old.seat || e.Via == "quic" {
				t.Errorf("the old host came back from seat %d as %+v", old.seat, e)
			}
		}
	}
}

func guestComesBack(t *testing.T) {
	l := newLab(t)
	l.publicServices()
	server := l.run("a1", append([]string{"serve", "--bots", "1"}, publicFlags()...)...)
	code, flags := server.await("invite").Code, append(publicFlags(), "--config-dir", t.TempDir())
	guest := l.botByCode("b1", code, flags...)
	seat := guest.await("joined").Seat
	guest.await("round_start")

	output(t, l.command("b1", "sh", "-ec", "ip addr flush dev eth0; sleep 2; ip addr add 192.168.2.99/24 dev eth0; ip route add default via 192.168.2.1"))
	moved := guest.await("resumed")
	guest.signal(syscall.SIGKILL)
	restarted := l.botByCode("b1", code, flags...).await("resumed")
	for _, e := range []event{moved, restarted} {
		if e.Reason != "reconnect" || e.Seat != seat || e.Via != "webrtc" {
			t.Errorf("from seat %d to %+v", seat, e)
		}
	}
}

// BenchmarkBadLink has two guests play each game for five minutes at 300 ms round
// trip and 20% loss, and counts how often they took the host for lost.
func BenchmarkBadLink(b *testing.B) {
	for b.Loop() {
		guests := map[string][]*process{}
		for _, game := range catalog.All() {
			l := newLab(b, "--rtt", "300", "--loss", "20")
			l.publicServices()
			server := l.run("a1", append([]string{"serve", "--game", game.ID, "--start-with", "2", "--log-level", "debug"}, publicFlags()...)...)
			code := server.await("invite").Code
			guests[game.ID] = []*process{l.persist("b1", code), l.persist("b2", code)}
			server.awaitLog("the heir is linked to every witness")
		}
		time.Sleep(5 * time.Minute)
		for game, pair := range guests {
			counts := map[string]int{}
			for _, g := range pair {
				g.signal(syscall.SIGTERM)
				for e := range g.events {
					counts[e.Event+e.Reason]++
					counts["inputs"] += e.Inputs
					counts["on time"] += e.InputsOnTime
				}
			}
			b.ReportMetric(float64(counts["resumedreconnect"]), game+"-reconnects")
			b.ReportMetric(100*float64(counts["on time"])/float64(counts["inputs"]), game+"-%-on-time")
			if counts["resumednew_host"]+counts["error"] > 0 || counts["inputs"] == 0 {
				b.Errorf("in %s the guests saw %v", game, counts)
			}
		}
	}
}

// persist starts a bot again and again, until one is in.
func (l *lab) persist(host, code string) *process {
	// Each has the same claim to its name, and downloads replays as a window does.
	flags := append(publicFlags(), "--config-dir", l.tb.TempDir(), "--save-replays", l.tb.TempDir())
	for range 10 {
		bot := l.botByCode(host, code, flags...)
		for e := range bot.events {
			if e.Event == "joined" {
				return bot
			}
		}
		l.tb.Logf("%s tries again", host)
	}
	l.tb.Fatalf("%s never got in", host)
	return nil
}
