package scenes

import (
	"errors"
	"maps"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/hajimehoshi/ebiten/v2"

	"lancade/lobby/room"
	"lancade/netcode/simlink"
	"lancade/scenes/input"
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
