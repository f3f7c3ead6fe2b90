package server_test

import (
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/fixture"
	"lancade/lobby/client"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/server"
	"lancade/netcode/simlink"
)

func TestOnlyAWatcherWhoMaySeeAllMayFollowAPlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := roomtest.Open(t, server.Config{Hosted: true, Room: room.Config{Games: games.Catalog{fixture.Game()}, StartWith: 2}})
		host, rival := p.Join("Host", simlink.Conditions{}), p.Join("Rival", simlink.Conditions{})
		watcher, err := p.Try(client.Config{Name: "Second window", Watch: true}, simlink.Conditions{})
		if err != nil {
			t.Fatal(err)
		}
		sees := func(g roomtest.Guest, want games.Seat, when string) {
			t.Helper()
			time.Sleep(time.Second)
			frame, _ := g.Frame(1)
			if got := frame.Confirmed.(*fixture.View).Seat; got != want {
				t.Errorf("%s, %s has the view of %d, want %d", when, g.Snapshot().Me.Name, got, want)
			}
			if now := g.Snapshot(); g == watcher && now.OpenToWatchers(now.Rules) != (want != games.Outsider) {
				t.Errorf("%s, the watcher is told otherwise", when)
			}
		}
		for _, g := range []roomtest.Guest{host, rival, watcher} {
			g.Do(&room.Ready{On: true})
			g.Follow(host.Snapshot().Me.ID)
		}
		sees(watcher, games.Outsider, "at first")
		host.Do(&room.OpenWatch{On: true})
		sees(watcher, 0, "once it is open")
		sees(rival, 1, "once it is open")
		watcher.Follow(rival.Snapshot().Me.ID)
		sees(watcher, 1, "after a switch")
		watcher.Follow(999)
		sees(watcher, games.Watcher, "following nobody")
		watcher.Follow(rival.Snapshot().Me.ID)
		host.Do(&room.OpenWatch{})
		sees(watcher, games.Outsider, "once it is closed again")
	})
}
