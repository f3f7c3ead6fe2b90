package rendezvous

import (
	"strings"
	"testing"
)

func FuzzEvents(f *testing.F) {
	f.Add(`{"event":"open"}` + "\n" + `{"event":"keepalive"}` + "\r\n" + `{"event":"message","message":"aGk="}`)
	f.Add("<html>Sign in</html>")
	f.Fuzz(func(t *testing.T, stream string) {
		opens := 0
		err := readEvents(strings.NewReader(stream), func() {}, func() { opens++ }, func(message []byte) {
			if opens != 1 || len(message) > MaxMessage {
				t.Errorf("%d bytes after %d openings", len(message), opens)
			}
		})
		if err == nil || opens > 1 {
			t.Errorf("ended with %v after %d openings", err, opens)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"https://ntfy.example/path", "tcp://ada:hush@broker.example", "wss://[2001:db8::1]:8081", "mqtts://[::1]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Parse(text); err == nil && strings.Contains(s.String(), "@") {
			t.Errorf("%q is shown as %v", text, s)
		}
	})
}
