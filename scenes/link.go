package scenes

import (
	"lancade/lobby/sharecode"
	"lancade/scenes/ui"
)

// offer is a link that has been opened. Any web page can open one, so nothing is
// contacted until the player agrees.
type offer struct {
	code    sharecode.Code // zero if the link holds none
	message string
}

// OpenLink offers to join the room that a link names, as soon as the menu is free.
func (a *App) OpenLink(link string) {
	code, err := sharecode.Parse(link)
	o := &offer{code: code, message: "The link's code is " + code.String() + ". Its host will see your name and your internet address."}
	if err != nil {
		o.message = sentence(err.Error()) + " Ask the host to send it again."
	}
	a.menu.offer = o
	if a.screen != "" && a.screen != "menu" {
		a.ui.Toast("Go back to the menu to follow the link.")
	}
}

func (a *App) drawOffer(o *offer) {
	a.scene = "link"
	title, yes, no := "Join this room?", "Join", "Not now"
	if o.code.IsZero() {
		title, yes, no = "That link does not work", "", "Back"
	}
	switch a.ui.Ask(title, o.message, yes, no, ui.Accent) {
	case ui.Yes:
		a.menu.offer = nil
		a.enter(a.joining(o.code.String(), false))
	case ui.No:
		a.menu.offer = nil
	case ui.Undecided:
	}
}
