package games

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Setting declares one thing that a host can choose. The lobby's controls,
// --set, validation and the manual all follow from it.
type Setting struct {
	Key   string // for --set
	Label string // for the lobby
	Help  string

	// A setting is either a choice among names, whose value is an index...
	Choices []string
	// ...or a number from Min to Max.
	Min, Max int
	Multiple int    // if set, the number must be a multiple of it
	Zero     string // if set, the name of 0, such as "auto"

	Default int
}

// Toggle declares a setting that is off (0) or on (1).
func Toggle(key, label, help string, on bool) Setting {
	s := Setting{Key: key, Label: label, Help: help, Choices: []string{"off", "on"}}
	if on {
		s.Default = 1
	}
	return s
}

// Bounds returns the least and the greatest value.
func (s Setting) Bounds() (lo, hi int) {
	switch {
	case s.Choices != nil:
		return 0, len(s.Choices) - 1
	case s.Zero != "":
		return 0, s.Max
	}
	return s.Min, s.Max
}

// Allows reports whether value is legal.
func (s Setting) Allows(value int) bool {
	if s.Choices != nil {
		return value >= 0 && value < len(s.Choices)
	}
	return value == 0 && s.Zero != "" || value >= s.Min && value <= s.Max && value%max(s.Multiple, 1) == 0
}

// Nudge returns the next legal value up (+1) or down (-1), or value at the end
// of the range. Large numbers move in larger strides, so no range is a chore.
func (s Setting) Nudge(value, direction int) int {
	stride := 1
	for scale := 10; scale*4 <= value+min(direction, 0); scale *= 10 {
		stride = scale
	}
	lo, hi := s.Bounds()
	for next := value + direction; next >= lo && next <= hi; next += direction {
		if s.Allows(next) && (next%stride == 0 || next == hi || next == s.Min) {
			return next
		}
	}
	return value
}

// Format names a legal value.
func (s Setting) Format(value int) string {
	switch {
	case s.Choices != nil:
		return s.Choices[value]
	case value == 0 && s.Zero != "":
		return s.Zero
	}
	return strconv.Itoa(value)
}

// Range describes the legal values.
func (s Setting) Range() string {
	if s.Choices != nil {
		return strings.Join(s.Choices, ", ")
	}
	text := fmt.Sprintf("%d to %d", s.Min, s.Max)
	if s.Multiple > 1 {
		text += fmt.Sprintf(" in steps of %d", s.Multiple)
	}
	if s.Zero != "" {
		text += ", or " + s.Zero
	}
	return text
}

// Parse reads a value as a person types it.
func (s Setting) Parse(text string) (int, error) {
	typed := fold(text)
	if slices.Equal(s.Choices, []string{"off", "on"}) {
		switch typed {
		case "true", "yes", "1":
			typed = "on"
		case "false", "no", "0":
			typed = "off"
		}
	}
	if i := slices.IndexFunc(s.Choices, func(choice string) bool { return fold(choice) == typed }); i >= 0 {
		return i, nil
	}
	if s.Zero != "" && typed == fold(s.Zero) {
		return 0, nil
	}
	if n, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && s.Choices == nil && s.Allows(n) {
		return n, nil
	}
	return 0, fmt.Errorf("%s cannot be %q: choose from %s", s.Key, text, s.Range())
}

// fold makes "Start_Length" and " start-length" the same word.
func fold(word string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(word)), "_", "-"), " ", "-")
}

// Settings are a game's declarations, in the order that the lobby shows them.
type Settings []Setting

// Values holds one value for each of a game's [Settings], in their order.
type Values []int

// Defaults returns every setting's default.
func (all Settings) Defaults() Values {
	values := make(Values, len(all))
	for i, s := range all {
		values[i] = s.Default
	}
	return values
}

// Allow reports whether values has a legal value for each setting.
func (all Settings) Allow(values Values) bool {
	return slices.EqualFunc(all, values, Setting.Allows)
}

// Parse applies assignments such as "speed=brisk" to the defaults.
func (all Settings) Parse(assignments ...string) (Values, error) {
	values := all.Defaults()
	for _, assignment := range assignments {
		key, text, ok := strings.Cut(assignment, "=")
		if !ok {
			return nil, fmt.Errorf("%q is not of the form KEY=VALUE", assignment)
		}
		i := slices.IndexFunc(all, func(s Setting) bool { return fold(s.Key) == fold(key) })
		if i < 0 {
			keys := make([]string, len(all))
			for i, s := range all {
				keys[i] = s.Key
			}
			return nil, fmt.Errorf("there is no setting %q: choose from %s", key, strings.Join(keys, ", "))
		}
		var err error
		if values[i], err = all[i].Parse(text); err != nil {
			return nil, err
		}
	}
	return values, nil
}
