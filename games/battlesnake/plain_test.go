package battlesnake_test

import (
	"reflect"
	"slices"
	"testing"

	. "lancade/games/battlesnake"
	"lancade/games/dice"
	"lancade/games/grid"
)

// position is a turn played plainly, step by step as docs/battlesnake.md has it,
// with none of the short cuts that make Resolve fast.
type position struct {
	Rules
	snakes        []Snake
	food, hazards []Cell
}

func (p *position) living(act func(i int, s *Snake)) {
	for i := range p.snakes {
		if p.snakes[i].Alive() {
			act(i, &p.snakes[i])
		}
	}
}

func (p *position) resolve(moves []grid.Dir) {
	p.living(func(i int, s *Snake) {
		to := s.Head().Point().Add(grid.Point{X: moves[i].Offset().X, Y: -moves[i].Offset().Y}) // up is y+1
		if p.Ruleset.Wraps() {
			to = p.Size.Wrap(to)
		}
		s.Body, s.Health = append(cells(to.X, to.Y), s.Body[:len(s.Body)-1]...), s.Health-1
		for _, hazard := range p.hazards {
			if hazard == s.Head() && !slices.Contains(p.food, hazard) {
				if s.Health = min(max(s.Health-p.HazardDamage, 0), 100); s.Health == 0 {
					*s = out(*s, Hazard, 0)
				}
			}
		}
	})
	p.food = slices.DeleteFunc(p.food, func(food Cell) (eaten bool) {
		p.living(func(_ int, s *Snake) {
			if s.Head() == food {
				s.Body, s.Health, eaten = append(s.Body, s.Body[len(s.Body)-1]), 100, true
			}
		})
		return eaten
	})
	p.living(func(_ int, s *Snake) {
		if s.Health == 0 {
			*s = out(*s, OutOfHealth, 0)
		} else if !p.Size.Contains(s.Head().Point()) {
			*s = out(*s, WallCollision, 0)
		}
	})
	judged := slices.Clone(p.snakes)
	p.living(func(i int, _ *Snake) { judged[i] = p.judge(i) })
	if p.snakes = judged; !p.Ruleset.Constricts() {
		return
	}
	p.food = nil
	for i := range p.snakes {
		s := &p.snakes[i]
		if s.Health = 100; s.Body[len(s.Body)-1] != s.Body[len(s.Body)-2] {
			s.Body = append(s.Body, s.Body[len(s.Body)-1])
		}
	}
}

func (p *position) judge(i int) Snake {
	s := p.snakes[i]
	if slices.Contains(s.Body[1:], s.Head()) {
		return out(s, SelfCollision, i)
	}
	var rivals []int
	p.living(func(j int, _ *Snake) { rivals = append(rivals, j) })
	rivals = slices.DeleteFunc(rivals, func(j int) bool { return j == i })
	slices.SortStableFunc(rivals, func(a, b int) int { return len(p.snakes[b].Body) - len(p.snakes[a].Body) })
	for _, j := range rivals {
		if slices.Contains(p.snakes[j].Body[1:], s.Head()) {
			return out(s, BodyCollision, j)
		}
	}
	for _, j := range rivals {
		if p.snakes[j].Head() == s.Head() && len(p.snakes[j].Body) >= len(s.Body) {
			return out(s, HeadCollision, j)
		}
	}
	return s
}

// jumble returns a board far more crowded than play ever makes one.
func jumble(d *dice.Dice) *position {
	p := &position{Rules: Official()}
	p.Size, p.Ruleset = grid.Size{W: d.Between(1, 6), H: d.Between(1, 6)}, Ruleset(d.Below(6))
	p.HazardDamage = []int{0, 1, -1, 14, -14, 50, 99, 100, -100}[d.Below(9)]
	anywhere := func(least, most int) (all []Cell) {
		for range d.Between(least, most) {
			all = append(all, p.At(d.Below(p.Size.Cells())))
		}
		return all
	}
	p.food, p.hazards = anywhere(0, 6), anywhere(0, 30)
	for range d.Between(1, MaxSnakes) {
		p.snakes = append(p.snakes, Snake{Body: anywhere(2, 4), Health: []int{1, 2, 15, 29, 99, 100}[d.Below(6)]})
	}
	return p
}

func TestTheFastTurnEqualsThePlainOne(t *testing.T) {
	if testing.Short() {
		t.Skip("nothing in it is concurrent")
	}
	d, causes := dice.New(dice.Seed{6}), map[Cause]int{}
	for range 20_000 {
		p := jumble(&d)
		snakes, moves := slices.Clone(p.snakes), []grid.Dir{}
		for i := range snakes {
			snakes[i].Body, moves = slices.Clone(snakes[i].Body), append(moves, grid.Dirs()[d.Below(4)])
		}
		g := Arrange(p.Rules, snakes, p.food, p.hazards)
		g.Resolve(moves)
		if p.resolve(moves); !reflect.DeepEqual(g.Snakes, p.snakes) || !slices.Equal(g.Food, p.food) {
			t.Fatalf("%s, after %v:\n got %v, %v\nwant %v, %v", g.Title(), moves, g.Snakes, g.Food, p.snakes, p.food)
		}
		for _, s := range g.Snakes {
			causes[s.Fate.Cause]++
		}
	}
	for cause := range HeadCollision + 1 {
		if causes[cause] < 500 {
			t.Errorf("%q came about only %d times", cause, causes[cause])
		}
	}
}
