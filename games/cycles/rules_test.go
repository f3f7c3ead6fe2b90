package cycles

import (
	"slices"
	"testing"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
)

func parse(tb testing.TB, settings ...string) games.Values {
	tb.Helper()
	values, err := Game().Parse(settings...)
	if err != nil {
		tb.Fatal(err)
	}
	return values
}

func at(x, y int) grid.Point { return grid.Point{X: x, Y: y} }

// rider is a cycle that has come some cells in a straight line.
func rider(x, y int, heading grid.Dir, cells int) Cycle {
	head := at(x, y)
	return Cycle{Fuel: FullTank, Start: head.Sub(heading.Offset().Times(cells)), Heading: heading, Along: cells * CellLength, Head: head}
}

// bystander keeps a round going, along the bottom of the board.
func bystander(n int) Cycle { return rider(1, 240+n, grid.Right, 1) }

// arena is a round set up by hand on the largest board. A step takes 6 ticks.
type arena struct {
	*state
	t    *testing.T
	held []games.Input
}

const step = 6

func newArena(t *testing.T, settings []string, cycles ...Cycle) *arena {
	values := parse(t, append([]string{"speed=10", "width=250", "height=250", "closing=never"}, settings...)...)
	s := newState(games.Setup{Seats: len(cycles), Settings: values, Scores: make([]int, len(cycles))})
	s.Cycles = slices.Clone(cycles)
	s.walls.reset(s.Size)
	for i := range cycles {
		s.Cycles[i].paint(&s.walls, true)
	}
	return &arena{s, t, make([]games.Input, len(cycles))}
}

// run steps, and checks that a player who gets the view would see the same walls.
func (a *arena) run(ticks int) {
	a.t.Helper()
	for range ticks {
		a.Step(a.held)
		for i := range a.held {
			a.held[i].Press = 0
		}
	}
	var received View
	if err := wire.Decode(wire.Encode(&a.View), &received); err != nil || !slices.Equal(received.walls.words, a.walls.words) {
		a.t.Fatalf("tick %d: the walls do not survive the wire: %v", a.Tick, err)
	}
}

// press gives the first seat one press a tick.
func (a *arena) press(presses ...uint16) {
	for _, press := range presses {
		a.held[0].Press = press
		a.run(1)
	}
}

func (a *arena) wantHead(seat int, want grid.Point) {
	a.t.Helper()
	if c := a.Cycles[seat]; c.Head != want || c.Fate != Riding {
		a.t.Errorf("tick %d: seat %d is at %v with fate %d, want riding at %v", a.Tick, seat, c.Head, c.Fate, want)
	}
}

func (a *arena) wantCrash(seat int, cause Cause, by games.Seat) {
	a.t.Helper()
	if c := a.Cycles[seat]; c.Fate != Dead || c.Crash.Cause != cause || c.Crash.By != by {
		a.t.Errorf("tick %d: seat %d has fate %d and %+v, want cause %d by %d", a.Tick, seat, c.Fate, c.Crash, cause, by)
	}
}

func (a *arena) wantResult(final bool, points ...int) {
	a.t.Helper()
	if result, over := a.Result(); !over || result.Final != final || !slices.Equal(result.Points, points) {
		a.t.Errorf("over %v with %+v, want %v and final %v", over, result, points, final)
	}
}

func TestTheBoardSuitsThePlayersUnlessSet(t *testing.T) {
	if few, many := boardFor(2, 0, 0), boardFor(16, 0, 0); few != (grid.Size{W: 66, H: 44}) || many != (grid.Size{W: 141, H: 94}) {
		t.Errorf("2 players get %v and 16 get %v", few, many)
	}
	if set := boardFor(16, 40, 50); set != (grid.Size{W: 40, H: 50}) {
		t.Errorf("got %v", set)
	}
}

func TestStartsAreRandomAndLeaveEveryoneRoom(t *testing.T) {
	for _, c := range []struct {
		settings []string
		cells    int
	}{{nil, 16}, {[]string{"width=32", "height=32"}, 5}, {[]string{"width=32", "height=250"}, 10}} {
		for seats := 2; seats <= maxSeats; seats++ {
			starts, headings := map[grid.Point]bool{}, map[grid.Dir]bool{}
			for seed := range uint64(30) {
				s := newState(games.Setup{Seats: seats, Settings: parse(t, c.settings...), Seed: dice.Seed{seed, 7}})
				starts[s.Cycles[0].Head], headings[s.Cycles[0].Heading] = true, true
				for range c.cells * CellLength / s.Speed {
					s.Step(make([]games.Input, seats))
				}
				if i := slices.IndexFunc(s.Cycles, func(c Cycle) bool { return c.Fate != Riding }); i >= 0 {
					t.Fatalf("%v, %d seats, seed %d: seat %d crashed within %d cells", c.settings, seats, seed, i, c.cells)
				}
			}
			if len(starts) < 10 || len(headings) < 4 {
				t.Errorf("%v, %d seats: only %d starts and %d headings", c.settings, seats, len(starts), len(headings))
			}
		}
	}
}

func TestACycleKeepsItsSpeedAndLeavesAWall(t *testing.T) {
	a := newArena(t, nil, rider(10, 10, grid.Right, 1), bystander(0))
	a.press(uint16(grid.Left), uint16(grid.Right), 999) // reversing, straight on, nonsense
	a.run(TickRate - 3)
	a.wantHead(0, at(20, 10))
	for x := 8; x <= 21; x++ {
		if a.Free(at(x, 10)) != (x == 8 || x == 21) {
			t.Errorf("cell %d is free: %v", x, a.Free(at(x, 10)))
		}
	}
}

func TestTwoQuickTurnsMakeATightUTurn(t *testing.T) {
	for name, c := range map[string]struct {
		first, second uint16
		y             int
	}{"absolute": {uint16(grid.Down), uint16(grid.Left), 11}, "right": {TurnRight, TurnRight, 11}, "left": {TurnLeft, TurnLeft, 9}} {
		t.Run(name, func(t *testing.T) {
			a := newArena(t, nil, rider(10, 10, grid.Right, 8), bystander(0))
			a.press(c.first, c.second)
			a.run(4*step - 2)
			a.wantHead(0, at(7, c.y))
		})
	}
}

func TestTheBorderAndEveryWallKill(t *testing.T) {
	a := newArena(t, nil, rider(50, 50, grid.Right, 8), rider(1, 5, grid.Left, 1), rider(45, 48, grid.Down, 1), bystander(0))
	a.press(TurnRight, TurnRight, TurnRight)
	a.run(3 * step)
	a.wantCrash(0, HitWall, 0)
	a.wantCrash(1, HitBorder, 1)
	a.wantCrash(2, HitWall, 0)
	a.wantResult(false, 0, 0, 0, 1)
	if a.Free(at(45, 50)) {
		t.Error("the wall went with its rider")
	}
}

func TestCyclesThatMeetBothDie(t *testing.T) {
	for gap := 1; gap < 9; gap++ { // an odd gap swaps cells, an even one shares a cell
		for _, held := range [][2]uint16{{0, 0}, {Boost, 0}, {0, Boost}, {Boost, Boost}} {
			for lead := 0; lead < CellLength; lead += 10 {
				a := newArena(t, nil, rider(10, 10, grid.Right, 1), rider(10+gap, 10, grid.Left, 1))
				a.held[0].Held, a.held[1].Held = held[0], held[1]
				a.Cycles[0].Along += lead
				a.run(TickRate)
				a.wantCrash(0, HitCycle, 1)
				a.wantCrash(1, HitCycle, 0)
				a.wantResult(false, 0, 0)
			}
		}
	}
	a := newArena(t, nil, rider(8, 10, grid.Right, 1), rider(10, 8, grid.Down, 1), rider(28, 10, grid.Right, 1), rider(30, 7, grid.Down, 1))
	a.run(4 * step)
	a.wantCrash(0, HitCycle, 1)
	a.wantCrash(1, HitCycle, 0)
	a.wantCrash(3, HitWall, 2) // a whole cell later
}

func TestSeatOrderDecidesNothing(t *testing.T) {
	const seats = 12
	for seed := range uint64(60) {
		d := dice.New(dice.Seed{seed})
		setup := games.Setup{Seats: seats, Seed: d.Seed(), Settings: parse(t, "width=32", "height=32", "pickups=on", "bounty=on")}
		for _, variant := range []int{vanishSetting, decaySetting, grindSetting} {
			setup.Settings[variant] = d.Below(2)
		}
		one, other := newState(setup), newState(setup)
		slices.Reverse(other.Cycles)
		for inputs := make([]games.Input, seats); !one.Over; {
			for i := range inputs {
				inputs[i] = games.Input{Held: uint16(d.Below(2)), Press: uint16(d.Below(50))}
			}
			one.Step(inputs)
			slices.Reverse(inputs)
			other.Step(inputs)
		}
		first, _ := one.Result()
		second, _ := other.Result()
		for i, a := range one.Cycles {
			if b := other.Cycles[seats-1-i]; a.Head != b.Head || a.Crash.Tick != b.Crash.Tick || a.Crash.Cause != b.Crash.Cause ||
				first.Points[i] != second.Points[seats-1-i] {
				t.Fatalf("seed %d: seat %d ended as %+v, and in reverse order as %+v", seed, i, a, b)
			}
		}
	}
}

func TestBoostDoublesSpeedUntilTheTankIsEmpty(t *testing.T) {
	a := newArena(t, nil, rider(10, 10, grid.Right, 1), bystander(0))
	own := &a.Cycles[0]
	a.held[0].Held = Boost
	a.run(TickRate)
	a.wantHead(0, at(30, 10))
	if own.Fuel != FullTank/2 {
		t.Errorf("%d fuel after a second", own.Fuel)
	}
	a.run(2 * TickRate) // it cuts out halfway, and holding on does not bring it back
	a.wantHead(0, at(60, 10))
	if own.Boosting || own.Fuel != FullTank/6 {
		t.Errorf("boosting %v with %d fuel", own.Boosting, own.Fuel)
	}
	a.held[0].Held = 0
	a.run(1)
	a.held[0].Held = Boost
	if a.run(1); !own.Boosting {
		t.Error("a fresh press does not boost")
	}
	a.held[0].Held = 0
	if a.run(8 * TickRate); own.Fuel != FullTank {
		t.Errorf("%d fuel after a long rest", own.Fuel)
	}
}

func TestSelfDestructTakesAWholeSecond(t *testing.T) {
	a := newArena(t, nil, rider(10, 10, grid.Right, 1), bystander(0))
	for range 3 {
		a.held[0].Held = 0
		a.run(1)
		a.held[0].Held = Destruct
		a.run(FuseTime - 1)
	}
	a.wantHead(0, at(40, 10))
	a.run(1)
	a.wantCrash(0, SelfDestruct, 0)
}

func TestAMatchEndsAtTheTargetWithAClearLead(t *testing.T) {
	for _, c := range []struct {
		scores []int
		final  bool
	}{{[]int{0, 1}, false}, {[]int{0, 2}, true}, {[]int{3, 2}, false}, {[]int{3, 3}, true}} {
		a := newArena(t, []string{"target=3"}, rider(0, 5, grid.Left, 1), bystander(0))
		a.setup.Scores = c.scores
		a.run(step)
		a.wantResult(c.final, 0, 1)
	}
}

func TestOnlyTheServerDeclaresADeath(t *testing.T) {
	a, v := newArena(t, []string{"vanish=on"}, rider(0, 5, grid.Left, 3), bystander(0)), new(View)
	a.Show(0, v)
	for range 2 * step {
		v.Predict(games.Input{})
	}
	if v.Predict(games.Input{}) || v.Own().Fate != Blocked || v.Over || v.Free(at(1, 5)) {
		t.Errorf("prediction went as far as %+v", v.Own())
	}
}
