package battlesnake_test

import (
	"reflect"
	"slices"
	"testing"

	. "lancade/games/battlesnake"
	"lancade/games/dice"
	"lancade/games/grid"
)

func TestWhatTheFlashlightShows(t *testing.T) {
	rules := Official()
	rules.Filter.Radius = 3
	own := snake(40, 1, 1, 1, 2, 1, 3, 1, 4, 1, 5, 1, 6)
	snakes := []Snake{
		snake(70, 9, 8, 9, 9), own,
		snake(70, 4, 2, 3, 2, 3, 3, 4, 3, 5, 3, 5, 2, 5, 1, 4, 1, 3, 1), // in and out of the light
		snake(70, 10, 1, 9, 1),
	}
	food, patches := cells(3, 0, 4, 0, 0, 10), cells(0, 0, 0, 0, 5, 5)
	var got Sight
	Arrange(rules, snakes, food, patches).See(1, &got)
	want := Sight{
		Rules: rules, You: 1, Food: cells(3, 0), Hazards: []Patch{{Cell{}, 2}},
		Snakes: []Seen{{ID: 1, Snake: own, Whole: true}, {ID: 2, Snake: snake(0, 3, 2, 4, 1, 3, 1), Headless: true}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}

	rules.Ruleset = Wrapped
	Arrange(rules, snakes, food, patches).See(1, &got)
	want.Rules, want.Food = rules, cells(3, 0, 0, 10)
	want.Snakes = append(want.Snakes, Seen{ID: 3, Snake: snake(0, 10, 1, 9, 1)})
	if !reflect.DeepEqual(got, want) {
		t.Errorf("across the edge\n got %+v\nwant %+v", got, want)
	}
}

func TestNewFoodShowsToEveryoneForOneTurn(t *testing.T) {
	rules := Official()
	rules.Filter.Radius, rules.FoodSpawnChance = 2, 50
	g := New(rules, 2, dice.Seed{3})
	var old []Cell
	var sight Sight
	flashes := 0
	play(g, func([]grid.Dir) {
		for _, you := range []int{0, 1, Nobody} {
			g.See(you, &sight)
			for _, food := range g.Food {
				lit, fresh := you != Nobody && g.Distance(food, g.Snakes[you].Head()) <= 2, !slices.Contains(old, food)
				if slices.Contains(sight.Food, food) != (lit || fresh) {
					t.Fatalf("turn %d: snake %d is told %v of %v, and %v was there before", g.Turn, you, sight.Food, g.Food, old)
				}
				if fresh && !lit {
					flashes++
				}
			}
		}
		old = slices.Clone(g.Food)
	})
	if flashes < 10 {
		t.Errorf("only %d pieces spawned in the dark", flashes)
	}
}
