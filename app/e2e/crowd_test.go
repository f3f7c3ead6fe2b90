//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// cpu returns the processor time that the program has used, in all its threads.
func (p *process) cpu() time.Duration {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.cmd.Process.Pid)) // the pattern is sound
	var total time.Duration
	for _, thread := range threads {
		total += time.Duration(p.figure(thread, ""))
	}
	return total
}

// megabytes returns the program's resident memory.
func (p *process) megabytes() float64 {
	return p.figure(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid), "VmRSS:") / 1024
}

// figure returns the number that follows a label in a file.
func (p *process) figure(path, label string) (n float64) {
	text, err := os.ReadFile(path)
	if err == nil {
		_, rest, _ := strings.Cut(string(text), label)
		_, err = fmt.Sscan(rest, &n)
	}
	if err != nil {
		p.tb.Fatalf("%s: %v", path, err)
	}
	return n
}

func p99(samples []float64) float64 {
	slices.Sort(samples)
	return samples[len(samples)*99/100]
}

// BenchmarkCrowd has network bots play Dragon Arena on one server, on the board
// that the party calls for. The figures are the server's. Those of the bots and the
// load tell whether the machine, which runs the bots too, was up to it.
func BenchmarkCrowd(b *testing.B) {
	for _, crowd := range []int{50, 200, 500, 1000} {
		b.Run(strconv.Itoa(crowd), func(b *testing.B) {
			for b.Loop() {
				measureCrowd(b, crowd, 20*time.Second)
			}
		})
	}
}

func measureCrowd(b *testing.B, crowd int, length time.Duration) {
	l, count := newLab(b), strconv.Itoa(crowd)
	server := l.run("a1", "serve", "--game", "dragons", "--set", "waves=endless", "--start-with", count, "--timings", "--lan-only", "--for", "55s")
	room := fmt.Sprintf("%s:%d", l.addr("a1"), server.await("hosting").Port)
	bots := l.run("a2", "bot", room, "--count", count, "--for", "55s")
	gathered := server.await("round_start").at().Sub(bots.started)

	server.await("tick", func(e event) bool { return e.Tick > 0 })
	from, serverBefore, botsBefore := time.Now(), server.cpu(), bots.cpu()
	var took, done []float64
	for time.Since(from) < length {
		e := server.await("tick")
		took, done = append(took, e.Took), append(done, e.Late+e.Took)
	}
	perClient := func(cpu time.Duration) float64 {
		return cpu.Seconds() * 1000 / time.Since(from).Seconds() / float64(crowd)
	}
	b.ReportMetric(perClient(server.cpu()-serverBefore), "cpu-ms/s/client")
	b.ReportMetric(p99(took), "tick-p99-ms")
	b.ReportMetric(p99(done), "due-to-done-p99-ms")
	b.ReportMetric(server.megabytes(), "MB")
	b.ReportMetric(gathered.Seconds(), "gather-s")
	b.ReportMetric(perClient(bots.cpu()-botsBefore), "bot-cpu-ms/s")
	b.ReportMetric(server.figure("/proc/loadavg", ""), "load")
	b.ReportMetric(0, "ns/op")

	b.ReportMetric(losses(server), "bots-lost")
	bots.signal(syscall.SIGTERM)
	summaries := make([]event, crowd)
	for i := range summaries {
		summaries[i] = bots.await("summary")
	}
	reportInputs(b, summaries)
}

// losses counts how often a server lost a bot. Any at all mean that the machine was too busy.
func losses(server *process) float64 {
	return float64(strings.Count(server.stderr(), "lost touch") + strings.Count(server.stderr(), "msg=left"))
}

func reportInputs(b *testing.B, summaries []event) {
	var inputs, onTime int
	for _, summary := range summaries {
		inputs, onTime = inputs+summary.Inputs, onTime+summary.InputsOnTime
	}
	b.ReportMetric(100*float64(onTime)/float64(inputs), "%-on-time")
}

// BenchmarkCrowdOnMirrors spreads 150 bots over one mirror and over three, each
// with hashes and a game log. Half the difference is what a mirror adds.
func BenchmarkCrowdOnMirrors(b *testing.B) {
	const crowd, length = 150, 15 * time.Second
	for _, mirrors := range []int{1, 3} {
		b.Run(strconv.Itoa(mirrors), func(b *testing.B) {
			for b.Loop() {
				f, bots := endlessBattle(newLab(b), mirrors, crowd)
				f.awaitLoads(crowd/mirrors*4/5, crowd)
				used := func() (cpu time.Duration, megabytes float64) {
					for _, m := range f.mirrors {
						cpu, megabytes = cpu+m.cpu(), megabytes+m.megabytes()
					}
					return cpu, megabytes
				}
				before, _ := used()
				time.Sleep(length)
				after, megabytes := used()
				b.ReportMetric((after-before).Seconds()*1000/length.Seconds(), "all-cpu-ms/s")
				b.ReportMetric(megabytes, "all-MB")
				b.ReportMetric(bots.figure("/proc/loadavg", ""), "load")
				b.ReportMetric(0, "ns/op")
				var lost float64
				for _, m := range f.mirrors {
					lost += losses(m.process)
				}
				b.ReportMetric(lost, "bots-lost")
				bots.end(syscall.SIGTERM)
				reportInputs(b, bots.all("summary"))
			}
		})
	}
}
