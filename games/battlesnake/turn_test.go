package battlesnake_test

import (
	"reflect"
	"slices"
	"testing"

	. "lancade/games/battlesnake"
	"lancade/games/battlesnake/brain"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
)

// cells reads pairs of coordinates.
func cells(xy ...int) (all []Cell) {
	for pair := range slices.Chunk(xy, 2) {
		all = append(all, CellAt(pair[0], pair[1]))
	}
	return all
}

func snake(health int, xy ...int) Snake { return Snake{Health: health, Body: cells(xy...)} }

func out(s Snake, cause Cause, by int) Snake {
	s.Fate = Fate{Cause: cause, By: by, Turn: 1}
	return s
}

func TestOneTurn(t *testing.T) {
	const up, right, down, left, none = grid.Up, grid.Right, grid.Down, grid.Left, grid.None
	type snakes = []Snake
	for name, c := range map[string]struct {
		ruleset       Ruleset
		damage        int
		food, hazards []Cell
		before        snakes
		moves         []grid.Dir
		after         snakes
	}{
		"no move goes straight on, or up from a stack": {
			before: snakes{snake(9, 3, 3, 4, 3), snake(9, 7, 7, 7, 7)}, moves: []grid.Dir{none, none},
			after: snakes{snake(8, 2, 3, 3, 3), snake(8, 7, 8, 7, 7)},
		},
		"straight on holds across a wrapped edge": {
			ruleset: Wrapped, before: snakes{snake(9, 0, 3, 10, 3), snake(9, 5, 0, 5, 1)}, moves: []grid.Dir{none, none},
			after: snakes{snake(8, 1, 3, 0, 3), snake(8, 5, 10, 5, 0)},
		},
		"food saves the starving and cancels hazards": {
			damage: 100, food: cells(3, 4), hazards: cells(3, 4), before: snakes{snake(1, 3, 3, 3, 2)}, moves: []grid.Dir{up},
			after: snakes{snake(100, 3, 4, 3, 3, 3, 3)},
		},
		"hazards stack": {
			damage: 14, hazards: cells(3, 4, 3, 4), before: snakes{snake(50, 3, 3, 3, 2)}, moves: []grid.Dir{up},
			after: snakes{snake(21, 3, 4, 3, 3)},
		},
		"hazards heal up to the limit": {
			damage: -30, hazards: cells(3, 4), before: snakes{snake(90, 3, 3, 3, 2)}, moves: []grid.Dir{up},
			after: snakes{snake(100, 3, 4, 3, 3)},
		},
		"a harmless hazard takes the blame for starving": {
			hazards: cells(3, 4), before: snakes{snake(1, 3, 3, 3, 2)}, moves: []grid.Dir{up},
			after: snakes{out(snake(0, 3, 4, 3, 3), Hazard, 0)},
		},
		"starving comes before the wall": {
			before: snakes{snake(1, 0, 0, 1, 0), snake(5, 5, 0, 5, 1)}, moves: []grid.Dir{left, down},
			after: snakes{out(snake(0, -1, 0, 0, 0), OutOfHealth, 0), out(snake(4, 5, -1, 5, 0), WallCollision, 0)},
		},
		"one that hit the wall obstructs nobody": {
			before: snakes{snake(9, 0, 5, 1, 5, 2, 5), snake(9, 1, 4, 1, 3)}, moves: []grid.Dir{left, up},
			after: snakes{out(snake(8, -1, 5, 0, 5, 1, 5), WallCollision, 0), snake(8, 1, 5, 1, 4)},
		},
		"one that bites itself still obstructs": {
			before: snakes{snake(9, 1, 4, 1, 3), snake(9, 1, 5, 2, 5, 3, 5)}, moves: []grid.Dir{up, right},
			after: snakes{out(snake(8, 1, 5, 1, 4), BodyCollision, 1), out(snake(8, 2, 5, 1, 5, 2, 5), SelfCollision, 1)},
		},
		"a head may follow a tail": {
			before: snakes{snake(9, 1, 1, 2, 1, 2, 2, 1, 2)}, moves: []grid.Dir{up},
			after: snakes{snake(8, 1, 2, 1, 1, 2, 1, 2, 2)},
		},
		"equal heads both eat and both lose, and the first of equals is credited": {
			food:   cells(5, 5),
			before: snakes{snake(9, 4, 5, 3, 5), snake(9, 6, 5, 7, 5, 8, 5), snake(9, 5, 4, 5, 3, 5, 2)}, moves: []grid.Dir{right, left, up},
			after: snakes{
				out(snake(100, 5, 5, 4, 5, 4, 5), HeadCollision, 1),
				out(snake(100, 5, 5, 6, 5, 7, 5, 7, 5), HeadCollision, 2), out(snake(100, 5, 5, 5, 4, 5, 3, 5, 3), HeadCollision, 1),
			},
		},
		"constrictors grow, even as they go out": {
			ruleset: Constrictor, food: cells(9, 9), before: snakes{snake(9, 0, 0, 1, 0), snake(9, 5, 5, 5, 5, 5, 5)}, moves: []grid.Dir{left, up},
			after: snakes{out(snake(100, -1, 0, 0, 0, 0, 0), WallCollision, 0), snake(100, 5, 6, 5, 5, 5, 5)},
		},
	} {
		rules := Official()
		rules.Ruleset, rules.HazardDamage = c.ruleset, c.damage
		g := Arrange(rules, c.before, c.food, c.hazards)
		if g.Resolve(c.moves); !reflect.DeepEqual(g.Snakes, c.after) || len(g.Food) > 0 {
			t.Errorf("%s:\n got %v, with food %v\nwant %v", name, g.Snakes, g.Food, c.after)
		}
	}
}

// play lets brains play a game to its end, and shows each turn with the moves made in it.
func play(g *Game, visit func(moves []grid.Dir)) {
	brains, moves := make([]*brain.Brain, len(g.Snakes)), make([]grid.Dir, len(g.Snakes))
	for i := range brains {
		brains[i] = brain.New(dice.Seed{uint64(i)})
	}
	var sight Sight
	for !g.Over() {
		for i, b := range brains {
			if g.Snakes[i].Alive() {
				g.See(i, &sight)
				b.Observe(&sight)
				moves[i] = b.Choose(&g.Snakes[i], 0)
			}
		}
		visit(moves)
		g.Advance(moves)
	}
}

// recording is whole games of four on the official board.
type recording struct {
	starts [][]byte
	moves  [][][]grid.Dir
	turns  int
}

func record(games int) (r recording) {
	for seed := range uint64(games) {
		g := New(Official(), 4, dice.Seed{seed})
		r.starts = append(r.starts, wire.Encode(g))
		var turns [][]grid.Dir
		play(g, func(moves []grid.Dir) {
			if !slices.ContainsFunc(g.Snakes, func(s Snake) bool { return !s.Alive() }) {
				turns = append(turns, slices.Clone(moves))
			}
		})
		r.moves, r.turns = append(r.moves, turns), r.turns+len(turns)
	}
	return r
}

func TestATurnAllocatesNothing(t *testing.T) {
	r, g := record(2), New(Official(), 4, dice.Seed{})
	var codec wire.Codec
	if n := testing.AllocsPerRun(3, func() { r.replay(&codec, g) }); n > 0 || r.turns < 50 {
		t.Errorf("%v allocations in %d turns", n, r.turns)
	}
}

func (r *recording) replay(codec *wire.Codec, g *Game) {
	for i, start := range r.starts {
		if err := codec.Decode(start, g); err != nil {
			panic(err)
		}
		for _, moves := range r.moves[i] {
			g.Advance(moves)
		}
	}
}

// BenchmarkTurn is whole turns, food included, for as long as all four snakes
// live. Setting up each game is counted too.
func BenchmarkTurn(b *testing.B) {
	r, g := record(50), New(Official(), 4, dice.Seed{})
	var codec wire.Codec
	b.ReportAllocs()
	for b.Loop() {
		r.replay(&codec, g)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*r.turns), "ns/turn")
}
