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

// traffic is one guest's share of a game, each figure per second. Bytes include
// the IP and UDP headers, and QUIC's own acknowledgements.
type traffic struct {
	bytesDown, packetsDown, bytesUp, packetsUp float64
	heirBytesDown                              float64
	inputs                                     float64 // changes of input by the average player
}

// measureTraffic lets two or more bots play a game over QUIC on a clean LAN, and counts the
// packets of two that each have a host to themselves. Settings are as for --set.
func measureTraffic(tb testing.TB, game string, players int, length time.Duration, settings ...string) traffic {
	l := newLab(tb)
	args := []string{"serve", "--game", game, "--start-with", strconv.Itoa(players)}
	for _, setting := range settings {
		args = append(args, "--set", setting)
	}
	port := l.run("a1", args...).await("hosting").Port
	room := fmt.Sprintf("%s:%d", l.addr("a1"), port)
	// The first to join is the heir, who is also sent the room's log.
	bots := []*process{l.run("a3", "bot", room, "--name", "Heir")}
	bots[0].await("joined")
	bots = append(bots, l.run("a2", "bot", room, "--name", "Counted"))
	if players > 2 {
		bots = append(bots, l.run("a1", "bot", room, "--count", strconv.Itoa(players-2)))
	}
	bots[0].await("round_start")
	const countdown = 3 * time.Second
	time.Sleep(countdown)

	guest, heir := l.count("a2", port), l.count("a3", port)
	time.Sleep(length)
	t := guest()
	t.heirBytesDown = heir().bytesDown
	seconds := length.Seconds()
	for _, p := range bots {
		p.signal(syscall.SIGTERM)
	}
	for i := range players {
		t.inputs += float64(bots[min(i, 2)].await("summary").Inputs) / seconds / float64(players)
	}
	return t
}

// count starts counting a host's packets from and to a port, and returns what reads the rates.
func (l *lab) count(host string, port int) func() traffic {
	output(l.tb, l.command(host, "nft", fmt.Sprintf(`table inet traffic {
		counter down {}; counter up {};
		chain in { type filter hook input priority 0; udp sport %[1]d counter name down; };
		chain out { type filter hook output priority 0; udp dport %[1]d counter name up; };
	}`, port)))
	from := time.Now()
	return func() (t traffic) {
		counters := strings.Fields(output(l.tb, l.command(host, "nft", "list", "counters")))
		seconds := time.Since(from).Seconds()
		for name, figures := range map[string][2]*float64{"down": {&t.packetsDown, &t.bytesDown}, "up": {&t.packetsUp, &t.bytesUp}} {
			text := strings.Join(counters[slices.Index(counters, name)+1:], " ")
			if _, err := fmt.Sscanf(text, "{ packets %f bytes %f", figures[0], figures[1]); err != nil || *figures[0] == 0 {
				l.tb.Fatalf("no count of packets in %q: %v", text, err)
			}
			*figures[0] /= seconds
			*figures[1] /= seconds
		}
		return t
	}
}

// benchmarkTraffic reports the mean traffic of some runs. Its figures are fair
// only if inputs/s is about what people make of that game: for most, 1 to 3.
func benchmarkTraffic(b *testing.B, game string, players int, length time.Duration, settings ...string) {
	sums, runs := map[string]float64{}, 0.0
	for b.Loop() {
		t := measureTraffic(b, game, players, length, settings...)
		sums["down-B/s"] += t.bytesDown
		sums["down-packets/s"] += t.packetsDown
		sums["up-B/s"] += t.bytesUp
		sums["up-packets/s"] += t.packetsUp
		sums["heir-down-B/s"] += t.heirBytesDown
		sums["inputs/s"] += t.inputs
		runs++
	}
	for unit, sum := range sums {
		b.ReportMetric(sum/runs, unit)
	}
	b.ReportMetric(0, "ns/op")
}

func BenchmarkSnakeTraffic(b *testing.B) { benchmarkTraffic(b, "snake", 8, 20*time.Second) }
