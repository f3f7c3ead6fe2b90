package brain_test

import (
	"testing"

	"lancade/games/battlesnake"
	"lancade/games/battlesnake/brain"
	"lancade/games/dice"
	"lancade/games/grid"
)

// play runs a game of brains, of which one may forget everything before each turn.
func play(rules battlesnake.Rules, snakes, forgetful int, seed uint64, turns int) *battlesnake.Game {
	d := dice.New(dice.Seed{seed, 6})
	g := battlesnake.New(rules, snakes, d.Seed())
	brains, moves := make([]*brain.Brain, snakes), make([]grid.Dir, snakes)
	for i := range brains {
		brains[i] = brain.New(d.Seed())
	}
	var sight battlesnake.Sight
	for !g.Over() && g.Turn < turns {
		for i, b := range brains {
			if !g.Snakes[i].Alive() {
				continue
			}
			if i == forgetful {
				b.Forget()
			}
			g.See(i, &sight)
			b.Observe(&sight)
			moves[i] = b.Choose(&sight.Snake(i).Snake, 0)
		}
		g.Advance(moves)
	}
	return g
}

func dark() battlesnake.Rules {
	rules := battlesnake.Official()
	rules.Filter.Radius = battlesnake.DefaultRadius
	return rules
}

func TestMemoryWinsDuelsInTheDark(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 400 games")
	}
	const duels, firstSeed = 400, 0
	won, drawn, turns := 0, 0, 0
	for seed := range duels {
		forgetful := seed % 2
		g := play(dark(), 2, forgetful, uint64(firstSeed+seed), 5000)
		turns += g.Turn
		switch {
		case !g.Over() || g.Winner() == battlesnake.Nobody:
			drawn++
		case g.Winner() != forgetful:
			won++
		}
	}
	t.Logf("memory won %d, drew %d and lost %d, in %d turns on average", won, drawn, duels-won-drawn, turns/duels)
	if won*100 < duels*60 {
		t.Errorf("memory won only %d of %d", won, duels)
	}
}

func TestItFeedsItselfOnEveryMapThatHasFood(t *testing.T) {
	for _, m := range []battlesnake.Map{battlesnake.StandardMap, battlesnake.RoyaleMap, battlesnake.ArcadeMaze, battlesnake.SoloMaze, battlesnake.SnailMode} {
		rules := dark()
		rules.Map = m
		if m == battlesnake.ArcadeMaze {
			rules.Size = grid.Size{W: battlesnake.ArcadeWidth, H: battlesnake.ArcadeHeight}
			rules.Ruleset, rules.HazardDamage = battlesnake.Wrapped, 100
		}
		const games, turns = 10, 105 // a snake that never eats lasts 100
		alive := 0
		for seed := range uint64(games) {
			if play(rules, 1, battlesnake.Nobody, seed, turns).Snakes[0].Alive() {
				alive++
			}
		}
		if alive < games*6/10 {
			t.Errorf("on %v it lasted %d turns in only %d of %d games", m, turns, alive, games)
		}
	}
}

func TestItGoesForFoodThatItSawSpawnFarAway(t *testing.T) {
	at := battlesnake.CellAt
	you := battlesnake.Seen{Whole: true, Health: 30, Body: []battlesnake.Cell{at(1, 5), at(1, 4), at(1, 3)}}
	sight := battlesnake.Sight{Rules: dark(), Snakes: []battlesnake.Seen{you}, Food: []battlesnake.Cell{at(10, 0)}}
	b, snake := brain.New(dice.Seed{}), &sight.Snakes[0].Snake
	const shortest, detour = 14, 2
	for snake.Head() != at(10, 0) {
		if sight.Turn == shortest+detour {
			t.Fatalf("after %d turns it is at %v", sight.Turn, snake.Head())
		}
		b.Observe(&sight)
		sight.Move(snake, b.Choose(snake, 0))
		sight.Turn, sight.Food = sight.Turn+1, nil
		if sight.Lit(at(10, 0)) {
			sight.Food = append(sight.Food, at(10, 0))
		}
	}
}
