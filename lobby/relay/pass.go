package relay

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"net/url"
	"strconv"
	"strings"
	"time"

	"lancade/lobby/rendezvous"
	"lancade/netcode/rtclink"
)

// passLife is the longest that a pass opens new allocations. It lets a guest
// take over a room late in an evening. A pass also dies with its room's code.
const passLife = 4 * time.Hour

// NewPass returns TURN credentials for one room at the relay with this secret.
// The user name is EXPIRY:TOPIC, and the password its signature.
func NewPass(addr, secret, topic string, now time.Time) rtclink.TURN {
	user := strconv.FormatInt(now.Add(passLife).Unix(), 10) + ":" + topic
	return rtclink.TURN{Addr: addr, User: user, Password: sign(secret, user)}
}

// topicOf returns the room that a user name is for, unless it has expired.
func topicOf(user string, now time.Time) (topic string, ok bool) {
	seconds, topic, _ := strings.Cut(user, ":")
	expiry, err := strconv.ParseInt(seconds, 10, 64)
	return topic, err == nil && now.Unix() < expiry
}

func sign(key, text string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(text))
	return base32.StdEncoding.EncodeToString(mac.Sum(nil)[:15])
}

// hostProof stands in for a pass's password over plain HTTP. Whoever overhears
// it cannot use TURN with it.
func hostProof(password string) string { return sign(password, "host") }

// Rendezvous returns the rendezvous of the relay at addr. A host opens its topic
// there with a pass. Guests, whose pass is nil, can use it only while it is open.
func Rendezvous(addr string, pass func() rtclink.TURN) rendezvous.Service {
	service := &rendezvous.Ntfy{URL: &url.URL{Scheme: "http", Host: addr}}
	if pass != nil {
		service.Login = func() (string, string) {
			p := pass()
			return url.QueryEscape(p.User), hostProof(p.Password) // HTTP allows no colon in a user name
		}
	}
	return service
}
