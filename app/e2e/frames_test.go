//go:build e2e

package e2e

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"lancade/app/bench/workload"
)

// BenchmarkFrames has a guest's window, at 1280x720 on one thread of software
// OpenGL, press keys at random among bots. The floor draws nothing.
func BenchmarkFrames(b *testing.B) {
	b.Run("floor", func(b *testing.B) {
		p := newLab(b).launch("a2", []string{"DISPLAY=" + newDisplay(b)}, buildFloor(b), "-window")
		p.await("frame")
		reportFrames(b, p, func() {})
	})
	for _, r := range workload.Rooms() {
		if r.Players < 16 && !r.Large {
			continue
		}
		b.Run(r.Name(), func(b *testing.B) {
			l := newLab(b)
			l.run("a1", append(serveArgs(r), "--lan-only", "--bots", strconv.Itoa(r.Players-1))...).await("hosting")
			guest := l.open("a2", "join", l.addr("a1"), "--lan-only", "--timings")
			guest.awaitScene("lobby")
			guest.press("Return")
			guest.awaitScene("game")
			reportFrames(b, guest.process, func() {
				guest.press([]string{"Up", "Right", "Down", "Left"}[rand.IntN(4)])
			})
		})
	}
}

// reportFrames measures from a second after the first frame, until the match ends or the count is over.
func reportFrames(b *testing.B, p *process, fidget func()) {
	for warm := time.Now(); time.Since(warm) < time.Second; {
		p.await("frame")
	}
	var took []float64
	var drawCalls int
	before := p.cpu()
	for b.Loop() {
		for from := time.Now(); time.Since(from) < counted; {
			e := <-p.events
			if e.Event == "" || e.Scene == "results" {
				break
			}
			if e.Event != "frame" {
				continue
			}
			if took, drawCalls = append(took, e.Took), max(drawCalls, e.DrawCalls); len(took)%20 == 0 {
				fidget()
			}
		}
	}
	b.ReportMetric((p.cpu()-before).Seconds()*1000/float64(len(took)), "frame-ms")
	b.ReportMetric(p.megabytes(), "MB")
	b.ReportMetric(float64(len(took)), "frames")
	b.ReportMetric(p99(took), "own-p99-ms")
	b.ReportMetric(took[len(took)/2], "own-median-ms")
	b.ReportMetric(float64(drawCalls), "draw-calls")
	b.ReportMetric(0, "ns/op")
}
