package services

import (
	"fmt"
	"strings"
	"testing"

	"lancade/lobby/sharecode"
)

const public = "[https://ntfy.sh tcp://test.mosquitto.org:1883]"

func TestEachKindReplacesItsDefaults(t *testing.T) {
	const stun = "[stun.cloudflare.com:3478 stun.l.google.com:19302]"
	for _, c := range []struct {
		flags, stored Settings
		want          string
	}{
		{want: "{false " + public + " " + stun + " [] { }}"},
		{Settings{STUN: []string{"stun:A.example"}}, Settings{STUN: []string{"b.example"}, Rendezvous: []string{"None"}}, "{false [] [a.example:3478] [] { }}"},
		{Settings{TURN: []string{"turn:17:ada:p@ss%3A@t.example:99?transport=tcp"}}, Settings{}, "{false " + public + " " + stun + " [{t.example:99 17:ada p@ss:}] { }}"},
		{Settings{Relay: "hush@r.example"}, Settings{STUN: []string{"b.example"}}, "{false [] [] [] {r.example:3478 hush}}"},
		{Settings{Relay: "none"}, Settings{Relay: "hush@r.example"}, "{false " + public + " " + stun + " [] { }}"},
		{Settings{Relay: "hush@r.example"}, Settings{LANOnly: true}, "{true [] [] [] { }}"},
	} {
		if set, err := c.flags.Over(c.stored).Parse(); err != nil || fmt.Sprint(set) != c.want {
			t.Errorf("%+v over %+v gave %v, %v", c.flags, c.stored, set, err)
		}
	}
}

func TestAMistakeContactsNothingAndRepeatsNoSecret(t *testing.T) {
	for _, s := range []Settings{
		{Relay: "hush"}, {Relay: "hush@r.example:0"}, {TURN: []string{"turn:hush@t.example"}}, {TURN: []string{"turn:ada:hush"}},
		{Rendezvous: []string{"ftp://ada:hush@r.example"}}, {STUN: Split("a b c d e f g h i")},
	} {
		if set, err := s.Parse(); err == nil || strings.Contains(err.Error(), "hush") || !set.LANOnly {
			t.Errorf("%+v gave %v, %v", s, set, err)
		}
	}
}

func TestTheCodeDecidesWhereToAsk(t *testing.T) {
	usual, _ := Settings{}.Parse()
	own, _ := Settings{Relay: "hush@r.example"}.Parse()
	for got, want := range map[string]string{
		fmt.Sprint(usual.For(sharecode.New("x.example:1"))):              "{false [] [] [] {x.example:1 }}",
		fmt.Sprint(own.For(sharecode.New("y.example:1"))):                "{false [] [] [] {y.example:1 }}",
		fmt.Sprint(own.For(sharecode.New("")).Rendezvous):                public,
		fmt.Sprint(Set{LANOnly: true}.For(sharecode.New("x.example:1"))): "{true [] [] [] { }}",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
