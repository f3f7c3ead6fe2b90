package input

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

const frame = 1.0 / 60

func (s *State) step(d Devices) (actions []Action) {
	s.Update(&d, frame)
	for _, p := range s.Presses {
		actions = append(actions, p.Action)
	}
	return actions
}

func TestKeys(t *testing.T) {
	down := func(code ebiten.Key) Key { return Key{Code: code, Fresh: true} }
	tap := func(code ebiten.Key) Key { return Key{Code: code, Fresh: true, Released: true} }
	for name, test := range map[string]struct {
		devices Devices
		want    []Action
	}{
		"a tap within a frame":   {Devices{Keys: []Key{tap(ebiten.KeyW)}}, []Action{Up}},
		"the finished tap first": {Devices{Keys: []Key{down(ebiten.KeyArrowLeft), tap(ebiten.KeyArrowUp)}}, []Action{Up, Left}},
		"a key that stays down":  {Devices{Keys: []Key{{Code: ebiten.KeyW}}}, nil},
		"shift and tab":          {Devices{Shift: true, Keys: []Key{down(ebiten.KeyTab)}}, []Action{Previous}},
		"alt and enter":          {Devices{Alt: true, Keys: []Key{down(ebiten.KeyEnter)}}, []Action{Fullscreen}},
		"select all on AZERTY":   {Devices{Command: true, Keys: []Key{{Code: ebiten.KeyQ, Label: "a", Fresh: true}}}, []Action{SelectAll, React}},
		"steering under ctrl":    {Devices{Command: true, Keys: []Key{{Code: ebiten.KeyA, Label: "a", Fresh: true}}}, []Action{SelectAll, Left}},
		"paste in Cyrillic":      {Devices{Command: true, Keys: []Key{{Code: ebiten.KeyV, Label: "м", Fresh: true}}}, []Action{Paste}},
	} {
		if got := new(State).step(test.devices); !slices.Equal(got, test.want) {
			t.Errorf("%s gives %v, want %v", name, got, test.want)
		}
	}
}

func TestHoldingRepeatsUntilTheFocusIsLost(t *testing.T) {
	var s State
	s.step(Devices{Keys: []Key{{Code: ebiten.KeyArrowDown, Fresh: true}}})
	held, repeats := Devices{Keys: []Key{{Code: ebiten.KeyArrowDown}}}, 0
	for i := range 60 {
		repeats += len(s.step(held))
		if s.Pressed(Down) || !s.Held(Down) || i < 15 && repeats > 0 {
			t.Fatalf("in frame %d: pressed %v, held %v, %d repeats", i, s.Pressed(Down), s.Held(Down), repeats)
		}
	}
	if repeats < 5 {
		t.Errorf("%d repeats in a second", repeats)
	}
	held.Unfocused = true
	for range 60 {
		if got := s.step(held); got != nil || s.Held(Down) {
			t.Fatalf("without the focus: presses %v, held %v", got, s.Held(Down))
		}
	}
}

func TestStick(t *testing.T) {
	var s State
	for i, step := range []struct {
		pads []Pad
		want []Action
		held bool
	}{
		{[]Pad{{X: 0.3, Y: -0.3}}, nil, false}, // drift
		{[]Pad{{X: 0.9, Y: 0.3}}, []Action{Right}, true},
		{[]Pad{{X: 0.5}}, nil, true}, // a wobble is no new press
		{[]Pad{{X: 0.6}}, nil, true},
		{nil, nil, false}, // unplugged
		{[]Pad{{}, {X: 1}}, []Action{Right}, true},
	} {
		if got := s.step(Devices{Pads: step.pads}); !slices.Equal(got, step.want) || s.Held(Right) != step.held {
			t.Errorf("step %d gives %v, held %v", i, got, s.Held(Right))
		}
	}
	if got := s.Name(Back); got != "B" {
		t.Errorf("after the stick, prompts call Back %q", got)
	}
}

func TestRebindingSwapsAndSparesTheArrows(t *testing.T) {
	var s State
	keymap, err := s.Keymap().With(Up, ebiten.KeyE)
	s.Rebind(keymap)
	for key, want := range map[ebiten.Key]Action{ebiten.KeyE: Up, ebiten.KeyW: Secondary, ebiten.KeyArrowUp: Up} {
		if got := s.step(Devices{Keys: []Key{{Code: key, Fresh: true}}}); err != nil || !slices.Equal(got, []Action{want}) {
			t.Errorf("%v gives %v, want %v (%v)", key, got, want, err)
		}
	}
	if s.Name(Up) != "E" || s.Name(Secondary) != "W" {
		t.Errorf("prompts say %q and %q", s.Name(Up), s.Name(Secondary))
	}
	for _, key := range []ebiten.Key{ebiten.KeyArrowLeft, ebiten.KeyEnter, ebiten.KeyEscape, ebiten.KeyF11} {
		if _, err := keymap.With(Chat, key); !errors.Is(err, ErrReserved) {
			t.Errorf("choosing %v gives %v", key, err)
		}
	}
}

func TestAnyKeymapSurvivesTheSettingsFile(t *testing.T) {
	dice, controls := rand.New(rand.NewPCG(1, 2)), Controls()
	pool := []ebiten.Key{ebiten.KeyW, ebiten.KeyA, ebiten.KeyS, ebiten.KeyD, ebiten.KeyE, ebiten.KeySpace, ebiten.KeyShiftLeft, ebiten.KeyDigit9}
	var keymap Keymap
	for range 500 {
		keymap, _ = keymap.With(controls[dice.IntN(len(controls))].Action, pool[dice.IntN(len(pool))])
		if read, err := ParseKeymap(keymap.Names()); err != nil || !maps.Equal(read, keymap) {
			t.Fatalf("%v came back as %v (%v)", keymap, read, err)
		}
	}
}

func TestPromptsFollowTheLastDevice(t *testing.T) {
	var s State
	for i, other := range []Devices{{Keys: []Key{{Code: ebiten.KeyP, Fresh: true}}}, {Pointer: Pointer{Clicked: true}}} {
		s.step(Devices{Pads: []Pad{{X: 1}}})
		onPad := s.Name(Chat)
		if s.step(other); onPad != "Y" || s.Name(Chat) != "T" {
			t.Errorf("case %d: chat is %q and then %q", i, onPad, s.Name(Chat))
		}
	}
}

func TestKeysGoByPositionAndAreNamedByLayout(t *testing.T) {
	for want, layout := range map[string]map[ebiten.Key]string{
		"Z Q Space": {ebiten.KeyW: "z", ebiten.KeyA: "q", ebiten.KeySpace: " "},
		"Ц Ф Space": {ebiten.KeyW: "ц", ebiten.KeyA: "ф"},
	} {
		var s State
		s.ReadLayout(func(key ebiten.Key) string { return layout[key] })
		pressed := s.step(Devices{Keys: []Key{{Code: ebiten.KeyW, Fresh: true}, {Code: ebiten.KeyArrowLeft, Fresh: true}}})
		if got := s.Name(Up) + " " + s.Name(Left) + " " + s.Name(Primary); got != want || !slices.Equal(pressed, []Action{Up, Left}) {
			t.Errorf("prompts say %q, want %q; pressed %v", got, want, pressed)
		}
	}
}

func TestAPlayStationsButtonsGoByTheirSymbols(t *testing.T) {
	var s State
	if s.step(Devices{Pads: []Pad{{}, {X: 1, Symbols: true}}}); s.Name(Confirm) != "Cross" || s.Name(Back) != "Circle" {
		t.Errorf("prompts say %q and %q", s.Name(Confirm), s.Name(Back))
	}
}
