package scenes

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/hajimehoshi/ebiten/v2"

	"lancade/lobby/discovery"
	"lancade/lobby/room"
	"lancade/netcode/simlink"
	"lancade/scenes/input"
	"lancade/scenes/options"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/ui"
)

// strike taps keys, and leaves it to the input to say what they mean.
func (p *player) strike(keys ...ebiten.Key) {
	for _, key := range keys {
		for _, down := range [][]input.Key{{{Code: key, Fresh: true}}, nil, nil} {
			p.app.input.Update(&input.Devices{Keys: down}, frameTime.Seconds())
			p.draw()
		}
	}
}

func (p *player) pick(name string, n int) {
	p.app.ui.Focus(ui.ID{Name: name, N: n})
	p.strike(ebiten.KeyEnter)
}

func TestChoicesTakeEffectAndAreStored(t *testing.T) {
	play(t, nil, func(p *player) {
		p.pick("Settings", 0)
		p.pick("colour", 3)
		p.pick("section", 1)
		p.pick("calm", 0)
		p.pick("Music", 0)
		p.strike(ebiten.KeyArrowLeft, ebiten.KeyArrowLeft)
		p.pick("section", 2)
		p.pick("key", 4)
		p.strike(ebiten.KeyArrowUp, ebiten.KeyEnter, ebiten.KeyK) // two refusals first
		p.pick("key", 0)
		p.strike(ebiten.KeyEscape)
		synctest.Wait()
		got := p.Options()
		if got.Colour != "pink" || got.Volume.Music != 40 || got.Volume.Effects != 80 || !maps.Equal(got.Keys, map[string]string{"action": "K"}) {
			p.t.Errorf("stored %+v", got)
		}
		if !p.app.canvas.Calm || p.app.input.Name(input.Primary) != "K" || p.app.shown != "settings" {
			p.t.Errorf("calm %v, acting with %s, in the %s", p.app.canvas.Calm, p.app.input.Name(input.Primary), p.app.shown)
		}
	})
}

func TestAnAddressThatWorkedIsOfferedAgain(t *testing.T) {
	play(t, nil, func(p *player) {
		p.pick("Join with a code", 0)
		p.frame(input.State{Typed: []rune(" <" + answering + ">.")})
		p.press(input.Confirm)
		p.pick("Leave", 0)
		p.await("menu")
		p.pick("Join with a code", 0)
		p.press(input.Erase, input.Down, input.Confirm)
		if recent := p.Options().Recent; p.app.shown != "lobby" || !slices.Equal(recent, []string{answering}) {
			p.t.Errorf("saw %v, and kept %q", p.scenes, recent)
		}
	})
}

func TestAFailureToSaveIsShownUntilItIsRead(t *testing.T) {
	play(t, nil, func(p *player) {
		p.unsaved.Store(new(errors.New("the disk is full")))
		p.pick("Settings", 0)
		p.pick("colour", 1)
		p.await("warning")
		p.press(input.Confirm)
		p.pick("colour", 2)
		p.press(input.None)
		if want := []string{"menu", "settings", "warning", "settings"}; !slices.Equal(p.scenes, want) || p.app.options.Slot() != 2 {
			p.t.Errorf("saw %v, and has slot %d", p.scenes, p.app.options.Slot())
		}
	})
}

func TestClosingTheWindowAsksOnlyAHostWithGuests(t *testing.T) {
	for _, guests := range []bool{false, true} {
		play(t, nil, func(p *player) {
			if p.press(input.Confirm); guests {
				p.party.Join("Bo", simlink.Conditions{})
			}
			p.press(input.None)
			p.app.AskToQuit()
			if p.press(input.Confirm); p.app.quit == guests { // Stay has the focus
				p.t.Fatalf("with guests %v, quit is %v", guests, p.app.quit)
			}
			p.app.AskToQuit()
			if p.press(input.Right, input.Confirm); !p.app.quit {
				p.t.Error("it did not quit when told to")
			}
		})
	}
}

func TestARoundCallsThePlayerBackFromTheSettings(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm)
		bo := p.party.Join("Bo", simlink.Conditions{})
		p.press(input.Confirm)
		p.pick("Settings", 0)
		p.await("settings")
		bo.Do(&room.Ready{On: true})
		p.await("game")
	})
}

func TestGraphsMeasureARound(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm, input.Confirm, input.Graphs)
		for range 12 {
			p.press(input.None)
		}
		g := p.app.graphs
		if frame := g.samples[frameGraph][graphSamples-1]; frame != frameTime.Seconds()*1000 ||
			slices.Max(g.samples[receivedGraph][:]) == 0 || slices.Max(g.samples[sentGraph][:]) == 0 || slices.Max(g.samples[lossGraph][:]) > 0 {
			p.t.Errorf("measured %v", g.samples)
		}
	})
}

func TestACardOnTheMenuLeadsToItsGame(t *testing.T) {
	play(t, nil, func(p *player) {
		p.pick("sample", 3)
		p.press(input.None)
		if p.app.shown != "lobby" || p.app.stay.now.Game != p.Games()[2].ID {
			p.t.Errorf("saw %v, with %s picked", p.scenes, p.app.stay.now.Game)
		}
	})
}

func TestHammeringTheActionKeyDoesNotSkipTheResults(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm, input.Confirm)
		p.await("results")
		if p.press(input.Primary); p.app.shown != "results" {
			p.t.Fatalf("saw %v", p.scenes)
		}
		if p.press(input.None, input.None, input.Primary); p.app.shown != "game" {
			p.t.Errorf("a second later, saw %v", p.scenes)
		}
	})
}

func TestClicksLandWhereThingsAreDrawnAtAnyScale(t *testing.T) {
	play(t, nil, func(p *player) {
		for _, scale := range []float64{1, 3, 0.75, 1.25} {
			// The far corner of Settings, then just past it.
			for beyond, want := range map[float64]bool{-2: true, 2: false} {
				*p.app.input = input.State{Pointer: input.Pointer{X: (492 + beyond) * scale, Y: 570 * scale, Clicked: true}}
				p.app.canvas.Begin(int(paint.MinWidth*scale), int(paint.MinHeight*scale), frameTime.Seconds())
				if p.app.Frame(); (p.app.settings != nil) != want {
					p.t.Errorf("at scale %v, a click %v units past the edge opens the settings: %v", scale, beyond, !want)
				}
				p.app.settings = nil
			}
		}
	})
}

func TestAnEmptyListComesToNameItsLikelyCauses(t *testing.T) {
	play(t, nil, func(p *player) {
		if p.press(input.None); strings.Contains(p.words(), "Wi-Fi") {
			p.t.Error("it gave up at once")
		}
		p.app.canvas.Time += patience
		for _, cause := range []string{"Guest Wi-Fi", "VPN", "firewall", "Local Network", "Joining with a code"} {
			if !strings.Contains(p.words(), cause) {
				p.t.Errorf("no %s in %q", cause, p.words())
			}
		}
		if p.press(input.Confirm); !strings.Contains(p.words(), answering) {
			p.t.Errorf("the lobby has no address: %q", p.words())
		}
	})
}

func TestARoomOfAnotherReleaseSaysWhoMustUpdate(t *testing.T) {
	rooms := []discovery.Room{{ID: "a", Protocol: 2, Release: "9.0"}, {ID: "b", Release: "0.0"}}
	play(t, rooms, func(p *player) {
		for _, want := range []string{"You need to update: they have 9.0, you have test", "The host needs to update: they have 0.0, you have test"} {
			if !strings.Contains(p.words(), want) {
				p.t.Errorf("no %q in %q", want, p.words())
			}
		}
	})
}

func TestTheMenusWorkWhenTheServerFallsSilent(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm, input.Confirm)
		p.uplink.Cut(true)
		p.downlink.Cut(true)
		p.press(input.Back)
		p.use("Settings")
		p.press(input.Back, input.Back)
		p.use("Leave the room")
		if got := p.scenes[len(p.scenes)-3:]; !slices.Equal(got, []string{"settings", "game", "menu"}) {
			p.t.Errorf("saw %v", p.scenes)
		}
	})
}

func TestNewsInTheRoomHasItsSound(t *testing.T) {
	play(t, nil, func(p *player) {
		host := p.party.Join("Bo", simlink.Conditions{})
		p.press(input.Confirm)
		for _, event := range []struct {
			happen func()
			want   sound.Cue
		}{
			{func() { host.Do(&room.Pick{Game: "cycles"}) }, sound.Handover},
			{func() { host.Do(&room.Set{Game: "cycles", Value: 7}) }, sound.Move},
			{func() { host.Do(&room.Say{Text: "hello"}) }, sound.Chat},
			{func() { host.Do(&room.Ready{On: true}) }, sound.Ready},
			{func() { host.Do(&room.AddBot{}) }, sound.Join},
		} {
			before := p.app.stay.now
			event.happen()
			p.press(input.None)
			if cue, ok := news(before, p.app.stay.now); !ok || cue != event.want {
				p.t.Errorf("got cue %d (%v), want %d", cue, ok, event.want)
			}
		}
		if cue, ok := news(p.app.stay.now, p.app.stay.now); ok {
			p.t.Errorf("no news has cue %d", cue)
		}
	})
}

// words draws a frame, and returns all the text in it.
func (p *player) words() string {
	var all []string
	p.app.canvas.OnText = func(shown, _ string) { all = append(all, shown) }
	p.draw()
	p.app.canvas.OnText = nil
	return strings.Join(all, " ")
}

func TestTheMouseReachesTheMenuOfARound(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm, input.Confirm)
		if p.frame(input.State{Pointer: input.Pointer{X: 1230, Y: 697, Clicked: true}}); p.app.stay.dialog != pauseDialog {
			p.t.Errorf("dialog %d is open", p.app.stay.dialog)
		}
	})
}

func TestShiftAsTheActionKeyPressesNoButton(t *testing.T) {
	play(t, nil, func(p *player) {
		p.app.Choose(func(o *options.Options) { o.Keys = map[string]string{"action": "ShiftLeft"} })
		if p.strike(ebiten.KeyShiftLeft); p.app.shown != "menu" || p.app.input.Name(input.Primary) != "L Shift" {
			p.t.Errorf("%s led to %v", p.app.input.Name(input.Primary), p.scenes)
		}
	})
}
