package scenes

import (
	"slices"

	"lancade/games"
	"lancade/lobby/room"
	"lancade/scenes/paint"
	"lancade/scenes/ui"
)

// presetMatch remembers which preset some settings follow, since finding out allocates.
type presetMatch struct {
	game   *games.Game
	values games.Values
	index  int
}

// drawPreset draws the row that chooses a preset, and returns its help too.
func (s *stay) drawPreset(r paint.Rect) (ui.Touch, string) {
	game, match := s.now.Rules, &s.lobby.preset
	if match.game != game || !slices.Equal(match.values, s.now.Settings) {
		*match = presetMatch{game, slices.Clone(s.now.Settings), game.PresetOf(s.now.Settings)}
	}
	shown := games.Preset{Name: "custom", Help: "The settings below match no preset."}
	if match.index >= 0 {
		shown = game.Presets[match.index]
	}
	step, touch := s.ui.Stepper(ui.Named("preset"), r, ui.Choice{
		Label: "Preset", Value: shown.Name, Less: match.index > 0, More: match.index < len(game.Presets)-1, ReadOnly: !s.now.Hosting(),
	})
	if to := match.index + step; step != 0 && to >= 0 && to < len(game.Presets) {
		for i, value := range game.WithPreset(s.now.Settings, to) {
			if value != s.now.Settings[i] {
				s.do(&room.Set{Game: game.ID, Index: i, Value: value})
			}
		}
	}
	return touch, shown.Help
}
