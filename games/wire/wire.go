// Package wire turns values into bytes and back.
//
// A type describes itself once, in a Code method that serves both directions,
// so its writer and its reader cannot drift apart. Every number and length
// declares its range, and reading enforces it: whatever decodes is in bounds.
package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// ErrMalformed means that bytes were cut short, too long or out of range.
var ErrMalformed = errors.New("malformed data")

// Value is anything with a wire form.
type Value interface {
	// Code visits every field. When reading it overwrites all of them, so one
	// value can be decoded into again and again without allocating.
	Code(*Codec)
}

// Codec is a cursor that either reads or writes. The zero value is ready, and
// hot paths keep one so as not to allocate.
type Codec struct {
	data    []byte // written so far, or left to read
	reading bool
	failed  bool
}

// Append adds the wire form of v to dst.
func (c *Codec) Append(dst []byte, v Value) []byte {
	*c = Codec{data: dst}
	v.Code(c)
	return c.data
}

// Decode fills v from all of src. After an error v holds nothing of use.
func (c *Codec) Decode(src []byte, v Value) error {
	*c = Codec{data: src, reading: true}
	v.Code(c)
	if c.failed || len(c.data) > 0 {
		return ErrMalformed
	}
	return nil
}

// Encode returns the wire form of v in a new slice.
func Encode(v Value) []byte { return new(Codec).Append(nil, v) }

// Decode fills v from all of src.
func Decode(src []byte, v Value) error { return new(Codec).Decode(src, v) }

// Reading reports the direction, for types that rebuild derived fields.
func (c *Codec) Reading() bool { return c.reading }

// Require fails a read unless ok holds. It guards rules that span fields, and
// reports whether all is well so far.
func (c *Codec) Require(ok bool) bool {
	if c.reading && !ok {
		c.failed, c.data = true, nil
	}
	return !c.failed
}

// Integer is any integer type whose values fit an int64.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32
}

// Int codes a number in [lo, hi]. Those within 127 of lo take one byte. A
// failed read yields lo, so later code never meets a value out of range.
func (c *Codec) Int[T Integer](v *T, lo, hi T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(int64(*v)-int64(lo)))
		return
	}
	var offset uint64
	if len(c.data) > 0 && c.data[0] < 0x80 { // as nearly all are
		offset, c.data = uint64(c.data[0]), c.data[1:]
	} else {
		c.Uint64(&offset)
	}
	*v = lo
	if c.Require(lo <= hi && offset <= uint64(int64(hi)-int64(lo))) {
		*v = T(int64(lo) + int64(offset))
	}
}

// Signed codes a number in [-limit, limit]. Those near zero take one byte.
func (c *Codec) Signed[T Integer](v *T, limit T) {
	n := int64(*v)
	zigzag := n<<1 ^ n>>63
	c.Int(&zigzag, 0, 2*int64(limit))
	if c.reading {
		*v = T(zigzag>>1 ^ -(zigzag & 1))
	}
}

// Uint64 codes any 64 bits as a varint.
func (c *Codec) Uint64(v *uint64) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, *v)
		return
	}
	n, size := binary.Uvarint(c.data)
	*v = n
	if c.Require(size > 0) {
		c.data = c.data[size:]
	}
}

// Flags packs booleans, seven to a byte.
func (c *Codec) Flags(flags ...*bool) {
	bits := 0
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	c.Int(&bits, 0, 1<<len(flags)-1)
	if c.reading {
		for i, flag := range flags {
			*flag = bits>>i&1 == 1
		}
	}
}

// Fixed codes bytes whose length both sides know.
func (c *Codec) Fixed(b []byte) {
	if !c.reading {
		c.data = append(c.data, b...)
	} else if c.Require(len(b) <= len(c.data)) {
		c.data = c.data[copy(b, c.data):]
	}
}

// Bytes codes at most limit bytes.
func (c *Codec) Bytes(b *[]byte, limit int) {
	c.Len(b, limit)
	c.Fixed(*b)
}

// Until codes at most limit bytes, none of which is end, and then end. Growing
// by a byte changes nothing before it, as a length would, so deltas are shorter.
func (c *Codec) Until(b *[]byte, end byte, limit int) {
	if !c.reading {
		c.data = append(append(c.data, *b...), end)
		return
	}
	*b = (*b)[:0]
	if size := bytes.IndexByte(c.data, end); c.Require(size >= 0 && size <= limit) {
		*b, c.data = append(*b, c.data[:size]...), c.data[size+1:]
	}
}

// Rest codes bytes that run to the end, and so need no length. Reading does
// not copy: b points into the source.
func (c *Codec) Rest(b *[]byte) {
	if c.reading {
		*b, c.data = c.data, nil
	} else {
		c.data = append(c.data, *b...)
	}
}

// String codes text of at most limit bytes.
func (c *Codec) String(s *string, limit int) {
	size := len(*s)
	c.Int(&size, 0, limit)
	if !c.reading {
		c.data = append(c.data, *s...)
	} else if c.Require(size <= len(c.data)) {
		*s, c.data = string(c.data[:size]), c.data[size:]
	}
}

// Len codes the length of a slice and, when reading, resizes it. The caller
// then codes each element, in at least one byte; a few hostile bytes therefore
// cannot claim much memory.
func (c *Codec) Len[T any](s *[]T, limit int) {
	size := len(*s)
	c.Int(&size, 0, limit)
	if !c.reading {
		return
	}
	if !c.Require(size <= len(c.data)) {
		size = 0
	}
	*s = slices.Grow((*s)[:0], size)[:size]
}

// Slice codes at most limit values.
func (c *Codec) Slice[T any, P interface {
	*T
	Value
}](s *[]T, limit int) {
	c.Len(s, limit)
	for i := range *s {
		P(&(*s)[i]).Code(c)
	}
}

// Optional codes a value that may be nil.
func (c *Codec) Optional[T any, P interface {
	*T
	Value
}](v **T) {
	present := *v != nil
	if c.Flags(&present); c.reading {
		if *v = nil; present {
			*v = new(T)
		}
	}
	if present {
		P(*v).Code(c)
	}
}

// Ints codes at most limit numbers, each in [lo, hi].
func (c *Codec) Ints[T Integer](s *[]T, limit int, lo, hi T) {
	c.Len(s, limit)
	for i := range *s {
		c.Int(&(*s)[i], lo, hi)
	}
}
