package battlesnake

import (
	"slices"

	"lancade/games/grid"
)

// Resolve is the ruleset's part of a turn: snakes move, eat and collide, and
// nothing spawns or shrinks. A move of None goes straight on.
func (g *Game) Resolve(moves []grid.Dir) {
	var eaten [MaxSnakes]Cell
	meals := eaten[:0]
	for i := range g.Snakes {
		if s := &g.Snakes[i]; s.Alive() && g.travel(s, moves[i]) {
			meals = append(meals, s.Head())
		}
	}
	if len(meals) > 0 {
		g.Food = slices.DeleteFunc(g.Food, func(food Cell) bool { return slices.Contains(meals, food) })
	}
	g.collide()
	if g.Ruleset.Constricts() {
		g.constrict()
	}
}

// travel is all that befalls a snake regardless of the others. It reports
// whether the snake ate.
func (g *Game) travel(s *Snake, move grid.Dir) (ate bool) {
	if move == grid.None {
		move = g.Heading(s)
	}
	g.crowd[g.Index(s.tail())]--
	g.Move(s, move)
	head := s.Head()
	if !g.Contains(head) {
		if s.Health == 0 {
			g.eliminate(s, OutOfHealth, 0)
		} else {
			g.eliminate(s, WallCollision, 0)
		}
		return false
	}
	g.crowd[g.Index(head)]++
	for _, food := range g.Food {
		if food == head {
			g.grow(s, (*Snake).Eat)
			ate = true
		}
	}
	if depth := g.Hazards(head); depth > 0 && !ate {
		// Beyond MaxHealth neither factor matters, and the product fits 32 bits.
		s.Health = min(max(s.Health-min(depth, MaxHealth)*g.HazardDamage, 0), MaxHealth)
		if s.Health == 0 {
			g.eliminate(s, Hazard, 0)
		}
	} else if s.Health == 0 {
		g.eliminate(s, OutOfHealth, 0)
	}
	return ate
}

// grow feeds a snake and counts what it gains.
func (g *Game) grow(s *Snake, feed func(*Snake)) {
	length := len(s.Body)
	if feed(s); s.Alive() {
		g.crowd[g.Index(s.tail())] += uint16(len(s.Body) - length)
	}
}

func (g *Game) constrict() {
	g.Food = g.Food[:0]
	for i := range g.Snakes {
		g.grow(&g.Snakes[i], (*Snake).Constrict)
	}
}

// collide judges every snake before it removes any.
func (g *Game) collide() {
	for i := range g.Snakes {
		if s := &g.Snakes[i]; s.Alive() && g.crowd[g.Index(s.Head())] > 1 {
			g.collideFrom(i)
			return
		}
	}
}

func (g *Game) collideFrom(first int) {
	var fates [MaxSnakes]Fate
	for i := first; i < len(g.Snakes); i++ {
		if s := &g.Snakes[i]; s.Alive() && g.crowd[g.Index(s.Head())] > 1 {
			fates[i] = g.judge(i)
		}
	}
	for i, fate := range fates {
		if fate.Cause != Alive {
			g.eliminate(&g.Snakes[i], fate.Cause, fate.By)
		}
	}
}

func (g *Game) judge(i int) Fate {
	s := &g.Snakes[i]
	head := s.Head()
	if slices.Contains(s.Body[1:], head) {
		return Fate{Cause: SelfCollision, By: i}
	}
	if by := g.longest(i, func(o *Snake) bool { return slices.Contains(o.Body[1:], head) }); by != Nobody {
		return Fate{Cause: BodyCollision, By: by}
	}
	if by := g.longest(i, func(o *Snake) bool { return o.Head() == head && len(o.Body) >= len(s.Body) }); by != Nobody {
		return Fate{Cause: HeadCollision, By: by}
	}
	return Fate{}
}

// longest returns the longest living rival that qualifies, the first of equals.
func (g *Game) longest(victim int, qualifies func(*Snake) bool) int {
	best, length := Nobody, 0
	for i := range g.Snakes {
		if o := &g.Snakes[i]; i != victim && o.Alive() && len(o.Body) > length && qualifies(o) {
			best, length = i, len(o.Body)
		}
	}
	return best
}

func (g *Game) eliminate(s *Snake, cause Cause, by int) {
	s.Fate = Fate{Cause: cause, By: by, Turn: g.Turn + 1}
	for _, cell := range s.Body {
		if g.Contains(cell) {
			g.crowd[g.Index(cell)]--
		}
	}
}
