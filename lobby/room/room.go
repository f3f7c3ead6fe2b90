// Package room is a party as a deterministic state machine: who is there, what
// they chose, and the round in play.
//
// A room changes only by [Room.Apply]. It reads no clock, socket or source of
// chance, so the same log of entries builds the same room on any machine.
package room

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"

	"lancade/games"
	"lancade/games/wire"
)

// Why an entry is rejected.
var (
	ErrNotAllowed = errors.New("gave a command that is not theirs to give")
	ErrLocked     = errors.New("the host has locked this room")
	ErrFull       = errors.New("this room is full")
	ErrRemoved    = errors.New("the host removed you from the room")
	ErrNoName     = errors.New("a name needs at least one visible character")
)

// NameTakenError rejects a name, and offers one that is free.
type NameTakenError struct{ Name, Free string }

func (e *NameTakenError) Error() string {
	return fmt.Sprintf("someone in this room is already called %s; %s is free", e.Name, e.Free)
}

// Config is what a room starts from.
type Config struct {
	Title     string
	Games     games.Catalog
	Game      *games.Game  // nil for the catalog's first
	Settings  games.Values // nil for the game's defaults
	Map       []byte       // for Game, from its ReadMap
	StartWith int          // see Status
}

// Room is the state that a log of entries leads to.
type Room struct {
	catalog  games.Catalog
	status   Status
	changes  int // counts changes of status
	lastID   ID
	accounts []account
	chosen   []games.Values // each game's settings, kept while another is picked
	maps     [][]byte       // each game's map, if it has one
	chat     []Line
	forced   bool // the host has asked to start without waiting

	game     *games.Game
	setup    games.Setup
	state    games.State // nil outside a match
	tick     int         // the last one applied, counted from the end of the countdown
	outroEnd int         // the last tick of a round that is over
	journal  journal
}

// New returns an empty room.
func New(cfg Config) *Room {
	r := &Room{catalog: cfg.Games, status: Status{Title: cfg.Title, StartWith: cfg.StartWith}}
	for _, game := range cfg.Games {
		values := game.Settings.Defaults()
		var gameMap []byte
		if cfg.Game != nil && game.ID == cfg.Game.ID {
			copy(values, cfg.Settings)
			gameMap = slices.Clone(cfg.Map)
		}
		r.chosen, r.maps = append(r.chosen, values), append(r.maps, gameMap)
	}
	if cfg.Game == nil || !r.pick(cfg.Game.ID) {
		r.pick(cfg.Games[0].ID)
	}
	return r
}

// pick makes a game of the catalog the room's.
func (r *Room) pick(id string) bool {
	for i, game := range r.catalog {
		if game.ID == id {
			r.game, r.status.Game, r.status.Settings = game, id, r.chosen[i]
			return true
		}
	}
	return false
}

// Map returns the map of the game that is picked, if it has one.
func (r *Room) Map() []byte { return r.maps[slices.Index(r.catalog, r.game)] }

// Apply runs the next entry of the log. One that is rejected changes nothing.
// A command that has merely come too late to matter is no error.
func (r *Room) Apply(e Entry) error {
	kind := e.Command.kind()
	switch {
	case e.By == Server:
	case kind >= firstServerKind || kind >= firstHostKind && e.By != r.status.Host:
		return ErrNotAllowed
	case r.status.member(e.By) == nil:
		return nil // they have left since
	}
	if err := e.Command.apply(r, e.By); err != nil {
		return err
	}
	if kind != kindTick {
		r.changes++
	}
	return nil
}

// Status returns what members know. It is not to be changed, nor kept past the
// next entry.
func (r *Room) Status() *Status { return &r.status }

// Changes counts the entries that may have changed the status or the chat.
func (r *Room) Changes() int { return r.changes }

// Game returns the game that is picked.
func (r *Room) Game() *games.Game { return r.game }

// State returns the round in play and its last tick, or nil outside a match.
func (r *Room) State() (games.State, int) { return r.state, r.tick }

// LastID returns the member who joined last.
func (r *Room) LastID() ID { return r.lastID }

// Hash is a digest of the whole room, for checking that two copies agree.
func (r *Room) Hash() string {
	sum := sha256.Sum256(wire.Encode(r))
	return hex.EncodeToString(sum[:8])
}

// Code implements [wire.Value]. It decodes into a room with the same catalog.
func (r *Room) Code(c *wire.Codec) {
	if c.Reading() {
		r.status.Settings = nil // it shares memory with the game's chosen values
		r.changes++
	}
	r.status.Code(c)
	r.lastID.Code(c)
	c.Slice(&r.accounts, maxAccounts)
	for i, game := range r.catalog {
		codeValues(c, &r.chosen[i])
		c.Require(game.Settings.Allow(r.chosen[i]))
		c.Bytes(&r.maps[i], games.MaxMap)
	}
	c.Slice(&r.chat, ChatHistory)
	c.Flags(&r.forced)
	if c.Reading() {
		r.state = nil
		c.Require(r.pick(r.status.Game))
	}
	if r.status.Phase != Playing {
		return
	}

	c.Signed(&r.tick, games.MaxTick)
	c.Int(&r.outroEnd, 0, games.MaxTick)
	c.Int(&r.setup.Seats, r.game.MinSeats, r.game.MaxSeats)
	r.setup.Seed.Code(c)
	r.journal.Code(c)
	c.Ints(&r.setup.Scores, games.MaxSeats, -games.MaxScore, math.MaxInt32)
	seats := len(r.status.Round.Seats)
	if !c.Require(len(r.setup.Scores) == r.setup.Seats && (seats == r.setup.Seats || seats > r.setup.Seats && r.game.DropIn)) {
		return
	}
	if c.Reading() {
		r.setup.Settings, r.setup.Map, r.setup.Round = r.status.Settings, r.Map(), r.status.Round.InMatch
		r.state = r.game.NewState(r.setup)
	}
	r.state.Code(c)
}
