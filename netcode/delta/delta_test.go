package delta_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"lancade/netcode/delta"
)

func noise(r *rand.Rand, size, kinds int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(r.IntN(kinds))
	}
	return data
}

func roundTrip(t *testing.T, base, target []byte) int {
	t.Helper()
	edits := delta.Append(nil, base, target)
	if got, err := delta.Apply(nil, base, edits, len(target)); err != nil || !bytes.Equal(got, target) {
		t.Fatalf("%x to %x came back as %x, %v", base, target, got, err)
	}
	return len(edits)
}

func TestRandomEditsComeBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		kinds := 1 << r.IntN(9)
		base := noise(r, r.IntN(300), kinds)
		target := slices.Clone(base)
		for range r.IntN(6) {
			from := r.IntN(len(target) + 1)
			target = slices.Replace(target, from, min(from+r.IntN(20), len(target)), noise(r, r.IntN(20), kinds)...)
		}
		roundTrip(t, base, target)
	}
}

func TestSmallChangesMakeSmallDeltas(t *testing.T) {
	for _, size := range []int{500, 40_000} {
		base := noise(rand.New(rand.NewPCG(2, 2)), size, 256)
		field := slices.Clone(base)
		field[200]++
		for name, c := range map[string]struct {
			target []byte
			most   int
		}{
			"nothing":           {base, 4},
			"one field":         {field, 8},
			"an insertion":      {slices.Insert(slices.Clone(base), 100, 1, 2, 3), 12 + size/500},
			"a body that moves": {append(slices.Clone(base[3:]), 1, 2, 3), 12 + size/500},
		} {
			if got := roundTrip(t, base, c.target); got > c.most {
				t.Errorf("%s in %d bytes takes %d, want at most %d", name, size, got, c.most)
			}
		}
	}
}

func FuzzApply(f *testing.F) {
	base := []byte("the quick brown fox jumps over the lazy dog")
	f.Add(base, delta.Append(nil, base, []byte("a lazy dog jumps over the quick brown fox")))
	f.Add(base, []byte{0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f})
	f.Fuzz(func(t *testing.T, base, edits []byte) {
		const limit = 100
		if got, _ := delta.Apply(nil, base, edits, limit); len(got) > limit {
			t.Fatalf("%d bytes came out", len(got))
		}
		roundTrip(t, base, edits)
	})
}
