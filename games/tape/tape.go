// Package tape packs the inputs of a round, by noting only what changes.
//
// Replay files hold tapes, so this layout never changes. Every number is a varint:
//
//	ticks   since the last tick that had a change; then, for each seat that has one:
//	header  seats skipped<<4 | more seats follow<<3 | lag<<2 | press<<1 | held
//	values  those that the header names, lowest bit first
//
// Held and lag stay until they are changed. A press lasts one tick.
package tape

import (
	"encoding/binary"
	"math"

	"lancade/games"
	"lancade/games/wire"
)

// Limits of a tape.
const (
	MaxBytes = 512 << 10
	MaxTicks = 60 * 60 * 60 // an hour, at 60 ticks a second
)

const (
	hasHeld = 1 << iota
	hasPress
	hasLag
	hasMore
	skipShift = iota
)

// Tape is the inputs of some ticks.
type Tape struct {
	Ticks int
	Data  []byte
	Full  bool // the round went past a limit, so nothing of it is kept
}

// Code implements [wire.Value].
func (t *Tape) Code(c *wire.Codec) {
	c.Int(&t.Ticks, 0, MaxTicks)
	c.Bytes(&t.Data, MaxBytes)
	c.Flags(&t.Full)
}

// Writer adds to a tape. The zero value has an empty one.
type Writer struct {
	Tape
	last    []games.Input
	changed int // the last tick that had a change
}

// Add appends a tick. Seats may be added from one tick to the next.
func (w *Writer) Add(inputs []games.Input) {
	if w.Full {
		return
	}
	w.Ticks++
	for len(w.last) < len(inputs) {
		w.last = append(w.last, games.Input{})
	}
	headerAt, next := -1, 0
	for seat, in := range inputs {
		last := &w.last[seat]
		fields := bit(in.Held != last.Held, hasHeld) | bit(in.Press != 0, hasPress) | bit(in.Lag != last.Lag, hasLag)
		if fields == 0 {
			continue
		}
		if headerAt < 0 {
			w.put(w.Ticks - w.changed)
			w.changed = w.Ticks
		} else {
			w.Data[headerAt] |= hasMore
		}
		headerAt = len(w.Data)
		w.put((seat-next)<<skipShift | fields)
		for i, value := range [...]int{int(in.Held), int(in.Press), int(in.Lag)} {
			if fields>>i&1 == 1 {
				w.put(value)
			}
		}
		last.Held, last.Lag, next = in.Held, in.Lag, seat+1
	}
	if len(w.Data) > MaxBytes || w.Ticks > MaxTicks {
		*w = Writer{Full: true}
	}
}

func (w *Writer) put(n int) { w.Data = binary.AppendUvarint(w.Data, uint64(n)) }

func bit(on bool, value int) int {
	if on {
		return value
	}
	return 0
}

// Code implements [wire.Value].
func (w *Writer) Code(c *wire.Codec) {
	w.Tape.Code(c)
	c.Int(&w.changed, 0, w.Ticks)
	c.Len(&w.last, games.MaxSeats)
	for i := range w.last {
		c.Int(&w.last[i].Held, 0, math.MaxUint16)
		c.Int(&w.last[i].Lag, 0, math.MaxUint8)
	}
}

// Reader plays a tape back.
type Reader struct {
	data   []byte
	wait   int // ticks to the next change; 0 if that is yet to be read
	inputs []games.Input
	failed bool
}

// NewReader returns a reader of a tape's data.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// Next returns the inputs of the next tick, which hold until the next call.
func (r *Reader) Next(seats int) ([]games.Input, error) {
	for len(r.inputs) < seats {
		r.inputs = append(r.inputs, games.Input{})
	}
	for seat := range r.inputs {
		r.inputs[seat].Press = 0
	}
	if r.wait == 0 && len(r.data) > 0 {
		r.wait = r.take(MaxTicks)
		r.failed = r.failed || r.wait == 0
	}
	if r.wait == 1 {
		r.change()
	}
	if r.wait = max(r.wait-1, 0); r.failed {
		return nil, wire.ErrMalformed
	}
	return r.inputs, nil
}

func (r *Reader) change() {
	for seat, header := 0, hasMore; header&hasMore != 0; seat++ {
		header = r.take(games.MaxSeats << skipShift)
		if seat += header >> skipShift; seat >= len(r.inputs) {
			r.failed = true
			return
		}
		in := &r.inputs[seat]
		if header&hasHeld != 0 {
			in.Held = uint16(r.take(math.MaxUint16))
		}
		if header&hasPress != 0 {
			in.Press = uint16(r.take(math.MaxUint16))
		}
		if header&hasLag != 0 {
			in.Lag = uint8(r.take(math.MaxUint8))
		}
	}
}

func (r *Reader) take(limit int) int {
	n, size := binary.Uvarint(r.data)
	if size <= 0 || n > uint64(limit) {
		r.failed, r.data = true, nil
		return 0
	}
	r.data = r.data[size:]
	return int(n)
}
