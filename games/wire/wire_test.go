package wire_test

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"lancade/games/wire"
)

type sample struct {
	Small  int8
	Signed int
	Wide   uint64
	A, B   bool
	Text   string
	List   []int
	Rest   []byte
}

func (s *sample) Code(c *wire.Codec) {
	c.Int(&s.Small, -100, 100)
	c.Signed(&s.Signed, math.MaxInt32)
	c.Uint64(&s.Wide)
	c.Flags(&s.A, &s.B)
	c.String(&s.Text, 8)
	c.Ints(&s.List, 1<<30, 0, 9)
	c.Require(!s.A || !s.B)
	c.Bytes(&s.Rest, 4)
}

func full() *sample {
	return &sample{Small: -100, Signed: -math.MaxInt32, Wide: math.MaxUint64, B: true, Text: "héllo", List: []int{9, 0}, Rest: []byte{1}}
}

func TestDecodingOverwritesEverything(t *testing.T) {
	got := &sample{Small: 100, Signed: 7, A: true, Text: "old", List: []int{1, 2, 3}, Rest: []byte{5, 5}}
	if err := wire.Decode(wire.Encode(full()), got); err != nil || !reflect.DeepEqual(got, full()) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestRefusesWhatIsOutOfBounds(t *testing.T) {
	good := wire.Encode(full())
	bad := map[string][]byte{
		"a number out of range":  wire.Encode(&sample{Small: 101}),
		"a number under range":   wire.Encode(&sample{Small: -101}),
		"text over its limit":    wire.Encode(&sample{Text: "123456789"}),
		"a rule across fields":   wire.Encode(&sample{A: true, B: true}),
		"bytes after the end":    append(wire.Encode(full()), 0),
		"a list of 2^28 missing": {0, 0, 0, 0, 0, 0x80, 0x80, 0x80, 0x80, 0x01},
	}
	for name, data := range bad {
		var got sample
		if err := wire.Decode(data, &got); !errors.Is(err, wire.ErrMalformed) || cap(got.List) > 8 {
			t.Errorf("%s: got %v, and room for %d", name, err, cap(got.List))
		}
	}
	for size := range good {
		if wire.Decode(good[:size], new(sample)) == nil {
			t.Errorf("accepted the first %d of %d bytes", size, len(good))
		}
	}
}

func TestAKeptCodecAllocatesNothing(t *testing.T) {
	var codec wire.Codec
	value, into := full(), full()
	value.Text = ""
	data := codec.Append(nil, value)
	if allocs := testing.AllocsPerRun(10, func() {
		data = codec.Append(data[:0], value)
		_ = codec.Decode(data, into)
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

type terminated []byte

func (b *terminated) Code(c *wire.Codec) { c.Until((*[]byte)(b), 9, 2) }

func TestUntilReadsUpToItsEndAndItsLimit(t *testing.T) {
	got := terminated{5, 5, 5}
	if data := wire.Encode(&terminated{1, 2}); wire.Decode(data, &got) != nil || string(got) != "\x01\x02" || len(data) != 3 {
		t.Errorf("%v came back as %v", data, got)
	}
	for _, bad := range [][]byte{{}, {1, 2}, {1, 2, 3, 9}} {
		if wire.Decode(bad, &got) == nil {
			t.Errorf("accepted %v", bad)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(wire.Encode(full()))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second sample
		if wire.Decode(data, &first) != nil {
			return
		}
		if err := wire.Decode(wire.Encode(&first), &second); err != nil || !reflect.DeepEqual(first, second) {
			t.Fatalf("%+v came back as %+v, %v", first, second, err)
		}
	})
}
