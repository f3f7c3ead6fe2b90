package app_test

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"lancade/app"
	"lancade/games/catalog"
	"lancade/lobby/room"
	"lancade/lobby/server"
	"lancade/netcode/quiclink"
)

// event has the fields that these tests look at.
type event struct {
	Event, Name, Via, Server, Game, Message, Release string
	Time                                             int64
	View                                             map[string]json.RawMessage
}

// run is for commands that open no room and search no network: those send
// multicast, and so belong to the end-to-end tests.
func run(t *testing.T, args ...string) (status int, events []event, stderr string) {
	t.Helper()
	var out, errOut strings.Builder
	status = app.Run(t.Context(), append(args, "--json"), &out, &errOut)
	return status, parse(t, out.String()), errOut.String()
}

func parse(t *testing.T, output string) (events []event) {
	t.Helper()
	for line := range strings.Lines(output) {
		var e event
		if err := json.Unmarshal([]byte(line), &e); err != nil || e.Event == "" || e.Time == 0 {
			t.Fatalf("%q is no event: %v", line, err)
		}
		events = append(events, e)
	}
	return events
}

func TestWrongUsageIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"hots":                        "host",
		"serve --colour":              "--colour",
		"serve --game chess":          "snake",
		"serve --set speed=ludicrous": "calm, steady",
		"host --set lives=0":          "1 to 9",
		"host --bots 17":              "0 to 16",
		"serve --start-with 99":       "0 to 16",
		"serve --port 70000":          "65535",
		"serve --seed soon":           "whole number",
		"serve --public --lan-only":   "lan-only",
		"serve --for 10":              "30s",
		"list --for 0s":               "above zero",
		"version --log-level loud":    "debug, info",
		"serve --map nowhere.json":    "cannot read the map",
		"host --map map.go":           "map.go: line 1, column 1: this is not JSON",
		"host --game snake --map x":   "takes no map file",
		"join":                        "name the room",
		"bot 127.0.0.1:99999":         "port",
		"bot 127.0.0.1 --count 0":     "1 to 1000",
		"bot 127.0.0.1 --name \u200b": "visible",
	} {
		status, events, stderr := run(t, strings.Split(line, " ")...)
		if status != 2 || !strings.Contains(stderr, want) || len(events) != 1 || !strings.Contains(events[0].Message, want) {
			t.Errorf("%q gave %d, %+v and %q; want 2 and %q", line, status, events, stderr, want)
		}
	}
}

func TestGamesAndVersion(t *testing.T) {
	if status, events, _ := run(t, "games"); status != 0 || len(events) != len(catalog.All()) || events[0].Game != "snake" {
		t.Errorf("games gave %d, %+v", status, events)
	}
	if status, events, _ := run(t, "-psn_0_1234", "version"); status != 0 || events[0].Release != app.Release {
		t.Errorf("version gave %d, %+v", status, events)
	}
}

// serveOnLoopback opens a room over real QUIC, and returns its address.
func serveOnLoopback(t *testing.T, startWith int) string {
	identity, err := quiclink.NewIdentity()
	if err != nil {
		t.Fatal(err)
	}
	loopback := netip.MustParseAddr("127.0.0.1")
	listener, err := quiclink.Listen(quiclink.ListenConfig{Identity: identity, Bind: loopback})
	if err != nil {
		t.Fatal(err)
	}
	s := server.New(server.Config{Room: room.Config{Games: catalog.All(), StartWith: startWith}, Bots: 1, Log: slog.New(slog.DiscardHandler)})
	go s.Run(t.Context())
	go func() {
		for guest, err := listener.Accept(t.Context()); err == nil; guest, err = listener.Accept(t.Context()) {
			s.Admit(guest)
		}
	}()
	t.Cleanup(func() {
		<-s.Done()
		_ = listener.Close()
	})
	return netip.AddrPortFrom(loopback, uint16(listener.Port())).String()
}

// stopAfter ends a command once each of some players has had a view.
type stopAfter struct {
	strings.Builder
	names []string
	stop  func()
}

func (s *stopAfter) Write(line []byte) (int, error) {
	n, err := s.Builder.Write(line)
	if !slices.ContainsFunc(s.names, func(name string) bool { return !strings.Contains(s.String(), `"view","name":"`+name) }) {
		s.stop()
	}
	return n, err
}

func TestBotsJoinOverQUICAndTellOfIt(t *testing.T) {
	address := serveOnLoopback(t, 2)
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	out := &stopAfter{names: []string{"T1", "T2"}, stop: stop}
	status := app.Run(ctx, []string{"bot", " " + address + " ", "--name", "T", "--count", "2", "--views", "--json"}, out, io.Discard)

	told := map[string][]string{}
	for _, e := range parse(t, out.String()) {
		told[e.Name] = append(told[e.Name], e.Event)
		if e.Event == "joined" && (e.Via != "quic" || e.Server != address) || e.Event == "view" && e.View["head"] == nil {
			t.Errorf("%+v", e)
		}
	}
	for _, name := range out.names {
		if got := slices.Compact(told[name]); status != 0 || !slices.Equal(got, []string{"joined", "round_start", "view", "summary"}) {
			t.Errorf("status %d, and %s told of %v", status, name, got)
		}
	}
}

func TestATakenNameIsRefusedWithAFreeOne(t *testing.T) {
	status, events, _ := run(t, "bot", serveOnLoopback(t, 2), "--name", "bot fern")
	if status != 1 || len(events) != 1 || !strings.Contains(events[0].Message, "bot fern 2 is free") {
		t.Errorf("status %d, %+v", status, events)
	}
}
