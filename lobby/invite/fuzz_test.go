package invite

import (
	"bytes"
	"testing"

	"lancade/games/wire"
	"lancade/lobby/sharecode"
	"lancade/netcode/link"
)

const fuzzCode = "0000-0000-00000"

func FuzzPaste(f *testing.F) {
	for _, label := range []string{invitationLabel, replyLabel} {
		f.Add("> " + letter{fuzzCode, []byte("sealed")}.text(label))
	}
	f.Add(fuzzCode + "@relay.example")
	f.Fuzz(func(t *testing.T, pasted string) {
		if target, err := ParseTarget(pasted); target.sealed != nil && (err != nil || target.Code.IsZero()) {
			t.Errorf("an invitation to %q, and %v", target.Code, err)
		}
		if l, label, err := readLetter(pasted); label != "" && err == nil {
			if again, _, err := readLetter(l.text(label)); err != nil || again.code != l.code || !bytes.Equal(again.sealed, l.sealed) {
				t.Errorf("%+v reads back as %+v, %v", l, again, err)
			}
		}
	})
}

// FuzzNote writes as someone who has the code, and as someone who has not.
func FuzzNote(f *testing.F) {
	keys := sharecode.New("").Keys()
	f.Add(wire.Encode(&note{kind: answer, handshake: []byte("hello"), term: 2, proof: make([]byte, 96), user: "ada", password: "hush"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, ok := open(keys, data, answer); ok {
			t.Error("a note was forged")
		}
		if n, ok := open(keys, keys.Seal(data), answer); ok && (n.kind != answer || n.term < 0 || len(n.handshake) > link.MaxHandshake) {
			t.Errorf("took %+v", n)
		}
	})
}

func FuzzShare(f *testing.F) {
	for _, seed := range []string{fuzzCode, fuzzCode + " lan", fuzzCode + "@relay.example:3478 1700:topic HUSH"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		share := ParseShare(text)
		if again := ParseShare(share.String()); again != share {
			t.Errorf("%+v reads back as %+v", share, again)
		}
	})
}
