package cycles

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"lancade/games"
	"lancade/games/conformance"
	"lancade/games/grid"
	"lancade/games/wire"
)

func TestADeadPlayersWallVanishes(t *testing.T) {
	a := newArena(t, []string{"vanish=on"}, rider(0, 10, grid.Left, 9), rider(5, 7, grid.Down, 1), bystander(0))
	a.run(5 * step)
	a.wantCrash(0, HitBorder, 0)
	a.wantHead(1, at(5, 12))
}

func TestTimeAliveIsTheScore(t *testing.T) {
	a := newArena(t, []string{"survival=on"}, rider(25, 10, grid.Left, 1), rider(45, 20, grid.Left, 1), bystander(0))
	a.run(5 * TickRate)
	a.wantResult(false, 2, 4, 4+survivalBonus)
}

func TestARivalWhoDiesOnYourWallScores(t *testing.T) {
	// The first seat dies on its own wall, which pays nothing, and then takes the second with it.
	a := newArena(t, []string{"bounty=on"}, rider(50, 50, grid.Right, 8), rider(45, 40, grid.Down, 1), bystander(0))
	a.press(TurnRight, TurnRight, TurnRight)
	a.run(2 * TickRate)
	a.wantResult(false, 1, 0, 1)
}

func TestWallsDecayFromTheirOldEndAtAConstantRate(t *testing.T) {
	a := newArena(t, []string{"decay=fast"}, rider(10, 10, grid.Right, 7), rider(0, 30, grid.Left, 7), bystander(0))
	a.press(TurnRight)
	a.run(decayDelay - 1)
	for _, oldest := range []grid.Point{at(3, 10), at(8, 10), at(10, 13), at(10, 18)} { // 5 cells a second, round the corner
		for cell := range a.Cycles[0].cells {
			if cell != oldest {
				t.Errorf("tick %d: the wall starts at %v, want %v", a.Tick, cell, oldest)
			}
			break
		}
		a.run(TickRate)
	}
	if !a.Free(at(10, 10)) || !a.Free(at(0, 30)) || !a.Cycles[1].Gone {
		t.Error("a corner or a wreck outlasted its wall")
	}
}

func TestWallBoostWorksOnlyBesideAWall(t *testing.T) {
	a := newArena(t, []string{"grind=on"}, rider(10, 10, grid.Right, 1), rider(10, 0, grid.Right, 1), rider(10, 21, grid.Right, 1), rider(90, 20, grid.Right, 85))
	for i := range 3 {
		a.held[i].Held = Boost
	}
	a.run(TickRate)
	a.wantHead(0, at(20, 10))
	a.wantHead(1, at(30, 0))
	a.wantHead(2, at(30, 21))
	if a.Cycles[0].Fuel != FullTank {
		t.Error("a boost that did nothing burnt fuel")
	}
}

func TestPickups(t *testing.T) {
	for _, c := range []struct {
		item        Item
		held        uint16
		cells, fuel int // after the effect's four seconds
	}{{Nitro, Boost, 80, FullTank}, {Leak, Boost, 40, 0}, {Sludge, 0, 20, 246}, {Eraser, 0, 40, 246}} {
		a := newArena(t, nil, rider(10, 10, grid.Right, 8), bystander(0))
		own := &a.Cycles[0]
		a.Pickups, own.Fuel = []Pickup{{at(11, 10), c.item}}, 0
		a.run(step)
		a.held[0].Held = c.held
		a.run(EffectTime)
		a.wantHead(0, at(11+c.cells, 10))
		if own.Fuel != c.fuel || len(a.Pickups) > 0 || a.Free(at(9, 10)) != (c.item == Eraser) {
			t.Errorf("item %d left %d fuel, pickups %v and the old wall free: %v", c.item, own.Fuel, a.Pickups, a.Free(at(9, 10)))
		}
		if a.run(1); own.Effect != NoItem {
			t.Errorf("item %d does not wear off", c.item)
		}
	}
}

func TestPickupsOfEveryKindFallOnlyWhenAskedFor(t *testing.T) {
	for setting, want := range map[string]int{"pickups=off": 0, "pickups=on": 4} {
		table, kinds := conformance.NewTable(Game(), 16, parse(t, setting), 1), map[Item]bool{}
		table.Finish(2 * TickRate)
		for _, p := range table.State.(*state).Pickups {
			kinds[p.Item] = true
		}
		if len(kinds) != want {
			t.Errorf("%s: %v", setting, kinds)
		}
	}
}

func TestTheBorderClosesIn(t *testing.T) {
	a := newArena(t, []string{"closing=10"}, rider(1, 2, grid.Right, 1), rider(1, 99, grid.Right, 1))
	a.run(10 * TickRate)
	a.wantHead(0, at(101, 2))
	a.run(TickRate)
	a.wantCrash(0, HitBorder, 0)
	a.wantResult(false, 0, 1)
}

// Every mix of variants is played by bots, and a view of it must predict the next tick exactly.
func TestVariantsCombineFreely(t *testing.T) {
	for mix := range 1 << 6 {
		values := parse(t, "width=32", "height=32", "speed=20", "closing=10")
		for i, variant := range []int{vanishSetting, survivalSetting, bountySetting, decaySetting, grindSetting, pickupsSetting} {
			values[variant] = mix >> i & 1
		}
		table, received := conformance.NewTable(Game(), 3, values, uint64(mix)), new(View)
		for s := table.State.(*state); !s.Over; {
			if err := wire.Decode(wire.Encode(&s.View), received); err != nil {
				t.Fatalf("mix %b, tick %d: %v", mix, s.Tick, err)
			}
			table.Ask()
			for seat, in := range table.Inputs {
				received.Cycles[seat].control(in)
			}
			received.Predict(games.Input{})
			table.Step()
			crashed := false
			for _, c := range s.Cycles {
				crashed = crashed || c.Crash.Tick == s.Tick
			}
			if !crashed && s.Tick%pickupEvery != 1 && !bytes.Equal(wire.Encode(received), wire.Encode(&s.View)) {
				t.Fatalf("mix %b, tick %d: predicted %+v, but got %+v", mix, s.Tick, received.Cycles, s.Cycles)
			}
		}
	}
}

func TestTimePassingCostsNoBytes(t *testing.T) {
	a := newArena(t, []string{"decay=slow"}, rider(50, 10, grid.Right, 40), bystander(0))
	a.run(decayDelay + 10)
	a.held[0].Held = Boost
	a.run(1)
	before := wire.Encode(&a.View)
	a.run(TickRate)
	if after := wire.Encode(&a.View); !bytes.Equal(before[2:], after[2:]) {
		t.Errorf("more than the tick changed, from\n%x to\n%x", before, after)
	}
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	table, v, received := conformance.NewTable(Game(), 8, parse(t, "preset=arcade", "bots=hard"), 1), new(View), new(View)
	table.Finish(5 * TickRate)
	var codec wire.Codec
	var data []byte
	if n := testing.AllocsPerRun(100, func() {
		table.Ask()
		table.Step()
		table.State.Show(0, v)
		data = codec.Append(data[:0], v)
		_ = codec.Decode(data, received)
		received.Predict(games.Input{})
	}); n > 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

func TestAViewAsJSON(t *testing.T) {
	a := newArena(t, nil, rider(10, 10, grid.Right, 2), rider(0, 5, grid.Left, 1), bystander(0))
	a.press(TurnLeft)
	a.run(step)
	text, _ := json.Marshal(&a.View)
	for _, want := range []string{
		`{"x":10,"y":9,"heading":"up","fuel":360,"boosting":false,"wall":[{"x":8,"y":10},{"x":10,"y":10},{"x":10,"y":9}],"crash":null}`,
		`"crash":{"tick":6,"cause":"border","by":1}`,
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s", text, want)
		}
	}
}

// BenchmarkCosts times a player's replay and a server's sending, early and late in a round of 16.
func BenchmarkCosts(b *testing.B) {
	for _, seconds := range []int{3, 30} {
		table, v := conformance.NewTable(Game(), 16, parse(b, "bots=hard", "width=250", "height=250"), 1), new(View)
		table.Finish(seconds * TickRate)
		table.State.Show(0, v)
		var codec wire.Codec
		data := wire.Encode(v)
		b.Run(fmt.Sprintf("decode and replay 30 ticks at %d s", seconds), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_ = codec.Decode(data, v)
				for range 30 {
					v.Predict(games.Input{})
				}
			}
		})
		b.Run(fmt.Sprintf("show and encode at %d s", seconds), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				table.State.Show(0, v)
				data = codec.Append(data[:0], v)
			}
			b.ReportMetric(float64(len(data)), "view-bytes")
		})
	}
}
