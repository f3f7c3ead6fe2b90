package games_test

import (
	"slices"
	"strings"
	"testing"

	"lancade/games"
)

func declared() games.Settings {
	return games.Settings{
		{Key: "speed", Choices: []string{"calm", "very fast"}},
		{Key: "start-length", Min: 1, Max: 1024, Default: 24},
		{Key: "size", Min: 8, Max: 32, Multiple: 2, Zero: "auto"},
		games.Toggle("walls", "", "", false),
	}
}

func TestParseTakesWhatPeopleType(t *testing.T) {
	got, err := declared().Parse(" Speed = Very-Fast ", "START_LENGTH=+40", "size=10", "size=Auto", "walls=YES")
	if want := (games.Values{1, 40, 0, 1}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestParseNamesTheMistake(t *testing.T) {
	for typed, want := range map[string]string{
		"speed":            "KEY=VALUE",
		"pace=calm":        "speed, start-length, size, walls",
		"speed=1":          "calm, very fast",
		"start-length=0":   "1 to 1024",
		"start-length=1e3": "1 to 1024",
		"size=9":           "8 to 32 in steps of 2, or auto",
		"walls=":           "off, on",
	} {
		if _, err := declared().Parse(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a mention of %q", typed, err, want)
		}
	}
}

func TestNudgeWalksTheWholeRangeBothWays(t *testing.T) {
	for _, setting := range declared() {
		lo, hi := setting.Bounds()
		up := []int{lo}
		for next := setting.Nudge(lo, 1); next != up[len(up)-1]; next = setting.Nudge(next, 1) {
			up = append(up, next)
		}
		if up[len(up)-1] != hi || len(up) > 100 {
			t.Errorf("%s goes up by %v", setting.Key, up)
		}
		for i, value := range up {
			if back := setting.Nudge(value, -1); !setting.Allows(value) || back != up[max(i-1, 0)] {
				t.Errorf("%s goes down from %d to %d", setting.Key, value, back)
			}
		}
	}
}
