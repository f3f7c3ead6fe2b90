package metrics_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"lancade/app/metrics"
	"lancade/lobby/server"
)

type subject struct {
	vitals server.Vitals
	stuck  bool
}

func (s subject) Vitals() server.Vitals         { return s.vitals }
func (s subject) Responds(context.Context) bool { return !s.stuck }

func get(s subject, ticks *metrics.Ticks, path string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	metrics.Handler(s, ticks).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
	return answer
}

func TestHealthNeedsAServerThatServesAndResponds(t *testing.T) {
	serving := server.Vitals{Serving: true}
	for s, want := range map[subject]int{{vitals: serving}: 200, {vitals: serving, stuck: true}: 503, {}: 503} {
		if got := get(s, nil, "/healthz").Code; got != want {
			t.Errorf("%+v gave %d", s, got)
		}
	}
}

func TestBucketsAddUp(t *testing.T) {
	var ticks metrics.Ticks
	for _, took := range []time.Duration{time.Millisecond, 3 * time.Millisecond, time.Second} {
		ticks.Observe(-time.Millisecond, took)
	}
	text := get(subject{vitals: server.Vitals{Standing: server.Standing{Mirror: true, Leading: true, Guests: 12}}}, &ticks, "/metrics").Body.String()
	for _, line := range []string{
		"lancade_guests 12", "lancade_leader 1", "lancade_serving 0", "# TYPE lancade_tick_duration_seconds histogram",
		`lancade_tick_duration_seconds_bucket{le="0.0005"} 0`, `lancade_tick_duration_seconds_bucket{le="0.001"} 1`,
		`lancade_tick_duration_seconds_bucket{le="0.512"} 2`, `lancade_tick_duration_seconds_bucket{le="+Inf"} 3`,
		"lancade_tick_duration_seconds_sum 1.004", "lancade_tick_lateness_seconds_sum 0", "lancade_tick_lateness_seconds_count 3",
	} {
		if !strings.Contains(text, "\n"+line+"\n") {
			t.Errorf("no %q in\n%s", line, text)
		}
	}
}
