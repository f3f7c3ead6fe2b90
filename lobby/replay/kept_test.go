package replay

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"lancade/games"
	"lancade/games/catalog"
)

var record = flag.Bool("record", false, "add a replay to testdata for each game that has none") //nolint:gochecknoglobals // as package flag has it

// The files in testdata stand for those on players' disks, so they are never rewritten.
func TestKeptReplaysStillPlay(t *testing.T) {
	for _, game := range catalog.All() {
		t.Run(game.ID, func(t *testing.T) {
			path := filepath.Join("testdata", game.ID+Extension)
			if *record && !exists(path) {
				keep(t, game, path)
			}
			const advice = "a change to a state's wire form needs one of the game's Migrations"
			r, err := Open(path, catalog.All())
			if err != nil {
				t.Fatalf("%s: %v; %s, and a new game needs -record", path, err, advice)
			}
			if r.Game != game.ID || len(r.Seats) != 3 || len(r.Marks) == 0 || len(r.Notes) != 1 || r.Notes[0].Text != "Kept" {
				t.Errorf("it is described as %+v", r.Info)
			}
			p := NewPlayer(r)
			for tick := range r.Ticks + 1 {
				if _, err := p.At(float64(tick), games.Seat(tick/64%4-1)); err != nil {
					t.Fatalf("tick %d: %v; %s", tick, err, advice)
				}
			}
			if _, over := p.state.Result(); !over {
				t.Error("its last state is not the end of a round")
			}
			if err := r.Verify(t.Context()); err != nil && !errors.Is(err, ErrRulesChanged) {
				t.Errorf("%v; a change of rules must raise protocol.Version", err)
			}
		})
	}
}

func keep(t *testing.T, game *games.Game, path string) {
	r, err := build(t, game, play(t, game, 1, nil)).WithNotes([]Mark{{Tick: 1, Seat: games.Watcher, Text: "Kept"}})
	if err == nil {
		err = os.WriteFile(path, r.Bytes(), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}
