package scenes

import (
	"slices"

	"lancade/games"
	"lancade/lobby/client"
	"lancade/lobby/room"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

const (
	bubbleLingers = 2.6 // seconds
	maxBubbles    = 6
)

// reactions are the things that take one key to say. Their order is on the wire.
func reactions() [input.Reactions]string {
	return [...]string{"Nice!", "Oops!", "Help!", "Ha ha!", "Sorry!", "Good game!"}
}

// bubble is a reaction on show.
type bubble struct {
	name, words string
	slot        int
	since       float64
}

// noteGestures shows what others have done since the snapshot before this one.
func (s *stay) noteGestures(before client.Snapshot) {
	if before.Status == s.now.Status {
		return
	}
	for i, m := range s.now.Members {
		if i >= len(before.Members) || before.Members[i].ID != m.ID || before.Members[i].Gesture == m.Gesture {
			continue
		}
		pointer, points := s.round.board.(boards.Pointer)
		switch seat := s.now.Round.SeatOf(m.ID); {
		case !m.Gesture.Points && int(m.Gesture.What) < input.Reactions:
			s.bubbles = append(s.bubbles[max(len(s.bubbles)+1-maxBubbles, 0):], bubble{m.Name, reactions()[m.Gesture.What], m.Slot, s.canvas.Time})
			s.sound.Play(sound.Chat)
		case m.Gesture.Points && points && seat != games.Watcher && s.roundIsCurrent():
			pointer.Pointed(seat, m.Gesture.What)
		}
	}
}

// gesture sends what the player points at or reacts with.
func (s *stay) gesture() {
	if s.dialog != noDialog || s.ui.Focused() == chatField() {
		return
	}
	for i := range input.Reactions {
		if s.ui.Take(input.React1 + input.Action(i)) {
			s.do(&room.Gesture{What: uint16(i)})
		}
	}
	if s.ui.Take(input.React) {
		s.dialog = reactDialog
	}
	if pointer, ok := s.round.board.(boards.Pointer); ok && s.scene == "game" && s.round.scene.Frame.Confirmed != nil {
		if spot, pointed := pointer.Point(&s.round.scene); pointed {
			s.do(&room.Gesture{Points: true, What: spot})
		}
	}
}

// drawReactions offers the reactions to a mouse or a gamepad.
func (s *stay) drawReactions() ui.Answer {
	const columns, rows = 2, 3
	u := s.ui
	r := u.Dialog("React", "", rows*(ui.ButtonHeight+10))
	u.Prefer(ui.ID{Name: "reaction"})
	for i, words := range reactions() {
		action := input.React1 + input.Action(i)
		button := paint.R(r.X+float64(i%columns)*r.W/columns, r.Y+float64(i/columns)*r.H/rows, r.W/columns, r.H/rows).Inset(5, 5)
		if u.ButtonAs(ui.ID{Name: "reaction", N: i}, words, button, ui.Normal) || u.Take(action) {
			s.do(&room.Gesture{What: uint16(i)})
			return ui.Yes
		}
		if !s.input.Gamepad {
			s.canvas.Label(s.input.Name(action), button.Inset(16, 0), paint.Plain(15, theme.Quiet))
		}
	}
	if u.Back() || u.Take(input.React) {
		return ui.No
	}
	return ui.Undecided
}

// drawBubbles stacks reactions down the right edge, clear of the board.
func (s *stay) drawBubbles() {
	c := s.canvas
	s.bubbles = slices.DeleteFunc(s.bubbles, func(b bubble) bool { return c.Time-b.since > bubbleLingers })
	defer c.Restore(c.Pen)
	for i, b := range s.bubbles {
		age, look := c.Time-b.since, theme.Player(b.slot)
		c.Pen.Alpha = paint.Clamp((bubbleLingers - age) / 0.4)
		box := paint.R(c.Bounds().Right()-226*paint.EaseOut(age/0.2), 96+float64(i)*62, 210, 56)
		c.Panel(box, 16, theme.Raised, look.Color)
		box = box.Inset(12, 6)
		c.Mark(box.CutLeft(34).At(0.35, 0.5), 11*paint.Pop(age/0.3), look)
		c.Label(b.name, box.CutTop(17), paint.Plain(13, theme.Quiet))
		c.Label(b.words, box, paint.Bold(24, theme.Text))
	}
}
