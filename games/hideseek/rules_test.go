package hideseek

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"lancade/games"
	"lancade/games/conformance"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
)

const (
	east Heading = 1 + iota*Headings/8
	southEast
	south
	_
	west
	_
	north
)

// stage is a round on a drawn map, just after the count. A digit places that
// seat, and seat 0 seeks.
type stage struct {
	*state
	inputs []games.Input
}

func setup(t *testing.T, seats, round int, settings ...string) games.Setup {
	t.Helper()
	values, err := Game().Settings.Parse(settings...)
	if err != nil {
		t.Fatal(err)
	}
	return games.Setup{Seats: seats, Settings: values, Round: round}
}

func newStage(t *testing.T, drawing string, settings ...string) stage {
	rows := strings.Fields(drawing)
	level := &Level{Size: grid.Size{W: len(rows[0]), H: len(rows)}, tiles: []Ground(strings.Join(rows, ""))}
	places := map[int]Vec{}
	for i, g := range level.tiles {
		if g >= '0' && g <= '9' {
			places[int(g-'0')], level.tiles[i] = middle(level.Size.At(i)), Floor
		}
	}
	s := newState(setup(t, len(places), 0, settings...))
	s.Level, s.Tick = level, HideTicks
	for seat, at := range places {
		s.Positions[seat] = at
	}
	return stage{s, make([]games.Input, len(places))}
}

func (s stage) run(ticks int) {
	for range ticks {
		s.Step(s.inputs)
	}
}

func (s stage) hold(seat int, h Heading, flags uint16) { s.inputs[seat].Held = uint16(h) | flags }

func (s stage) view(seat games.Seat) *View {
	var v View
	s.Show(seat, &v)
	return &v
}

func TestSpeedsInEveryDirection(t *testing.T) {
	field := "0............1 " + strings.Repeat(".............. ", 13)
	for _, c := range []struct {
		seat  int
		flags uint16
		want  float64 // tiles a second
	}{{1, 0, 4.7}, {1, Sneak, 3.1}, {0, 0, 5.5}, {0, Sneak, 4.4}} {
		for h := Heading(1); h <= Headings; h++ {
			s, from := newStage(t, field), Vec{7 * Tile, 7 * Tile}
			s.Positions[c.seat] = from
			s.hold(c.seat, h, c.flags)
			s.run(TickRate)
			way := s.Positions[c.seat].sub(from)
			if got := math.Hypot(float64(way.X), float64(way.Y)) / Tile; got > c.want || got < c.want*0.95 || h == east && got != c.want {
				t.Errorf("seat %d, heading %d: %.3f tiles a second, want %v", c.seat, h, got, c.want)
			}
		}
	}
}

func TestSlidesAlongAWallWithoutCatchingOnItsSeams(t *testing.T) {
	s := newStage(t, "1......... ########## 0.........")
	s.hold(1, southEast, 0)
	s.run(TickRate)
	if got, want := s.Positions[1], (Vec{Tile/2 + TickRate*33, Tile - Radius}); got != want {
		t.Errorf("at %v, want %v", got, want)
	}
}

func TestNobodyEntersAWallOrOutrunsTheirSpeed(t *testing.T) {
	for seed := range uint64(8) {
		table, d := conformance.NewTable(Game(), MaxSeats, nil, seed), dice.New(dice.Seed{seed})
		s := table.State.(*state)
		for range 1500 {
			table.Inputs[d.Below(MaxSeats)].Held = uint16(d.Below(2 * Sneak))
			before := slices.Clone(s.Positions)
			table.Step()
			for seat, at := range s.Positions {
				for h := Heading(1); h <= Headings; h++ {
					if s.Level.Solid(at.add(h.step(Radius - 3)).Cell()) {
						t.Fatalf("seed %d, tick %d: seat %d is in a wall at %v", seed, s.Tick, seat, at)
					}
				}
				if !at.within(2*seekerSpeed, before[seat]) {
					t.Fatalf("seed %d, tick %d: seat %d jumped from %v to %v", seed, s.Tick, seat, before[seat], at)
				}
			}
		}
	}
}

func TestPlayersBlockEachOtherButCannotShove(t *testing.T) {
	s := newStage(t, "1..2... ####### 0......")
	stood := s.Positions[2]
	s.hold(1, east, 0)
	s.run(2 * TickRate)
	if s.Positions[2] != stood || s.Positions[1].X != stood.X-2*Radius {
		t.Errorf("they stand at %v", s.Positions[1:])
	}
}

func TestTheSeekerIsHeldBlindAndDeafForTenSeconds(t *testing.T) {
	s := newStage(t, "0..... ..1...")
	s.Tick = 0
	stood := s.Positions[0]
	s.hold(0, east, 0)
	for s.Tick < 10*TickRate {
		s.hold(1, [...]Heading{east, west}[s.Tick/20%2], 0)
		s.run(1)
		if v := s.view(0); v.Positions[0] != stood || v.Present != only(0) || len(v.Ripples) > 0 {
			t.Fatalf("tick %d: the seeker has %+v", s.Tick, v)
		}
	}
	s.hold(1, 0, 0)
	s.run(1)
	if v := s.view(0); v.Positions[0] == stood || !v.Present.Has(1) || len(v.Ripples) != 1 {
		t.Errorf("after the count the seeker has %+v", v)
	}
}

func TestSight(t *testing.T) {
	for drawing, want := range map[string]bool{
		"0....1": true, "0.....1": false, "0.#.1": false, "0.o.1": false, "0.*.1": true,
		"0# #1": false, "0... ###1": false, "0#.. .#.1": false,
		"0.... ###.1": true, // by a shoulder only
	} {
		s := newStage(t, drawing)
		s.run(1)
		if v := s.view(0); v.Present.Has(1) != want || !want && v.Positions[1] != (Vec{}) {
			t.Errorf("%q: the view has %v at %v", drawing, v.Present.Has(1), v.Positions[1])
		}
	}
}

func TestCoverHidesFromAfar(t *testing.T) {
	for drawing, want := range map[string]bool{"0.1": true, "0..1": false} {
		s := newStage(t, drawing)
		s.Level.set(s.Positions[1].Cell(), Cover)
		s.run(1)
		if s.view(0).Present.Has(1) != want || !s.view(1).Present.Has(0) {
			t.Errorf("%q: the seeker sees %b and the hider %b", drawing, s.view(0).Present, s.view(1).Present)
		}
	}
}

func TestRunningLeavesAFootstepASecondAndSneakingNone(t *testing.T) {
	for flags, want := range map[uint16][]int{0: {HideTicks + 61, HideTicks + 121}, Sneak: nil} {
		s := newStage(t, "0#1....................")
		s.hold(1, east, flags)
		s.run(150)
		var born []int
		for _, r := range s.view(0).Ripples {
			born = append(born, r.Born)
		}
		if !slices.Equal(born, want) {
			t.Errorf("flags %d: footsteps of ticks %v, want %v", flags, born, want)
		}
	}
}

func TestHidersRippleNearTheEndAndWinOnTime(t *testing.T) {
	s := newStage(t, "0#1", "time=60")
	var pulses []int
	for !s.Over() {
		s.run(1)
		if r := s.view(0).Ripples; len(r) > 0 && r[0].Born == s.Tick && r[0].At == s.Positions[1] {
			pulses = append(pulses, (s.Deadline-s.Tick)/TickRate)
		}
	}
	if result, _ := s.Result(); !slices.Equal(pulses, []int{20, 15, 10, 5}) || !slices.Equal(result.Points, []int{0, 85}) {
		t.Errorf("pulses with %v seconds left, and points %v", pulses, result.Points)
	}
}

func TestCatchingEveryoneWins(t *testing.T) {
	s := newStage(t, "0......1.....2")
	s.hold(0, east, 0)
	s.run(3 * TickRate)
	if result, over := s.Result(); !over || !slices.Equal(result.Points, []int{75, 1, 2}) {
		t.Errorf("over %v, with points %v", over, result.Points)
	}
}

func TestGhosts(t *testing.T) {
	for setting, sees := range map[string]Set{"ghost-sight=on": 0b1111, "ghost-sight=off": 0b0010} {
		s := newStage(t, "01...2.#3", setting)
		s.hold(0, east, 0)
		s.run(5)
		s.hold(0, 0, 0)
		s.hold(1, east, 0)
		s.run(3 * TickRate)
		if !s.Out(1) || s.Positions[1].X != 7*Tile-Radius {
			t.Errorf("a ghost should pass a player and stop at the wall; it is at %v", s.Positions[1])
		}
		if v := s.view(2); v.Present.Has(1) || len(v.Ripples) > 0 || s.view(1).Present != sees {
			t.Errorf("%s: the living have %+v, and the ghost sees %b", setting, v, s.view(1).Present)
		}
	}
}

func TestTheCaughtMayJoinTheSeekers(t *testing.T) {
	s := newStage(t, "01.2.#3", "caught=seek")
	s.hold(0, east, 0)
	s.run(5)
	s.hold(0, 0, 0)
	s.hold(1, east, 0)
	s.run(daze - 5)
	if s.Out(1) || s.Roles[1] != Seeker || s.Positions[1] != middle(grid.Point{X: 1}) {
		t.Fatalf("role %v at %v, want a dazed seeker", s.Roles[1], s.Positions[1])
	}
	s.run(TickRate)
	if fate := s.Fates[2]; fate.By != 1 || s.Points(1) != CatchPoints {
		t.Errorf("fate %+v, and %d points", fate, s.Points(1))
	}
}

func TestACatchIsJudgedByWhatTheSeekerSaw(t *testing.T) {
	caughtAfter := func(lag uint8) int {
		s := newStage(t, "0..1"+strings.Repeat(".", 40))
		s.hold(0, east, 0)
		s.hold(1, east, 0)
		s.inputs[0].Lag = lag
		s.run(200)
		return s.Fates[1].Tick - HideTicks
	}
	// The gap is 1,400 units and closes by 8 a tick. Each tick of lag takes off 47.
	for lag, want := range map[uint8]int{0: 175, 8: 128, 15: 87, 16: 87, 255: 87} {
		if got := caughtAfter(lag); got != want {
			t.Errorf("with a lag of %d the catch took %d ticks, want %d", lag, got, want)
		}
	}
}

func TestRewindCatchesNobodyWhoWasUnseen(t *testing.T) {
	for ground, want := range map[Ground]Role{Floor: Ghost, Cover: Hider} {
		s := newStage(t, "0..1....")
		spot := s.Positions[1]
		s.Level.set(spot.Cell(), ground)
		s.run(2 * MaxRewind)
		s.Positions[0], s.Positions[1], s.inputs[0].Lag = spot, spot.add(Vec{X: 2 * Tile}), MaxRewind
		if s.run(1); s.Roles[1] != want {
			t.Errorf("on %c the hider's role is %v", ground, s.Roles[1])
		}
	}
}

func TestPredictionNeverCatches(t *testing.T) {
	s := newStage(t, "0.1..")
	s.run(1)
	v := s.view(0)
	for range TickRate {
		v.Predict(games.Input{Held: uint16(east)})
	}
	if v.Roles[1] != Hider || v.Positions[0].X < v.Positions[1].X {
		t.Errorf("roles %v at %v", v.Roles, v.Positions)
	}
}

func TestEveryoneSeeksOnceAndStartsClear(t *testing.T) {
	for seats := 2; seats <= MaxSeats; seats++ {
		for _, setting := range []string{"seekers=auto", "seekers=1", "seekers=3", "seekers=8"} {
			sought := make([]int, seats)
			for round, final := 0, false; !final; round++ {
				s := newState(setup(t, seats, round, setting, "map="+Game().Settings[mapSetting].Format(1+round%4)))
				if s.With(Seeker) == 0 || s.With(Hider) == 0 {
					t.Fatalf("%d seats, %s: round %d has roles %v", seats, setting, round, s.Roles)
				}
				for seat, at := range s.Positions {
					if sought[seat] += bit(s.Roles[seat] == Seeker); slices.Index(s.Positions, at) != seat {
						t.Fatalf("%d seats, %s: two start at %v", seats, setting, at)
					}
				}
				s.Tick = s.Deadline
				result, _ := s.Result()
				final = result.Final
			}
			if slices.Min(sought) != 1 || slices.Max(sought) != 1 {
				t.Errorf("%d seats, %s: they sought %v times", seats, setting, sought)
			}
		}
	}
}

func TestEveryMapIsWalledAndConnected(t *testing.T) {
	plans := []Plan{{Map: Manor}, {Map: Garden}, {Map: Depot}}
	for seed := range 400 {
		plans = append(plans, Plan{Generated, minRooms + seed%(maxRooms-minRooms+1), uint32(seed)})
	}
	var search grid.Search
	for _, plan := range plans {
		l := plan.Build()
		if l.Size.W < 31 || l.Size.H < 25 || len(l.tiles) != l.Size.Cells() || l.Size.W*Tile > math.MaxUint16 {
			t.Fatalf("%+v: %d tiles as %v", plan, len(l.tiles), l.Size)
		}
		search.Run(l.Size, l.Start, l.open)
		for i, g := range l.tiles {
			cell := l.Size.At(i)
			_, reached := search.Steps(cell)
			edge := cell.X == 0 || cell.Y == 0 || cell.X == l.Size.W-1 || cell.Y == l.Size.H-1
			if reached != (g == Floor || g == Cover) || !reached && !l.Solid(cell) || edge && g != Wall {
				t.Fatalf("%+v: %c at %v, reached %v", plan, g, cell, reached)
			}
		}
	}
}

func TestJSONLeavesOutTheUnseen(t *testing.T) {
	s := newStage(t, "0#1")
	s.run(1)
	got, err := json.Marshal(s.view(0))
	want := `{"seat":0,"tick":601,"seek_after":600,"deadline":2400,"map":[".#."],"players":[` +
		`{"role":"seeker","points":0,"body":{"x":300,"y":300,"facing":5,"moving":false,"sneaking":false}},` +
		`{"role":"hider","points":0}],"ripples":[]}`
	if err != nil || !bytes.Equal(got, []byte(want)) {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	table := conformance.NewTable(Game(), MaxSeats, setup(t, MaxSeats, 0, "time=300", "seekers=1").Settings, 1)
	table.Finish(HideTicks + 5*TickRate)
	var codec wire.Codec
	var shown, received View
	var data []byte
	allocations := testing.AllocsPerRun(1, func() {
		for range 100 {
			table.Step()
			table.State.Show(games.Watcher, &shown)
			data = codec.Append(data[:0], &shown)
			if codec.Decode(data, &received) != nil {
				t.Fatal("the view does not decode")
			}
			received.Predict(games.Input{})
		}
	})
	if allocations > 1 { // the encoded view may outgrow its buffer
		t.Errorf("%v allocations in 100 ticks", allocations)
	}
}

// BenchmarkReplay is a player's work on an update: decode it, then predict 30
// ticks in the thick of 16 players.
func BenchmarkReplay(b *testing.B) {
	table := conformance.NewTable(Game(), MaxSeats, nil, 1)
	table.Finish(TickRate / 4)
	var v View
	table.State.Show(1, &v)
	data, codec := wire.Encode(&v), new(wire.Codec)
	b.ReportAllocs()
	for b.Loop() {
		_ = codec.Decode(data, &v)
		for range 30 {
			v.Predict(games.Input{Held: uint16(north)})
		}
	}
}
