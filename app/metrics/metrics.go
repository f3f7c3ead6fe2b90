// Package metrics shows a server to Prometheus and to health checks. It writes the
// text format itself: the client library would add megabytes to every player's download.
package metrics

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"runtime/metrics"
	"sync"
	"time"

	"lancade/lobby/server"
)

// stuckAfter is how long the server's goroutine has to answer a health check.
const stuckAfter = time.Second

// Server is what is watched.
type Server interface {
	Vitals() server.Vitals
	Responds(context.Context) bool
}

// Ticks collects the timing of a server's ticks. The zero value is ready.
type Ticks struct {
	mu         sync.Mutex
	late, took histogram
}

// Observe takes one tick's figures.
func (t *Ticks) Observe(late, took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.late.observe(max(late, 0))
	t.took.observe(took)
}

// Bucket i holds what is at most firstBucket<<i.
const (
	firstBucket = 250 * time.Microsecond
	buckets     = 12
)

type histogram struct {
	within [buckets]int
	count  int
	sum    time.Duration
}

func (h *histogram) observe(d time.Duration) {
	h.count++
	h.sum += d
	for i := range h.within {
		if d <= firstBucket<<i {
			h.within[i]++
		}
	}
}

func (h histogram) write(w io.Writer, name, help string) {
	describe(w, name, "histogram", help)
	for i, count := range h.within {
		fmt.Fprintf(w, "%s_bucket{le=\"%g\"} %d\n", name, (firstBucket << i).Seconds(), count)
	}
	fmt.Fprintf(w, "%[1]s_bucket{le=\"+Inf\"} %[2]d\n%[1]s_sum %[3]g\n%[1]s_count %[2]d\n", name, h.count, h.sum.Seconds())
}

func describe(w io.Writer, name, kind, help string) {
	fmt.Fprintf(w, "# HELP %[1]s %[3]s\n# TYPE %[1]s %[2]s\n", name, kind, help)
}

// Handler serves /metrics and /healthz.
func Handler(s Server, ticks *Ticks) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		write(w, s.Vitals(), ticks)
	})
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, request *http.Request) {
		ctx, cancel := context.WithTimeout(request.Context(), stuckAfter)
		defer cancel()
		if s.Responds(ctx) && s.Vitals().Serving {
			fmt.Fprintln(w, "ok")
		} else {
			http.Error(w, "not serving", http.StatusServiceUnavailable)
		}
	})
	return mux
}

func write(w io.Writer, v server.Vitals, ticks *Ticks) {
	single := func(name, kind, help string, value int) {
		describe(w, name, kind, help)
		fmt.Fprintln(w, name, value)
	}
	oneIf := map[bool]int{true: 1}
	single("lancade_serving", "gauge", "1 while this server takes guests.", oneIf[v.Serving])
	single("lancade_guests", "gauge", "Guests on this server.", v.Guests)
	single("lancade_members", "gauge", "People and bots in the whole room.", v.Members)
	single("lancade_round", "gauge", "The number of the latest round.", v.Round)
	single("lancade_tick", "gauge", "The round's last tick, or 0 outside a match.", v.Tick)
	single("lancade_expelled_total", "counter", "Links that this server closed for breaking a rule.", v.Expelled)
	if v.Mirror {
		single("lancade_mirrors", "gauge", "Mirrors with a vote, as far as this one knows.", v.Mirrors)
		single("lancade_leader", "gauge", "1 while this mirror leads.", oneIf[v.Leading])
		single("lancade_log_index", "gauge", "The last entry of the cluster's log that this mirror applied.", int(v.LogIndex))
	}

	ticks.mu.Lock()
	late, took := ticks.late, ticks.took
	ticks.mu.Unlock()
	took.write(w, "lancade_tick_duration_seconds", "How long a tick took.")
	late.write(w, "lancade_tick_lateness_seconds", "From when a tick was due to its start.")

	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(memory)
	single("lancade_memory_bytes", "gauge", "Memory that the Go runtime holds.", int(memory[0].Value.Uint64()-memory[1].Value.Uint64()))
	single("go_goroutines", "gauge", "Goroutines that exist.", runtime.NumGoroutine())
}
