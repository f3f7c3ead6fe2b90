package scenes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lancade/games"
	"lancade/games/catalog"
	"lancade/games/flashlight"
	"lancade/lobby/replay"
	"lancade/lobby/room"
	"lancade/netcode/simlink"
	"lancade/scenes/input"
	"lancade/scenes/paint"
)

func keptReplay(game string) string {
	return filepath.Join("..", "lobby", "replay", "testdata", game+replay.Extension)
}

func (p *player) openReplay(path string) *viewer {
	p.app.OpenReplay(path)
	p.await("replay")
	return p.app.theatre.viewer
}

func (p *player) shelved() []replay.Entry {
	p.press(input.None)
	entries, err := p.library.List()
	if err != nil {
		p.t.Fatal(err)
	}
	return entries
}

func TestARoundIsWatchedAgainNotedAndDeleted(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm, input.Confirm)
		p.await("results")
		if saved := p.shelved(); len(saved) != 1 || p.library.Starred(saved[0].Path) {
			p.t.Fatalf("the round left %+v", saved)
		}
		p.use("Watch replay")
		p.await("replay")
		p.press(input.Chat)
		p.write("So close")
		p.press(input.Confirm)
		if saved := p.shelved(); len(saved) != 1 || !p.library.Starred(saved[0].Path) || saved[0].Info.Notes[0].Text != "So close" {
			p.t.Fatalf("a note left %+v", saved)
		}
		p.use("All replays")
		p.press(input.Confirm)
		if v := p.app.theatre.viewer; v == nil || len(v.notes) != 1 {
			p.t.Fatalf("the list opened %+v", v)
		}
		p.press(input.Back)
		p.use("delete")
		p.use("Delete it")
		p.press(input.Back)
		if saved := p.shelved(); len(saved) != 0 || p.app.shown != "results" {
			p.t.Errorf("deleting left %+v, in the %s", saved, p.app.shown)
		}
	})
}

func TestEveryGamesReplayPausesSeeksStepsAndChangesView(t *testing.T) {
	for _, game := range catalog.All() {
		play(t, nil, func(p *player) {
			v := p.openReplay(keptReplay(game.ID))
			at := func(want int, after string) {
				p.t.Helper()
				if got := int(v.scene.Frame.Tick); got != want {
					p.t.Errorf("%s shows tick %d after %s, want %d", game.ID, got, after, want)
				}
			}
			p.press(input.Primary, input.Home, input.Right, input.Right, input.Left)
			at(seekStride*game.TickRate, "seeking")
			p.write("...,")
			p.press(input.None)
			at(seekStride*game.TickRate+2, "stepping")

			p.write("++")
			p.frame(input.State{Presses: []input.Press{{Action: input.Primary}}})
			from := v.at
			p.frame(input.State{})
			if got, want := v.at-from, 4*v.ticks(frameTime.Seconds()); got < want*0.99 || got > want*1.01 {
				p.t.Errorf("%s goes %v ticks in a frame at 4×, want %v", game.ID, got, want)
			}

			var views []games.Seat
			for range 4 {
				p.press(input.Secondary)
				views = append(views, v.scene.Seat)
			}
			if !slices.Equal(views, []games.Seat{0, 1, 2, games.Watcher}) {
				p.t.Errorf("%s has the views %v", game.ID, views)
			}
			p.press(input.End)
			p.use("earlier mark")
			last := slices.DeleteFunc(slices.Clone(v.marks), func(m replay.Mark) bool { return m.Tick == v.replay.Ticks })
			at(last[len(last)-1].Tick, "skipping back")
		})
	}
}

func TestAReplaysAnnotationsCanBeHidden(t *testing.T) {
	play(t, nil, func(p *player) {
		p.openReplay(keptReplay(flashlight.ID))
		p.press(input.Primary, input.Right, input.None, input.None)
		still := func(presses ...input.Press) uint64 {
			p.app.input.Presses = presses
			p.app.canvas.Begin(paint.MinWidth, paint.MinHeight, 0)
			p.app.Frame()
			return p.app.canvas.Digest()
		}
		toggle := input.Press{Action: input.Annotations}
		if shown, hidden, again := still(), still(toggle), still(toggle); hidden == shown || again != shown {
			p.t.Errorf("the picture is %x with annotations, %x without, and %x with them again", shown, hidden, again)
		}
	})
}

func TestADroppedFileThatIsCutShortSaysSo(t *testing.T) {
	whole, err := os.ReadFile(keptReplay("snake"))
	path := filepath.Join(t.TempDir(), "final"+replay.Extension)
	if err != nil || os.WriteFile(path, whole[:len(whole)/2], 0o600) != nil {
		t.Fatal(err)
	}
	play(t, nil, func(p *player) {
		p.app.OpenReplay(path)
		p.await("failure")
		if told := p.app.theatre.problem; !strings.Contains(told.title, "final") || !strings.Contains(told.message, "cut short") {
			p.t.Errorf("the player is told %+v", told)
		}
		p.press(input.Back)
		p.await("menu")
	})
}

func TestAWatcherStepsThroughTheViewsOrToursThem(t *testing.T) {
	play(t, nil, func(p *player) {
		host := p.party.Join("Host", simlink.Conditions{})
		p.press(input.Confirm)
		s := p.app.stay
		for _, command := range []room.Command{
			&room.Pick{Game: flashlight.ID}, &room.OpenWatch{On: true}, &room.AddBot{}, &room.AddBot{}, &room.Ready{On: true}, &room.Start{},
		} {
			host.Do(command)
		}
		p.party.Autoplay(host, 1)
		p.await("game")
		sees := func(want int) {
			p.t.Helper()
			if v := s.round.scene.Frame.Confirmed.(*flashlight.View); v.You != want || v.Whole != (want < 0) {
				p.t.Errorf("the view is of %d, whole %v; want that of %d", v.You, v.Whole, want)
			}
		}
		p.press(input.Next)
		sees(0)
		p.press(input.Previous, input.Previous)
		sees(2)
		p.press(input.Home)
		sees(-1)
		p.press(input.Secondary)
		for began := p.app.canvas.Time; p.app.canvas.Time < began+tourStop; {
			p.frame(input.State{})
		}
		if seat := s.viewpoint(); seat != 0 {
			p.t.Errorf("the tour has come to %d", seat)
		}
	})
}
