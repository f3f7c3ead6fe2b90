package app_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestVerifySaysWhatItFound(t *testing.T) {
	const kept = "../lobby/replay/testdata/cycles.lancade"
	status, events, stderr := run(t, "replay", kept, "--verify")
	verified := status == 0 && len(events) == 1 && events[0].Event == "verified" && events[0].Game == "cycles"
	if !verified && (status != 1 || !strings.Contains(stderr, "rules have changed")) {
		t.Errorf("status %d, %+v, %s", status, events, stderr)
	}

	whole, err := os.ReadFile(kept)
	cut := filepath.Join(t.TempDir(), "cut.lancade")
	if err != nil || os.WriteFile(cut, whole[:len(whole)-1], 0o600) != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{cut: "cut short", "replay_test.go": "not a Lancade replay", "lost.lancade": "no such file"} {
		if status, _, stderr := run(t, "replay", path, "--verify"); status != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %q", path, status, stderr)
		}
	}
}
