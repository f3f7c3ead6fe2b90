// Package input turns keyboard, mouse and gamepads into named actions.
//
// [Devices.Poll] alone touches the hardware. [State.Update] works from what it
// read, so all the logic runs without a display.
package input

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// Action is something that a player means, on whichever device.
type Action uint8

// The actions. The four directions have the values of a grid's headings.
const (
	None Action = iota
	Up
	Right
	Down
	Left
	Primary   // a game's main button; in a menu, the same as Confirm
	Secondary // a game's other button
	Confirm
	Back
	Menu
	Chat
	React  // offers the reactions
	React1 // and the five after it: says one at once
	React2
	React3
	React4
	React5
	React6
	Next
	Previous
	Fullscreen
	Graphs
	Annotations // shows or hides them
	Erase
	Delete
	Home
	End
	Paste
	SelectAll
	actions
)

// Reactions is how many of those there are.
const Reactions = int(React6-React1) + 1

// IsDirection reports whether a is Up, Right, Down or Left.
func (a Action) IsDirection() bool { return a >= Up && a <= Left }

func (a Action) repeats() bool {
	return a.IsDirection() || a == Erase || a == Delete || a == Next || a == Previous
}

// Press is one use of an action.
type Press struct {
	Action Action
	Repeat bool // made by holding on; games ignore these
	Types  bool // its key also types a character; text fields ignore these
	// Modifier is a key like Shift, which a player may have chosen for a game, but
	// which must not press a button on its way to Shift+Tab.
	Modifier bool
}

// Pointer is the mouse, in the window's pixels.
type Pointer struct {
	X, Y    float64
	Wheel   float64 // notches away from the player
	Down    bool
	Clicked bool // went down in this frame
}

// Timing of repeats, in seconds, and the tilts at which a stick takes hold and lets go.
const (
	repeatDelay    = 0.38
	repeatInterval = 0.06
	stickEngage    = 0.55
	stickRelease   = 0.35
)

// State is what the player is doing in this frame.
type State struct {
	// Presses are in the order that they happened, as far as that is known:
	// within a frame, keys that are already up again come first.
	Presses []Press
	Typed   []rune
	// Composing is text that an input method has yet to settle. Caret is for a text
	// field to set in each frame: where, in pixels, that method shows its choices.
	Composing string
	Caret     image.Rectangle
	// Struck is the keys that went down in this frame, whatever they mean.
	Struck []ebiten.Key
	// Labelled is false while prompts wait for [State.ReadLayout].
	Labelled bool
	Pointer  Pointer
	// PointerMoved and Gamepad tell which device is in use.
	PointerMoved, Gamepad bool
	// Symbols is that of the [Pad] last used.
	Symbols bool
	// Unfocused means that another window has the keys.
	Unfocused bool
	// LeftRight is the player's wish to steer by turns, rather than by headings.
	LeftRight bool
	// Stick is the exact tilt of a stick that is holding a direction, or zero.
	Stick struct{ X, Y float64 }

	keymap    Keymap
	held      [actions]bool
	padHeld   [actions]bool
	tilted    [actions]bool
	labels    [actions]string
	repeating Press
	repeatIn  float64
}

// Held reports whether an action is down, or was at any time in this frame.
func (s *State) Held(a Action) bool { return s.held[a] }

// Pressed reports whether an action began in this frame.
func (s *State) Pressed(a Action) bool {
	return slices.ContainsFunc(s.Presses, func(p Press) bool { return p.Action == a && !p.Repeat })
}

// Update takes in a frame's devices, dt seconds after the last.
func (s *State) Update(d *Devices, dt float64) {
	s.PointerMoved = d.Pointer.X != s.Pointer.X || d.Pointer.Y != s.Pointer.Y
	s.Presses, s.Typed, s.Pointer, s.held = s.Presses[:0], s.Typed[:0], d.Pointer, [actions]bool{}
	s.Composing, s.Caret, s.Struck = d.Composing, image.Rectangle{}, s.Struck[:0]
	s.Gamepad, s.Unfocused = s.Gamepad && !d.Pointer.Clicked, d.Unfocused
	if !d.Unfocused {
		s.Typed = append(s.Typed, d.Typed...)
		s.readKeys(d)
	}
	s.readPads(d)

	s.repeatIn -= dt
	switch {
	case len(s.Presses) > 0:
		s.repeating, s.repeatIn = s.Presses[len(s.Presses)-1], repeatDelay
	case !s.held[s.repeating.Action]:
		s.repeating = Press{}
	case s.repeatIn <= 0 && s.repeating.Action.repeats():
		s.repeating.Repeat, s.repeatIn = true, repeatInterval
		s.Presses = append(s.Presses, s.repeating)
	}
}

func (s *State) readKeys(d *Devices) {
	for _, key := range d.Keys {
		if key.Fresh && !eitherSide(key.Code) {
			s.Struck, s.Gamepad = append(s.Struck, key.Code), false
		}
	}
	for _, released := range [...]bool{true, false} {
		for _, key := range d.Keys {
			for _, press := range [...]Press{d.shortcut(key), d.meaning(key, s.keymap)} {
				if key.Released != released || press.Action == None {
					continue
				}
				s.held[press.Action] = true
				if key.Fresh {
					s.Presses = append(s.Presses, press)
				}
			}
		}
	}
}

func (s *State) readPads(d *Devices) {
	var held, tilted [actions]bool
	s.Stick.X, s.Stick.Y = 0, 0
	for _, pad := range d.Pads {
		for button, down := range pad.Buttons {
			if down {
				held[padAction(ebiten.StandardGamepadButton(button))], s.Symbols = true, pad.Symbols
			}
		}
		tilts := [...]float64{Up: -pad.Y, Right: pad.X, Down: pad.Y, Left: -pad.X}
		for a := Up; a <= Left; a++ {
			// A stick points one of eight ways, and must leave one well before it lets go.
			need, share := stickEngage, 0.6
			if s.tilted[a] {
				need, share = stickRelease, 0.45
			}
			if tilts[a] > need && tilts[a] > share*math.Hypot(pad.X, pad.Y) {
				held[a], tilted[a], s.Symbols = true, true, pad.Symbols
				if !d.Unfocused {
					s.Stick.X, s.Stick.Y = pad.X, pad.Y
				}
			}
		}
	}
	for a := Up; a < actions && !d.Unfocused; a++ {
		if held[a] && !s.padHeld[a] {
			s.Presses, s.Gamepad = append(s.Presses, Press{Action: a}), true
		}
		s.held[a] = s.held[a] || held[a]
	}
	s.padHeld, s.tilted = held, tilted
}
