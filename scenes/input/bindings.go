package input

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// binding is what sets off one action.
type binding struct {
	keys    []ebiten.Key // that type nothing
	typing  []ebiten.Key // that also types a character: one at most, which a [Keymap] may replace
	buttons []ebiten.StandardGamepadButton
	// What prompts call the key, unless the layout names it, and the button.
	keyName, buttonName string
}

type (
	keys    = []ebiten.Key
	buttons = []ebiten.StandardGamepadButton
)

//nolint:gochecknoglobals // a table that nothing writes to
var bindings = [actions]binding{
	Up:          {keys{ebiten.KeyArrowUp}, keys{ebiten.KeyW}, buttons{ebiten.StandardGamepadButtonLeftTop}, "W", "Up"},
	Right:       {keys{ebiten.KeyArrowRight}, keys{ebiten.KeyD}, buttons{ebiten.StandardGamepadButtonLeftRight}, "D", "Right"},
	Down:        {keys{ebiten.KeyArrowDown}, keys{ebiten.KeyS}, buttons{ebiten.StandardGamepadButtonLeftBottom}, "S", "Down"},
	Left:        {keys{ebiten.KeyArrowLeft}, keys{ebiten.KeyA}, buttons{ebiten.StandardGamepadButtonLeftLeft}, "A", "Left"},
	Primary:     {nil, keys{ebiten.KeySpace}, buttons{ebiten.StandardGamepadButtonRightBottom}, "Space", "A"},
	Secondary:   {nil, keys{ebiten.KeyE}, buttons{ebiten.StandardGamepadButtonRightLeft}, "E", "X"},
	Confirm:     {keys{ebiten.KeyEnter, ebiten.KeyNumpadEnter}, nil, nil, "Enter", "A"},
	Back:        {keys{ebiten.KeyEscape}, nil, buttons{ebiten.StandardGamepadButtonRightRight}, "Esc", "B"},
	Menu:        {nil, nil, buttons{ebiten.StandardGamepadButtonCenterRight}, "Esc", "Start"},
	Chat:        {nil, keys{ebiten.KeyT}, buttons{ebiten.StandardGamepadButtonRightTop}, "T", "Y"},
	React:       {nil, keys{ebiten.KeyQ}, buttons{ebiten.StandardGamepadButtonCenterLeft}, "Q", "Select"},
	React1:      {typing: keys{ebiten.KeyDigit1}, keyName: "1"},
	React2:      {typing: keys{ebiten.KeyDigit2}, keyName: "2"},
	React3:      {typing: keys{ebiten.KeyDigit3}, keyName: "3"},
	React4:      {typing: keys{ebiten.KeyDigit4}, keyName: "4"},
	React5:      {typing: keys{ebiten.KeyDigit5}, keyName: "5"},
	React6:      {typing: keys{ebiten.KeyDigit6}, keyName: "6"},
	Next:        {keys: keys{ebiten.KeyTab}, buttons: buttons{ebiten.StandardGamepadButtonFrontTopRight}, keyName: "Tab", buttonName: "RB"},
	Previous:    {buttons: buttons{ebiten.StandardGamepadButtonFrontTopLeft}},
	Fullscreen:  {keys: keys{ebiten.KeyF11}, keyName: "F11"},
	Graphs:      {keys: keys{ebiten.KeyF3}, keyName: "F3"},
	Annotations: {keys: keys{ebiten.KeyF2}, buttons: buttons{ebiten.StandardGamepadButtonFrontBottomLeft}, keyName: "F2", buttonName: "LT"},
	Erase:       {keys: keys{ebiten.KeyBackspace}},
	Delete:      {keys: keys{ebiten.KeyDelete}},
	Home:        {keys: keys{ebiten.KeyHome}},
	End:         {keys: keys{ebiten.KeyEnd}},
}

// shortcut returns what a key means to a text field, besides any meaning of its
// own: a player who boosts with Ctrl must still be able to steer with A.
func (d *Devices) shortcut(key Key) Press {
	// Shortcuts go by the letter on the key, or by position on a layout with no Latin letters.
	is := func(letter string, code ebiten.Key) bool {
		return d.Command && (key.Label == letter || len(key.Label) > 1 && key.Code == code)
	}
	switch {
	case is("v", ebiten.KeyV), d.Shift && key.Code == ebiten.KeyInsert:
		return Press{Action: Paste}
	case is("a", ebiten.KeyA):
		return Press{Action: SelectAll}
	}
	return Press{}
}

// meaning returns what a key does, given the modifiers.
func (d *Devices) meaning(key Key, keymap Keymap) Press {
	switch {
	case d.Shift && key.Code == ebiten.KeyTab:
		return Press{Action: Previous}
	case d.Alt && key.Code == ebiten.KeyEnter:
		return Press{Action: Fullscreen}
	}
	for a := range actions {
		if slices.Contains(bindings[a].keys, key.Code) {
			return Press{Action: a}
		}
		if code, ok := keymap.typing(a); ok && code == key.Code {
			return Press{Action: a, Types: true, Modifier: modifierName(code) != ""}
		}
	}
	return Press{}
}

func padAction(button ebiten.StandardGamepadButton) Action {
	for a := range actions {
		if slices.Contains(bindings[a].buttons, button) {
			return a
		}
	}
	return None
}

// ReadLayout learns what the keyboard's layout prints on the bound keys. Asking
// [ebiten.KeyName] waits for the window's thread, so it is not for every frame.
func (s *State) ReadLayout(printed func(ebiten.Key) string) {
	s.Labelled = true
	for a := range actions {
		if code, ok := s.keymap.typing(a); ok {
			s.labels[a] = strings.ToUpper(strings.TrimSpace(printed(code)))
		}
	}
}

// Name returns what a prompt calls an action, on the device last used.
func (s *State) Name(a Action) string {
	if s.Gamepad && bindings[a].buttonName != "" {
		return s.ButtonName(a)
	}
	return s.KeyName(a)
}

// KeyName returns what the keyboard prints on an action's key.
func (s *State) KeyName(a Action) string {
	if key, chosen := s.keymap[a]; chosen {
		if strings.HasPrefix(key.String(), "Numpad") { // which prints what other keys do too
			return key.String()
		}
		return cmp.Or(modifierName(key), s.labels[a], key.String())
	}
	return cmp.Or(s.labels[a], bindings[a].keyName)
}

// modifierName returns what prompts call a modifier key, and nothing for any other.
func modifierName(key ebiten.Key) string {
	switch key {
	case ebiten.KeyShiftLeft:
		return "L Shift"
	case ebiten.KeyShiftRight:
		return "R Shift"
	case ebiten.KeyControlLeft:
		return "L Ctrl"
	case ebiten.KeyControlRight:
		return "R Ctrl"
	case ebiten.KeyAltLeft:
		return "L Alt"
	case ebiten.KeyAltRight:
		return "R Alt"
	case ebiten.KeyMetaLeft:
		return "L Meta"
	case ebiten.KeyMetaRight:
		return "R Meta"
	}
	return ""
}

// ButtonName returns what the gamepad last used calls an action's button.
func (s *State) ButtonName(a Action) string {
	name := bindings[a].buttonName
	for _, names := range [...][2]string{
		{"A", "Cross"}, {"B", "Circle"}, {"X", "Square"}, {"Y", "Triangle"}, {"RB", "R1"}, {"Start", "Options"}, {"Select", "Share"},
	} {
		if s.Symbols && names[0] == name {
			return names[1]
		}
	}
	return name
}
