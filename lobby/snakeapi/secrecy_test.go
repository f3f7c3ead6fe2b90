package snakeapi_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"lancade/games"
	"lancade/games/battlesnake"
	"lancade/games/conformance"
	"lancade/games/dice"
	"lancade/games/flashlight"
	"lancade/games/wire"
	"lancade/lobby/snakeapi"
)

// told returns what a seat is sent over the room's protocol, and over HTTP.
func told(t *testing.T, state games.State, seat games.Seat, players []snakeapi.Player) (view, request []byte) {
	var v flashlight.View
	var sight battlesnake.Sight
	state.Show(seat, &v)
	flashlight.See(state, seat, &sight)
	request, err := json.Marshal(snakeapi.NewRequest(snakeapi.NewGame("game", &sight.Rules, time.Second), players, &sight))
	if err != nil {
		t.Fatal(err)
	}
	return wire.Encode(&v), request
}

func TestNothingOutsideTheLightChangesWhatASnakeIsSent(t *testing.T) {
	game, d := flashlight.Game(), dice.New(dice.Seed{6})
	checked, rivalsSeen := 0, 0
	for _, ruleset := range battlesnake.RulesetNames() {
		for _, board := range battlesnake.MapNames() {
			values, err := game.Parse("ruleset="+ruleset, "map="+board, fmt.Sprint("radius=", d.Between(1, 5)), "size=13", "pace=wild", "shrink=3", "reveal=off")
			if err != nil {
				t.Fatal(err)
			}
			table := conformance.NewTable(game, d.Between(1, 8), values, d.Seed()[0])
			players := make([]snakeapi.Player, table.Setup.Seats)
			for i := range players {
				players[i].ID = fmt.Sprint(i)
			}
			for over := false; !over && table.Tick < 300; {
				seat, disguised := games.Seat(d.Below(len(players))), table.Copy(t)
				view, request := told(t, table.State, seat, players)
				disguised.Disguise(seat, &d)
				slow := slices.Clone(players)
				for i := range slow {
					slow[i].Latency = time.Duration(i-int(seat)) * time.Second
				}
				if v, r := told(t, disguised, seat, slow); !bytes.Equal(v, view) || !bytes.Equal(r, request) {
					t.Fatalf("%s on %s, tick %d: the dark shows through\n%s\n%s", ruleset, board, table.Tick, request, r)
				}

				var truth, lie flashlight.View
				table.State.Show(games.Watcher, &truth)
				disguised.Show(games.Watcher, &lie)
				if bytes.Equal(wire.Encode(&truth), wire.Encode(&lie)) {
					t.Fatal("the disguise changed nothing on the board")
				}
				checked, rivalsSeen = checked+1, rivalsSeen+bytes.Count(request, []byte(`"length":0`))
				_, over = table.Finish(table.Tick + 6)
			}
		}
	}
	if checked < 1000 || rivalsSeen < 300 {
		t.Errorf("only %d turns were checked, with %d rivals in sight", checked, rivalsSeen)
	}
}
