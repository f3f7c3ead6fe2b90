package dark

import (
	"testing"

	"lancade/games"
	"lancade/games/battlesnake"
	"lancade/games/conformance"
	"lancade/games/flashlight"
	"lancade/lobby/room"
	"lancade/netcode"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
)

// show is a game of bots, drawn through one seat's eyes.
type show struct {
	*conformance.Table
	*board
	scene boards.Scene
	view  flashlight.View
}

func newShow(tb testing.TB, snakes int, seat games.Seat, settings ...string) *show {
	canvas, err := paint.NewCanvas()
	if err != nil {
		tb.Fatal(err)
	}
	values, err := flashlight.Game().Parse(append(settings, "skill=sharp")...)
	if err != nil {
		tb.Fatal(err)
	}
	s := &show{Table: conformance.NewTable(flashlight.Game(), snakes, values, 1), board: Art().NewBoard().(*board)}
	s.scene = boards.Scene{
		Canvas: canvas, Input: new(input.State), Round: &room.Round{Seats: make([]room.Seat, snakes)}, Seat: seat, Settings: values,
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
	s.scene.Canvas.Begin(1280, 720, 1.0/flashlight.TickRate)
	s.Draw(&s.scene)
}

func TestFoodThatGoesDarkIsRememberedUntilTheLightFindsItGone(t *testing.T) {
	s := newShow(t, 4, 0, "radius=2", "pace=wild")
	believed, remembered := map[battlesnake.Cell]bool{}, 0
	for s.view.Turn < 60 && s.view.Own.Alive() {
		s.draw()
		for _, food := range s.view.Food {
			believed[food] = true
		}
		for i, sq := range s.squares {
			cell := s.view.At(i)
			if s.view.Lit(cell) && !sq.shown {
				delete(believed, cell)
			}
			if sq.food != believed[cell] {
				t.Fatalf("on turn %d, %v is drawn as %+v", s.view.Turn, cell, sq)
			}
			if sq.food && sq.age > 0 {
				remembered++
			}
		}
		s.step()
	}
	if remembered == 0 {
		t.Error("no food went dark")
	}
}

// BenchmarkFrame is the work of recording one frame of eight snakes.
func BenchmarkFrame(b *testing.B) {
	for name, seat := range map[string]games.Seat{"player": 0, "watcher": games.Watcher} {
		b.Run(name, func(b *testing.B) {
			s := newShow(b, 8, seat)
			for s.view.Turn < 40 {
				s.step()
			}
			b.ReportAllocs()
			for b.Loop() {
				s.draw()
			}
			b.ReportMetric(float64(s.scene.Canvas.DrawCalls()), "draw-calls")
		})
	}
}
