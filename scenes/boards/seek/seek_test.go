package seek

import (
	"math"
	"testing"

	"lancade/games"
	"lancade/games/conformance"
	"lancade/games/dice"
	"lancade/games/hideseek"
	"lancade/lobby/room"
	"lancade/netcode"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
)

// screening draws a round of bots through one seat's eyes, a frame for each tick.
type screening struct {
	*conformance.Table
	board
	scene boards.Scene
	views [2]hideseek.View
}

func newScreening(tb testing.TB, seats int, seat games.Seat, seed uint64, settings ...string) *screening {
	canvas, err := paint.NewCanvas()
	if err != nil {
		tb.Fatal(err)
	}
	values, err := hideseek.Game().Parse(settings...)
	if err != nil {
		tb.Fatal(err)
	}
	s := &screening{Table: conformance.NewTable(hideseek.Game(), seats, values, seed)}
	s.scene = boards.Scene{Canvas: canvas, Input: new(input.State), Round: new(room.Round), Seat: max(seat, games.Watcher)}
	for slot := range seats {
		s.scene.Round.Seats = append(s.scene.Round.Seats, room.Seat{Name: "Player", Slot: slot})
	}
	s.views[1].Seat = seat
	s.advance()
	return s
}

func (s *screening) advance() {
	from, to, seat := &s.views[0], &s.views[1], s.views[1].Seat
	if _, over := s.State.Result(); over {
		seat = games.Watcher
	}
	s.State.Show(seat, from)
	s.Ask()
	s.Step()
	s.State.Show(seat, to)
	span := netcode.Span{From: from, To: to, Blend: 0.5}
	s.scene.Frame = netcode.Frame{Tick: float64(s.Tick), Own: span, Others: span, Confirmed: to}
}

func (s *screening) draw() {
	s.scene.Canvas.Begin(paint.MinWidth, paint.MinHeight, 1.0/hideseek.TickRate)
	s.Draw(&s.scene)
}

func TestFiguresFadeInAndOutFromEveryPointOfView(t *testing.T) {
	for seat := games.Outsider; seat < 2; seat++ {
		s, fading := newScreening(t, 6, seat, 1, "time=20"), 0
		for s.Tick < s.views[1].Deadline+hideseek.TickRate {
			before := s.figures
			if s.advance(); s.Tick%10 == 0 {
				s.draw()
			} else {
				s.track(&s.scene)
			}
			for i, f := range s.figures {
				if math.Abs(f.alpha-before[i].alpha) > 0.15 || f.alpha*before[i].alpha > 0 && !s.views[1].Over() && f.at.Sub(before[i].at).Len() > 0.8 {
					t.Fatalf("seat %d, tick %d: figure %d went from %+v to %+v", seat, s.Tick, i, before[i], f)
				}
				if f.alpha > 0 && f.alpha < 1 {
					fading++
				}
			}
			if calls := s.scene.Canvas.DrawCalls(); calls > 30 {
				t.Fatalf("seat %d, tick %d: %d draw calls", seat, s.Tick, calls)
			}
		}
		if fading == 0 {
			t.Errorf("seat %d saw nobody appear", seat)
		}
	}
}

func TestSomeoneSteppingIntoSightArrivesOnTheMove(t *testing.T) {
	s := newScreening(t, 2, games.Watcher, 1)
	from, to := &s.views[0], &s.views[1]
	from.Present, to.Motions[1] = 0, hideseek.Motion{Facing: 1, Moving: true}
	for blend, behind := range map[float64]float64{0: 4 * 4.7 / 60, 1: 0} {
		seen, ok := sight(netcode.Span{From: from, To: to, Blend: blend}, 1, 4)
		if got := tiles(to.Positions[1]).X - seen.at.X; !ok || math.Abs(got-behind) > 1e-9 {
			t.Errorf("at %v they are %v tiles short, want %v", blend, got, behind)
		}
	}
}

func TestLightNeverPassesAWall(t *testing.T) {
	d := dice.New(dice.Seed{1})
	for _, m := range []hideseek.Map{hideseek.Manor, hideseek.Garden, hideseek.Depot} {
		level := hideseek.Plan{Map: m}.Build()
		var l lamp
		for range 60 {
			at := tiles(hideseek.Vec{X: d.Below(level.Size.W * hideseek.Tile), Y: d.Below(level.Size.H * hideseek.Tile)})
			if level.Solid(cellOf(at)) {
				continue
			}
			l.shine(level, at, 0)
			for i, a := range l.rays {
				b := l.rays[(i+1)%len(l.rays)]
				// Halfway between two rays, the lit wedge must end where a third would.
				edge := a.way.Times(a.length).Lerp(b.way.Times(b.length), 0.5)
				truth := l.cast(at, math.Atan2(edge.Y, edge.X), reach)
				if gap := b.angle - a.angle; (gap < 0 || gap > 3*graze) && edge.Len() > truth.length+0.1 && truth.length < reach-0.5 {
					t.Fatalf("map %d: from %v light reaches %v, past a wall at %v", m, at, edge, truth.length)
				}
			}
		}
	}
}

func TestAStickBetweenTwoHeadingsKeepsOne(t *testing.T) {
	var b board
	for _, c := range []struct {
		degrees float64
		want    uint16
	}{{0, 1}, {13, 1}, {17, 2}, {10, 2}, {90, 5}, {180, 9}, {-90, 13}, {-20, 16}} {
		in := input.State{Stick: struct{ X, Y float64 }(paint.Polar(0.8, c.degrees*math.Pi/180))}
		if held, _ := b.Controls(&in, nil); held != c.want {
			t.Errorf("at %v degrees it holds %d, want %d", c.degrees, held, c.want)
		}
	}
}

// BenchmarkDraw is the work of one frame with 16 players, up to the draw calls.
func BenchmarkDraw(b *testing.B) {
	for name, seat := range map[string]games.Seat{"player": 1, "watcher": games.Watcher} {
		b.Run(name, func(b *testing.B) {
			s := newScreening(b, hideseek.MaxSeats, seat, 1, "map=garden")
			for s.Tick < hideseek.HideTicks+2*hideseek.TickRate {
				s.advance()
				s.draw()
			}
			b.ReportAllocs()
			for b.Loop() {
				s.draw()
			}
		})
	}
}
