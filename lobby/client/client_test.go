package client_test

import (
	"context"
	"errors"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/fixture"
	"lancade/games/wire"
	"lancade/lobby/client"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/netcode/delta"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
)

// visit joins a server that says only the given messages.
func visit(t *testing.T, messages ...[]byte) (*client.Client, error) {
	server, guest := simlink.Pipe(simlink.Conditions{})
	for _, message := range messages {
		server.Send(message)
	}
	c, err := client.Join(t.Context(), guest, client.Config{
		Name: "Ann", Release: "1.0", Games: games.Catalog{fixture.Game()},
		DialMirror: func(context.Context, netip.AddrPort) (link.Link, error) { return nil, link.ErrSilent },
	})
	if err == nil {
		t.Cleanup(c.Leave)
	}
	synctest.Wait()
	return c, err
}

func welcome() []byte { return protocol.Greet("1.0", &protocol.Answer{You: 1}) }

func status(edit func(*room.Status)) []byte {
	s := room.Status{Game: "walk", Settings: fixture.Game().Settings.Defaults(), Members: []room.Member{{ID: 1, Name: "Ann"}}}
	edit(&s)
	return protocol.Label(protocol.Status, delta.Append(nil, nil, wire.Encode(&s)))
}

func TestJoinSaysWhatWentWrong(t *testing.T) {
	for want, messages := range map[string][][]byte{
		"Lancade 2.0 and you have 1.0: you must update": {wire.Encode(&protocol.Greeting{Version: protocol.Version + 1, Release: "2.0"})},
		"the host must update":                          {wire.Encode(&protocol.Greeting{Release: "0.0"})},
		"not a Lancade room":                            {[]byte("HTTP/1.1 400")},
		"did not answer in time":                        nil,
		`no game "chess"`:                               {welcome(), status(func(s *room.Status) { s.Game = "chess" })},
		"cannot use":                                    {welcome(), status(func(s *room.Status) { s.Settings[0] = -1 })},
	} {
		synctest.Test(t, func(t *testing.T) {
			_, err := visit(t, messages...)
			_, mismatch := errors.AsType[*protocol.MismatchError](err)
			if err == nil || !strings.Contains(err.Error(), want) || mismatch != strings.Contains(want, "update") {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}

func TestTheServersTextIsCleaned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, err := visit(t, welcome(),
			status(func(s *room.Status) { s.Title, s.Members[0].Name = "a\x1bb", "c\u202ed" }),
			protocol.Label(protocol.Chat, wire.Encode(&room.Line{Name: "e\x07f", Text: "g\nh"})))
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(2 * time.Second)
		if now := c.Snapshot(); now.Title != "ab" || now.Me.Name != "cd" || now.Chat[0].Name != "ef" || now.Chat[0].Text != "g h" || now.Lost != 800*time.Millisecond {
			t.Errorf("%+v %+v", now, now.Status)
		}
	})
}

func FuzzServerMessage(f *testing.F) {
	playing := status(func(s *room.Status) {
		s.Phase, s.Round = room.Playing, room.Round{Number: 1, Seats: []room.Seat{{Member: 1}}}
	})
	f.Add(playing)
	f.Add(protocol.Message(protocol.Mirrors, &protocol.Directory{Addrs: []netip.AddrPort{netip.MustParseAddrPort("10.0.0.1:1")}, Own: -1, Move: true}))
	f.Add(protocol.Label(protocol.Chat, wire.Encode(&room.Line{Text: "hi"})))
	f.Add(protocol.Label(protocol.Round, []byte{0, 4, 2, 0, 0, 0x0e, 0}))
	f.Fuzz(func(t *testing.T, data []byte) {
		synctest.Test(t, func(t *testing.T) {
			if c, err := visit(t, welcome(), playing, data); err == nil {
				c.Steer(1, 1)
				c.Frame(1)
				if now := c.Snapshot(); !now.Rules.Settings.Allow(now.Settings) {
					t.Errorf("accepted %+v", now.Status)
				}
			}
		})
	})
}
