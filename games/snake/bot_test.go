package snake_test

import (
	"slices"
	"testing"
	"time"

	"lancade/games"
	"lancade/games/conformance"
	"lancade/games/snake"
)

// foodEaten plays one game of bots at the default settings.
func foodEaten(tb testing.TB, seats int, seed uint64) int {
	game := snake.Game()
	table := conformance.NewTable(game, seats, nil, seed)
	if _, over := table.Finish(game.Ticks(2 * time.Hour)); !over {
		tb.Fatalf("seed %d: the bots go round in circles", seed)
	}
	var view snake.View
	table.State.Show(games.Watcher, &view)
	eaten := 0
	for _, tile := range view.Tiles {
		eaten += tile.Eaten
	}
	return eaten
}

func medianEaten(tb testing.TB, firstSeed uint64, count int) int {
	eaten := make([]int, count)
	for i := range eaten {
		eaten[i] = foodEaten(tb, 4, firstSeed+uint64(i))
	}
	slices.Sort(eaten)
	tb.Log(eaten)
	return eaten[count/2]
}

func TestFourBotsEatWell(t *testing.T) {
	if testing.Short() {
		t.Skip("nine whole games")
	}
	if median := medianEaten(t, 0, 9); median < 40 {
		t.Errorf("four bots ate a median of %d pieces, want at least 40", median)
	}
}

func BenchmarkFourBots(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(float64(medianEaten(b, 1000, 101)), "median-food")
	}
}
