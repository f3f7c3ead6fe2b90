package quiclink

import (
	"bufio"
	"encoding/binary"
	"io"

	"lancade/netcode/link"
)

// maxReason, in bytes, lets a reason fit in QUIC's closing packet too.
const maxReason = 900

// frame is one unit of a reliable stream. The package comment gives its layout.
type frame struct {
	data []byte
	last bool
}

func (f frame) write(w io.Writer) error {
	header := uint64(len(f.data)) << 1
	if f.last {
		header |= 1
	}
	// One write, so that a small frame is one packet.
	_, err := w.Write(append(binary.AppendUvarint(nil, header), f.data...))
	return err
}

// readFrame refuses a message over limit before it allocates for it.
func readFrame(r *bufio.Reader, limit int) (frame, error) {
	header, err := binary.ReadUvarint(r)
	if err != nil {
		return frame{}, err
	}
	size, last := header>>1, header&1 == 1
	if last {
		limit = maxReason
	}
	if size > uint64(limit) {
		return frame{}, link.ErrTooLarge
	}
	data := make([]byte, size)
	_, err = io.ReadFull(r, data)
	return frame{data, last}, err
}
