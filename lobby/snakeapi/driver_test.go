package snakeapi_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"lancade/games"
	"lancade/games/conformance"
	"lancade/games/flashlight"
	"lancade/games/grid"
	"lancade/lobby/room"
	"lancade/lobby/server"
	"lancade/lobby/snakeapi"
)

func TestADrivenBotPlaysOnTheBeatAndStallsNothing(t *testing.T) {
	// It never answers turn 0, and bites itself on turn 2.
	stuck := make(chan struct{})
	bot := &spy{Handler: scripted(func(w http.ResponseWriter, _ *http.Request, turn int) {
		if turn == 0 {
			<-stuck
		}
		fmt.Fprintf(w, `{"move":%q}`, []string{"down", "left", "right"}[turn])
	})}
	dialled, err := dial(t, bot)
	if err != nil {
		t.Fatal(err)
	}
	driver := snakeapi.NewDriver(dialled)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { driver.Run(ctx, slog.New(slog.DiscardHandler)) })
	defer running.Wait()
	defer stop()

	game := flashlight.Game()
	values, _ := game.Parse("pace=slow", "ruleset=wrapped", "skill=sharp")
	table := conformance.NewTable(game, 2, values, 1)
	at := server.Seating{State: table.State, Round: &room.Round{Number: 1, Seats: []room.Seat{{Name: "Script"}, {Name: "Ada"}}}}
	await := func(what string, done func() bool) {
		for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("gave up waiting for ", what)
			}
		}
	}
	calls := func(n int) func() bool {
		return func() bool { paths, _ := bot.calls(); return len(paths) >= n }
	}
	step := func() {
		table.Ask()
		table.Inputs[0], _ = driver.Input()
		table.Step()
		_, at.Round.Over = table.State.Result()
		driver.Follow(at)
	}

	driver.Follow(at)
	await("the first move to be asked for", calls(2))
	var view flashlight.View
	for turn, want := range []grid.Dir{grid.Up, grid.Left, grid.Right} {
		if turn == 1 {
			close(stuck) // too late to count
		}
		await("the reply", func() bool {
			// Between ticks, so that a busy machine cannot run out of turn.
			in, _ := driver.Input()
			if table.Inputs[0] = in; in != (games.Input{}) {
				table.Step()
			}
			table.State.Show(0, &view)
			return view.Steering.Turns[0] == want
		})
		for view.Turn == turn {
			step()
			table.State.Show(0, &view)
		}
		if view.Steering.Heading != want {
			t.Fatalf("on turn %d it went %v", turn, view.Steering.Heading)
		}
	}

	await("the end", calls(5))
	paths, bodies := bot.calls()
	requests := decode[snakeapi.Request](t, strings.Join(bodies, "\n"))
	end := requests[len(requests)-1]
	if !slices.Equal(paths, []string{"/start", "/move", "/move", "/move", "/end"}) || end.Game.Timeout != 500 || end.Turn != 3 ||
		end.You.Name != "Script" || slices.ContainsFunc(end.Board.Snakes, func(s snakeapi.Snake) bool { return s.Length > 0 }) {
		t.Errorf("the calls were %v, the last %+v", paths, end)
	}
	if _, drives := driver.Input(); drives {
		t.Error("it still drives after the end")
	}
}
