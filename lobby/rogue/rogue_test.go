package rogue_test

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/fixture"
	"lancade/games/wire"
	"lancade/lobby/client"
	"lancade/lobby/rogue"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/server"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
)

// play returns each view that an honest player is sent in a minute, by tick.
func play(t *testing.T, meanwhile func(*testing.T, rogue.Rogue, *strings.Builder)) map[int]string {
	views := map[int]string{}
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		catalog := games.Catalog{fixture.Game()}
		p := roomtest.Open(t, server.Config{
			Room: room.Config{Games: catalog, Game: catalog[0], Settings: games.Values{600, 1, 0}, StartWith: 1},
			Log:  slog.New(slog.NewTextHandler(&log, nil)),
		})
		honest, err := p.Try(client.Config{Name: "Ann", OnView: func(tick int, view games.View) { views[tick] = string(wire.Encode(view)) }}, simlink.Conditions{})
		if err != nil {
			t.Fatal(err)
		}
		p.Autoplay(honest, 1)
		end := time.After(time.Minute)
		time.Sleep(5 * time.Second)
		meanwhile(t, rogue.Rogue{
			Guest: client.Config{Name: "Rogue", Games: catalog},
			Dial: func(context.Context) (link.Link, error) {
				theirs, ours := simlink.Pipe(simlink.Conditions{RTT: 20 * time.Millisecond})
				p.Server.Admit(theirs)
				return ours, nil
			},
		}, &log)
		<-end
		if now := honest.Snapshot(); now.Err != nil || len(now.Members) != 2 || now.Lines != 1 {
			t.Errorf("the honest player ends with %+v, %+v", now, now.Status)
		}
	})
	return views
}

func TestEveryTrickIsPunishedAndChangesNothing(t *testing.T) {
	want := map[string]string{
		"host-only command": "not theirs", "inputs for other seats": "not theirs", "input without a seat": "seat",
		"impossible moves": "out of order", "far-off tick": "far-off", "request flood": "more than the limit",
		"datagram flood": "more than the limit", "oversized message": "size limit", "truncated message": "malformed",
		"stolen name": "already called", "half-open handshake": "no greeting",
	}
	calm := play(t, func(*testing.T, rogue.Rogue, *strings.Builder) {})
	attacked := play(t, func(t *testing.T, r rogue.Rogue, log *strings.Builder) {
		for _, trick := range r.Tricks() {
			synctest.Wait()
			log.Reset()
			reason, err := trick.Play(t.Context())
			synctest.Sleep(time.Second)
			if words := want[trick.Name]; err != nil || words == "" || !strings.Contains(reason, words) || !strings.Contains(log.String(), words) {
				t.Errorf("%s: told %q, %v; logged %s", trick.Name, reason, err, log)
			}
		}
	})
	shared := 0
	for tick, view := range attacked {
		if expected, ok := calm[tick]; ok && view != expected {
			t.Fatalf("tick %d differs", tick)
		} else if ok {
			shared++
		}
	}
	if shared < 1000 {
		t.Errorf("only %d views came at the same ticks", shared)
	}
}
