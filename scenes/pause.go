package scenes

import (
	"lancade/lobby/room"
	"lancade/scenes/paint"
	"lancade/scenes/ui"
)

// drawPause draws the menu over a round, which goes on meanwhile.
func (s *stay) drawPause() {
	u := s.ui
	const pitch = ui.ButtonHeight + 12
	rows := 3.0
	if s.now.Hosting() {
		rows++
	}
	if s.now.Me.SitsOut {
		rows++
	}
	steering := s.art[s.now.Game].LeftRight
	if steering {
		rows++
	}
	r := u.Dialog("Menu", s.canvas.Join("The game goes on meanwhile.\n", s.art[s.now.Game].Keys(s.canvas, s.input), "."), rows*pitch-12)
	button := func(label string, kind ui.Kind) bool {
		return u.Button(label, r.CutTop(pitch).Inset(0, 6).Moved(paint.V(0, -6)), kind)
	}
	u.Prefer(ui.Named("Back to the game"))
	if button("Back to the game", ui.Accent) || u.Back() {
		s.dialog = noDialog
	}
	if steering {
		s.drawSteering(r.CutTop(pitch).Inset(0, 12).Moved(paint.V(0, -6)))
	}
	if s.now.Me.SitsOut && button("Join the next round", ui.Normal) {
		s.do(&room.Ready{On: true})
		s.dialog = noDialog
	}
	if button("Settings", ui.Normal) {
		s.dialog, s.settings = noDialog, newSettings(s.App)
	}
	if s.now.Hosting() && button("End the match", ui.Normal) {
		if s.dialog = endMatchDialog; !s.hostsOthers() {
			s.do(&room.ToLobby{})
			s.dialog = noDialog
		}
	}
	if button("Leave the room", ui.Risky) {
		s.askToLeave()
	}
}
