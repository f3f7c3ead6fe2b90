package snake

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
)

func deal(t *testing.T, seats int, seed uint64, settings ...string) *state {
	t.Helper()
	values, err := Game().Settings.Parse(settings...)
	if err != nil {
		t.Fatal(err)
	}
	return newState(games.Setup{Seats: seats, Settings: values, Seed: dice.Seed{seed, 1}})
}

func at(x, y int) grid.Point { return grid.Point{X: x, Y: y} }

// arena is a round of four, with the snake and its food put by hand. Seat 0 has
// seat 3 on its right and seat 1 below it.
type arena struct {
	*state
	lags [4]uint8
}

// place lays a straight snake on seat 0's tile, and puts food on the board.
func place(t *testing.T, head grid.Point, heading grid.Dir, length int, food ...Spot) *arena {
	s := deal(t, 4, 0)
	s.clearTiles()
	for behind := length - 1; behind >= 0; behind-- {
		s.Tiles[0].Body = append(s.Tiles[0].Body, Segment{head.Sub(heading.Offset().Times(behind)), heading, heading})
	}
	s.Tiles[0].Body[0].In, s.Tiles[0].Body[length-1].Out = grid.None, grid.None
	s.Head, s.Length = Head{Here: true, Spot: Spot{0, head}, Heading: heading}, length
	for _, piece := range append(food, Spot{2, at(15, 15)}, Spot{2, at(14, 15)}) {
		s.Tiles[piece.Seat].Food = append(s.Tiles[piece.Seat].Food, piece.Cell)
	}
	return &arena{state: s}
}

func (a *arena) tap(seat games.Seat, turn grid.Dir) {
	inputs := make([]games.Input, len(a.lags))
	for i, lag := range a.lags {
		inputs[i].Lag = lag
	}
	inputs[seat].Press = uint16(turn)
	a.Step(inputs)
}

func (a *arena) until(tick int) {
	for a.Tick < tick {
		a.tap(0, grid.None)
	}
}

// move runs until the head has made some steps, or has crashed.
func (a *arena) move(steps int) {
	for range steps {
		for from := a.Head.Spot; a.Head.Spot == from && a.Phase <= Poised; {
			a.tap(0, grid.None)
		}
	}
}

func (a *arena) view(seat games.Seat) *View {
	v := new(View)
	a.Show(seat, v)
	return v
}

func (a *arena) wantHead(t *testing.T, want Spot) {
	t.Helper()
	if a.Head.Spot != want || a.Phase != Moving {
		t.Errorf("the head is at %v and %v, want %v", a.Head.Spot, a.Phase, want)
	}
}

func TestTilesAreHandedOutInAZigzag(t *testing.T) {
	want := []grid.Point{
		at(0, 0), at(0, 1), at(1, 1), at(1, 0), at(2, 0), at(2, 1), at(2, 2), at(1, 2),
		at(0, 2), at(0, 3), at(1, 3), at(2, 3), at(3, 3), at(3, 2), at(3, 1), at(3, 0),
	}
	for n, place := range want {
		if Zigzag.place(n) != place || Row.place(n) != at(n, 0) {
			t.Errorf("tile %d is at %v, or %v in a row", n, Zigzag.place(n), Row.place(n))
		}
	}
}

// checkBody follows the snake from its tail to its head.
func checkBody(t *testing.T, s *state) {
	t.Helper()
	seat, _ := s.tail()
	spot, taken := Spot{seat, s.Tiles[seat].Body[0].Point}, make([]int, s.Board.Seats)
	seen := map[Spot]bool{}
	for open := true; ; {
		segment := s.Tiles[spot.Seat].Body[taken[spot.Seat]]
		if !open || segment.Point != spot.Cell || seen[spot] || slices.Contains(s.Tiles[spot.Seat].Food, spot.Cell) {
			t.Fatalf("the body is broken at %v", spot)
		}
		taken[spot.Seat]++
		seen[spot] = true
		if segment.Out == grid.None {
			break
		}
		spot, open = s.Board.step(spot, segment.Out)
	}
	if spot != s.Head.Spot || len(seen) != s.Length && !s.Growing {
		t.Fatalf("%d cells lead to %v; want %d to %v", len(seen), spot, s.Length, s.Head.Spot)
	}
}

func TestAnyLengthStartsWithRoomAhead(t *testing.T) {
	started := map[games.Seat]bool{}
	for seats := 1; seats <= maxSeats; seats++ {
		for i, length := range []string{"1", "24", "200", "16384"} {
			for _, pattern := range []string{"zigzag", "row"} {
				s := deal(t, seats, uint64(seats*4+i), "tile=8", "length="+length, "pattern="+pattern)
				checkBody(t, s)
				started[s.Head.Seat] = true
				if want := min(s.settings[lengthSetting], seats*64-4); s.Length != want {
					t.Fatalf("%d seats: the length is %d, want %d", seats, s.Length, want)
				}
				for ahead := 1; ahead <= 4; ahead++ {
					cell := s.Head.Cell.Add(s.Head.Heading.Offset().Times(ahead))
					if !s.Board.Tile().Contains(cell) || s.Tiles[s.Head.Seat].covers(cell) {
						t.Fatalf("%d seats, length %s: no room %d cells ahead", seats, length, ahead)
					}
				}
			}
		}
	}
	if len(started) < 8 {
		t.Errorf("the snake only ever started on tiles %v", started)
	}
}

func TestOnlyTheTilesOwnerSteers(t *testing.T) {
	a := place(t, at(5, 5), grid.Right, 3)
	a.tap(3, grid.Up)
	a.tap(0, grid.Left) // reversing
	a.move(1)
	a.wantHead(t, Spot{0, at(6, 5)})
	a.tap(0, grid.Up)
	a.tap(0, grid.Left)
	a.move(2)
	a.wantHead(t, Spot{0, at(5, 4)})
}

func TestTheHeadingCarriesAcrossButTheOldOwnersTurnsDoNot(t *testing.T) {
	a := place(t, at(15, 5), grid.Down, 3)
	a.tap(0, grid.Right)
	a.tap(0, grid.Up)
	a.move(2)
	a.wantHead(t, Spot{3, at(1, 5)})
	a.move(1)
	checkBody(t, a.state)
	if len(a.Tiles[0].Body) != 0 {
		t.Errorf("the tail left %v behind", a.Tiles[0].Body)
	}
}

func TestAKeyPressedJustBeforeArrivalSteersOnTheFirstCell(t *testing.T) {
	a := place(t, at(13, 5), grid.Right, 3)
	a.tap(3, grid.Down) // three steps away: too soon
	a.move(1)
	a.tap(3, grid.Up)
	a.move(3)
	a.wantHead(t, Spot{3, at(0, 4)})
}

func TestAnEarlyKeyIsForgottenIfTheHeadTurnsAway(t *testing.T) {
	a := place(t, at(14, 5), grid.Right, 3)
	a.tap(0, grid.None)
	a.tap(3, grid.Up)
	a.tap(0, grid.Down)
	a.move(1)
	a.tap(0, grid.Right)
	a.move(3)
	a.wantHead(t, Spot{3, at(1, 6)})
}

func TestALateTurnInWaitsForTheNextPlayer(t *testing.T) {
	for lag, wait := range map[uint8]int{0: 0, 2: 0, 7: 5, 14: 12, 255: 12} {
		a := place(t, at(15, 5), grid.Down, 3)
		a.lags[3] = lag
		due := a.NextStep
		a.until(due - 3)
		a.tap(0, grid.Right) // two ticks of warning
		promised := a.view(3).Entry.Tick
		a.move(1)
		if a.Tick != due+wait || promised != a.Tick {
			t.Errorf("lag %d: waited %d ticks, promised %d, want %d", lag, a.Tick-due, promised-due, wait)
		}
	}
}

func TestAStraightRunDoesNotWait(t *testing.T) {
	a := place(t, at(12, 5), grid.Right, 3)
	a.lags[3] = 15
	a.move(6)
	if a.Tick != 6*a.Period {
		t.Errorf("six steps took %d ticks", a.Tick)
	}
}

func TestAFirstTurnWaitsUntilTheCrossingIsCertain(t *testing.T) {
	for lag, want := range map[uint8]int{3: 10, 14: 14, 20: 20} {
		a := place(t, at(12, 5), grid.Right, 3)
		a.lags[3] = lag
		a.move(4)
		entered := a.Tick
		a.tap(3, grid.Up)
		a.move(1)
		if a.Tick-entered != want {
			t.Errorf("lag %d: turned %d ticks after entering, want %d", lag, a.Tick-entered, want)
		}
	}
}

func TestWhatEachSeatKnows(t *testing.T) {
	a := place(t, at(12, 5), grid.Right, 3, Spot{0, at(2, 9)})
	a.move(1)
	for seat, want := range map[games.Seat]string{
		0: `"head":{"x":13,"y":5,"heading":"right"}|"food":[{"x":2,"y":9}]|"food_markers":[{"x":16,"y":16},{"x":16,"y":16}]`,
		1: `"head":null,"body":[],"food":[],"head_marker":{"x":13,"y":-1},"entry":null|[{"x":2,"y":-1},{"x":16,"y":15},{"x":16,"y":15}]`,
		2: `"head":null,"body":[]|"head_marker":null,"entry":null|"food_markers":[{"x":-1,"y":-1}]|"neighbours":{"left":1,"up":3}`,
		3: `"head":null,"body":[]|"head_marker":{"x":-1,"y":5},"entry":null|"score":0,"length":3,"lives":3`,
	} {
		got, _ := json.Marshal(a.view(seat))
		for part := range strings.SplitSeq(want, "|") {
			if !strings.Contains(string(got), part) {
				t.Errorf("seat %d lacks %s in %s", seat, part, got)
			}
		}
	}
	a.move(1)
	want := Entry{Coming: true, Spot: Spot{3, at(0, 5)}, Heading: grid.Right, Tick: a.Tick + 2*a.Period}
	if got := a.view(3).Entry; got != want || a.view(1).Entry.Coming {
		t.Errorf("two steps out, the entry is %+v, want %+v for seat 3 alone", got, want)
	}
}

func TestFoodAddsASegmentAndTheSnakeSpeedsUp(t *testing.T) {
	a := place(t, at(5, 5), grid.Right, 3, Spot{0, at(6, 5)})
	a.Score = pointsPerSpeedUp - foodPoints
	a.move(2)
	checkBody(t, a.state)
	if len(a.Tiles[0].Body) != 4 || a.Length != 4 || a.Score != pointsPerSpeedUp || a.Period != 9 {
		t.Errorf("length %d, score %d, period %d", a.Length, a.Score, a.Period)
	}
	a.Score = 100 * pointsPerSpeedUp
	if a.move(1); a.Period != 5 {
		t.Errorf("the top speed has period %d", a.Period)
	}
}

func TestFoodScalesWithThePlayers(t *testing.T) {
	for seats, want := range map[int]int{1: 2, 2: 2, 5: 6, 16: 16} {
		got := 0
		for _, tile := range deal(t, seats, 0, "food=2").Tiles {
			got += len(tile.Food)
		}
		if got != want {
			t.Errorf("%d seats have %d pieces, want %d", seats, got, want)
		}
	}
}

func TestTheHeadMayFollowTheTailButNotBiteTheBody(t *testing.T) {
	for length, want := range map[int]Phase{4: Moving, 5: Crashed} {
		a := place(t, at(8, 5), grid.Right, length)
		a.tap(0, grid.Up)
		a.tap(0, grid.Left)
		a.tap(0, grid.Down)
		if a.move(3); a.Phase != want || want == Crashed && a.Crashes[0].Wall {
			t.Errorf("length %d is %v after a tight loop: %v", length, a.Phase, a.Crashes)
		}
	}
}

func TestACrashCostsALifeAndKeepsTheScore(t *testing.T) {
	a := place(t, at(5, 1), grid.Up, 3, Spot{0, at(5, 0)})
	a.move(2)
	want := []Crash{{Spot: Spot{0, at(5, 0)}, Heading: grid.Up, Wall: true}}
	if a.Lives != 2 || !slices.Equal(a.view(0).Crashes, want) || len(a.view(1).Crashes) != 0 {
		t.Fatalf("%d lives after %v", a.Lives, a.Crashes)
	}
	a.until(a.Tick + crashPause)
	checkBody(t, a.state)
	if a.Phase != Poised || a.Length != 24 || a.Score != foodPoints {
		t.Fatalf("restarted %v with length %d and score %d", a.Phase, a.Length, a.Score)
	}
	a.until(60 * TickRate) // nobody steers
	if result, over := a.Result(); !over || result.Verdict != games.TeamLost || result.Points[3] != a.Score || len(a.Crashes) != 3 {
		t.Errorf("ended %v with %+v after %v", over, result, a.Crashes)
	}
}

func TestFillingTheBoardWins(t *testing.T) {
	for seed := range uint64(5) {
		s := deal(t, 3, seed, "tile=8", "length=150", "food=4")
		// The same dice draw the circuit that the snake was laid on.
		d, way := dice.New(dice.Seed{seed, 1}), map[Spot]grid.Dir{}
		for _, leg := range circuit(s.Board, &d) {
			way[leg.Spot] = leg.out
		}
		for !s.Phase.Over() && s.Lives == 3 {
			inputs := make([]games.Input, 3)
			inputs[s.Head.Seat].Press = uint16(way[s.Head.Spot])
			s.Step(inputs)
		}
		if result, _ := s.Result(); result.Verdict != games.TeamWon || s.Length != 3*64 {
			t.Errorf("seed %d: %v at length %d", seed, s.Phase, s.Length)
		}
	}
}

// A hint may say only what the server says: heard on top of the server's own
// view it changes nothing, and secrets do not change it.
func TestHintsTellNoMoreThanTheServer(t *testing.T) {
	s, d := deal(t, 4, 5, "tile=8", "length=6", "lives=9"), dice.New(dice.Seed{})
	a, steer, entries := &arena{state: s}, newBot(nil, dice.Seed{}), 0
	for range 60 * TickRate {
		a.tap(s.Head.Seat, grid.DirOf(steer.Act(a.view(s.Head.Seat)).Press))
		for from := range games.Seat(4) {
			for _, to := range neighbours(4, s.settings, from) {
				said, hearer := wire.Encode(&games.Hint{View: a.view(from), Seat: to}), a.view(to)
				if err := wire.Decode(said, &games.Hint{View: hearer, Seat: from}); err != nil || !slices.Equal(wire.Encode(hearer), wire.Encode(a.view(to))) {
					t.Fatalf("tick %d: seat %d learnt something from seat %d (%v)", s.Tick, to, from, err)
				}
				if hearer.Incoming() {
					entries++
				}
				disguised := &arena{state: deal(t, 4, 5, "tile=8")}
				_ = wire.Decode(wire.Encode(s), disguised.state)
				disguised.Disguise(to, &d)
				disguised.Tiles[from].TailLeft = s.Tiles[from].TailLeft // which the neighbour sees happen
				if !slices.Equal(said, wire.Encode(&games.Hint{View: disguised.view(from), Seat: to})) {
					t.Fatalf("tick %d: seat %d told seat %d a secret", s.Tick, from, to)
				}
			}
		}
	}
	if entries == 0 {
		t.Error("the head never crossed a border")
	}
}
