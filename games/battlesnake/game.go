package battlesnake

import (
	"slices"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
)

// Game is the whole truth of one game.
type Game struct {
	Rules
	Turn   int
	Snakes []Snake
	Food   []Cell // oldest first

	fresh   int      // how many of the last pieces of food came this turn
	hazards []uint16 // how many the map has stacked on each square
	safe    [2]Cell  // the lowest and highest corner inside the border
	// crowd counts the living segments on each square. Only a head that is not
	// alone on its square needs judging, so a turn never scans the bodies.
	crowd []uint16

	dice  dice.Dice
	layer layer
}

// New starts a game by rules that have passed [Rules.Check].
func New(rules Rules, snakes int, seed dice.Seed) *Game {
	g := Arrange(rules, nil, nil, nil)
	g.dice = dice.New(seed)
	g.layer.setUp(g, snakes)
	if g.Ruleset.Constricts() {
		g.Food = g.Food[:0]
	}
	g.fresh = len(g.Food)
	g.layer.beforeMoves(g)
	return g
}

// Arrange returns a game in a given position, in which everything is on the board.
func Arrange(rules Rules, snakes []Snake, food, hazards []Cell) *Game {
	cells := rules.Size.Cells()
	g := &Game{
		Rules: rules, Snakes: snakes, Food: append(make([]Cell, 0, cells), food...), layer: rules.Map.layer(),
		hazards: make([]uint16, cells), crowd: make([]uint16, cells),
		safe: [2]Cell{{}, CellAt(rules.Size.W-1, rules.Size.H-1)},
	}
	for _, cell := range hazards {
		g.addHazards(cell, 1)
	}
	g.recount()
	return g
}

// addSnake starts a snake on one square, with memory to fill the board.
func (g *Game) addSnake(at Cell) {
	body := append(make([]Cell, 0, g.Size.Cells()+3), at, at, at)
	g.Snakes = append(g.Snakes, Snake{Body: body, Health: MaxHealth})
	g.crowd[g.Index(at)] += uint16(len(body))
}

func (g *Game) recount() {
	clear(g.crowd)
	for i := range g.Snakes {
		if s := &g.Snakes[i]; s.Alive() {
			for _, cell := range s.Body {
				g.crowd[g.Index(cell)]++
			}
		}
	}
}

func (g *Game) addHazards(at Cell, n int) {
	depth := &g.hazards[g.Index(at)]
	*depth = uint16(min(int(*depth)+n, maxDepth))
}

// Hazards returns how many hazards lie on a square. The border never stacks.
func (g *Game) Hazards(at Cell) int {
	if at.X < g.safe[0].X || at.Y < g.safe[0].Y || at.X > g.safe[1].X || at.Y > g.safe[1].Y {
		return 1
	}
	return int(g.hazards[g.Index(at)])
}

// Advance plays one turn, given a move for each snake.
func (g *Game) Advance(moves []grid.Dir) {
	g.Resolve(moves)
	g.Turn++
	if g.Ruleset == Royale {
		clear(g.hazards) // its border replaces them, though the map may then lay more
	}
	if (g.Ruleset == Royale || g.Map == RoyaleMap) && g.Turn%g.ShrinkEvery == 0 {
		g.shrink()
	}
	g.fresh = 0
	g.layer.afterMoves(g)
	g.layer.beforeMoves(g)
}

// shrink gives one line of the safe rectangle to the border, but never the last.
func (g *Game) shrink() {
	lo, hi := &g.safe[0], &g.safe[1]
	switch g.dice.Below(4) {
	case 0:
		lo.X = min(lo.X+1, hi.X)
	case 1:
		hi.X = max(hi.X-1, lo.X)
	case 2:
		lo.Y = min(lo.Y+1, hi.Y)
	default:
		hi.Y = max(hi.Y-1, lo.Y)
	}
}

// Over reports whether the game has ended.
func (g *Game) Over() bool {
	alive := 0
	for i := range g.Snakes {
		if g.Snakes[i].Alive() {
			alive++
		}
	}
	return alive == 0 || alive == 1 && g.Ruleset != Solo && len(g.Snakes) > 1
}

// Winner returns the snake that a game which is over has left alive, or Nobody.
func (g *Game) Winner() int {
	return slices.IndexFunc(g.Snakes, func(s Snake) bool { return s.Alive() })
}

// Code implements [wire.Value]. It decodes into a game with the same rules and
// number of snakes.
func (g *Game) Code(c *wire.Codec) {
	c.Int(&g.Turn, 0, games.MaxTick)
	for i := range g.Snakes {
		g.codeSnake(c, &g.Snakes[i])
	}
	g.codeCells(c, &g.Food, maxCells, 0)
	c.Int(&g.fresh, 0, len(g.Food))
	for i := range g.hazards {
		c.Int(&g.hazards[i], 0, maxDepth)
	}
	g.codeCell(c, &g.safe[0], 0)
	g.codeCell(c, &g.safe[1], 0)
	g.dice.Code(c)
	g.layer.code(c, g)
	if c.Reading() && c.Require(true) {
		g.recount()
	}
}
