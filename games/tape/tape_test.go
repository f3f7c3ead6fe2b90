package tape

import (
	"errors"
	"slices"
	"testing"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/wire"
)

func TestATapeGivesBackItsInputs(t *testing.T) {
	for seed := range uint64(20) {
		d := dice.New(dice.Seed{seed})
		var w Writer
		var played [][]games.Input
		inputs, rarity := make([]games.Input, 1+d.Below(40)), 1+d.Below(300)
		for range 400 {
			if d.Below(50) == 0 {
				inputs = append(inputs, games.Input{})
			}
			for seat := range inputs {
				if inputs[seat].Press = 0; d.Below(rarity) == 0 {
					inputs[seat] = games.Input{Held: uint16(d.Below(3) * 30000), Press: uint16(d.Below(2) * 500), Lag: uint8(d.Below(2) * 255)}
				}
			}
			w.Add(inputs)
			played = append(played, slices.Clone(inputs))
			if d.Below(100) == 0 {
				saved := wire.Encode(&w)
				w = Writer{}
				if err := wire.Decode(saved, &w); err != nil {
					t.Fatal(err)
				}
			}
		}
		r := NewReader(w.Data)
		for tick, want := range played {
			if got, err := r.Next(len(want)); err != nil || !slices.Equal(got, want) {
				t.Fatalf("seed %d, tick %d: %v, %v; want %v", seed, tick+1, got, err, want)
			}
		}
	}
}

func TestTheLayoutIsFixed(t *testing.T) {
	var w Writer
	w.Add([]games.Input{{}, {}, {}})
	w.Add([]games.Input{{Held: 5}, {}, {Press: 200, Lag: 7}})
	w.Add([]games.Input{{Held: 5}, {}, {Lag: 7}})
	if want := []byte{2, 0b1001, 5, 0b10110, 200, 1, 7}; !slices.Equal(w.Data, want) {
		t.Errorf("got %v, want %v", w.Data, want)
	}
}

func TestATapePastItsLimitKeepsNothing(t *testing.T) {
	var w Writer
	for range MaxBytes / games.MaxSeats {
		w.Add(slices.Repeat([]games.Input{{Press: 1}}, games.MaxSeats))
	}
	if !w.Full || w.Data != nil {
		t.Errorf("full is %v with %d bytes", w.Full, len(w.Data))
	}
}

func TestNonsenseIsRefused(t *testing.T) {
	for _, data := range [][]byte{{0}, {1}, {1, 1}, {1, 2 << skipShift}, {1, hasLag, 0x80, 2}, {1, hasMore, hasMore}} {
		if _, err := NewReader(data).Next(2); !errors.Is(err, wire.ErrMalformed) {
			t.Errorf("%v gave %v", data, err)
		}
	}
}
