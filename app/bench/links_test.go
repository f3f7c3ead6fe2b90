package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"lancade/app/bench/workload"
	"lancade/games"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/server"
)

// TestInputsOnTime prints lines as a benchmark would. It is a test only
// because a benchmark cannot enter a synctest bubble.
func TestInputsOnTime(t *testing.T) {
	if os.Getenv(figuresVar) == "" {
		t.Skip("a measurement, for go run ./app/bench")
	}
	for _, r := range workload.Of(8) {
		synctest.Test(t, func(t *testing.T) {
			party := roomtest.Open(t, server.Config{Room: room.Config{Games: games.Catalog{r.Game}, Game: r.Game, Settings: r.Values(), StartWith: r.Players}})
			guests := make([]roomtest.Guest, r.Players)
			for i := range guests {
				guests[i] = party.Join(strconv.Itoa(i), roomtest.Rough(rand.Uint64()))
				party.Autoplay(guests[i], rand.Uint64())
			}
			time.Sleep(time.Hour) // for enough inputs to tell one late in a thousand from two
			var inputs, onTime int
			for _, g := range guests {
				stats := g.Stats()
				inputs, onTime = inputs+stats.Inputs, onTime+stats.InputsOnTime
			}
			fmt.Printf("BenchmarkInputs/%s 1 %.3f %%-on-time %d inputs\n", r.Name(), 100*float64(onTime)/float64(inputs), inputs)
		})
	}
}
