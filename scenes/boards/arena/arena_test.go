package arena

import (
	"fmt"
	"testing"

	"lancade/games"
	"lancade/games/conformance"
	"lancade/games/dragons"
	"lancade/games/grid"
	"lancade/lobby/room"
	"lancade/netcode"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
)

// show is a battle of bots, drawn through one seat's eyes.
type show struct {
	*conformance.Table
	board
	scene boards.Scene
	view  dragons.View
}

func newShow(tb testing.TB, party int, seat games.Seat, settings ...string) *show {
	canvas, err := paint.NewCanvas()
	if err != nil {
		tb.Fatal(err)
	}
	values, err := dragons.Game().Parse(settings...)
	if err != nil {
		tb.Fatal(err)
	}
	s := &show{Table: conformance.NewTable(dragons.Game(), party, values, 1)}
	s.scene = boards.Scene{
		Canvas: canvas, Input: new(input.State), Round: &room.Round{Seats: make([]room.Seat, party)}, Seat: seat,
		Frame: netcode.Frame{Own: netcode.Span{From: &s.view, To: &s.view}, Confirmed: &s.view},
	}
	s.State.Show(seat, &s.view)
	return s
}

func (s *show) step() {
	s.Ask()
	s.Step()
	s.State.Show(s.scene.Seat, &s.view)
}

func (s *show) draw() {
	s.scene.Frame.Tick = float64(s.view.Tick)
	s.scene.Canvas.Begin(1280, 720, 1.0/dragons.TickRate)
	s.Draw(&s.scene)
}

func TestTheMousePicksWhatItIsOverOnAMovingCamera(t *testing.T) {
	s := newShow(t, 30, 0, "board=40", "dragons=60")
	s.draw()
	me, picked := s.view.Knight(0), 0
	click := func(cell grid.Point) (uint16, bool) {
		at := s.cells().Center(cell).Add(s.shift())
		s.scene.Input.Pointer = input.Pointer{X: at.X, Y: at.Y, Clicked: true}
		s.Controls(s.scene.Input, nil)
		s.draw()
		s.scene.Input.Pointer.Clicked = false
		held, _ := s.Controls(s.scene.Input, nil)
		picked++
		return held, s.window.Contains(at)
	}
	for _, d := range s.view.Dragons {
		held, shown := click(d.Point)
		if want := (dragons.Stance{Walk: s.byMouse.Walk, Strike: true, Target: dragons.DragonTarget(d.ID)}); shown && held != want.Held() {
			t.Errorf("a click on dragon %d holds %b", d.ID, held)
		}
	}
	for _, k := range s.view.Knights {
		held, _ := click(k.Point)
		want := dragons.Stance{Heal: true, Target: dragons.KnightTarget(k.Seat)}
		if far := k.Distance(me.Point); far > 0 && far <= dragons.HealReach && held != want.Held() {
			t.Errorf("a click on knight %d holds %b", k.Seat, held)
		}
	}
	if picked < 20 {
		t.Errorf("only %d units were in sight", picked)
	}
}

// BenchmarkFrame is the work of recording one frame in the thick of a battle.
func BenchmarkFrame(b *testing.B) {
	for _, party := range []int{16, 100} {
		b.Run(fmt.Sprint(party), func(b *testing.B) {
			s := newShow(b, party, 0, "waves=endless")
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				if s.step(); s.view.Wave > 5 || s.view.Phase.Over() {
					s.Table = conformance.NewTable(s.Game, party, s.Setup.Settings, uint64(s.Tick))
				}
				b.StartTimer()
				s.draw()
			}
			b.ReportMetric(float64(s.scene.Canvas.DrawCalls()), "draw-calls")
		})
	}
}
