package link

import (
	"bufio"
	"bytes"
	"strings"
	"testing"
)

func FuzzReadFrame(f *testing.F) {
	for _, seed := range []string{"", "\x00", "\x04hi", "\x07bye", "\x04h", "\x82\x40", strings.Repeat("\xff", 11)} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := readFrame(bufio.NewReader(bytes.NewReader(data)), MaxRequest)
		if len(got.Data) > MaxRequest {
			t.Fatalf("allocated %d bytes", len(got.Data))
		}
		if err != nil {
			return
		}
		var stream bytes.Buffer
		_ = got.Write(&stream)
		if again, err := readFrame(bufio.NewReader(&stream), MaxRequest); err != nil || again.Last != got.Last || !bytes.Equal(again.Data, got.Data) {
			t.Errorf("%v came back as %v", got, again)
		}
	})
}
