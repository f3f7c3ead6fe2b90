package ui

import (
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// keyboard is the keys on the screen, with which a gamepad types.
type keyboard struct {
	field       *Field // nil while it is shut
	served      bool   // its field was drawn in this frame
	press       input.Action
	page        int
	row, column int
}

// Under the characters is a row of commands, each two columns wide.
const keyColumns, keyRows, pages = 10, 5, 3

// The commands.
const (
	pageKey = iota
	pasteKey
	spaceKey
	eraseKey
	doneKey
)

// keyPages returns the characters of each page. The first has all that an
// address or a share code needs.
func keyPages() [pages]string {
	return [...]string{
		"1234567890" + "qwertyuiop" + "asdfghjkl-" + "zxcvbnm.:@",
		"1234567890" + "QWERTYUIOP" + "ASDFGHJKL'" + "ZXCVBNM,!?",
		"()[]/_+=#&" + "*%;\"<>àáâä" + "ãåæçèéêëíï" + "ñóôöøúüßłš",
	}
}

func (k *keyboard) character(row, column int) string {
	page, from, n := keyPages()[k.page], 0, row*keyColumns+column
	for i := range page {
		if n == 0 {
			from = i
		} else if n < 0 {
			return page[from:i]
		}
		n--
	}
	return page[from:]
}

// feedKeyboard gives an open keyboard the frame's press, before any widget sees it.
func (u *UI) feedKeyboard() {
	k := &u.keyboard
	if !k.served || !u.Input.Gamepad {
		k.field = nil
	}
	if k.served, k.press = false, input.None; k.field != nil {
		k.press, u.press = u.press.Action, input.Press{}
	}
}

// serveKeyboard opens or works the keyboard for the field that has the focus, and
// reports whether the player is done with it.
func (u *UI) serveKeyboard(f *Field) (done bool) {
	k := &u.keyboard
	if k.field == nil && u.Input.Gamepad && u.Take(input.Primary) {
		*k, u.Feedback = keyboard{field: f, row: 1}, Selected
	}
	if k.served = k.field == f; !k.served || k.press == input.None {
		return false
	}
	command, stride := -1, 1
	if k.row == keyRows-1 {
		stride = 2
	}
	u.Feedback = Moved
	switch k.press {
	case input.Up:
		k.row = (k.row + keyRows - 1) % keyRows
	case input.Down:
		k.row = (k.row + 1) % keyRows
	case input.Left:
		k.column = (k.column + keyColumns - stride) % keyColumns
	case input.Right:
		k.column = (k.column + stride) % keyColumns
	case input.Previous:
		f.edit(input.Left)
	case input.Next:
		f.edit(input.Right)
	case input.Back:
		k.field, u.Feedback = nil, WentBack
	case input.Secondary:
		command = eraseKey
	case input.Chat:
		command = spaceKey
	case input.Menu:
		command = doneKey
	case input.Primary:
		if k.row == keyRows-1 {
			command = k.column / 2
		} else {
			u.enter(f, k.character(k.row, k.column))
		}
	}
	switch command {
	case pageKey:
		k.page = (k.page + 1) % pages
	case pasteKey:
		u.Clipboard.paste()
	case spaceKey:
		u.enter(f, " ")
	case eraseKey:
		f.edit(input.Erase)
	case doneKey:
		k.field, u.Feedback = nil, Selected
	}
	return command == doneKey
}

// drawKeyboard draws the keyboard over all else, and reports whether it is open.
func (u *UI) drawKeyboard() bool {
	c, k := u.Canvas, &u.keyboard
	if k.field == nil || !k.served {
		return false
	}
	const keyWidth, keyHeight, pad = 62, 50, 20
	const height = keyRows*keyHeight + 2*pad + 86
	c.Box(c.Bounds(), theme.Background.Alpha(0.6))
	r := paint.Around(c.Bounds().At(0.5, 1).Sub(paint.V(0, height/2+24)), keyColumns*keyWidth+2*pad, height)
	c.Panel(r, 20, theme.Panel, theme.Wall)
	r = r.Inset(pad, pad)
	line := r.CutTop(58).Inset(3, 4).Moved(paint.V(0, -4))
	c.Panel(line, 10, theme.Background, theme.Wall)
	// A copy, since the field itself scrolls to fit another width.
	echo := *k.field
	u.drawLine(&echo, line.Inset(14, 0), paint.Plain(22, theme.Text), true)
	name := u.Input.Name
	hint := c.Join(name(input.Primary), " types · ", name(input.Secondary), " erases · ", name(input.Chat), " space · ", name(input.Menu), " done · ", name(input.Back), " closes")
	c.Label(hint, r.CutBottom(20), paint.Plain(15, theme.Quiet).Centered())

	key := func(label string, area paint.Rect, chosen bool, size float64) {
		fill, ink := theme.Raised, theme.Text
		if chosen {
			fill, ink = theme.Accent, theme.Background
		}
		c.Round(area.Inset(3, 3), 9, fill)
		c.Label(label, area, paint.Plain(size, ink).Centered())
	}
	for row := range keyRows - 1 {
		keys := r.CutTop(keyHeight)
		for column := range keyColumns {
			key(k.character(row, column), keys.CutLeft(keyWidth), row == k.row && column == k.column, 22)
		}
	}
	keys := r.CutTop(keyHeight)
	for i, label := range [...]string{[...]string{"ABC", "#é", "abc"}[k.page], "Paste", "Space", "Erase", "Done"} {
		key(label, keys.CutLeft(2*keyWidth), k.row == keyRows-1 && i == k.column/2, 17)
	}
	return true
}
