package ui

import (
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

type dialog struct {
	name  string
	since float64 // on the canvas's clock
}

// Dialog draws a box with a title and a message over all else, and returns the
// space of some height that it leaves below them. Until the frame ends, only
// widgets drawn after it get input.
func (u *UI) Dialog(title, message string, height float64) paint.Rect {
	const width, pad, titleHeight = 600, 32, 52
	c := u.Canvas
	u.dialog = u.opened
	if u.dialog.name != title {
		if u.opened.name == "" {
			u.underDialog = u.focus
		}
		u.dialog, u.focus, u.ring = dialog{title, c.Time}, ID{}, paint.Rect{}
	}
	u.targets, u.preferred, u.typing = u.targets[:0], ID{}, false

	body := paint.Plain(18, theme.Quiet)
	words := min(c.ParagraphHeight(message, width-2*pad, body), 12*body.LineHeight())
	if words > 0 {
		words += 20
	}
	in := paint.EaseOut((c.Time - u.dialog.since) / 0.16)
	c.Box(c.Bounds().Inset(-40, -40), theme.Background.Alpha(0.78))
	box := paint.Around(c.Bounds().Center().Add(paint.V(0, 14*(1-in))), width, 2*pad+titleHeight+words+height-8)
	c.Panel(box, 20, theme.Panel, theme.Wall)
	box = box.Inset(pad, pad)
	box.CutTop(-8)
	c.Label(title, box.CutTop(titleHeight), paint.Bold(30, theme.Text))
	c.Paragraph(message, box.CutTop(words), body)
	return box
}

// ButtonHeight is the height of a dialog's buttons.
const ButtonHeight = 52

// Answer is what a player said to a question.
type Answer uint8

// The answers.
const (
	Undecided Answer = iota
	Yes
	No
)

// Answers draws a dialog's buttons along the bottom of r: no, which going back
// also means, and yes unless it is empty. A risky yes starts without the focus.
func (u *UI) Answers(r paint.Rect, yes, no string, kind Kind) Answer {
	if yes == "" || kind == Risky {
		u.Prefer(Named(no))
	} else if u.preferred == (ID{}) {
		u.Prefer(Named(yes))
	}
	row := r.CutBottom(ButtonHeight)
	answer := Undecided
	if u.Button(no, row.CutLeft(170), Normal) || u.Back() {
		answer = No
	}
	row.CutLeft(16)
	if yes != "" && u.Button(yes, row, kind) {
		answer = Yes
	}
	return answer
}

// Ask draws a dialog that has nothing but [UI.Answers].
func (u *UI) Ask(title, message, yes, no string, kind Kind) Answer {
	return u.Answers(u.Dialog(title, message, ButtonHeight), yes, no, kind)
}

type toast struct {
	text         string
	since, until float64
}

// Toast shows a passing message, for long enough to read it.
func (u *UI) Toast(text string) {
	now := u.Canvas.Time
	u.toast = toast{text, now, now + 1.5 + float64(len(text))/18}
}

func (u *UI) drawToast() {
	c := u.Canvas
	if note := u.Clipboard.note(); note != "" {
		u.Toast(note)
	}
	if c.Time >= u.toast.until {
		return
	}
	defer c.Restore(c.Pen)
	c.Pen.Alpha = paint.EaseOut(min(c.Time-u.toast.since, u.toast.until-c.Time) / 0.2)
	style := paint.Plain(17, theme.Text).Centered()
	box := paint.Around(paint.V(c.Bounds().W/2, 16+22*c.Pen.Alpha), min(c.Measure(u.toast.text, style), 1100)+48, 44)
	c.Panel(box, 22, theme.Raised, theme.Accent)
	c.Label(u.toast.text, box.Inset(20, 0), style)
}

// Refuse says why something cannot be done.
func (u *UI) Refuse(reason string) {
	u.Feedback = Refused
	u.Toast(reason)
}
