package room_test

import (
	"testing"

	"lancade/games"
	"lancade/games/catalog"
	"lancade/games/dragons"
	"lancade/games/grid"
	"lancade/games/wire"
	"lancade/lobby/room"
)

func TestASnapshotCarriesTheMapToARoomThatHadNone(t *testing.T) {
	game := dragons.Game()
	gameMap, err := game.ReadMap([]byte(`{"width": 12, "dragons": [{"x": 3, "y": 4}]}`))
	if err != nil {
		t.Fatal(err)
	}
	first := party{room.New(room.Config{Games: catalog.All(), Game: game, Map: gameMap, StartWith: 1}), t}
	first.do(room.Server, &room.Join{Name: "Host", Host: true})
	second := party{room.New(room.Config{Games: catalog.All()}), t}
	if err := wire.Decode(wire.Encode(first.Room), second.Room); err != nil {
		t.Fatal(err)
	}
	for _, p := range []party{first, second} {
		p.do(host, &room.Start{})
		state, _ := p.State()
		var v dragons.View
		if state.Show(games.Watcher, &v); v.Board.W != 12 || len(v.Dragons) != 1 || v.Dragons[0].Point != (grid.Point{X: 3, Y: 4}) {
			t.Errorf("the board is %v, with %+v", v.Board, v.Dragons)
		}
	}
	if first.Hash() != second.Hash() {
		t.Error("the rooms differ")
	}
}
