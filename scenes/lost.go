package scenes

import (
	"time"

	"lancade/lobby/client"
	"lancade/lobby/protocol"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// offerAfter is how long a lost room is looked for before the player is asked
// what to do. An heir would have taken over by then.
const offerAfter = 3 * time.Second

// drawLost says that the room is being looked for.
func (s *stay) drawLost() {
	if s.now.Lost > 0 && s.dialog != lostDialog {
		s.drawNotice("Lost the host. Reconnecting…", theme.Danger)
	}
}

// noteReturn follows the search for a lost room, from the snapshot before this one.
func (s *stay) noteReturn(before client.Snapshot) {
	switch {
	case s.now.Lost >= offerAfter && !s.parting():
		s.dialog = lostDialog
	case s.now.Lost == 0 && s.dialog == lostDialog:
		s.dialog = noDialog
	}
	if keeper, ok := s.now.Member(s.now.Epoch.Keeper); ok && s.now.Epoch != before.Epoch {
		if s.now.Serving() {
			s.ui.Toast("The room now runs on this computer.")
		} else {
			s.ui.Toast(keeper.Name + " has taken over the room.")
		}
	}
}

func (s *stay) askWhileLost() ui.Answer {
	c := s.canvas
	left := c.Number(max(int((protocol.Patience - s.now.Lost).Seconds()), 0))
	message := c.Join("Either the host has gone or your connection has. Trying to get you back in for another ", left,
		" s.\nOr go on with bots in a room of your own; the scores are kept.")
	r := s.ui.Dialog("Reconnecting…", message, ui.ButtonHeight)
	switch s.ui.Answers(r, "Go on with bots", "Leave", ui.Accent) {
	case ui.Yes:
		s.visit.Client.GoAlone()
	case ui.No:
		s.dialog = leaveDialog
	}
	return ui.Undecided
}
