package dice_test

import (
	"slices"
	"testing"

	"lancade/games/dice"
)

// Machines that disagreed about these would disagree about every round.
func TestDrawsArePinned(t *testing.T) {
	d := dice.New(dice.Seed{1, 2})
	got := []int{d.Below(1000), d.Below(1000), d.Between(-5, 5)}
	if want := []int{769, 616, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestShuffleFavoursNoOrder(t *testing.T) {
	d := dice.New(dice.Seed{3, 4})
	seen := map[[3]int]int{}
	for range 6000 {
		order := [3]int{0, 1, 2}
		d.Shuffle(order[:])
		seen[order]++
	}
	for order, times := range seen {
		if len(seen) != 6 || times < 900 || times > 1100 {
			t.Errorf("%v came %d times in 6000, among %d orders", order, times, len(seen))
		}
	}
}
