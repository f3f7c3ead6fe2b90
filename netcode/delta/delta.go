// Package delta describes bytes by how they differ from bytes that the receiver
// already has. It knows no schema, so one codec serves every game, and it
// follows data that shifts, as a snake's body does.
//
// A delta is a run of edits, applied with a cursor in the base:
//
//	header   copy<<4 | fresh<<1 | jumps; a count of all ones continues in a varint
//	         copy bytes come from the base at the cursor
//	fresh    that many new bytes, which the cursor skips too
//	jump     if jumps is set, a signed varint that moves the cursor
//
// A changed field therefore costs its own bytes and one more.
package delta

import (
	"encoding/binary"
	"errors"
)

// ErrMalformed means that a delta does not fit its base or its limit.
var ErrMalformed = errors.New("malformed delta")

const (
	copyMore  = 15 // the counts that continue in a varint
	freshMore = 7

	worthCopying = 2 // bytes; a shorter match costs as much as it saves
	worthJumping = 3 // bytes by which a match elsewhere must beat the one at the cursor
	longEnough   = 8 // bytes of match at the cursor that end the search
)

// Append adds to dst the edits that turn base into target.
func Append(dst, base, target []byte) []byte {
	var seen index
	for at, cursor := 0, 0; at < len(target); {
		copied := match(target, at, base, cursor)
		at, cursor = at+copied, cursor+copied
		fresh, jump := resume(&seen, base, cursor, target, at)

		header := min(copied, copyMore)<<4 | min(fresh, freshMore)<<1
		if jump != 0 {
			header |= 1
		}
		dst = append(dst, byte(header))
		if copied >= copyMore {
			dst = binary.AppendUvarint(dst, uint64(copied-copyMore))
		}
		if fresh >= freshMore {
			dst = binary.AppendUvarint(dst, uint64(fresh-freshMore))
		}
		dst = append(dst, target[at:at+fresh]...)
		if jump != 0 {
			dst = binary.AppendVarint(dst, int64(jump))
		}
		at, cursor = at+fresh, cursor+fresh+jump
	}
	return dst
}

// resume finds where target next agrees with base: after how many fresh bytes,
// and how far from where the cursor will be by then.
func resume(seen *index, base []byte, cursor int, target []byte, at int) (fresh, jump int) {
	for ; at+fresh < len(target); fresh++ {
		here := match(target[:min(len(target), at+fresh+longEnough)], at+fresh, base, cursor+fresh)
		if here == longEnough {
			return fresh, 0
		}
		there := seen.find(base, target[at+fresh:])
		if match(target, at+fresh, base, there) > here+worthJumping {
			return fresh, there - (cursor + fresh)
		}
		if here >= worthCopying {
			return fresh, 0
		}
	}
	return fresh, 0
}

// match counts the bytes that agree from a[i] and b[j] on.
func match(a []byte, i int, b []byte, j int) int {
	n, limit := 0, min(len(a)-i, len(b)-j)
	for n+8 <= limit && binary.LittleEndian.Uint64(a[i+n:]) == binary.LittleEndian.Uint64(b[j+n:]) {
		n += 8
	}
	for n < limit && a[i+n] == b[j+n] {
		n++
	}
	return n
}

// index remembers where in the base each run of four bytes occurs.
type index struct {
	built bool
	at    [1 << indexBits]int32
}

const indexBits = 11

// find returns a place in base that may begin as text does.
func (x *index) find(base, text []byte) int {
	if len(text) < 4 {
		return 0
	}
	if !x.built {
		// A long base is sampled: a run that moved is then found a few bytes in.
		for i := len(base) - 4; i >= 0; i -= 1 + len(base)>>indexBits {
			x.at[hash(base[i:])] = int32(i)
		}
		x.built = true
	}
	return int(x.at[hash(text)])
}

func hash(b []byte) uint32 {
	const golden = 2654435761 // 2^32 over the golden ratio spreads neighbouring values
	return binary.LittleEndian.Uint32(b) * golden >> (32 - indexBits)
}

// Apply adds to dst the bytes that edits describe, at most limit of them.
func Apply(dst, base, edits []byte, limit int) ([]byte, error) {
	r := reader{data: edits, limit: limit}
	for cursor := 0; len(r.data) > 0; {
		header := int(r.data[0])
		r.data = r.data[1:]
		copied, fresh := r.count(header>>4, copyMore), r.count(header>>1&freshMore, freshMore)
		limit -= copied + fresh
		if r.failed || limit < 0 || fresh > len(r.data) || copied > max(len(base)-cursor, 0) {
			return nil, ErrMalformed
		}
		if copied > 0 {
			dst = append(dst, base[cursor:cursor+copied]...)
		}
		dst = append(dst, r.data[:fresh]...)
		r.data = r.data[fresh:]
		cursor += copied + fresh
		if header&1 == 1 {
			jump, size := binary.Varint(r.data)
			if size <= 0 || jump < int64(-cursor) || jump > int64(len(base)-cursor) {
				return nil, ErrMalformed
			}
			r.data, cursor = r.data[size:], cursor+int(jump)
		}
	}
	return dst, nil
}

type reader struct {
	data   []byte
	limit  int
	failed bool
}

// count completes a count from the header.
func (r *reader) count(n, more int) int {
	if n < more {
		return n
	}
	extra, size := binary.Uvarint(r.data)
	if size <= 0 || extra > uint64(r.limit) {
		r.failed = true
		return 0
	}
	r.data = r.data[size:]
	return n + int(extra)
}
