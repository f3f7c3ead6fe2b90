package scenes

import (
	"testing"

	"lancade/lobby/room"
	"lancade/netcode/simlink"
	"lancade/scenes/input"
)

func TestAPartyEndsOnAPodium(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm)
		s := p.app.stay
		s.dialog = partyDialog
		p.press(input.None, input.Right)
		if party := s.now.Party; len(party.Games) != len(p.Games()) || party.Length != len(party.Games) || party.ByVote {
			p.t.Fatalf("one step from no party is %+v", party)
		}
		p.press(input.Back)
		s.do(&room.Plan{Games: []string{"snake"}, ByVote: true, Length: 2})
		for range 2 {
			s.do(&room.Ready{On: true})
			p.await("game")
			p.await("results")
		}
		p.await("podium")
		if got := s.results.ranking; len(got) != 1 || got[0].Score != 2 {
			p.t.Errorf("the podium has %+v", got)
		}
	})
}

func TestReactionsAndPingsReachTheOthers(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm)
		friend := p.party.Join("Bo", simlink.Conditions{})
		friend.Do(&room.Ready{On: true})
		p.press(input.React, input.Right, input.Confirm)
		if got := friend.Snapshot().Members[0].Gesture; got.What != 1 || got.Points {
			p.t.Errorf("the second reaction came as %+v", got)
		}
		friend.Do(&room.Gesture{What: 2})
		friend.Do(&room.Gesture{What: 999})
		p.press(input.None)
		friend.Do(&room.Gesture{What: 2})
		p.press(input.None)
		if got := p.app.stay.bubbles; len(got) != 2 || got[1].name != "Bo" || got[1].words != "Help!" {
			p.t.Errorf("the bubbles are %+v", got)
		}

		p.app.stay.do(&room.Ready{On: true})
		p.await("game")
		friend.Do(&room.Gesture{Points: true, What: 0xffff})
		p.press(input.None, input.Primary)
		const down = 3 // the only side of the first of two tiles that has a neighbour
		if got := friend.Snapshot().Members[0].Gesture; !got.Points || got.What/64 != down {
			p.t.Errorf("the ping came as %+v", got)
		}
	})
}

func TestAPartyThatOnlyWatchersOutlastKeepsItsLastResults(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm)
		s := p.app.stay
		s.do(&room.Plan{Games: []string{"snake"}, Length: 1})
		s.do(&room.Ready{On: true})
		p.await("results")
		s.now.Status = s.now.Clone()
		s.now.Members[0].Slot = room.NoSlot
		p.app.canvas.Time += finaleAfter + 1
		if s.finale() || len(s.results.table.Seats) == 0 {
			p.t.Errorf("the results gave way to a podium of %v", s.results.table.Seats)
		}
	})
}
