//go:build e2e

package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"lancade/app/bench/workload"
)

// counted is how long packets are counted for.
const counted = 15 * time.Second

// flow is packets and bytes a second, with their IP and UDP headers and the
// transport's own acknowledgements.
type flow struct{ packets, bytes float64 }

// traffic is all that one guest's machine exchanges with the server's, and with other guests'.
type traffic struct{ down, up, guestsDown, guestsUp flow }

// count starts counting a host's packets, and returns what reads the rates.
func (l *lab) count(host, server string) func() traffic {
	output(l.tb, l.command(host, "nft", fmt.Sprintf(`table inet traffic {
		counter down {}; counter up {}; counter guestsDown {}; counter guestsUp {};
		chain in { type filter hook input priority 0; iif lo accept; meta pkttype != host accept;
			ip saddr %[1]s counter name down accept; counter name guestsDown; };
		chain out { type filter hook output priority 0; oif lo accept; fib daddr type != unicast accept;
			ip daddr %[1]s counter name up accept; counter name guestsUp; };
	}`, server)))
	from := time.Now()
	return func() (t traffic) {
		counters := strings.Fields(output(l.tb, l.command(host, "nft", "list", "counters")))
		seconds := time.Since(from).Seconds()
		for name, f := range map[string]*flow{"down": &t.down, "up": &t.up, "guestsDown": &t.guestsDown, "guestsUp": &t.guestsUp} {
			text := strings.Join(counters[slices.Index(counters, name)+1:], " ")
			if _, err := fmt.Sscanf(text, "{ packets %f bytes %f", &f.packets, &f.bytes); err != nil {
				l.tb.Fatalf("no count of packets in %q: %v", text, err)
			}
			*f = flow{f.packets / seconds, f.bytes / seconds}
		}
		if t.down.packets == 0 || t.up.packets == 0 {
			l.tb.Fatalf("%s exchanged nothing with %s", host, server)
		}
		return t
	}
}

// meter starts timing a process, and returns what reads its CPU in milliseconds a second.
func (p *process) meter() func() float64 {
	from, before := time.Now(), p.cpu()
	return func() float64 { return 1000 * (p.cpu() - before).Seconds() / time.Since(from).Seconds() }
}

func serveArgs(r workload.Room) []string {
	args := []string{"serve", "--game", r.Game.ID}
	for _, setting := range r.Settings {
		args = append(args, "--set", setting)
	}
	return args
}

// BenchmarkTraffic lets bots play over clean links. Two have a machine to
// themselves and are counted: the heir, and an ordinary guest.
func BenchmarkTraffic(b *testing.B) {
	for _, via := range []string{"quic", "webrtc"} {
		for _, r := range workload.Rooms() {
			b.Run(via+"/"+r.Name(), func(b *testing.B) {
				for b.Loop() {
					measureTraffic(b, via, r)
				}
			})
		}
	}
}

func measureTraffic(b *testing.B, via string, r workload.Room) {
	l := newLab(b)
	args := append(serveArgs(r), "--start-with", strconv.Itoa(r.Players))
	var server *process
	heirHost, guestHost, restHost, seenAs, target := "a3", "a2", "ra", l.addr("a1"), l.addr("a1")
	if via == "quic" {
		server = l.run("a1", append(args, "--lan-only")...)
		server.await("hosting")
	} else {
		server = l.run("a1", append(args, "--relay", l.relay())...)
		heirHost, guestHost, restHost, seenAs, target = "b2", "b1", "pub1", l.addr("ra"), server.await("invite").Code
	}
	var bots []*process
	join := func(host string, count int) {
		bot := l.run(host, "bot", target, "--name", host+"-", "--count", strconv.Itoa(count))
		for range count {
			bot.await("joined", func(e event) bool { return e.Via == via })
			bots = append(bots, bot)
		}
	}
	join(heirHost, 1) // the first to join
	join(guestHost, 1)
	if r.Players > 2 {
		join(restHost, r.Players-2)
	}
	server.await("round_start")
	const countdown = 3 * time.Second
	time.Sleep(countdown)
	started := time.Now()

	countGuest, countHeir, cpu := l.count(guestHost, seenAs), l.count(heirHost, seenAs), server.meter()
	headline := via == "quic" && r.Players == 8 && !r.Large // what the peers are compared with
	if time.Sleep(counted); headline {
		time.Sleep(2 * counted)
	}
	b.ReportMetric(cpu(), "server-ms/s")
	guest, heir := countGuest(), countHeir()
	played := time.Since(started).Seconds()
	for _, bot := range slices.Compact(slices.Clone(bots)) {
		bot.signal(syscall.SIGTERM)
	}
	var inputs int
	for _, bot := range bots {
		inputs += bot.await("summary").Inputs
	}
	b.ReportMetric(guest.down.bytes+guest.guestsDown.bytes, "down-B/s")
	b.ReportMetric(guest.up.bytes+guest.guestsUp.bytes, "up-B/s")
	b.ReportMetric(guest.guestsDown.bytes, "from-guests-B/s")
	b.ReportMetric(heir.down.bytes+heir.guestsDown.bytes, "heir-B/s")
	b.ReportMetric(guest.down.packets, "down-packets/s")
	b.ReportMetric(guest.up.packets, "up-packets/s")
	b.ReportMetric(float64(inputs)/played/float64(r.Players), "inputs/s")
	b.ReportMetric(0, "ns/op")
	if headline {
		server.signal(syscall.SIGKILL)
		packets := guest.down.packets + guest.up.packets
		reportBareQUIC(b, "bare", r.Players, packets, 0)
		reportBareQUIC(b, "ticking", r.Players, packets, r.Game.TickRate)
	}
}

// reportBareQUIC times a server that is nothing but quic-go, at so many packets
// a second to and from each client.
func reportBareQUIC(b *testing.B, name string, clients int, packets float64, tickRate int) {
	l := newLab(b)
	floor := []string{buildFloor(b), "-addr", l.addr("a1") + ":4000"}
	// Each datagram draws an echo, and each echo a bare acknowledgement.
	server := l.launch("a1", nil, append(floor, "-rate", fmt.Sprint(packets/3), "-tick-rate", strconv.Itoa(tickRate))...)
	defer server.signal(syscall.SIGKILL)
	l.launch("a2", nil, append(floor, "-clients", strconv.Itoa(clients))...)
	time.Sleep(2 * time.Second)
	count, cpu := l.count("a2", l.addr("a1")), server.meter()
	time.Sleep(counted / 2)
	b.ReportMetric(cpu(), name+"-ms/s")
	all := count()
	b.ReportMetric((all.down.packets+all.up.packets)/float64(clients), name+"-packets/s")
}

func buildFloor(tb testing.TB) string {
	program := filepath.Join(tb.TempDir(), "floor")
	output(tb, exec.Command("go", "build", "-o", program, "lancade/app/bench/floor"))
	return program
}

// BenchmarkEmptyRoom is a server that nobody has joined.
func BenchmarkEmptyRoom(b *testing.B) {
	l := newLab(b)
	server := l.run("a1", "serve", "--relay", l.relay())
	server.await("invite")
	time.Sleep(5 * time.Second) // past its announcements
	cpu := server.meter()
	for b.Loop() {
		time.Sleep(10 * time.Second)
	}
	b.ReportMetric(cpu(), "server-ms/s")
	b.ReportMetric(0, "ns/op")
}
