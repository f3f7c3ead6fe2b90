// Package games is the contract between a game's rules and all that runs them.
//
// Rules compute with integers and seeded dice alone. They read no clock and
// know nothing of networks or screens, so every machine gets the same bits.
package games

import (
	"time"

	"lancade/games/dice"
	"lancade/games/wire"
)

// Game declares one game.
type Game struct {
	ID      string // on the command line and the wire
	Title   string
	Tagline string
	HowTo   [2]string // the goal, then how to go about it

	Traits
	Settings Settings
	Presets  []Preset // if any, the first is the defaults

	// ReadMap, if the game has maps, checks the text of a map file and returns
	// what [Setup] carries. An error names the place of the mistake.
	ReadMap func(text []byte) ([]byte, error)
	// NewState sets up a round.
	NewState func(Setup) State
	// NewView returns an empty view, for [State.Show] or decoding to fill.
	NewView func() View
	// NewBot returns a player for one seat in one round.
	NewBot func(Values, dice.Seed) Bot

	// Migrations keep old replays playing. Replays store states, so each change
	// to a state's wire form adds one: the nth turns form n into form n+1.
	Migrations []Migration
	// Neighbours, if set, returns the few seats that one may send hints to, and
	// hear from. The view is then a [Hinter].
	Neighbours func(seats int, settings Values, seat Seat) []Seat
}

// Migration rewrites the wire form of a stored state. The bytes come from a stranger.
type Migration func(setup Setup, state []byte) ([]byte, error)

// Traits are what rooms and netcode need to know about a game.
type Traits struct {
	TickRate           int // steps per second
	MinSeats, MaxSeats int
	// ViewEvery is the fewest ticks between two views sent to a player. A game
	// in which something always moves sets it to save packets; 0 means 1.
	ViewEvery int
	Others    Others
	// DropIn lets players take a seat mid-round. The state is then an [Opener].
	DropIn bool
	// HidesFromRivals keeps the whole picture from watchers during a round,
	// since a watcher may be a player's second window.
	HidesFromRivals bool
	// Vast keeps each player to their own view when a round is over, since the
	// whole picture is too much to send to everyone at once.
	Vast bool
	// Outro is how long the end of a round stays on show.
	Outro time.Duration
}

// Others says at which moment a player sees everyone else.
type Others uint8

const (
	// CarriedForward draws others at the player's own time, by prediction.
	CarriedForward Others = iota
	// Interpolated draws others a little in the past, between two real views.
	Interpolated
)

// Ticks returns the whole ticks in d.
func (t Traits) Ticks(d time.Duration) int { return int(d * time.Duration(t.TickRate) / time.Second) }

// Duration returns how long some ticks last.
func (t Traits) Duration(ticks int) time.Duration {
	return time.Duration(ticks) * time.Second / time.Duration(t.TickRate)
}

// Seat numbers the players of a round from 0.
type Seat int

// Points of view that have no seat.
const (
	Watcher  Seat = -1 // sees everything
	Outsider Seat = -2 // sees only what every seat knows
)

// Limits of every game.
const (
	MaxSeats = 1000
	MaxTick  = 1<<31 - 1
	MaxScore = 1<<31 - 1
	MaxMap   = 8 << 10 // bytes, as [Setup] carries it
)

// Code implements [wire.Value].
func (s *Seat) Code(c *wire.Codec) { c.Int(s, Outsider, MaxSeats-1) }

// Setup is all that a round starts from.
type Setup struct {
	Seats    int
	Settings Values
	Map      []byte    // from the game's ReadMap, or empty
	Seed     dice.Seed // secret, and unrelated to any other round's
	Round    int       // how many rounds of this match came before
	Scores   []int     // each seat's points from those rounds
}

// Input is what one seat does in one tick. Each game gives the bits their
// meaning, and ignores those that make no sense: they come from strangers.
type Input struct {
	Held  uint16 // controls that stay as they are until changed
	Press uint16 // an action of this tick alone, or 0
	// Lag is how many ticks behind this one the player's picture of the others
	// is. The player reports it, so rules must bound what it earns.
	Lag uint8
}

// State is the whole truth of a round. It is copied and hashed through its wire
// form, which decodes into a state made from the same [Setup].
type State interface {
	wire.Value
	// Step advances one tick, given one input per seat.
	Step(inputs []Input)
	// Show overwrites view with what seat may know, and changes nothing else.
	Show(seat Seat, view View)
	// Result reports how the round ended, once it has.
	Result() (Result, bool)
	// Disguise changes at random all that seat may not know. It is the game's
	// statement of its secrets: tests hold Show to it.
	Disguise(seat Seat, d *dice.Dice)
}

// Opener is the state of a game with the DropIn trait.
type Opener interface {
	// AddSeat seats one more player, or reports that there is no room.
	AddSeat() bool
}

// Eliminator is the state of a game in which players go out before the end.
// Those who are out may know more than the rest, so their chat stays apart.
type Eliminator interface {
	Out(Seat) bool
}

// Narrator is the state of a game with moments that a replay should mark, besides
// players coming in and going out.
type Narrator interface {
	// Headline names the latest such moment, and whom it concerns or [Watcher].
	// Each change of the text to another that is not empty makes a mark.
	Headline() (text string, seat Seat)
}

// View is what one seat knows: all that is ever sent to a player. Whatever
// decodes without an error must be safe to predict, play and draw.
type View interface {
	wire.Value
	// Predict advances the view one tick, through the movement code that Step
	// uses, with the viewer's input and no new input from anyone else. It
	// reports whether the view knew enough to be sure of CodeSelf's part.
	Predict(Input) (sure bool)
	// CodeSelf writes the part that the viewer steers. When the server
	// disagrees about it, the player has seen a correction.
	CodeSelf(*wire.Codec)
}

// Hinter is the view of a game whose neighbours tell each other directly what the
// server would tell them a hop later. Hints only ever touch a prediction.
type Hinter interface {
	// Tell writes what a neighbour may know of the viewer's doings.
	Tell(to Seat, c *wire.Codec)
	// Hear reads what a neighbour's view told at the same tick. It may be a lie.
	Hear(from Seat, c *wire.Codec)
}

// Hint is the wire form of what a view tells a seat, or hears from it.
type Hint struct {
	View Hinter
	Seat Seat
}

// Code implements [wire.Value].
func (h *Hint) Code(c *wire.Codec) {
	if c.Reading() {
		h.View.Hear(h.Seat, c)
	} else {
		h.View.Tell(h.Seat, c)
	}
}

// Bot plays a seat from its view alone, as a person does. It may remember.
type Bot interface {
	// Act returns the input for the tick after the view's. Over a network the
	// view is a prediction, so ticks may repeat, be skipped or be revised.
	Act(View) Input
}

// Result is how a round ended.
type Result struct {
	Points  []int // won in this round, by seat
	Final   bool  // the match is over too
	Verdict Verdict
}

// Verdict says how to read a result.
type Verdict uint8

// The verdicts.
const (
	Ranked   Verdict = iota // rivals: the most points win
	TeamWon                 // everyone played together, and won
	TeamLost                // everyone played together until the game beat them
)
