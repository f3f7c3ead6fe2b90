package ui

import (
	"math"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// Field is one line of text being edited. A character is what a reader would
// call one, however many code points it has.
type Field struct {
	Hint  string // shown while it is empty
	Limit int    // characters

	text     string
	caret    int  // bytes
	selected bool // all of it, so that typing replaces it
	scroll   float64
	edited   float64 // when, on the canvas's clock
}

// Text returns what has been typed.
func (f *Field) Text() string { return f.text }

// Set replaces the text and selects it.
func (f *Field) Set(text string) { f.text, f.caret, f.selected = text, len(text), text != "" }

// insert types text at the caret, and reports whether all of it fitted.
func (f *Field) insert(text string) bool {
	if f.selected {
		f.Set("")
	}
	const maxBytesEach = 32 // a character can take any number of accents
	characters := uniseg.NewGraphemes(text)
	for characters.Next() {
		character := characters.Str()
		if strings.ContainsFunc(character, unicode.IsControl) {
			character = " "
		}
		longer := f.text[:f.caret] + character + f.text[f.caret:]
		if uniseg.GraphemeClusterCount(longer) > f.Limit || len(longer) > f.Limit*maxBytesEach {
			return false
		}
		f.text, f.caret = longer, f.caret+len(character)
	}
	return true
}

// neighbours returns where the character before the caret starts and the one after it ends.
func (f *Field) neighbours() (before, after int) {
	characters := uniseg.NewGraphemes(f.text)
	for characters.Next() {
		from, to := characters.Positions()
		if to > f.caret {
			return before, to
		}
		before = from
	}
	return before, len(f.text)
}

// edit applies an action, and reports whether it meant anything here.
func (f *Field) edit(a input.Action) bool {
	before, after := f.neighbours()
	switch {
	case a == input.SelectAll:
		f.Set(f.text)
		return true
	case f.selected && (a == input.Erase || a == input.Delete):
		f.Set("")
	case a == input.Erase:
		f.text, f.caret = f.text[:before]+f.text[f.caret:], before
	case a == input.Delete:
		f.text = f.text[:f.caret] + f.text[after:]
	case a == input.Home, a == input.Left && f.selected:
		f.caret = 0
	case a == input.End, a == input.Right && f.selected:
		f.caret = len(f.text)
	case a == input.Left && f.caret > 0:
		f.caret = before
	case a == input.Right && f.caret < len(f.text):
		f.caret = after
	default:
		return false
	}
	f.selected = false
	return true
}

// Field draws a text field and reports whether the player confirmed it.
func (u *UI) Field(id ID, f *Field, r paint.Rect) bool {
	c, t := u.Canvas, u.reach(id, r, 10)
	style, inner := paint.Plain(min(r.H*0.42, 22), theme.Text), r.Inset(14, 0)
	if t.Used {
		f.caret, f.selected = c.Fitting(f.text, style, u.pointer.X-inner.X+f.scroll+style.Size/4), false
	}
	confirmed := false
	if t.Focused {
		confirmed = u.serveKeyboard(f)
		u.typeInto(f)
	}
	c.Panel(r, 10, theme.Background, theme.Line.Mix(theme.Wall, t.Warmth))
	if t.Focused && u.Input.Gamepad && u.keyboard.field == nil {
		inner.CutRight(c.Label(c.Join(u.Input.Name(input.Primary), " types"), inner, paint.Plain(14, theme.Accent).RightAligned()) + 8)
	}
	u.drawLine(f, inner, style, t.Focused)
	return confirmed || t.Focused && u.Take(input.Confirm)
}

// drawLine draws a field's text, with what an input method is composing at its caret.
func (u *UI) drawLine(f *Field, inner paint.Rect, style paint.Style, focused bool) {
	c := u.Canvas
	defer c.Restore(c.Pen)
	before, composing, after := f.text[:f.caret], "", f.text[f.caret:]
	if focused {
		composing = u.Input.Composing
	}
	selected := f.selected && focused
	if selected && composing != "" {
		before, after, selected = "", "", false
	}
	shown := c.Join(before, composing, after)
	width, caret := c.Measure(shown, style), c.Measure(shown[:len(before)+len(composing)], style)
	f.scroll = max(min(f.scroll, caret, width-inner.W), caret-inner.W, 0)
	if width > inner.W {
		c.Clip(inner.Inset(-2, 0))
	}
	start := inner.At(0, 0.5).Sub(paint.V(f.scroll, 0))
	line := paint.R(start.X, start.Y-style.Size*0.65, width, style.Size*1.3)
	if focused && !u.Input.Gamepad {
		u.Input.Caret = c.Pixels(paint.R(line.X+caret, line.Y, 2, line.H))
	}
	if under := c.Measure(composing, style); under > 0 {
		c.Box(paint.R(line.X+caret-under, line.Bottom(), under, 2), theme.Accent)
	}
	if selected {
		c.Box(line, theme.Wall)
	} else if focused && math.Mod(c.Time-f.edited, 1) < 0.6 {
		c.Box(paint.R(line.X+caret-1, line.Y, 2, line.H), theme.Accent)
	}
	if shown == "" {
		c.Label(f.Hint, inner.Inset(3, 0), paint.Plain(style.Size, theme.Quiet.Alpha(0.8)))
	}
	c.Text(shown, start, style)
}

func (u *UI) typeInto(f *Field) {
	u.typing = true
	if u.press.Types {
		u.press = input.Press{}
	}
	u.enter(f, string(u.Input.Typed)+strings.TrimSpace(poll(u.Clipboard.pasted)))
	if u.Take(input.Paste) {
		u.Clipboard.paste()
	}
	if a := u.press.Action; a != input.None && f.edit(a) {
		u.Take(a)
		f.edited, u.Feedback = u.Canvas.Time, Typed
	}
}

func (u *UI) enter(f *Field, typed string) {
	if typed != "" {
		f.edited, u.Feedback = u.Canvas.Time, Typed
		if !f.insert(typed) {
			u.Refuse(u.Canvas.Join("There is room for ", u.Canvas.Number(f.Limit), " characters."))
		}
	}
}
