package link

import (
	"bufio"
	"encoding/binary"
	"io"
	"strings"
)

// maxReason, in bytes, lets a reason fit in QUIC's closing packet too.
const maxReason = 900

// Frame is one unit of a carrier's reliable stream:
//
//	uvarint  length<<1 | last
//	bytes    a message or, if last is set, the reason for closing
//
// Whoever reads a last frame closes the connection. That tells its writer that
// everything arrived, which a carrier's own close does not promise.
type Frame struct {
	Data []byte
	Last bool
}

// LastFrame returns the frame that ends a stream, with as much of reason as fits.
func LastFrame(reason string) Frame {
	return Frame{Data: []byte(strings.ToValidUTF8(reason[:min(len(reason), maxReason)], "")), Last: true}
}

// Write calls w once, so that a small frame is one packet.
func (f Frame) Write(w io.Writer) error {
	header := uint64(len(f.Data)) << 1
	if f.Last {
		header |= 1
	}
	_, err := w.Write(append(binary.AppendUvarint(nil, header), f.Data...))
	return err
}

// ReadMessages delivers a stream's messages, and returns why it ended. It refuses
// a message over limit before it allocates for it.
func ReadMessages(stream io.Reader, limit int, deliver func(Packet)) error {
	reader := bufio.NewReader(stream)
	for {
		f, err := readFrame(reader, limit)
		if err != nil {
			return err
		}
		if f.Last {
			return &ClosedError{Reason: string(f.Data), Remote: true}
		}
		deliver(Packet{Data: f.Data, Reliable: true})
	}
}

func readFrame(r *bufio.Reader, limit int) (Frame, error) {
	header, err := binary.ReadUvarint(r)
	if err != nil {
		return Frame{}, err
	}
	size, last := header>>1, header&1 == 1
	if last {
		limit = maxReason
	}
	if size > uint64(limit) {
		return Frame{}, ErrTooLarge
	}
	data := make([]byte, size)
	_, err = io.ReadFull(r, data)
	return Frame{data, last}, err
}
