package scenes

import (
	"testing"
	"testing/synctest"

	"lancade/games/cycles"
	"lancade/lobby/room"
	"lancade/scenes/input"
	"lancade/scenes/ui"
)

func (p *player) operate(control string, action input.Action) {
	p.app.ui.Focus(ui.Named(control))
	p.press(input.None, action)
}

func TestCyclesFromPresetAndSteeringToPodium(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm)
		s := p.app.stay
		s.do(&room.Pick{Game: "cycles"})
		p.press(input.None)
		p.operate("preset", input.Right)
		if game := s.now.Rules; game.PresetOf(s.now.Settings) != 1 {
			p.t.Errorf("the next preset gave %v", s.now.Settings)
		}
		p.operate("steering", input.Confirm)
		if synctest.Wait(); !p.LeftRight() {
			p.t.Error("the choice of steering was not stored")
		}
		s.do(&room.Set{Game: "cycles", Index: 0, Value: 3})
		s.do(&room.Ready{On: true})
		scene := &s.round.scene
		for scene.Frame.Tick < 12 {
			p.frame(input.State{})
		}
		own := func() *cycles.Cycle { return scene.Frame.Own.To.(*cycles.View).Own() }
		want := own().Heading.Turned(-1)
		if p.frame(input.State{Presses: []input.Press{{Action: input.Left}}}); own().Facing() != want {
			p.t.Errorf("in the frame of a left turn the cycle faces %v, want %v", own().Facing(), want)
		}
		if allocations := testing.AllocsPerRun(50, p.draw); allocations > 0 {
			p.t.Errorf("%v allocations a frame", allocations)
		}
		for !s.now.Round.Over {
			p.frame(input.State{})
		}
		seconds := 0.0
		for ; s.now.Round.Over || scene.Frame.Tick < 0; seconds += frameTime.Seconds() {
			p.frame(input.State{})
		}
		if seconds > 3 {
			p.t.Errorf("the next round began after %.2f s", seconds)
		}
		p.await("results")
	})
}
