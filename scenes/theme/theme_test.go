package theme

import "testing"

func TestSixteenPlayersLookDifferentAndThenRepeat(t *testing.T) {
	seen := map[Look]bool{}
	for slot := range Looks {
		seen[Player(slot)] = true
		if Player(slot+Looks) != Player(slot) {
			t.Errorf("slot %d does not repeat", slot)
		}
	}
	if len(seen) != Looks {
		t.Errorf("%d different looks, want %d", len(seen), Looks)
	}
}
