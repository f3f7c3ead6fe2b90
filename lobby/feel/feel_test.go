package feel

import (
	"os"
	"testing"
	"time"

	"lancade/netcode/simlink"
)

// needFigures skips a long measurement unless it was asked for. These are tests
// only because a benchmark cannot enter a synctest bubble.
func needFigures(t *testing.T) {
	if os.Getenv("LANCADE_FIGURES") == "" {
		t.Skip("set LANCADE_FIGURES=1 to measure an hour of play")
	}
}

// needMinutes skips a test that the race detector would spend minutes on.
func needMinutes(t *testing.T) {
	if testing.Short() {
		t.Skip("minutes of play")
	}
}

// clean returns a wired LAN.
func clean(seed uint64) simlink.Conditions {
	return simlink.Conditions{RTT: time.Millisecond, Seed: seed}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }
