package scenes

import (
	"errors"
	"strings"

	"lancade/lobby/invite"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// drawSteps shows how far a join by code has come.
func (a *App) drawSteps(reached invite.Step) ui.Answer {
	const rowHeight = 36
	steps := [...]string{
		invite.Looking: "Reaching a meeting point", invite.Asking: "Asking for the room",
		invite.Connecting: "Opening a link to the host", invite.Entering: "Entering the room",
	}
	c, r := a.canvas, a.ui.Dialog("Joining", "", float64(len(steps))*rowHeight+20+ui.ButtonHeight)
	for step, label := range steps {
		row, style := r.CutTop(rowHeight), paint.Plain(19, theme.Quiet)
		switch mark := row.CutLeft(34).At(0.3, 0.5); {
		case invite.Step(step) < reached:
			a.drawTick(mark)
		case invite.Step(step) == reached:
			c.Circle(mark, 6+2*paint.Pulse(c.Time, 1.2), theme.Accent)
			style.Color = theme.Text
		default:
			c.Ring(mark, 6, 2, theme.Wall)
		}
		c.Label(label, row, style)
	}
	return a.drawBusy(r)
}

func (a *App) drawTick(at paint.Vec) {
	foot := at.Add(paint.V(-2, 5))
	a.canvas.Capsule(at.Add(paint.V(-7, 0)), foot, 3, theme.Good)
	a.canvas.Capsule(foot, at.Add(paint.V(7, -6)), 3, theme.Good)
}

// drawReply holds the reply to an invitation until the host has pasted it.
func (a *App) drawReply(reply string) ui.Answer {
	a.scene = "reply"
	answer := a.ui.Ask("Send the host your reply",
		"Copy the reply and send it back the way the invitation came. Keep this open: you are in as soon as the host pastes it.",
		"Copy the reply", "Cancel", ui.Accent)
	if answer == ui.Yes {
		a.ui.Clipboard.CopyAs("the reply", reply)
	}
	return answer
}

// nameCause makes a known cause the title, and leaves the advice as the message.
func (f *failure) nameCause(err error) {
	for _, cause := range []error{invite.ErrNoRoom, invite.ErrNoRendezvous, invite.ErrBlocked} {
		if advice, ok := strings.CutPrefix(err.Error(), cause.Error()+". "); ok && errors.Is(err, cause) {
			f.title, f.message = strings.TrimSuffix(sentence(cause.Error()), "."), sentence(advice)
		}
	}
}
