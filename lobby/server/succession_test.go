package server

import (
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/fixture"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/netcode/simlink"
)

func TestASilentHeirGivesWayOnlyToAGuestWhoIsStillHeard(t *testing.T) {
	for quiet, want := range map[int]room.ID{0: 2, 2: 2, awayAfter - 2: 1, awayAfter: 1} {
		synctest.Test(t, func(t *testing.T) {
			game := fixture.Game()
			s := New(Config{Room: room.Config{Games: games.Catalog{game}, Game: game, Settings: game.Settings.Defaults()}})
			for _, id := range []room.ID{1, 2} {
				ours, _ := simlink.Pipe(simlink.Conditions{})
				s.guests = append(s.guests, &guest{id: id, link: ours, hello: protocol.Hello{CanHost: true, Linkable: true}})
			}
			s.reviewHeir(time.Now())
			s.quiet[1], s.quiet[2] = awayAfter, quiet
			if s.reviewHeir(time.Now()); s.succession.heir.id != want {
				t.Errorf("with the witness unheard for %d sweeps, the heir is guest %d", quiet, s.succession.heir.id)
			}
		})
	}
}
