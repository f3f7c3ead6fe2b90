package input

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Devices is the hardware's state in one frame.
type Devices struct {
	Keys      []Key // those that were down at any time in the frame
	Typed     []rune
	Composing string // text that an input method has yet to settle
	Shift     bool
	Alt       bool
	Command   bool // Ctrl, or Cmd on a Mac
	Pointer   Pointer
	Pads      []Pad
	Unfocused bool

	keys   []ebiten.Key
	padIDs []ebiten.GamepadID
	method *textinput.Composer
	caret  image.Rectangle
}

// Key is a key that was down during a frame.
type Key struct {
	Code     ebiten.Key // its position, named as on a US keyboard
	Label    string     // what the layout prints on it; read only for shortcuts
	Fresh    bool       // went down in this frame
	Released bool       // went up in this frame
}

// Pad is a gamepad in the standard layout.
type Pad struct {
	Buttons [ebiten.StandardGamepadButtonMax + 1]bool
	X, Y    float64 // the left stick, from -1 to 1
	Symbols bool    // its buttons bear a PlayStation's symbols, and no letters
}

// Grain is how many of the window's pixels Ebitengine must take for one. It keeps
// a picture of that size, which nothing is drawn on, and measures positions by it.
const Grain = 4

// Poll reads the hardware. Call it once in each of the window's updates, with
// [State.Caret].
func (d *Devices) Poll(caret image.Rectangle) {
	d.Unfocused = !ebiten.IsFocused()
	d.Shift = ebiten.IsKeyPressed(ebiten.KeyShift)
	d.Alt = ebiten.IsKeyPressed(ebiten.KeyAlt)
	// Windows reports AltGr, which types characters, as Ctrl with Alt.
	d.Command = ebiten.IsKeyPressed(ebiten.KeyMeta) || ebiten.IsKeyPressed(ebiten.KeyControl) && !d.Alt
	d.Keys, d.keys = d.Keys[:0], inpututil.AppendPressedKeys(d.keys[:0])
	if d.pollText(image.Rectangle{caret.Min.Div(Grain), caret.Max.Div(Grain)}) {
		d.keys = d.keys[:0]
	}
	for _, code := range d.keys {
		key := Key{Code: code, Fresh: inpututil.IsKeyJustPressed(code), Released: inpututil.IsKeyJustReleased(code)}
		if d.Command && key.Fresh {
			key.Label = ebiten.KeyName(code)
		}
		d.Keys = append(d.Keys, key)
	}

	x, y := ebiten.CursorPositionF()
	d.Pointer.X, d.Pointer.Y = x*Grain, y*Grain
	_, d.Pointer.Wheel = ebiten.Wheel()
	d.Pointer.Down = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	d.Pointer.Clicked = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)

	d.Pads, d.padIDs = d.Pads[:0], ebiten.AppendGamepadIDs(d.padIDs[:0])
	for _, id := range d.padIDs {
		d.Pads = append(d.Pads, pollPad(id))
	}
}

func pollPad(id ebiten.GamepadID) (pad Pad) {
	const sony = "4c05" // its USB vendor number, as the fifth and sixth bytes of an SDL ID
	model := ebiten.GamepadSDLID(id)
	pad.Symbols = len(model) >= 12 && model[8:12] == sony
	if !ebiten.IsStandardGamepadLayoutAvailable(id) {
		// Nearly every unknown pad has its stick and face buttons first.
		pad.X, pad.Y = ebiten.GamepadAxisValue(id, 0), ebiten.GamepadAxisValue(id, 1)
		for button := range ebiten.GamepadButton4 {
			pad.Buttons[button] = ebiten.IsGamepadButtonPressed(id, button)
		}
		return pad
	}
	pad.X = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal)
	pad.Y = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical)
	for button := range pad.Buttons {
		pad.Buttons[button] = ebiten.IsStandardGamepadButtonPressed(id, ebiten.StandardGamepadButton(button))
	}
	return pad
}
