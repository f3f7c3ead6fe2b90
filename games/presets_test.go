package games_test

import (
	"slices"
	"strings"
	"testing"

	"lancade/games"
)

func presetGame() *games.Game {
	return &games.Game{
		Settings: games.Settings{
			{Key: "size", Min: 1, Max: 9, Default: 5},
			{Key: "speed", Min: 1, Max: 9, Default: 2},
			games.Toggle("fog", "Fog", "", false),
		},
		Presets: []games.Preset{{Name: "plain"}, {Name: "foggy", Set: []string{"fog=on"}}, {Name: "flat-out", Set: []string{"speed=9"}}},
	}
}

func TestSingleSettingsWinOverAPreset(t *testing.T) {
	for typed, want := range map[string]games.Values{
		"preset=foggy":                 {5, 2, 1},
		"Preset = Flat Out":            {5, 9, 0},
		"speed=4,preset=flat-out":      {5, 4, 0},
		"preset=foggy,size=7":          {7, 2, 1},
		"preset=foggy,preset=flat-out": {5, 9, 0},
	} {
		if got, err := presetGame().Parse(strings.Split(typed, ",")...); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %v, %v; want %v", typed, got, err, want)
		}
	}
	if _, err := presetGame().Parse("preset=misty"); err == nil || !strings.Contains(err.Error(), "plain, foggy, flat-out") {
		t.Errorf("an unknown preset gives %v", err)
	}
}

func TestAPresetKeepsWhatNoPresetNames(t *testing.T) {
	game, mixed := presetGame(), games.Values{7, 9, 1}
	if i := game.PresetOf(mixed); i != -1 {
		t.Errorf("a mixture is taken for preset %d", i)
	}
	if got := game.WithPreset(mixed, 1); !slices.Equal(got, games.Values{7, 2, 1}) || game.PresetOf(got) != 1 {
		t.Errorf("got %v, which is preset %d", got, game.PresetOf(got))
	}
}
