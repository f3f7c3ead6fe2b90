package invite

import (
	"strings"

	"lancade/lobby/sharecode"
	"lancade/netcode/rtclink"
)

// Share is what a room's members need to find it again, or to open it themselves
// when they inherit it.
type Share struct {
	Code sharecode.Code
	// Pass is for the code's relay. With it an heir needs no secret.
	Pass rtclink.TURN
	// LANOnly keeps a room off the internet, whoever comes to host it.
	LANOnly bool
}

const lanMark = "lan"

// String returns a form that [ParseShare] reads back.
func (s Share) String() string {
	switch {
	case s.LANOnly:
		return s.Code.String() + " " + lanMark
	case s.Pass.User != "":
		return s.Code.String() + " " + s.Pass.User + " " + s.Pass.Password
	}
	return s.Code.String()
}

// ParseShare returns a share with a zero code for a text that has none.
func ParseShare(text string) Share {
	var s Share
	code, rest, _ := strings.Cut(text, " ")
	s.Code, _ = sharecode.Parse(code)
	if user, password, ok := strings.Cut(rest, " "); ok && user != "" && s.Code.Relay != "" {
		s.Pass = rtclink.TURN{Addr: s.Code.Relay, User: user, Password: password}
	}
	s.LANOnly = rest == lanMark
	return s
}
