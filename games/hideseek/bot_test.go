package hideseek

import (
	"os"
	"testing"

	"lancade/games"
	"lancade/games/conformance"
)

// contest is how bot rounds went.
type contest struct {
	rounds, seekersWon int
	ticks, changes     int // summed over the living
}

func playRounds(rounds, seats int, values games.Values, firstSeed uint64) (c contest) {
	for c.rounds = 0; c.rounds < rounds; c.rounds++ {
		table := conformance.NewTable(Game(), seats, values, firstSeed+uint64(c.rounds))
		s := table.State.(*state)
		var held [MaxSeats]uint16
		for !s.Over() {
			table.Ask()
			table.Step()
			for seat := range (s.Present &^ s.With(Ghost)).All() {
				c.ticks, c.changes = c.ticks+1, c.changes+bit(table.Inputs[seat].Held != held[seat])
				held[seat] = table.Inputs[seat].Held
			}
		}
		c.seekersWon += bit(s.With(Hider) == 0)
	}
	return c
}

func TestEachSideWinsItsShare(t *testing.T) {
	if testing.Short() {
		t.Skip("200 rounds")
	}
	c := playRounds(200, 4, nil, 0)
	if c.seekersWon < 60 || c.seekersWon > 140 {
		t.Errorf("the seekers won %d of 200 rounds, want 30%% to 70%%", c.seekersWon)
	}
}

// TestBalanceFigures prints the figures in docs/performance.md.
func TestBalanceFigures(t *testing.T) {
	if os.Getenv("LANCADE_FIGURES") == "" {
		t.Skip("set LANCADE_FIGURES=1 to play 200 rounds at each size")
	}
	for _, seats := range []int{2, 3, 4, 5, 6, 8, 12, 16} {
		c := playRounds(200, seats, nil, 1_000_000)
		t.Logf("%2d players: the seekers won %d of %d; %.1f inputs a second",
			seats, c.seekersWon, c.rounds, float64(c.changes*TickRate)/float64(c.ticks))
	}
}
