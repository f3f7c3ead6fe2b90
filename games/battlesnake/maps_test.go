package battlesnake_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	. "lancade/games/battlesnake"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
)

func rulesOn(m Map, w, h int) Rules {
	rules := Official()
	rules.Map, rules.Size = m, grid.Size{W: w, H: h}
	return rules
}

func hazards(g *Game) (total int) {
	for i := range g.Size.Cells() {
		total += g.Hazards(g.At(i))
	}
	return total
}

// circle keeps a snake of up to four segments alive on four squares.
func circle(g *Game) {
	g.Snakes[0].Health = MaxHealth
	g.Advance([]grid.Dir{grid.Up.Turned(g.Turn)})
}

func TestStarts(t *testing.T) {
	for _, c := range []struct{ w, h, snakes, food int }{
		{11, 11, 4, 5}, {7, 7, 4, 5}, {7, 7, 8, 1}, {19, 19, 8, 9}, {11, 11, 16, 17}, {25, 25, 9, 10}, {13, 9, 3, 3}, {5, 6, 2, 2},
		{9, 9, 12, 12}, {11, 19, 10, 10},
	} {
		for seed := range uint64(20) {
			g := New(rulesOn(StandardMap, c.w, c.h), c.snakes, dice.Seed{seed})
			taken := map[Cell]bool{}
			for _, food := range g.Food {
				taken[food] = true
			}
			for _, s := range g.Snakes {
				taken[s.Head()] = true
				if !slices.Equal(s.Body, slices.Repeat(s.Body[:1], 3)) || s.Health != 100 || (s.Head().X+s.Head().Y)%2 != 0 {
					t.Fatalf("%v: %+v is no start", c, s)
				}
				diagonal := func(f Cell) bool { return f.X != s.Head().X && f.Y != s.Head().Y && g.Distance(f, s.Head()) == 2 }
				if c.food > c.snakes && !slices.ContainsFunc(g.Food, diagonal) {
					t.Fatalf("%v: none of %v is beside %v", c, g.Food, s.Head())
				}
			}
			if len(taken) != c.snakes+c.food || len(g.Food) != c.food || taken[Cell{}] && c.food != c.snakes {
				t.Fatalf("%v: snakes %v, food %v", c, g.Snakes, g.Food)
			}
		}
	}
}

func TestFoodComesAsOftenAsOfficially(t *testing.T) {
	for _, c := range []struct {
		rules           Rules
		chance, percent int
	}{
		{Official(), 15, 14}, {Official(), 1, 0}, {rulesOn(EmptyMap, 11, 11), 100, 0},
		{rulesOn(ArcadeMaze, 19, 21), 15, 16}, {rulesOn(ArcadeMaze, 19, 21), 0, 0},
	} {
		c.rules.FoodSpawnChance, c.rules.MinimumFood, c.rules.HazardDamage = c.chance, 0, 0
		g := Arrange(c.rules, []Snake{snake(100, 9, 9, 9, 9, 9, 9)}, nil, nil)
		const turns, tolerance = 40_000, 200 // half a percent, and three standard deviations
		spawned := 0
		for range turns {
			circle(g)
			if len(g.Food) > 0 && c.rules.Map == StandardMap && g.Distance(g.Food[0], g.Snakes[0].Head()) < 2 {
				t.Fatalf("food at %v, by the head at %v", g.Food, g.Snakes[0].Head())
			}
			spawned, g.Food = spawned+len(g.Food), g.Food[:0]
		}
		if off := spawned - turns*c.percent/100; max(off, -off) > tolerance*min(c.percent, 1) {
			t.Errorf("%v at %d: food in %d of %d turns", c.rules.Map, c.chance, spawned, turns)
		}
	}
}

func TestTheBorderTakesALineAtEachMultiple(t *testing.T) {
	both := rulesOn(RoyaleMap, 11, 11)
	both.Ruleset = Royale
	ruleset := both
	ruleset.Map = EmptyMap
	for _, rules := range []Rules{rulesOn(RoyaleMap, 11, 11), ruleset, both} {
		rules.ShrinkEvery, rules.FoodSpawnChance, rules.MinimumFood = 3, 0, 0
		g := Arrange(rules, []Snake{snake(100, 5, 5, 5, 5, 5, 5)}, nil, nil)
		var got []int
		for range 6 {
			circle(g)
			got = append(got, hazards(g))
		}
		if !slices.Equal(got[:5], []int{0, 0, 11, 11, 11}) || got[5] != 21 && got[5] != 22 {
			t.Errorf("%s: %v hazards", rules.Title(), got)
		}
	}
}

func TestOnlyTheRoyaleRulesetReplacesOtherHazards(t *testing.T) {
	ruleset := Official()
	ruleset.Ruleset = Royale
	for rules, want := range map[Rules]int{ruleset: 0, rulesOn(RoyaleMap, 11, 11): 2} {
		g := Arrange(rules, []Snake{snake(100, 5, 5, 5, 5, 5, 5)}, nil, cells(5, 6, 5, 6))
		if circle(g); hazards(g) != want || g.Snakes[0].Health != 100-1-2*14 {
			t.Errorf("%s: %d hazards are left, and %d health", rules.Title(), hazards(g), g.Snakes[0].Health)
		}
	}
}

func TestSnailsLeaveTrailsThatDry(t *testing.T) {
	rules := rulesOn(SnailMode, 5, 20)
	rules.FoodSpawnChance, rules.MinimumFood = 0, 0
	g := New(rules, 1, dice.Seed{})
	g.Food = nil
	start, move := g.Snakes[0].Head(), grid.Up
	if start.Y > 10 {
		move = grid.Down
	}
	var got []int
	for range 7 {
		g.Advance([]grid.Dir{move})
		got = append(got, g.Hazards(start))
	}
	if !slices.Equal(got, []int{0, 0, 3, 2, 1, 0, 0}) {
		t.Errorf("the first square had %v hazards", got)
	}
	if marks := g.Annotate(nil); !slices.Equal(marks, []Mark{{Cell: g.Snakes[0].Body[2], Snake: 0}}) {
		t.Errorf("the annotations are %v", marks)
	}
}

// corridors returns the squares that a snake can reach without touching a hazard.
func corridors(g *Game, search *grid.Search) []grid.Point {
	return search.Run(g.Size, g.Snakes[0].Head().Point(), func(p grid.Point, _ int) bool {
		return g.Hazards(CellAt(p.X, p.Y)) == 0 && (p.Y > 0 || g.Map == ArcadeMaze)
	})
}

func TestTheArcadeMazeIsAllOnePiece(t *testing.T) {
	rules := rulesOn(ArcadeMaze, ArcadeWidth, ArcadeHeight)
	rules.Ruleset = Wrapped
	g := New(rules, MaxSnakes, dice.Seed{})
	open := corridors(g, new(grid.Search))
	if len(open)+hazards(g) != g.Size.Cells() || len(g.Annotate(nil)) != 12 || !slices.Equal(g.Food, cells(9, 10)) {
		t.Errorf("%d squares in reach, %d walls, %d spots, food at %v", len(open), hazards(g), len(g.Annotate(nil)), g.Food)
	}
	for _, p := range open {
		ways := grid.Dirs()
		if len(slices.DeleteFunc(ways[:], func(d grid.Dir) bool { return g.Hazards(g.Next(CellAt(p.X, p.Y), d)) > 0 })) < 2 {
			t.Errorf("%v is a dead end", p)
		}
	}
}

func TestEachMealBuildsASoloMazeThatCanBeSolved(t *testing.T) {
	g := New(rulesOn(SoloMaze, 11, 12), 1, dice.Seed{})
	var search grid.Search
	for level := range 9 { // on the last the food flees
		corner, s := CellAt(max(4-level, 1)/2, max(5-level, 2)/2), &g.Snakes[0]
		shown := 0
		for x := range 11 {
			shown = 2*shown + g.Hazards(CellAt(x, 0))
		}
		if s.Head() != corner || len(s.Body) != level+3 || s.Body[1] != g.Next(corner, grid.Down) || shown != level || len(g.Food) != 1 {
			t.Fatalf("level %d shows %d, with the snake %v and food %v", level, shown, s.Body, g.Food)
		}
		corridors(g, &search)
		way := []Cell{g.Food[0]}
		for steps, _ := search.Steps(way[0].Point()); steps > 0; steps-- {
			for _, d := range grid.Dirs() {
				if c := g.Next(way[0], d); g.Contains(c) {
					if n, ok := search.Steps(c.Point()); ok && n == steps-1 {
						way = slices.Insert(way, 0, c)
						break
					}
				}
			}
		}
		for _, c := range way[1:] {
			g.Advance([]grid.Dir{g.Toward(s.Head(), c)})
		}
	}
	play(g, func([]grid.Dir) {
		if d := g.Distance(g.Snakes[0].Head(), g.Food[0]); d <= 4 {
			t.Fatalf("the food of level 9 let the head come within %d", d)
		}
	})
}

func TestTheLayersStackAndSurviveSaving(t *testing.T) {
	for ruleset := range Royale + 1 {
		for m := range SnailMode + 1 {
			rules, snakes := rulesOn(m, 7, 7), 3
			rules.Ruleset, rules.Filter.Radius, rules.ShrinkEvery = ruleset, 3*int(ruleset%2), 4
			switch m {
			case ArcadeMaze:
				rules.Size = grid.Size{W: ArcadeWidth, H: ArcadeHeight}
				rules.FoodSpawnChance = 1
			case SoloMaze:
				snakes = 1
			default:
			}
			g, twin := New(rules, snakes, dice.Seed{1}), New(rules, snakes, dice.Seed{1})
			play(g, func(moves []grid.Dir) {
				saved := wire.Encode(g)
				if !bytes.Equal(saved, wire.Encode(twin)) || wire.Decode(saved, twin) != nil || g.Turn > 5000 {
					t.Fatalf("%s: a restored game differs, or has not ended, on turn %d", rules.Title(), g.Turn)
				}
				twin.Advance(moves)
			})
		}
	}
}

func TestRulesThatCannotBePlayedAreNamed(t *testing.T) {
	for want, c := range map[string]struct {
		rules  Rules
		snakes int
	}{
		"19x21": {rulesOn(ArcadeMaze, 11, 11), 2}, "one snake": {rulesOn(SoloMaze, 11, 11), 2}, "7x7": {rulesOn(SoloMaze, 3, 9), 1},
		"too small": {rulesOn(EmptyMap, 2, 2), 2}, "1 to 16": {Official(), 17},
		"1 to 100": {rulesOn(StandardMap, 0, 5), 1},
	} {
		if err := c.rules.Check(c.snakes); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a word of %q", err, want)
		}
	}
}
