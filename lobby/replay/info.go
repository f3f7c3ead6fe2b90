// Package replay turns the record of a round into a file, keeps such files, and
// plays them.
//
// A file holds the state after every tick. Playing only decodes a state and asks
// it for a view, so it does not matter how the rules have changed since.
// docs/replays.md has the format.
package replay

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/tape"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/lobby/text"
)

// Limits of a replay's annotations.
const (
	MaxNotes = 200
	maxMarks = 1000
)

// Info describes a replay. Its JSON is part of the file format, and so borrows no
// type that the protocol may change.
type Info struct {
	Format  int       `json:"format"`
	Release string    `json:"release"`
	Rules   int       `json:"rules"` // the protocol version, which rises with any change of rules
	Game    string    `json:"game"`
	Form    int       `json:"form"` // of the states: how many migrations the game had
	Played  time.Time `json:"played"`

	Round    int               `json:"round"` // of its match, from 1
	Settings map[string]string `json:"settings"`
	Map      []byte            `json:"map,omitempty"`
	Seed     []byte            `json:"seed"`
	Seats    []Seat            `json:"seats"`
	TickRate int               `json:"tick_rate"`
	Ticks    int               `json:"ticks"`
	Verdict  int               `json:"verdict"`
	Final    bool              `json:"final"`
	End      []byte            `json:"end"` // the host's digest of the last state

	Marks []Mark `json:"marks,omitempty"` // made by the game
	Notes []Mark `json:"notes,omitempty"` // written by people
}

// Seat is one player of the round.
type Seat struct {
	Name string `json:"name"`
	Slot int    `json:"slot"`
	Bot  bool   `json:"bot,omitempty"`
	// From is the first tick in which the seat is there: 0 unless it dropped in.
	From   int `json:"from,omitempty"`
	Before int `json:"before"` // points from the match's earlier rounds
	Points int `json:"points"`
}

// Mark annotates one tick.
type Mark struct {
	Tick int        `json:"tick"`
	Seat games.Seat `json:"seat"` // whom it is about, or games.Watcher
	Text string     `json:"text"`
}

// Duration returns how long the round lasted.
func (i *Info) Duration() time.Duration { return games.Traits{TickRate: i.TickRate}.Duration(i.Ticks) }

// seatsAt returns how many seats the round has at a tick.
func (i *Info) seatsAt(tick int) int {
	seats, _ := slices.BinarySearchFunc(i.Seats, tick+1, func(s Seat, from int) int { return cmp.Compare(s.From, from) })
	return seats
}

// setup returns what the round started from, in today's terms. Settings go by
// name, so they may be added, reordered or dropped.
func (i *Info) setup(game *games.Game) games.Setup {
	setup := games.Setup{
		Seats: i.seatsAt(0), Settings: game.Settings.Defaults(), Map: i.Map, Seed: seedOf(i.Seed), Round: i.Round - 1,
	}
	for n, setting := range game.Settings {
		if value, err := setting.Parse(i.Settings[setting.Key]); err == nil {
			setup.Settings[n] = value
		}
	}
	for _, seat := range i.Seats[:setup.Seats] {
		setup.Scores = append(setup.Scores, seat.Before)
	}
	return setup
}

// admit holds a stranger's description to its limits, makes its text safe to
// show, and returns its game.
func (i *Info) admit(catalog games.Catalog) (*games.Game, error) {
	i.Release = text.Clean(i.Release, protocol.MaxRelease, protocol.MaxRelease)
	game, err := catalog.Find(i.Game)
	if err != nil {
		return nil, fmt.Errorf("%w: it is of a game that this one lacks, %q", ErrNewer, text.Name(i.Game))
	}
	if i.Format > format || i.Form > len(game.Migrations) {
		return nil, fmt.Errorf("%w (%s): update to watch it", ErrNewer, i.Release)
	}
	const fastest = 1000 // ticks a second
	sound := i.Format >= 1 && i.Form >= 0 && within(i.Round, 1, games.MaxTick) && len(i.Map) <= games.MaxMap &&
		len(i.Seed) == seedSize && len(i.End) == len(room.Digest{}) &&
		within(i.TickRate, 1, fastest) && within(i.Ticks, 0, tape.MaxTicks) &&
		within(i.Verdict, int(games.Ranked), int(games.TeamLost)) &&
		within(len(i.Seats), 1, game.MaxSeats) && i.Seats[0].From == 0 && len(i.Marks) <= maxMarks && len(i.Notes) <= MaxNotes
	if !sound {
		return nil, ErrDamaged
	}
	from := 0
	for n := range i.Seats {
		seat := &i.Seats[n]
		sound = sound && within(seat.From, from, i.Ticks) && within(seat.Slot, 0, room.MaxMembers) &&
			within(seat.Before, -games.MaxScore, games.MaxScore) && within(seat.Points, -games.MaxScore, games.MaxScore)
		seat.Name, from = text.Name(seat.Name), seat.From
	}
	for _, marks := range [][]Mark{i.Marks, i.Notes} {
		for n := range marks {
			mark := &marks[n]
			sound = sound && within(mark.Tick, 0, i.Ticks) && within(int(mark.Seat), int(games.Watcher), len(i.Seats)-1)
			mark.Text = text.Chat(mark.Text)
		}
	}
	if !sound {
		return nil, ErrDamaged
	}
	i.Game = game.ID
	return game, nil
}

func within(n, lo, hi int) bool { return n >= lo && n <= hi }

const seedSize = 16

func seedBytes(seed dice.Seed) []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, seed[0]), seed[1])
}

func seedOf(b []byte) dice.Seed {
	return dice.Seed{binary.BigEndian.Uint64(b), binary.BigEndian.Uint64(b[seedSize/2:])}
}
