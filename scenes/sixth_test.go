package scenes

import (
	"testing"

	"lancade/games"
	"lancade/games/conformance"
	"lancade/games/fixture/goldrush"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/scenes/input"
)

// This is the manual's "Adding a game", with each registration done by the tests.
func TestASixthGameNeedsOnlyItsRulesAndItsDrawing(t *testing.T) {
	game := goldrush.Game()
	conformance.Run(t, game)
	playIn(t, room.Config{Games: games.Catalog{game}, StartWith: 1}, nil, func(p *player) {
		p.press(input.Confirm)
		p.party.Autoplay(p.party.Join("Far away", roomtest.Rough(1)), 1)
		p.app.stay.do(&room.Ready{On: true})
		p.await("results")
		if seats := p.app.stay.now.Round.Seats; seats[0].Score+seats[1].Score < 10 || seats[1].Score == 0 {
			t.Errorf("the round ended with %+v", seats)
		}
	})
}
