//go:build e2e

package e2e

import (
	"testing"
	"time"
)

func BenchmarkUnfocusedMenu(b *testing.B) {
	const settle, span = 8 * time.Second, 20 * time.Second
	p := newLab(b).open("a1", "--lan-only")
	p.awaitScene("menu")
	p.x("xdotool", "search", "--maxdepth", "0", "", "windowfocus") // the desktop itself
	time.Sleep(settle)
	for b.Loop() {
		before := p.cpu()
		time.Sleep(span)
		b.ReportMetric(100*(p.cpu()-before).Seconds()/span.Seconds(), "%core")
	}
}
