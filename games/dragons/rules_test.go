package dragons

import (
	"encoding/json"
	"strings"
	"testing"

	"lancade/games"
	"lancade/games/conformance"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
)

func at(x, y int) grid.Point { return grid.Point{X: x, Y: y} }

func unit(x, y, health, full, attack int) Unit { return Unit{at(x, y), health, full, attack} }

func setup(tb testing.TB, seats int, seed uint64, settings ...string) games.Setup {
	values, err := Game().Parse(settings...)
	if err != nil {
		tb.Fatal(err)
	}
	return games.Setup{Seats: seats, Settings: values, Seed: dice.Seed{seed, 1}}
}

// stage returns a battle with units placed by hand.
func stage(tb testing.TB, knights, dragons []Unit, settings ...string) *state {
	s := newState(setup(tb, len(knights), 1, settings...))
	for i, u := range knights {
		s.Knights[i].Unit = u
	}
	s.Dragons, s.occupants = nil, nil
	for _, u := range dragons {
		s.Dragons = append(s.Dragons, Dragon{ID: len(s.Dragons), Unit: u, Facing: grid.Down})
	}
	s.index()
	s.survey()
	return s
}

// farOff is a dragon that keeps a battle going and meets nobody.
func farOff() []Unit { return []Unit{unit(24, 24, 50, 50, 5)} }

// run plays some ticks in which the first seats give the same inputs.
func (s *state) run(ticks int, first ...games.Input) {
	inputs := make([]games.Input, len(s.Knights))
	copy(inputs, first)
	for range ticks {
		s.Step(inputs)
	}
}

func press[T Order | grid.Dir](order T) games.Input { return games.Input{Press: uint16(order)} }

func hold(s Stance) games.Input { return games.Input{Held: s.Held()} }

func (s *state) view(seat games.Seat) *View {
	v := new(View)
	s.Show(seat, v)
	return v
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestThePartySetsTheBoardAndTheDragons(t *testing.T) {
	for _, c := range []struct{ knights, dragons, side int }{{1, 1, 25}, {5, 1, 25}, {6, 2, 25}, {100, 20, 25}, {500, 100, 56}, {1000, 200, 80}} {
		s := newState(setup(t, c.knights, 1))
		expect(t, "dragons", s.DragonsLeft, c.dragons)
		expect(t, "width", s.Board.W, c.side)
		for i := range s.Knights {
			if s.Foe(&s.Knights[i], 0) != nil {
				t.Errorf("knight %d of %d starts in a dragon's reach", i, c.knights)
			}
		}
	}
}

func TestUnitsKeepToTheirRangesAndTheirOwnCells(t *testing.T) {
	for seed, set := range [][]string{{}, {"board=10", "dragons=1000", "temper=drowsy"}, {"board=40", "dragons=30"}} {
		table := conformance.NewTable(Game(), 16, setup(t, 0, 0, set...).Settings, uint64(seed))
		for s := table.State.(*state); !s.Phase.Over() && s.Tick < 60*TickRate; table.Step() {
			taken := map[grid.Point]bool{}
			check := func(u Unit, least, most, weakest, strongest int) {
				if u.Full < least || u.Full > most || u.Health < 0 || u.Health > u.Full || u.Attack < weakest || u.Attack > strongest ||
					u.Health > 0 && (taken[u.Point] || s.free(u.Point) || !s.Board.Contains(u.Point)) {
					t.Fatalf("%v, tick %d: %+v", set, s.Tick, u)
				}
				taken[u.Point] = taken[u.Point] || u.Health > 0
			}
			for _, k := range s.Knights {
				check(k.Unit, 10, 20, 1, 10)
			}
			for _, d := range s.Dragons {
				check(d.Unit, 50, 100, 5, 20)
			}
			table.Ask()
		}
	}
}

func TestAKnightDoesOneThingPerIntervalHoweverItAsks(t *testing.T) {
	s := stage(t, []Unit{unit(0, 0, 10, 10, 3), unit(0, 1, 1, 20, 1)}, []Unit{unit(2, 0, 100, 100, 5)})
	s.run(3*s.Interval, games.Input{Held: Stance{Strike: true, Heal: true}.Held(), Press: uint16(Strike)})
	expect(t, "the dragon's health", s.Dragons[0].Health, 91)
	expect(t, "the friend's health", s.Knights[1].Health, 1)
}

func TestStepsNeedAFreeCell(t *testing.T) {
	s := stage(t, []Unit{unit(0, 0, 10, 10, 1), unit(3, 0, 10, 10, 1)}, []Unit{unit(2, 1, 50, 50, 5)})
	s.run(1, press(grid.Left))
	s.run(1, press(grid.Right))
	expect(t, "a step after one into the edge", s.Knights[0].Point, at(1, 0))
	s.run(2*s.Interval, hold(Stance{Walk: grid.Right}))
	s.run(1, press(grid.Down))
	expect(t, "hemmed in by a knight and a dragon", s.Knights[0].Point, at(2, 0))
}

func TestTapsWaitTheirTurnAndNeverDelayADodge(t *testing.T) {
	s := stage(t, []Unit{unit(5, 5, 10, 10, 4)}, []Unit{unit(5, 7, 50, 50, 5)})
	for _, in := range []games.Input{press(Strike), press(Strike), press(Strike), press(grid.Up), press(grid.Left), {}, {}} {
		s.run(1, in)
	}
	expect(t, "after one interval", s.Knights[0].Point, at(5, 4))
	s.run(3 * s.Interval)
	expect(t, "in the end", s.Knights[0].Point, at(4, 4))
	expect(t, "the dragon's health", s.Dragons[0].Health, 46)
}

func TestStrikesReachTwoCellsAndOnlyDragons(t *testing.T) {
	for wish, want := range map[Target][3]int{
		0: {60, 43, 10}, DragonTarget(0): {53, 50, 10}, DragonTarget(2): {60, 43, 10}, KnightTarget(1): {60, 43, 10},
	} {
		s := stage(t, []Unit{unit(5, 5, 10, 10, 7), unit(5, 4, 10, 10, 1)},
			[]Unit{unit(6, 6, 60, 60, 5), unit(3, 5, 50, 60, 5), unit(7, 6, 10, 60, 5)})
		s.run(1, hold(Stance{Strike: true, Target: wish}))
		expect(t, "the dragons' health", [3]int{s.Dragons[0].Health, s.Dragons[1].Health, s.Dragons[2].Health}, want)
		expect(t, "the friend's health", s.Knights[1].Health, 10)
		expect(t, "the score", s.Knights[0].Score, 7)
	}
}

func TestHealsReachFiveCellsAndStopAtStartingHealth(t *testing.T) {
	for wish, want := range map[Target][4]int{
		0: {1, 11, 11, 1}, KnightTarget(2): {1, 4, 13, 1}, KnightTarget(3): {1, 11, 11, 1}, KnightTarget(0): {1, 11, 11, 1},
	} {
		s := stage(t, []Unit{unit(5, 5, 1, 10, 7), unit(8, 7, 4, 20, 1), unit(5, 6, 11, 13, 1), unit(2, 2, 1, 20, 1)}, farOff())
		s.run(1, hold(Stance{Heal: true, Target: wish}))
		k := s.Knights
		expect(t, "the knights' health", [4]int{k[0].Health, k[1].Health, k[2].Health, k[3].Health}, want)
	}
}

func TestNoSeatIsFavouredInAConflict(t *testing.T) {
	const tries = 2000
	var wins [4]int
	s := stage(t, make([]Unit, 4), farOff())
	for range tries {
		var inputs []games.Input
		for i, d := range grid.Dirs() {
			from := at(5, 5).Step(d)
			s.Knights[i].Unit, s.Knights[i].Deed = unit(from.X, from.Y, 10, 10, 1), Deed{}
			inputs = append(inputs, press(d.Opposite()))
		}
		s.index()
		s.run(1, inputs...)
		winner, _ := s.At(at(5, 5))
		wins[winner.Seat]++
	}
	for seat, won := range wins {
		if won < tries*22/100 || won > tries*28/100 {
			t.Errorf("seat %d took the cell %d times in %d", seat, won, tries)
		}
	}
}

func TestADragonWarnsAndThenBurnsWhatItMarked(t *testing.T) {
	for cell := range Around(at(10, 10), Reach) {
		s := stage(t, []Unit{unit(cell.X, cell.Y, 20, 20, 1), unit(10, 13, 20, 20, 1)}, []Unit{unit(10, 10, 50, 50, 8)})
		d := &s.Dragons[0]
		s.run(landing)
		if warning := Game().Duration(d.Strikes - s.Tick); !d.Threatens(cell, s.Tick) || warning.Seconds() < 1 {
			t.Fatalf("%v: the aim is %b, with %v of warning", cell, d.Aim, warning)
		}
		s.run(d.Strikes - s.Tick - 1)
		expect(t, "health during the warning", s.Knights[0].Health, 20)
		s.run(1)
		expect(t, "health after the blow", s.Knights[0].Health, 12)
		expect(t, "health three cells away", s.Knights[1].Health, 20)
		expect(t, "the dragon's cell", d.Point, at(10, 10))
	}
}

func TestADodgeInTheLastTickCounts(t *testing.T) {
	s := stage(t, []Unit{unit(10, 8, 10, 10, 1)}, []Unit{unit(10, 10, 50, 50, 20)})
	s.run(landing)
	s.run(s.Dragons[0].Strikes - s.Tick - 1)
	s.run(1, press(grid.Up))
	expect(t, "health", s.Knights[0].Health, 10)
}

func TestASideWinsWhenTheOtherIsGone(t *testing.T) {
	for verdict, in := range map[games.Verdict]games.Input{games.TeamWon: hold(Stance{Strike: true}), games.TeamLost: {}} {
		s := stage(t, []Unit{unit(10, 8, 10, 10, 10)}, []Unit{unit(10, 10, 15, 50, 20)}, "waves=1")
		s.run(5*TickRate, in)
		result, over := s.Result()
		if !over || result.Verdict != verdict || s.free(at(10, 10)) == s.free(at(10, 8)) || s.AddSeat() {
			t.Errorf("want verdict %d with one unit left and no drop-in, got %+v, over: %v", verdict, result, over)
		}
	}
}

func TestTheNextWaveRaisesTheFallenAndRewardsTheRest(t *testing.T) {
	s := stage(t, []Unit{unit(10, 8, 3, 15, 6), unit(0, 0, 0, 12, 4)}, []Unit{unit(10, 10, 5, 50, 20)})
	s.run(1, press(Strike))
	expect(t, "the phase", s.Phase, Lull)
	s.run(lull)
	expect(t, "wave, dragons and knights", [3]int{s.Wave, s.DragonsLeft, s.Standing}, [3]int{2, 2, 2})
	expect(t, "the survivor", s.Knights[0].Unit, unit(10, 8, 15, 15, 7))
	expect(t, "the risen knight's health and attack", [2]int{s.Knights[1].Health, s.Knights[1].Attack}, [2]int{12, 4})
}

func TestAThousandKnightsDropInOnABoardThatGrows(t *testing.T) {
	first := setup(t, 1, 1)
	s := newState(first)
	for s.AddSeat() {
		if k := &s.Knights[s.Party-1]; s.Foe(k, 0) != nil || s.Large() != (s.Party > 100) {
			t.Fatalf("knight %d dropped in at %v on a board of %v", k.Seat, k.Point, s.Board)
		}
	}
	expect(t, "knights standing", s.Standing, games.MaxSeats)

	restored := newState(first)
	if err := wire.Decode(wire.Encode(s), restored); err != nil {
		t.Fatal(err)
	}
	s.run(10, hold(Stance{Walk: grid.Left}))
	restored.run(10, hold(Stance{Walk: grid.Left}))
	expect(t, "a copy goes on alike", string(wire.Encode(restored)) == string(wire.Encode(s)), true)
}

func TestAPlayerIsSentOnlyWhatIsNear(t *testing.T) {
	s := stage(t, []Unit{unit(50, 50, 9, 10, 1), unit(62, 38, 9, 10, 1), unit(63, 50, 9, 10, 1), unit(100, 100, 0, 10, 1)},
		[]Unit{unit(50, 63, 50, 50, 5), unit(38, 62, 50, 50, 5)}, "board=128")
	text, err := json.Marshal(s.view(0))
	if err != nil {
		t.Fatal(err)
	}
	for part, want := range map[string]bool{
		`"x":62,"y":38`: true, `"x":38,"y":62`: true, `"x":63`: false, `"y":63`: false, `"x":100`: false, `"dragons_left":2`: true,
	} {
		expect(t, "the view has "+part, strings.Contains(string(text), part), want)
	}
	expect(t, "the minimap has the far dragon", s.view(0).DragonSectors.Has(6, 7), true)
	expect(t, "a fallen knight sees the nearest who stands", s.view(3).Area, s.view(2).Area)
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	table := conformance.NewTable(Game(), 100, setup(t, 0, 0, "waves=endless", "dragons=78").Settings, 1)
	table.Finish(TickRate)
	view, codec, encoded := new(View), new(wire.Codec), []byte(nil)
	expect(t, "allocations per tick", testing.AllocsPerRun(20, func() {
		table.Step()
		table.State.Show(0, view)
		encoded = codec.Append(encoded[:0], view)
	}), 0)
}
