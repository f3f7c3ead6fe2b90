package room_test

import (
	"slices"
	"testing"

	"lancade/games"
	"lancade/games/fixture"
	"lancade/lobby/room"
)

func (p party) readyUp() {
	p.do(2, &room.Ready{On: true})
	p.do(host, &room.Ready{On: true})
}

func (p party) stars() (all []int) {
	for _, m := range p.Status().Members {
		all = append(all, m.Stars)
	}
	return all
}

func TestAPlaylistKeepsOneScoreboard(t *testing.T) {
	p := open(t, "Ann")
	p.do(host, &room.Plan{Games: []string{"snake", "chess", "walk", "snake"}, Length: 3})
	for match, want := range []struct {
		game  string
		stars []int
	}{{"snake", []int{1, 1}}, {"walk", []int{3, 4}}, {"snake", []int{4, 5}}, {"snake", []int{1, 1}}} {
		if got := p.Status().Upcoming(nil); !slices.Equal(got, []string{want.game}) {
			t.Fatalf("match %d is announced as %v", match, got)
		}
		p.readyUp()
		p.finish(1)
		if s := p.Status(); s.Game != want.game || !slices.Equal(p.stars(), want.stars) || s.Party.Over() != (match == 2) {
			t.Fatalf("match %d was %s, and left %v in %+v", match, s.Game, p.stars(), s.Party)
		}
	}
	p.do(host, &room.Plan{})
	if p.Status().Party.On() || !slices.Equal(p.stars(), []int{0, 0}) {
		t.Errorf("%+v is left, with %v", p.Status().Party, p.stars())
	}
}

func TestAVotePicksTheNextGame(t *testing.T) {
	p := open(t, "Ann")
	p.do(host, &room.Plan{Games: []string{"snake", "walk"}, ByVote: true, Length: 5})
	p.do(2, &room.Vote{Game: "snake"})
	p.do(host, &room.Vote{Game: "walk"})
	if got := p.Status().Upcoming(nil); len(got) != 2 {
		t.Errorf("a tie announces %v", got)
	}
	p.do(2, &room.Vote{Game: "walk"})
	p.do(2, &room.Vote{Game: "cycles"}) // not on offer
	p.readyUp()
	p.finish()
	if s := p.Status(); s.Game != "walk" || s.Votes("walk") != 0 || !slices.Equal(s.Upcoming(nil), []string{"snake"}) {
		t.Errorf("played %s, and with no votes %v is next", s.Game, s.Upcoming(nil))
	}
}

func TestThoseWhoAreOutMakeNoGestures(t *testing.T) {
	p := open(t, "Ann")
	p.readyUp()
	p.do(2, &room.Gesture{What: 4, Count: 77})
	for _, tick := p.State(); tick <= 0; _, tick = p.State() {
		p.do(room.Server, &room.Tick{Inputs: []games.Input{{}, {Press: fixture.Quit}}})
	}
	p.do(2, &room.Gesture{Points: true, What: 9})
	if ann, _ := p.Status().Member(2); ann.Gesture != (room.Gesture{What: 4, Count: 1}) {
		t.Errorf("Ann's gesture is %+v", ann.Gesture)
	}
}
