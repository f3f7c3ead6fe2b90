package dragons

import (
	"fmt"
	"testing"

	"lancade/games"
	"lancade/games/conformance"
	"lancade/games/dice"
	"lancade/games/grid"
)

func TestABotHealsElseStrikesElseWalks(t *testing.T) {
	for name, c := range map[string]struct {
		friend, dragon Unit
		want           Stance
	}{
		"a friend under half":      {unit(5, 10, 9, 20, 1), unit(7, 5, 50, 50, 5), Stance{Heal: true}},
		"a friend at half":         {unit(5, 10, 10, 20, 1), unit(7, 5, 50, 50, 5), Stance{Strike: true}},
		"a friend out of reach":    {unit(5, 11, 1, 20, 1), unit(7, 5, 50, 50, 5), Stance{Strike: true}},
		"the dragon out of reach":  {unit(5, 11, 1, 20, 1), unit(8, 5, 50, 50, 5), Stance{Walk: grid.Right}},
		"a friend in the best way": {unit(6, 5, 20, 20, 1), unit(9, 4, 50, 50, 5), Stance{Walk: grid.Up}},
	} {
		s := stage(t, []Unit{unit(5, 5, 10, 10, 5), c.friend}, append(farOff(), c.dragon))
		expect(t, name, stanceOf(newBot(s.settings, dice.Seed{}).Act(s.view(0)).Held), c.want)
	}
}

// autoplay lets a bot play the first seat until something holds, or a minute is up.
func (s *state) autoplay(done func() bool) {
	for b := newBot(s.settings, dice.Seed{1}); !done() && !s.Phase.Over() && s.Tick < 60*TickRate; {
		s.run(1, b.Act(s.view(0)))
	}
}

func TestABotFindsItsWayOutOfACup(t *testing.T) {
	knights := []Unit{unit(10, 10, 10, 10, 5)}
	for i := -3; i <= 3; i++ {
		knights = append(knights, unit(11, 10+i, 10, 10, 1), unit(7+i, 7, 10, 10, 1), unit(7+i, 13, 10, 10, 1))
	}
	s := stage(t, knights, []Unit{unit(16, 10, 50, 50, 5)})
	s.autoplay(func() bool { return s.Knights[0].Score > 0 })
	expect(t, "the score", s.Knights[0].Score, 5)
}

func TestABotCrossesALargeBoardByTheMinimap(t *testing.T) {
	s := stage(t, []Unit{unit(120, 3, 10, 10, 5)}, []Unit{unit(60, 70, 50, 50, 5)}, "board=128")
	s.autoplay(func() bool { return s.Knights[0].Score > 0 })
	expect(t, "the score", s.Knights[0].Score, 5)
}

func TestOnlyWaryBotsDodge(t *testing.T) {
	for kind, want := range map[string]int{"wary": 10, "reckless": 0} {
		s := stage(t, []Unit{unit(10, 8, 10, 10, 1)}, []Unit{unit(10, 10, 100, 100, 20)}, "bots="+kind)
		s.autoplay(func() bool { return s.Tick > 0 && s.Tick == s.Dragons[0].Strikes })
		expect(t, "the health of a "+kind+" bot", s.Knights[0].Health, want)
	}
}

// BenchmarkParty tells how hard the default battle is for parties of bots.
func BenchmarkParty(b *testing.B) {
	for _, party := range []int{1, 2, 4, 8, 100} {
		b.Run(fmt.Sprint(party), func(b *testing.B) {
			var battles, wins, waves, ticks float64
			for b.Loop() {
				table := conformance.NewTable(Game(), party, nil, uint64(battles))
				if result, _ := table.Finish(games.MaxTick); result.Verdict == games.TeamWon {
					wins++
				}
				battles, waves, ticks = battles+1, waves+float64(table.State.(*state).Wave), ticks+float64(table.Tick)
			}
			b.ReportMetric(100*wins/battles, "%-won")
			b.ReportMetric(waves/battles, "waves")
			b.ReportMetric(ticks/battles/TickRate, "seconds")
		})
	}
}
