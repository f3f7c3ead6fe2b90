// Package services reads the settings that say which servers internet play uses.
package services

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"lancade/lobby/lan"
	"lancade/lobby/rendezvous"
	"lancade/lobby/sharecode"
	"lancade/netcode/rtclink"
)

// None stands for a list with nothing in it, where an empty one means the defaults.
const None = "none"

// maxEach bounds a list, since every join contacts all of it.
const maxEach = 8

const stunPort = 3478

// Settings are the services as people write them. The zero value is the default.
type Settings struct {
	LANOnly    bool     `toml:"lan_only" comment:"Contact nothing beyond the LAN."`
	Rendezvous []string `toml:"rendezvous" comment:"URLs of ntfy and MQTT servers. An empty list means the public ones, and ['none'] means none."`
	STUN       []string `toml:"stun" comment:"HOST:PORT, likewise."`
	TURN       []string `toml:"turn" comment:"turn:USER:PASSWORD@HOST:PORT"`
	Relay      string   `toml:"relay" comment:"SECRET@HOST:PORT of a 'lancade relay', which takes the place of the public servers."`
}

// Defaults are the public services, two operators of each kind.
func Defaults() Settings {
	return Settings{
		Rendezvous: []string{"https://ntfy.sh", "tcp://test.mosquitto.org:1883"},
		STUN:       []string{"stun.cloudflare.com:3478", "stun.l.google.com:19302"},
	}
}

// Split reads a list as it is typed on one line.
func Split(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// Over returns s, with what it leaves out taken from under. A relay in s takes
// the place of all of under's servers.
func (s Settings) Over(under Settings) Settings {
	s.LANOnly = s.LANOnly || under.LANOnly
	if strings.TrimSpace(s.Relay) != "" && !isNone(s.Relay) {
		return s
	}
	if s.Relay == "" {
		s.Relay = under.Relay
	}
	for ours, theirs := range map[*[]string][]string{&s.Rendezvous: under.Rendezvous, &s.STUN: under.STUN, &s.TURN: under.TURN} {
		if len(*ours) == 0 {
			*ours = theirs
		}
	}
	return s
}

// Set is the services, ready for use. A LAN-only one is otherwise empty.
type Set struct {
	LANOnly    bool
	Rendezvous []rendezvous.Service
	STUN       []string
	TURN       []rtclink.TURN
	Relay      Relay
}

// Relay is a 'lancade relay'. Addr is empty for none.
type Relay struct{ Addr, Secret string }

// Parse checks the settings and fills in the defaults, without using the
// network. Its errors never repeat a secret.
func (s Settings) Parse() (Set, error) {
	s = s.Over(Defaults())
	var set Set
	var errs [4]error
	set.Rendezvous, errs[0] = parseEach("rendezvous", s.Rendezvous, rendezvous.Parse)
	set.STUN, errs[1] = parseEach("STUN", s.STUN, parseServer)
	set.TURN, errs[2] = parseEach("TURN", s.TURN, parseTURN)
	if relay := strings.TrimSpace(s.Relay); relay != "" && !isNone(relay) {
		set.Relay, errs[3] = parseRelay(relay)
	}
	// Servers that nobody asked for must not stand in for mistyped ones.
	if err := errors.Join(errs[:]...); err != nil || s.LANOnly {
		return Set{LANOnly: true}, err
	}
	return set, nil
}

// Connector returns base with the set's servers, and with a relay's pass if there is one.
func (s Set) Connector(base rtclink.Connector, pass rtclink.TURN) rtclink.Connector {
	base.LANOnly, base.STUN, base.TURN = s.LANOnly, s.STUN, s.TURN
	if s.Relay.Addr != "" {
		base.STUN = append(slices.Clip(s.STUN), s.Relay.Addr)
	}
	if pass.User != "" {
		base.TURN = append(slices.Clip(s.TURN), pass)
	}
	return base
}

// For returns the services through which a code's room is reached. A code that
// names a relay needs no others.
func (s Set) For(code sharecode.Code) Set {
	switch {
	case s.LANOnly || code.Relay == s.Relay.Addr:
	case code.Relay != "":
		return Set{TURN: s.TURN, Relay: Relay{Addr: code.Relay}}
	default: // the relay that this player hosts on knows nothing of that room
		public, _ := Settings{}.Parse()
		if len(s.Rendezvous) == 0 {
			s.Rendezvous = public.Rendezvous
		}
	}
	return s
}

func isNone(text string) bool { return strings.EqualFold(strings.TrimSpace(text), None) }

func parseEach[T any](kind string, texts []string, parse func(string) (T, error)) ([]T, error) {
	if len(texts) > maxEach {
		return nil, fmt.Errorf("that is %d %s servers, and the limit is %d", len(texts), kind, maxEach)
	}
	var all []T
	for i, text := range texts {
		if isNone(text) {
			continue
		}
		one, err := parse(strings.TrimSpace(text))
		if err != nil {
			return nil, fmt.Errorf("%s server %d: %w", kind, i+1, err)
		}
		all = append(all, one)
	}
	return all, nil
}

func parseServer(text string) (string, error) {
	return lan.ParseServer(strings.TrimPrefix(text, "stun:"), stunPort)
}

// cutLogin splits at the last @, since a password may have one too.
func cutLogin(text string) (login, server string) {
	at := strings.LastIndex(text, "@")
	return text[:max(at, 0)], text[at+1:]
}

func parseTURN(text string) (rtclink.TURN, error) {
	login, server := cutLogin(strings.TrimPrefix(strings.TrimPrefix(text, "turn:"), "//"))
	server, _, _ = strings.Cut(server, "?") // the transport is found by trying
	// The last colon, since the user names of short-lived passwords have one.
	user, password, _ := strings.CutLast(login, ":")
	if user == "" || password == "" || strings.HasPrefix(text, "turns:") {
		return rtclink.TURN{}, errors.New("it should look like turn:USER:PASSWORD@HOST:PORT")
	}
	turn := rtclink.TURN{User: user, Password: password}
	if password, err := url.PathUnescape(turn.Password); err == nil {
		turn.Password = password
	}
	var err error
	turn.Addr, err = parseServer(server)
	return turn, err
}

func parseRelay(text string) (Relay, error) {
	secret, server := cutLogin(text)
	if secret == "" {
		return Relay{}, errors.New("a relay looks like SECRET@HOST:PORT, as 'lancade relay' prints it")
	}
	addr, err := lan.ParseServer(server, sharecode.DefaultRelayPort)
	if err != nil {
		return Relay{}, fmt.Errorf("the relay's address: %w", err)
	}
	return Relay{addr, secret}, nil
}
