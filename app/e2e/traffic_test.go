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
	inputs                                     float64 // changes of input by the average player
}

// measureTraffic lets bots play a game over QUIC on a clean LAN, and counts the
// packets of the one who has a host to itself. Settings are as for --set.
func measureTraffic(tb testing.TB, game string, players int, length time.Duration, settings ...string) traffic {
	l := newLab(tb)
	args := []string{"serve", "--game", game, "--start-with", strconv.Itoa(players)}
	for _, setting := range settings {
		args = append(args, "--set", setting)
	}
	port := l.run("a1", args...).await("hosting").Port
	room := fmt.Sprintf("%s:%d", l.addr("a1"), port)
	bots := []*process{l.run("a2", "bot", room, "--name", "Counted")}
	if players > 1 {
		bots = append(bots, l.run("a3", "bot", room, "--count", strconv.Itoa(players-1)))
	}
	bots[0].await("round_start")
	const countdown = 3 * time.Second
	time.Sleep(countdown)

	output(tb, l.command("a2", "nft", fmt.Sprintf(`table inet traffic {
		counter down {}; counter up {};
		chain in { type filter hook input priority 0; udp sport %[1]d counter name down; };
		chain out { type filter hook output priority 0; udp dport %[1]d counter name up; };
	}`, port)))
	from := time.Now()
	time.Sleep(length)
	counters := strings.Fields(output(tb, l.command("a2", "nft", "list", "counters")))
	seconds := time.Since(from).Seconds()

	var t traffic
	for name, figures := range map[string][2]*float64{"down": {&t.packetsDown, &t.bytesDown}, "up": {&t.packetsUp, &t.bytesUp}} {
		text := strings.Join(counters[slices.Index(counters, name)+1:], " ")
		if _, err := fmt.Sscanf(text, "{ packets %f bytes %f", figures[0], figures[1]); err != nil || *figures[0] == 0 {
			tb.Fatalf("no count of packets in %q: %v", text, err)
		}
		*figures[0] /= seconds
		*figures[1] /= seconds
	}
	for _, p := range bots {
		p.signal(syscall.SIGTERM)
	}
	for i := range players {
		t.inputs += float64(bots[min(i, 1)].await("summary").Inputs) / seconds / float64(players)
	}
	return t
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
		sums["inputs/s"] += t.inputs
		runs++
	}
	for unit, sum := range sums {
		b.ReportMetric(sum/runs, unit)
	}
	b.ReportMetric(0, "ns/op")
}

func BenchmarkSnakeTraffic(b *testing.B) { benchmarkTraffic(b, "snake", 8, 20*time.Second) }
