package ui

import "github.com/atotto/clipboard"

// Clipboard copies and pastes without holding up a frame: on Linux each use
// runs another program.
type Clipboard struct {
	read   func() (string, error)
	write  func(string) error
	pasted chan string
	notes  chan string
}

// NewClipboard returns a clipboard that is kept by two functions.
func NewClipboard(read func() (string, error), write func(string) error) Clipboard {
	return Clipboard{read, write, make(chan string, 1), make(chan string, 1)}
}

// SystemClipboard returns the desktop's clipboard.
func SystemClipboard() Clipboard { return NewClipboard(clipboard.ReadAll, clipboard.WriteAll) }

// Copy puts text on the clipboard. A toast says how that went.
func (b Clipboard) Copy(text string) { b.CopyAs(text, text) }

// CopyAs is Copy for a text that is better named than shown.
func (b Clipboard) CopyAs(name, text string) {
	go func() {
		if err := b.write(text); err != nil {
			b.fail("Could not copy: " + err.Error())
		} else {
			offer(b.notes, "Copied "+name)
		}
	}()
}

// paste asks for the clipboard's text, which arrives on b.pasted.
func (b Clipboard) paste() {
	go func() {
		if text, err := b.read(); err != nil {
			b.fail("The clipboard holds no text.")
		} else {
			offer(b.pasted, text)
		}
	}()
}

func (b Clipboard) fail(reason string) {
	if clipboard.Unsupported {
		reason = "Copy and paste need xclip, xsel or wl-clipboard. Install one, then start Lancade again."
	}
	offer(b.notes, reason)
}

func (b Clipboard) note() string { return poll(b.notes) }

func offer(to chan<- string, text string) {
	select {
	case to <- text:
	default:
	}
}

func poll(from <-chan string) string {
	select {
	case text := <-from:
		return text
	default:
		return ""
	}
}
