package scenes

import (
	"slices"

	"lancade/lobby/client"
	"lancade/lobby/replay"
	"lancade/lobby/room"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// stay is the screens of one visit to a room: lobby, play and results.
type stay struct {
	*App
	visit *Visit
	entry *attempt
	now   client.Snapshot

	lobby   lobby
	sharing sharing
	chat    chat
	round   round
	results results
	watch   watch
	// recorded is the last replay that the player has been told of.
	recorded *replay.Outcome
	bubbles  []bubble
	// briefed holds the games whose goal and keys have been shown.
	briefed map[string]bool

	dialog  roomDialog
	subject room.Member // whom the dialog is about
}

type roomDialog uint8

const (
	noDialog roomDialog = iota
	leaveDialog
	quitDialog
	removeDialog
	addressDialog
	replaceDialog
	invitationDialog
	pauseDialog
	endMatchDialog
	lostDialog
	snakeDialog
	partyDialog
	reactDialog
)

func newStay(a *App, visit *Visit, entry *attempt) *stay {
	return &stay{App: a, visit: visit, entry: entry, now: visit.Client.Snapshot(), chat: newChat(), briefed: map[string]bool{}}
}

// frame draws the screen that the room is at, or reports that the visit has ended.
func (s *stay) frame() bool {
	before := s.now
	if s.now = s.visit.Client.Snapshot(); s.now.Err != nil {
		s.leave()
		again := s.entry.way
		again.typed = false // the address was right, so it needs no mending
		s.fail("You are out of the room", s.now.Err, again)
		return false
	}
	s.draw(before)
	return true
}

// draw shows the room as it is now, and marks what has changed since before.
func (s *stay) draw(before client.Snapshot) {
	if cue, ok := news(before, s.now); ok {
		s.sound.Play(cue)
	}
	if s.now.Phase != before.Phase && !s.parting() {
		s.dialog = noDialog
	}
	s.noteReturn(before)
	s.noteReplay()
	s.noteGestures(before)
	s.chat.update(s.canvas, &s.now)

	switch {
	case s.now.Phase == room.Playing:
		s.theatre.close()
		s.drawPlay()
	case s.drawTheatre():
	case s.now.Phase == room.Results && s.roundIsCurrent() && !s.results.dismissed:
		s.drawResults()
	default:
		s.drawLobby()
	}
	s.canvas.Pen.Alpha = 1
	s.drawBubbles()
	s.gesture()
	s.drawDialog()
	s.drawLost()
}

// news returns the sound of the weightiest change in the room, if there is one.
func news(before, now client.Snapshot) (cue sound.Cue, ok bool) {
	switch {
	case len(now.Members) > len(before.Members), now.Lost == 0 && before.Lost > 0:
		return sound.Join, true
	case len(now.Members) < len(before.Members), now.Lost > 0 && before.Lost == 0:
		return sound.Leave, true
	case now.Lines > before.Lines:
		return sound.Chat, true
	case now.Status == before.Status || now.Phase == room.Playing || before.Phase == room.Playing:
		return 0, false
	case now.Game != before.Game:
		return sound.Handover, true
	}
	for i, m := range now.Members {
		if m.Ready && !before.Members[i].Ready && m.ID != now.Me.ID {
			return sound.Ready, true
		}
	}
	return sound.Move, !now.Hosting() && !slices.Equal(now.Settings, before.Settings)
}

func (s *stay) do(command room.Command) { s.visit.Client.Do(command) }

func (s *stay) leave() {
	s.entry.giveUp()
	s.stay = nil
	s.browse()
}

// parting reports whether the player is being asked about going, which no news interrupts.
func (s *stay) parting() bool { return s.dialog == leaveDialog || s.dialog == quitDialog }

// calledBack reports whether the room needs the screen back from the settings.
func (s *stay) calledBack() bool {
	now := s.visit.Client.Snapshot()
	return now.Err != nil || now.Round.Number != s.now.Round.Number
}

// hostsOthers reports whether leaving would interrupt other people's game.
func (s *stay) hostsOthers() bool {
	return (s.now.Hosting() || s.now.Serving()) && slices.ContainsFunc(s.now.Members, func(m room.Member) bool { return !m.Bot && m.ID != s.now.Me.ID })
}

// askToLeave leaves, after a question if others would suffer by it.
func (s *stay) askToLeave() {
	if s.hostsOthers() {
		s.dialog = leaveDialog
	} else {
		s.leave()
	}
}

// drawNotice draws a line in a pill at the top of the screen.
func (s *stay) drawNotice(text string, border theme.Color) {
	c, style := s.canvas, paint.Plain(17, theme.Text).Centered()
	box := paint.Around(paint.V(c.Bounds().W/2, 30), c.Measure(text, style)+48, 40)
	c.Panel(box, 20, theme.Panel, border)
	c.Label(text, box, style)
}

func (s *stay) drawDialog() {
	u, answer := s.ui, ui.Undecided
	switch s.dialog {
	case noDialog:
	case leaveDialog, quitDialog:
		message := ""
		if s.hostsOthers() {
			message = "The room runs on this computer. It passes to another player, after a short pause."
		}
		title, yes := "Leave the room?", "Leave"
		if s.dialog == quitDialog {
			title, yes = "Quit Lancade?", "Quit"
		}
		if answer = u.Ask(title, message, yes, "Stay", ui.Risky); answer == ui.Yes {
			s.quit = s.dialog == quitDialog
			s.leave()
		}
	case removeDialog:
		message := s.canvas.Join(s.subject.Name, " will be out, and the room gets a new code. From your own network they can come back, unless you lock the room.")
		if answer = u.Ask("Remove this player?", message, "Remove", "Keep", ui.Risky); answer == ui.Yes {
			s.do(&room.Remove{Member: s.subject.ID})
		}
	case endMatchDialog:
		if answer = u.Ask("End the match?", "Everyone goes back to the lobby.", "End the match", "Play on", ui.Risky); answer == ui.Yes {
			s.do(&room.ToLobby{})
		}
	case partyDialog:
		answer = s.drawPartyPlan()
	case reactDialog:
		answer = s.drawReactions()
	case lostDialog:
		answer = s.askWhileLost()
	case addressDialog:
		answer = s.drawAllAddresses()
	case replaceDialog:
		answer = s.askToReplace()
	case invitationDialog:
		answer = s.drawInvitation()
	case snakeDialog:
		answer = s.askSnakeURL()
	case pauseDialog:
		s.drawPause()
	}
	if answer != ui.Undecided {
		s.dialog = noDialog
	}
}

// drawReady draws the button that readies the player, under a name. Call it last
// on its screen: Tab then leads from it to the first widget.
func (s *stay) drawReady(label string, r paint.Rect) {
	if s.now.Me.Watches() {
		return
	}
	kind := ui.Accent
	if s.now.Me.Ready {
		label, kind = "Not ready", ui.Normal
	}
	if s.ui.ButtonAs(readyButton(), label, r, kind) {
		s.do(&room.Ready{On: !s.now.Me.Ready})
	}
}

func readyButton() ui.ID { return ui.Named("ready") }

// awaited says what the next match waits for, and whether that is other people.
func (s *stay) awaited() (text string, others bool) {
	c := s.canvas
	count, first := 0, ""
	for _, m := range s.now.Members {
		if !m.Ready && !m.Watches() && !m.Away && m.ID != s.now.Me.ID {
			if count++; count == 1 {
				first = c.Fit(m.Name, paint.Plain(16, theme.Quiet).Within(170))
			}
		}
	}
	people, _ := s.now.People()
	switch {
	case count == 1:
		return c.Join("Waiting for ", first), true
	case count > 1:
		return c.Join("Waiting for ", first, " and ", c.Number(count-1), " more"), true
	case people < s.now.StartWith:
		return c.Join("Waiting for ", c.Number(s.now.StartWith-people), " more to join"), false
	case s.now.Me.Watches():
		return "You are watching", false
	}
	return "Starts when you are ready", false
}
