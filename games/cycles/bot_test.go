package cycles

import (
	"fmt"
	"testing"

	"lancade/games"
	"lancade/games/conformance"
	"lancade/games/dice"
)

// dodger only avoids walls: it turns when it must, to the side with more room.
type dodger struct{}

func (dodger) Act(view games.View) games.Input {
	v := view.(*View)
	own := v.Own()
	if v.Free(own.Head.Step(own.Facing())) {
		return games.Input{}
	}
	left, _ := runway(v, own.Head, own.Heading.Turned(-1))
	if right, _ := runway(v, own.Head, own.Heading.Turned(1)); right > left {
		return games.Input{Press: TurnRight}
	}
	return games.Input{Press: TurnLeft}
}

// duels counts how many a bot of some level wins. It changes seats each time.
func duels(tb testing.TB, n int, level string, rival func(seed uint64) games.Bot) (won int) {
	for seed := range uint64(n) {
		table := conformance.NewTable(Game(), 2, parse(tb, "bots="+level), seed)
		table.Bots[1-seed%2] = rival(seed)
		result, _ := table.Finish(games.MaxTick)
		won += result.Points[seed%2]
	}
	return won
}

func botAt(tb testing.TB, level string) func(uint64) games.Bot {
	return func(seed uint64) games.Bot { return newBot(parse(tb, "bots="+level), dice.Seed{seed}) }
}

func TestTheHardBotBeatsOneThatOnlyAvoidsWalls(t *testing.T) {
	if testing.Short() {
		t.Skip("200 duels")
	}
	won := duels(t, 200, "hard", func(uint64) games.Bot { return dodger{} })
	if t.Logf("won %d of 200", won); won < 180 {
		t.Error("want 180")
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	if testing.Short() {
		t.Skip("80 duels")
	}
	for level, below := range map[string]string{"hard": "normal", "normal": "easy"} {
		won := duels(t, 40, level, botAt(t, below))
		if t.Logf("%s won %d of 40 against %s", level, won, below); won < 28 {
			t.Error("want 28")
		}
	}
}

// BenchmarkBots reports how long rounds of eight last, and how often a living bot changes its input.
func BenchmarkBots(b *testing.B) {
	for _, level := range []string{"easy", "normal", "hard"} {
		b.Run(level, func(b *testing.B) {
			var rounds, ticks, alive, changes float64
			for ; b.Loop(); rounds++ {
				table, held := conformance.NewTable(Game(), 8, parse(b, "bots="+level), uint64(rounds)), [8]uint16{}
				for s := table.State.(*state); !s.Over; ticks++ {
					table.Ask()
					for seat, in := range table.Inputs {
						if s.Cycles[seat].Fate == Riding {
							alive++
							if in.Press != 0 || in.Held != held[seat] {
								changes++
							}
						}
						held[seat] = in.Held
					}
					table.Step()
				}
			}
			b.ReportMetric(ticks/rounds/TickRate, "s/round")
			b.ReportMetric(alive/rounds/8/TickRate, "s/life")
			b.ReportMetric(changes/alive*TickRate, "inputs/s")
		})
	}
}

// BenchmarkDecision is the most that the hard bot does for one cell: it weighs
// three moves in open country, or alone in the largest room that it rehearses.
func BenchmarkDecision(b *testing.B) {
	for _, c := range []struct {
		seats, side int
		alone       bool
	}{{2, 0, false}, {16, 0, false}, {16, maxSide, false}, {2, 44, true}} {
		b.Run(fmt.Sprintf("%+v", c), func(b *testing.B) {
			values := parse(b, "bots=hard", "closing=90", "speed=30", fmt.Sprint("width=", c.side), fmt.Sprint("height=", c.side))
			table, v := conformance.NewTable(Game(), c.seats, values, 1), new(View)
			table.State.Show(0, v)
			if c.alone {
				v.Cycles[1].Fate = Dead
			}
			b.ReportAllocs()
			for b.Loop() {
				table.Bots[0].(*bot).choose(v, v.Own())
			}
		})
	}
}
