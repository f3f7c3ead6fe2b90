package room

import (
	"math"
	"slices"

	"lancade/games"
	"lancade/games/wire"
	"lancade/lobby/text"
)

// ChatHistory is how many lines a room keeps, and shows to a newcomer.
const ChatHistory = 50

// Line is one line of chat.
type Line struct {
	Number int // counted from 1
	Name   string
	Slot   int
	Text   string
	Notice bool // the room says this about Name, as in "joined"
	Aside  bool // said by a player who is out, and kept from those still in
}

// Code implements [wire.Value].
func (l *Line) Code(c *wire.Codec) {
	c.Int(&l.Number, 0, math.MaxInt32)
	c.String(&l.Name, text.MaxNameBytes)
	c.Int(&l.Slot, NoSlot, MaxMembers)
	c.String(&l.Text, text.MaxChatBytes)
	c.Flags(&l.Notice, &l.Aside)
}

// Chat returns the lines kept, oldest first. They are not to be changed.
func (r *Room) Chat() []Line { return r.chat }

// MayRead reports whether a line may be shown to a member now.
func (r *Room) MayRead(id ID, line Line) bool {
	return !line.Aside || r.state == nil || r.status.Round.Over || r.knowsMore(id)
}

// knowsMore reports whether a member may be seeing what those still in play
// cannot.
func (r *Room) knowsMore(id ID) bool {
	if r.state == nil || r.status.Round.Over || !r.game.HidesFromRivals {
		return false
	}
	seat := r.status.Round.SeatOf(id)
	if seat == games.Watcher {
		return r.Viewpoint(seat) == games.Watcher
	}
	eliminator, ok := r.state.(games.Eliminator)
	return ok && eliminator.Out(seat)
}

func (s *Say) apply(r *Room, by ID) error {
	m, ok := r.status.Member(by)
	if said := text.Chat(s.Text); ok && said != "" {
		r.say(Line{Name: m.Name, Slot: m.Slot, Text: said, Aside: r.knowsMore(by)})
	}
	return nil
}

// announce tells of a player. Watchers come and go quietly, and so does a crowd,
// which would drown the chat.
func (r *Room) announce(m Member, what string) {
	if !m.Watches() && len(r.status.Members) <= ChatHistory {
		r.say(Line{Name: m.Name, Slot: m.Slot, Text: what, Notice: true})
	}
}

func (r *Room) say(line Line) {
	line.Number = 1
	if len(r.chat) > 0 {
		line.Number += r.chat[len(r.chat)-1].Number
	}
	if len(r.chat) == ChatHistory {
		r.chat = slices.Delete(r.chat, 0, 1)
	}
	r.chat = append(r.chat, line)
}
