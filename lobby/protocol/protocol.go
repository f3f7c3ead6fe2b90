// Package protocol is what a room's server and its members say to each other.
//
// Each side's first message is a [Greeting]. Every message and datagram after
// that starts with a [Kind].
package protocol

import (
	"fmt"
	"math"
	"time"

	"lancade/games/wire"
	"lancade/lobby/estate"
	"lancade/lobby/room"
	"lancade/lobby/text"
	"lancade/netcode/link"
)

// Version rises whenever two releases could no longer play together: with any
// change to a message, a view or a game's rules.
const Version = 1

// GreetingTimeout is how long each side waits for the other's greeting.
const GreetingTimeout = 5 * time.Second

// Patience is how long a place is kept for someone who has gone, and how long
// they keep trying to come back.
const Patience = time.Minute

// Reasons for closing a link that the other side acts on.
const (
	Farewell   = "left the room" // a guest goes on purpose
	RoomClosed = "the host closed the room"
	RoomMoved  = "the room has moved to another host"
	RoomMerged = "the room has gone on with another host" // so this server's heir has nothing to inherit
	Replaced   = "your place was taken by another copy of this program"
)

// Greeting never changes its format, so any two releases can tell each other
// what they are. Only Body depends on the version.
//
//	"LANCADE"  varint version  varint length, release  body
type Greeting struct {
	Version int
	Release string
	Body    []byte // a Hello from a guest, an Answer from the server
}

// MaxRelease is the length in bytes of a release's name.
const MaxRelease = 64

// Code implements [wire.Value].
func (g *Greeting) Code(c *wire.Codec) {
	const magic = "LANCADE"
	word := []byte(magic)
	c.Fixed(word)
	c.Require(string(word) == magic)
	c.Int(&g.Version, 0, math.MaxInt32)
	c.String(&g.Release, MaxRelease)
	c.Rest(&g.Body)
	if c.Reading() {
		g.Release = text.Clean(g.Release, MaxRelease, MaxRelease)
	}
}

// Greet returns this version's greeting around a body.
func Greet(release string, body wire.Value) []byte {
	return wire.Encode(&Greeting{Version: Version, Release: text.Clean(release, MaxRelease, MaxRelease), Body: wire.Encode(body)})
}

// MismatchError means that a room runs a release that this one cannot play with.
type MismatchError struct {
	Ours, Theirs string
	TheirVersion int
}

func (e *MismatchError) Error() string {
	who := "the host must update"
	if e.TheirVersion > Version {
		who = "you must update"
	}
	return fmt.Sprintf("this room runs Lancade %s and you have %s: %s", e.Theirs, e.Ours, who)
}

// Hello asks to come in.
type Hello struct {
	Name   string
	Watch  bool
	Wish   int // see room.Join
	Ticket room.Ticket
	// Visit is a random number for this run of the program, and Losses counts how
	// often that run has lost the server. One that was restarted has only its ticket.
	Visit    uint64
	Losses   int
	ChatSeen int // the number of the last line that it has

	Linkable bool // it makes links to other guests
	CanHost  bool
	Headless bool // it has no window, so it makes a poorer host
	Roams    bool // it moves between mirrors when asked to
	Shops    bool // a mirror is only to name the others, and wait for another Hello

	Seal  estate.Seal // from a witness to the heir
	Claim *Claim      // from a rival server, which asks for nothing but this one's claim
}

// Code implements [wire.Value].
func (h *Hello) Code(c *wire.Codec) {
	c.String(&h.Name, text.MaxNameBytes)
	c.Flags(&h.Watch, &h.Linkable, &h.CanHost, &h.Headless, &h.Roams, &h.Shops)
	c.Int(&h.Wish, 0, room.MaxMembers)
	c.Fixed(h.Ticket[:])
	c.Uint64(&h.Visit)
	c.Int(&h.Losses, 0, math.MaxInt32)
	c.Int(&h.ChatSeen, 0, math.MaxInt32)
	c.Fixed(h.Seal[:])
	c.Optional(&h.Claim)
}

// Answer admits a guest or says why not.
type Answer struct {
	You      room.ID // room.Server if refused
	Returned bool    // to a place that was kept
	NoPeers  bool    // the room makes no links between guests
	Reason   string
	FreeName string // set if the name was taken
	Claim    *Claim
	Carried  bool       // the guest's inputs in this round count on from its last link
	Mirrors  *Directory // in place of all else, to a Hello that shops
}

// Code implements [wire.Value].
func (a *Answer) Code(c *wire.Codec) {
	a.You.Code(c)
	c.Flags(&a.Returned, &a.NoPeers, &a.Carried)
	c.String(&a.Reason, text.MaxChatBytes)
	c.String(&a.FreeName, text.MaxNameBytes)
	c.Optional(&a.Claim)
	c.Optional(&a.Mirrors)
}

// Ungreet reads this version's greeting into a body. Another version's gives a
// [*MismatchError].
func Ungreet(data []byte, release string, body wire.Value) error {
	var greeting Greeting
	if err := wire.Decode(data, &greeting); err != nil {
		return err
	}
	if greeting.Version != Version {
		return &MismatchError{Ours: release, Theirs: greeting.Release, TheirVersion: greeting.Version}
	}
	return wire.Decode(greeting.Body, body)
}

// Kind labels what follows it.
type Kind byte

// The kinds.
const (
	Round      Kind = iota // either way: a packet of package netcode
	Ping                   // a datagram that the server sends outside rounds, and a member returns
	Request                // from a member: a room.Request
	Status                 // from the server: a delta of room.Status against the last one
	Chat                   // from the server: a room.Line
	Probe                  // a datagram from a member who hears nothing, which the server returns
	Signal                 // either way: a Handshake
	Succession             // from the server a Duty; from a member a Testimony
	Will                   // from the server to the heir: an estate.Page
	Record                 // from a member a Want; from the server a Piece
	Follow                 // from a watcher: the room.ID whose view they want
	Mirrors                // from a mirror: a Directory
	Sound                  // a datagram from a guest, which a mirror returns: a Sounding

	lastKind = Sound
)

// Label returns a payload behind its kind.
func Label(kind Kind, payload []byte) []byte { return append([]byte{byte(kind)}, payload...) }

// Message returns a value behind its kind.
func Message(kind Kind, value wire.Value) []byte {
	return new(wire.Codec).Append([]byte{byte(kind)}, value)
}

// Split is the inverse of Label.
func Split(data []byte) (Kind, []byte, error) {
	if len(data) == 0 || Kind(data[0]) > lastKind {
		return 0, nil, wire.ErrMalformed
	}
	return Kind(data[0]), data[1:], nil
}

// RoundSender labels netcode's packets on their way to a link. Like netcode, it
// serves one goroutine at a time.
type RoundSender struct {
	Link link.Link
	buf  []byte
}

// Send sends a reliable message.
func (s *RoundSender) Send(message []byte) { s.Link.Send(s.label(message)) }

// SendDatagram sends a datagram.
func (s *RoundSender) SendDatagram(datagram []byte) { s.Link.SendDatagram(s.label(datagram)) }

func (s *RoundSender) label(payload []byte) []byte {
	s.buf = append(append(s.buf[:0], byte(Round)), payload...)
	return s.buf
}
