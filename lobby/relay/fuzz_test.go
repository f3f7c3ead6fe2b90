package relay

import (
	"net/url"
	"testing"
	"time"
)

// FuzzLogin has a good pass for one room, and tries to host in any other way.
func FuzzLogin(f *testing.F) {
	pass, b := NewPass("", secret, "ours", time.Now()), newBoard(secret)
	user, proof := url.QueryEscape(pass.User), hostProof(pass.Password)
	f.Add("ours", user, proof)
	f.Add("theirs", "9999999999%3Atheirs", pass.Password)
	f.Fuzz(func(t *testing.T, topic, escaped, given string) {
		name, _ := url.QueryUnescape(escaped)
		_, fresh := topicOf(name, time.Now())
		if may := b.mayHost(topic, escaped, given); may && (topic != "ours" || !fresh) || !may && topic == "ours" && escaped == user && given == proof {
			t.Errorf("%q may host %q with %q: %t", name, topic, given, may)
		}
	})
}
