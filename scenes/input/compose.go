package input

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
)

// pollText reads what was typed: through the system's input method while a text
// field has its caret somewhere. It reports whether that method used the keys.
func (d *Devices) pollText(caret image.Rectangle) (composing bool) {
	d.Typed = d.Typed[:0]
	if caret.Empty() {
		if d.method != nil {
			d.method.Cancel()
		}
		d.Typed = ebiten.AppendInputChars(d.Typed)
		return false
	}
	if d.caret = caret; d.method == nil {
		d.method = &textinput.Composer{
			OnNewSession:  func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: d.caret} },
			OnComposition: func(c *textinput.Composition) { d.Composing = c.Text() },
			OnCommit:      func(c *textinput.Commit) { d.Typed = append(d.Typed, []rune(c.Text())...) },
		}
	}
	before := d.Composing
	if _, err := d.method.Update(); err != nil {
		d.Typed = ebiten.AppendInputChars(d.Typed) // plain typing needs no input method
	}
	// The Enter or Esc that ends a composition is the method's, too. One that
	// merely shares a frame with a plain letter is not.
	return before != "" || d.Composing != ""
}
