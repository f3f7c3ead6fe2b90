package feel

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/dragons"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/server"
	"lancade/netcode"
)

// battle lets bots fight over rough links, and sums up their connections.
func battle(t *testing.T, knights int, length time.Duration) (total netcode.Stats) {
	synctest.Test(t, func(t *testing.T) {
		p := roomtest.Open(t, server.Config{Room: room.Config{Games: games.Catalog{dragons.Game()}, StartWith: knights}})
		var guests []roomtest.Guest
		for i := range knights {
			guests = append(guests, p.Join(strconv.Itoa(i), roomtest.Rough(uint64(i))))
			p.Autoplay(guests[i], uint64(i))
		}
		time.Sleep(length)
		for _, g := range guests {
			stats := g.Stats()
			total.Inputs += stats.Inputs
			total.InputsOnTime += stats.InputsOnTime
			total.Corrections += stats.Corrections
		}
	})
	return total
}

func TestALoneKnightsStepsAreSeldomCorrected(t *testing.T) {
	// Only death, which the server alone declares, can take a step back.
	if s := battle(t, 1, 3*time.Minute); s.Inputs < 100 || percent(s.InputsOnTime, s.Inputs) < 95 || percent(s.Corrections, s.Inputs) > 10 {
		t.Errorf("%+v", s)
	}
}

func TestDragonsFigures(t *testing.T) {
	needFigures(t)
	for _, knights := range []int{2, 8} {
		s := battle(t, knights, time.Hour)
		t.Logf("%d knights: %.2f%% of %d inputs on time, %.1f corrections a minute each",
			knights, percent(s.InputsOnTime, s.Inputs), s.Inputs, float64(s.Corrections)/60/float64(knights))
	}
}
