package room

import (
	"cmp"
	"math"
	"slices"

	"lancade/games"
	"lancade/games/wire"
	"lancade/lobby/text"
)

// Limits of a room.
const (
	// SpareMembers is how many more a room holds than its game seats. They watch.
	SpareMembers = 16
	MaxMembers   = games.MaxSeats + SpareMembers
	MaxPing      = 9999 // milliseconds

	maxTitle      = text.MaxNameBytes + 16
	maxGameID     = 32
	maxSettings   = 64
	maxInvitation = 512
)

// ID names a member for as long as they stay, and is never used again.
type ID int

// Server is the author of the commands that no member may give.
const Server ID = 0

// Code implements [wire.Value].
func (id *ID) Code(c *wire.Codec) { c.Int(id, 0, math.MaxInt32) }

// NoSlot is the slot of a member who only watches.
const NoSlot = -1

// Status is all that every member knows about the room.
type Status struct {
	Title     string
	Epoch     Epoch
	Host      ID  // Server in a room that has no host
	StartWith int // how many players a match waits for, not counting the room's bots
	Game      string
	Settings  games.Values
	Locked    bool
	OpenWatch bool // watchers see everything even in a game that hides it from rivals
	// Invitation is the room's share code, if it has one. Every member has it, to
	// come back by, and so that an heir can keep it open.
	Invitation string
	Phase      Phase
	Party      Party
	Members    []Member // in order of arrival
	Round      Round    // the one in play, or the last
}

// Epoch names one server's time with the room. If two servers claim the same
// room, the later epoch has it.
type Epoch struct {
	Number int // how often the room has changed hands
	Keeper ID  // the member whose process serves; Server if that has no member
}

// After reports whether e takes precedence over other.
func (e Epoch) After(other Epoch) bool {
	return cmp.Or(cmp.Compare(e.Number, other.Number), cmp.Compare(e.Keeper, other.Keeper)) > 0
}

// Code implements [wire.Value].
func (e *Epoch) Code(c *wire.Codec) {
	c.Int(&e.Number, 0, math.MaxInt32)
	e.Keeper.Code(c)
}

// Phase is where the party is.
type Phase uint8

// The phases. Members get ready both in the lobby and over the results.
const (
	Lobby   Phase = iota
	Playing       // from a match's first countdown to the end of its last outro
	Results
)

// Member is a person or a bot in the room.
type Member struct {
	ID   ID
	Name string
	// Slot is the number wished for on arrival, or the lowest free. It picks the member's
	// colour and shape, and their place in the order of seats.
	Slot    int
	Bot     bool // one of the room's own
	Ready   bool
	Away    bool   // their link is down; a bot covers their seat until they are back
	SitsOut bool   // the host started this match without them
	Ping    int    // milliseconds; 0 until measured
	Score   int    // in this match
	Stars   int    // in this party
	Vote    string // for the party's next game
	Gesture Gesture
	Wins    int // matches won against rivals since arriving
}

// Watches reports whether the member came only to watch.
func (m Member) Watches() bool { return m.Slot == NoSlot }

// Round is one round of a match.
type Round struct {
	Number    int // counted from 1 over the life of the room
	InMatch   int // how many rounds of this match came before
	Countdown int // ticks
	// Start is how many ticks were played before that countdown: 0, unless the
	// room changed hands in mid-round.
	Start int
	Seats []Seat // indexed by games.Seat

	Over    bool
	Final   bool // the match is over too
	Verdict games.Verdict
}

// Seat is who plays one seat of a round. It outlasts a member who leaves.
type Seat struct {
	Member ID
	Name   string
	Slot   int
	Bot    bool // played by a bot, from the start or while its player is gone
	Left   bool
	Points int // won in this round, once it is over
	Score  int // in the match, with Points
}

// Member returns the member with an ID.
func (s *Status) Member(id ID) (Member, bool) {
	if m := s.member(id); m != nil {
		return *m, true
	}
	return Member{}, false
}

func (s *Status) member(id ID) *Member {
	if i := slices.IndexFunc(s.Members, func(m Member) bool { return m.ID == id }); i >= 0 {
		return &s.Members[i]
	}
	return nil
}

// People counts the members who are here to play and are not the room's bots,
// and how many of those are ready.
func (s *Status) People() (all, ready int) {
	for _, m := range s.Members {
		if !m.Bot && !m.Watches() && !m.Away {
			all++
			if m.Ready {
				ready++
			}
		}
	}
	return all, ready
}

// Players counts the members who play, bots included.
func (s *Status) Players() int {
	players := 0
	for _, m := range s.Members {
		if !m.Watches() {
			players++
		}
	}
	return players
}

// SeatOf returns a member's seat in the round, or [games.Watcher].
func (r *Round) SeatOf(id ID) games.Seat {
	return games.Seat(slices.IndexFunc(r.Seats, func(s Seat) bool { return s.Member == id && !s.Left }))
}

// Seat returns who plays a seat. One that the round lacks, as when a view runs
// ahead of the news of who dropped in, is nameless.
func (r *Round) Seat(seat games.Seat) Seat {
	if seat < 0 || int(seat) >= len(r.Seats) {
		return Seat{Slot: max(int(seat), 0)}
	}
	return r.Seats[seat]
}

// Clone returns a copy that shares no memory.
func (s *Status) Clone() *Status {
	clone := *s
	clone.Settings, clone.Members, clone.Round.Seats = slices.Clone(s.Settings), slices.Clone(s.Members), slices.Clone(s.Round.Seats)
	clone.Party.Games = slices.Clone(s.Party.Games)
	return &clone
}

// Code implements [wire.Value].
func (s *Status) Code(c *wire.Codec) {
	c.String(&s.Title, maxTitle)
	s.Epoch.Code(c)
	c.String(&s.Invitation, maxInvitation)
	s.Host.Code(c)
	c.Int(&s.StartWith, 0, MaxMembers)
	c.String(&s.Game, maxGameID)
	codeValues(c, &s.Settings)
	c.Flags(&s.Locked, &s.OpenWatch, &s.Round.Over, &s.Round.Final)
	c.Int(&s.Phase, Lobby, Results)
	s.Party.Code(c)
	c.Slice(&s.Members, MaxMembers)

	const longestCountdown = 1000 // ticks
	c.Int(&s.Round.Number, 0, math.MaxInt32)
	c.Int(&s.Round.InMatch, 0, math.MaxInt32)
	c.Int(&s.Round.Countdown, 0, longestCountdown)
	c.Int(&s.Round.Start, 0, games.MaxTick)
	c.Int(&s.Round.Verdict, games.Ranked, games.TeamLost)
	c.Slice(&s.Round.Seats, games.MaxSeats)
}

func codeValues(c *wire.Codec, values *games.Values) {
	c.Len((*[]int)(values), maxSettings)
	for i := range *values {
		c.Signed(&(*values)[i], math.MaxInt32)
	}
}

// Code implements [wire.Value].
func (m *Member) Code(c *wire.Codec) {
	m.ID.Code(c)
	c.String(&m.Name, text.MaxNameBytes)
	c.Int(&m.Slot, NoSlot, MaxMembers)
	c.Flags(&m.Bot, &m.Ready, &m.Away, &m.SitsOut)
	c.Int(&m.Ping, 0, MaxPing)
	c.Signed(&m.Score, games.MaxScore)
	c.Int(&m.Stars, 0, math.MaxInt32)
	c.String(&m.Vote, maxGameID)
	m.Gesture.Code(c)
	c.Int(&m.Wins, 0, math.MaxInt32)
}

// Code implements [wire.Value].
func (s *Seat) Code(c *wire.Codec) {
	s.Member.Code(c)
	c.String(&s.Name, text.MaxNameBytes)
	c.Int(&s.Slot, 0, MaxMembers)
	c.Flags(&s.Bot, &s.Left)
	c.Signed(&s.Points, games.MaxScore)
	c.Signed(&s.Score, games.MaxScore)
}
