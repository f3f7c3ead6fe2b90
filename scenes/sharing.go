package scenes

import (
	"sync/atomic"

	"lancade/lobby/invite"
	"lancade/lobby/sharecode"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// sharing is how the lobby shows the ways into its room.
type sharing struct {
	told  string // the room's status says this, which is parsed only when it changes
	share invite.Share
	code  sharecode.Code
	text  string // of code
	link  string
	ways  []string // the link and the addresses, kept for its memory

	byHand *atomic.Pointer[byHand]
	reply  ui.Field
}

// byHand is how far an invitation has come. It is all zero while one is being made.
type byHand struct {
	invitation        *invite.Invitation
	linking, admitted bool
	err               error
}

// follow keeps up with the room's code. The door knows a new one first.
func (h *sharing) follow(told string, door *invite.Host) {
	if told != h.told {
		h.told, h.share = told, invite.ParseShare(told)
	}
	code := h.share.Code
	if door != nil {
		code = door.Code()
	}
	if code != h.code {
		h.code, h.text, h.link = code, code.String(), code.Link()
	}
}

// drawWaysIn takes the right of the header for the room's code and its best address.
func (s *stay) drawWaysIn(header *paint.Rect) {
	door, addresses := s.visit.Door(), s.visit.Addresses()
	if s.sharing.follow(s.now.Invitation, door); s.sharing.text != "" {
		s.drawCode(header, door)
	}
	if len(addresses) == 0 {
		return
	}
	style := paint.Plain(17, theme.Text)
	r := s.headerPanel(header, min(s.canvas.Measure(addresses[0], style), 190)+94)
	if s.ui.Button("More", r.CutRight(80).Inset(3, 2), ui.Normal) {
		s.dialog = addressDialog
	}
	s.captioned(r, "Address", theme.Quiet, addresses[0], style)
}

func (s *stay) headerPanel(header *paint.Rect, width float64) paint.Rect {
	r := header.CutRight(width + 24)
	header.CutRight(gutter)
	s.canvas.Panel(r, 14, theme.Panel, theme.Line)
	return r.Inset(12, 11)
}

func (s *stay) captioned(r paint.Rect, caption string, col theme.Color, value string, style paint.Style) {
	r.CutLeft(8)
	s.canvas.Label(caption, r.CutTop(16), paint.Plain(13.5, col))
	s.canvas.Label(value, r.Moved(paint.V(0, 2)), style)
}

func (s *stay) drawCode(header *paint.Rect, door *invite.Host) {
	u, text := s.ui, s.sharing.text
	style, buttons, reach := paint.Plain(23, theme.Accent), 80.0, invite.Anywhere
	if s.sharing.code.Relay != "" {
		style.Size = 16
	}
	if door != nil {
		buttons, reach = buttons+104, door.Reach()
	} else if s.sharing.share.LANOnly {
		reach = invite.LANOnly
	}
	r := s.headerPanel(header, min(max(s.canvas.Measure(text, style), 236), 380)+buttons+16)
	replace := r.CutRight(buttons - 80)
	if u.Button("Copy", r.CutRight(80).Inset(3, 2), ui.Normal) {
		u.Clipboard.Copy(text)
	}
	if door != nil && u.Button("Replace", replace.Inset(3, 2), ui.Normal) {
		s.dialog = replaceDialog
	}
	caption := [...]struct {
		text string
		col  theme.Color
	}{
		invite.Opening:  {"Code · reaching the internet", theme.Quiet},
		invite.Anywhere: {"Code · friends anywhere can join", theme.Good},
		invite.Offline:  {"Code · offline, this network only", theme.Danger},
		invite.Refused:  {"Code · wrong secret, see Settings", theme.Danger},
		invite.LANOnly:  {"Code · this network only", theme.Quiet},
	}[reach]
	if door == nil && reach == invite.Anywhere { // only the host knows whether it does
		caption.text, caption.col = "Code · share it with friends", theme.Quiet
	}
	s.captioned(r, caption.text, caption.col, text, style)
}

func (s *stay) askToReplace() ui.Answer {
	answer := s.ui.Ask("Replace the code?", "The old one stops working. Everyone who is in the room stays.", "Replace", "Keep", ui.Accent)
	if door := s.visit.Door(); answer == ui.Yes && door != nil {
		door.Replace()
	}
	return answer
}

func (s *stay) drawAllAddresses() ui.Answer {
	const rowHeight = 50
	u, addresses, door := s.ui, s.visit.Addresses(), s.visit.Door()
	if h := &s.sharing; h.text != "" {
		h.ways = append(append(h.ways[:0], h.link), addresses...)
		addresses = h.ways
	}
	height, message, byHand := float64(min(len(addresses), 6)*rowHeight+12), "Give a friend the link, or the address on the network that you share.", ""
	if door != nil {
		message, byHand = s.canvas.Join(message, " If the code does not reach a friend elsewhere, invite them by chat."), "Invite by chat"
	}
	r := u.Dialog("Other ways in", message, height+16+ui.ButtonHeight)
	u.List("addresses", &s.lobby.addresses, r.CutTop(height), len(addresses), rowHeight, func(i int, row paint.Rect) {
		if u.ButtonAs(ui.ID{Name: "copy", N: i}, "Copy", row.CutRight(86).Inset(0, 5), ui.Normal) {
			u.Clipboard.Copy(addresses[i])
		}
		s.canvas.Label(addresses[i], row, paint.Plain(17, theme.Accent))
	})
	answer := u.Answers(r, byHand, "Back", ui.Normal)
	if answer != ui.Yes {
		return answer
	}
	s.dialog = invitationDialog
	// One that is out stays good, so that the host may play while the friend answers.
	if s.sharing.byHand == nil || s.sharing.byHand.Load().admitted || s.sharing.byHand.Load().err != nil {
		s.invite(door)
	}
	return ui.Undecided
}

func (s *stay) invite(door *invite.Host) {
	state := new(atomic.Pointer[byHand])
	state.Store(new(byHand))
	s.sharing.byHand, s.sharing.reply = state, ui.Field{Hint: "LANCADE-REPLY-…", Limit: maxPasted}
	go func() { // it ends with the room
		invitation, err := door.Invite()
		if err == nil {
			state.Store(&byHand{invitation: invitation})
			err = invitation.Wait()
		}
		state.Store(&byHand{admitted: err == nil, err: err})
	}()
}

func (s *stay) drawInvitation() ui.Answer {
	const title = "Invite by chat"
	c, u, now := s.canvas, s.ui, s.sharing.byHand.Load()
	switch {
	case now.admitted:
		return ui.Yes
	case now.err != nil:
		answer := u.Ask("The invitation did not work", sentence(now.err.Error()), "Make a new one", "Close", ui.Accent)
		if door := s.visit.Door(); answer == ui.Yes && door != nil {
			s.invite(door)
			return ui.Undecided
		}
		return answer
	case now.invitation == nil:
		return s.drawBusy(u.Dialog("Writing an invitation", "", ui.ButtonHeight))
	case now.linking:
		return s.drawBusy(u.Dialog("Opening a link to your friend", "", ui.ButtonHeight))
	}
	s.scene = "invitation"
	r := u.Dialog(title, "This needs no meeting point. An invitation is for one friend, and lasts ten minutes.", 2*(32+52+14)+10+ui.ButtonHeight)
	style, copyButton, field := paint.Plain(17, theme.Text), "Copy the invitation", ui.Named("reply")
	c.Label("1. Send this. Your friend pastes it into Join with a code.", r.CutTop(32), style)
	u.Prefer(ui.Named(copyButton))
	if u.Button(copyButton, r.CutTop(52), ui.Normal) {
		u.Clipboard.CopyAs("the invitation", now.invitation.Text)
		u.Focus(field)
	}
	r.CutTop(14)
	c.Label("2. Paste the reply that they send back.", r.CutTop(32), style)
	confirmed := u.Field(field, &s.sharing.reply, r.CutTop(52))
	answer := u.Answers(r, "Let them in", "Close", ui.Accent)
	if !confirmed && answer != ui.Yes {
		return answer
	}
	if err := now.invitation.Accept(s.sharing.reply.Text()); err != nil {
		u.Refuse(sentence(err.Error()))
		s.sharing.reply.Set(s.sharing.reply.Text())
	} else {
		s.sharing.byHand.CompareAndSwap(now, &byHand{invitation: now.invitation, linking: true})
	}
	return ui.Undecided
}
