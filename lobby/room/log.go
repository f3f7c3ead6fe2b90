package room

import (
	"math"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/wire"
	"lancade/lobby/text"
)

// Entry is one step of a room's log.
type Entry struct {
	By      ID
	Command Command
}

// Command is a change to a room. Pass each by pointer, as in &Ready{On: true}.
type Command interface {
	wire.Value
	kind() kind
	apply(r *Room, by ID) error
}

// Commands that any member may give.
type (
	// Ready says whether its author is ready for the next match.
	Ready struct{ On bool }
	// Say adds a line to the chat.
	Say struct{ Text string }
)

// Commands that only the host may give.
type (
	// Pick chooses the game.
	Pick struct{ Game string }
	// Set changes one of a game's settings.
	Set struct {
		Game         string
		Index, Value int
	}
	// AddBot adds one of the room's own bots, if the game has a seat for it.
	AddBot struct{ Name string } // if empty, the room makes one up
	// Remove puts a person or a bot out of the room.
	Remove struct{ Member ID }
	// Lock keeps newcomers out.
	Lock struct{ On bool }
	// OpenWatch lets watchers see what the game hides from rivals.
	OpenWatch struct{ On bool }
	// Start begins a match at once. Those who are not ready sit it out.
	Start struct{}
	// ToLobby leaves the results, or ends the match in play.
	ToLobby struct{}
)

// Commands that only the server gives.
type (
	// Join admits a person.
	Join struct {
		Name        string
		Watch, Host bool
		Wish        int // for a slot: its number plus one, or 0 for any
		Stub        Stub
	}
	// Leave records that a person has chosen to go.
	Leave struct{ Member ID }
	// Away records that a person's link is down.
	Away struct{ Member ID }
	// Back gives a person who was away, or who left, their place again.
	Back struct{ Member ID }
	// Forget stops waiting for a person.
	Forget struct{ Member ID }
	// Inherit moves the room to a member's process.
	Inherit struct{ Heir ID }
	// Invite records the room's share code.
	Invite struct{ Invitation string }
	// Ping records a person's round trip.
	Ping struct {
		Member       ID
		Milliseconds int
	}
	// Begin starts a round, when [Room.Due] says so.
	Begin struct{ Seed dice.Seed }
	// Tick advances the round in play, with one input per seat.
	Tick struct{ Inputs []games.Input }
)

// kind is a command's tag on the wire. Its place in the list says who may give it.
type kind uint8

const (
	kindReady kind = iota
	kindSay
	kindVote
	kindGesture

	kindPick
	kindSet
	kindAddBot
	kindRemove
	kindLock
	kindOpenWatch
	kindStart
	kindToLobby
	kindPlan

	kindJoin
	kindLeave
	kindAway
	kindBack
	kindForget
	kindInherit
	kindInvite
	kindPing
	kindBegin
	kindTick

	firstHostKind   = kindPick
	firstServerKind = kindJoin
	lastKind        = kindTick
)

func newCommand(k kind) Command {
	return [...]Command{
		kindReady: new(Ready), kindSay: new(Say), kindVote: new(Vote), kindGesture: new(Gesture), kindPlan: new(Plan),
		kindPick: new(Pick), kindSet: new(Set), kindAddBot: new(AddBot), kindRemove: new(Remove),
		kindLock: new(Lock), kindOpenWatch: new(OpenWatch), kindStart: new(Start), kindToLobby: new(ToLobby),
		kindJoin: new(Join), kindLeave: new(Leave), kindAway: new(Away), kindBack: new(Back), kindForget: new(Forget),
		kindInherit: new(Inherit), kindInvite: new(Invite), kindPing: new(Ping), kindBegin: new(Begin), kindTick: new(Tick),
	}[k]
}

func (*Ready) kind() kind     { return kindReady }
func (*Say) kind() kind       { return kindSay }
func (*Pick) kind() kind      { return kindPick }
func (*Set) kind() kind       { return kindSet }
func (*AddBot) kind() kind    { return kindAddBot }
func (*Remove) kind() kind    { return kindRemove }
func (*Lock) kind() kind      { return kindLock }
func (*OpenWatch) kind() kind { return kindOpenWatch }
func (*Start) kind() kind     { return kindStart }
func (*ToLobby) kind() kind   { return kindToLobby }
func (*Join) kind() kind      { return kindJoin }
func (*Leave) kind() kind     { return kindLeave }
func (*Away) kind() kind      { return kindAway }
func (*Back) kind() kind      { return kindBack }
func (*Forget) kind() kind    { return kindForget }
func (*Inherit) kind() kind   { return kindInherit }
func (*Invite) kind() kind    { return kindInvite }
func (*Ping) kind() kind      { return kindPing }
func (*Begin) kind() kind     { return kindBegin }
func (*Tick) kind() kind      { return kindTick }

// Request is a command on its way from a member, who cannot name its author.
type Request struct{ Command Command }

// Code implements [wire.Value].
func (r *Request) Code(c *wire.Codec) {
	var k kind
	if !c.Reading() {
		k = r.Command.kind()
	}
	c.Int(&k, 0, lastKind)
	if c.Reading() {
		r.Command = newCommand(k)
	}
	r.Command.Code(c)
}

// Code implements [wire.Value].
func (e *Entry) Code(c *wire.Codec) {
	e.By.Code(c)
	request := Request{e.Command}
	request.Code(c)
	e.Command = request.Command
}

func (r *Ready) Code(c *wire.Codec)     { c.Flags(&r.On) }
func (s *Say) Code(c *wire.Codec)       { c.String(&s.Text, text.MaxChatBytes) }
func (p *Pick) Code(c *wire.Codec)      { c.String(&p.Game, maxGameID) }
func (a *AddBot) Code(c *wire.Codec)    { c.String(&a.Name, text.MaxNameBytes) }
func (r *Remove) Code(c *wire.Codec)    { r.Member.Code(c) }
func (l *Lock) Code(c *wire.Codec)      { c.Flags(&l.On) }
func (o *OpenWatch) Code(c *wire.Codec) { c.Flags(&o.On) }
func (*Start) Code(*wire.Codec)         {}
func (*ToLobby) Code(*wire.Codec)       {}
func (l *Leave) Code(c *wire.Codec)     { l.Member.Code(c) }
func (a *Away) Code(c *wire.Codec)      { a.Member.Code(c) }
func (b *Back) Code(c *wire.Codec)      { b.Member.Code(c) }
func (f *Forget) Code(c *wire.Codec)    { f.Member.Code(c) }
func (i *Inherit) Code(c *wire.Codec)   { i.Heir.Code(c) }
func (i *Invite) Code(c *wire.Codec)    { c.String(&i.Invitation, maxInvitation) }
func (b *Begin) Code(c *wire.Codec)     { b.Seed.Code(c) }

func (s *Set) Code(c *wire.Codec) {
	c.String(&s.Game, maxGameID)
	c.Int(&s.Index, 0, maxSettings-1)
	c.Signed(&s.Value, math.MaxInt32)
}

func (j *Join) Code(c *wire.Codec) {
	c.String(&j.Name, text.MaxNameBytes)
	c.Flags(&j.Watch, &j.Host)
	c.Int(&j.Wish, 0, MaxMembers)
	c.Fixed(j.Stub[:])
}

func (p *Ping) Code(c *wire.Codec) {
	p.Member.Code(c)
	c.Int(&p.Milliseconds, 0, MaxPing)
}

func (t *Tick) Code(c *wire.Codec) {
	c.Len(&t.Inputs, games.MaxSeats)
	for i := range t.Inputs {
		in := &t.Inputs[i]
		c.Int(&in.Held, 0, math.MaxUint16)
		c.Int(&in.Press, 0, math.MaxUint16)
		c.Int(&in.Lag, 0, math.MaxUint8)
	}
}
