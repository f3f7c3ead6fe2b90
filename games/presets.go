package games

import (
	"fmt"
	"slices"
	"strings"
)

// Preset is a named way to play. A game's presets share out the settings that
// any of them names: choosing one puts those that it leaves out back to their
// defaults, and keeps the rest, such as the size of the board.
type Preset struct {
	Name string
	Help string
	Set  []string // assignments, as for --set
}

// presetKey chooses a preset among the assignments.
const presetKey = "preset"

// Parse applies assignments such as "speed=brisk" or "preset=arcade" to the
// defaults. Single settings win over the preset, in whichever order they come.
func (g *Game) Parse(assignments ...string) (Values, error) {
	var preset, single []string
	for _, assignment := range assignments {
		key, name, ok := strings.Cut(assignment, "=")
		if !ok || fold(key) != presetKey || len(g.Presets) == 0 {
			single = append(single, assignment)
			continue
		}
		choice := Setting{Key: presetKey}
		for _, p := range g.Presets {
			choice.Choices = append(choice.Choices, p.Name)
		}
		i, err := choice.Parse(name)
		if err != nil {
			return nil, err
		}
		preset = g.Presets[i].Set
	}
	return g.Settings.Parse(slices.Concat(preset, single)...)
}

// WithPreset returns values as they are after choosing the ith preset.
func (g *Game) WithPreset(values Values, i int) Values {
	chosen, err := g.Settings.Parse(g.Presets[i].Set...)
	if err != nil {
		panic(fmt.Sprintf("preset %s of %s: %v", g.Presets[i].Name, g.ID, err)) // the conformance suite tries each
	}
	for k, setting := range g.Settings {
		names := func(assignment string) bool { return strings.HasPrefix(assignment, setting.Key+"=") }
		if !slices.ContainsFunc(g.Presets, func(p Preset) bool { return slices.ContainsFunc(p.Set, names) }) {
			chosen[k] = values[k]
		}
	}
	return chosen
}

// PresetOf returns which preset some values follow, or -1 if none.
func (g *Game) PresetOf(values Values) int {
	for i := range g.Presets {
		if slices.Equal(g.WithPreset(values, i), values) {
			return i
		}
	}
	return -1
}
