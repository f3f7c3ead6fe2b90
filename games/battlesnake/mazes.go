package battlesnake

import (
	"errors"
	"fmt"
	"slices"

	"lancade/games/grid"
	"lancade/games/wire"
)

// The arcade maze has one size.
const (
	ArcadeWidth  = 19
	ArcadeHeight = 21
)

// arcadeQuadrant is the maze from a corner to its centre: # is a wall, o a spot
// for food, S one of the six starts, and s a start for a larger party.
const arcadeQuadrant = "" +
	"#####.####" +
	"#o....#..s" +
	"#.###.#.##" +
	"#...#S...." +
	"#.#.#.###." +
	"..#o...s#." +
	"#.###.#.#." +
	"#s....#o.." +
	"###.###.##" +
	"#...#....." +
	"#S#...###."

// arcadeMaze is narrow corridors between walls of hazard.
type arcadeMaze struct{ emptyMap }

// arcadeCells appends the squares that the plan shows with a letter.
func (g *Game) arcadeCells(cells []Cell, letter byte) []Cell {
	const width = ArcadeWidth/2 + 1
	for i := range len(arcadeQuadrant) {
		if arcadeQuadrant[i] != letter {
			continue
		}
		for quadrant := range 4 {
			if c := g.mirror(CellAt(i%width, i/width), quadrant); !slices.Contains(cells, c) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

func (arcadeMaze) check(size grid.Size, _ int) error {
	if size != (grid.Size{W: ArcadeWidth, H: ArcadeHeight}) {
		return fmt.Errorf("%s needs a board of %dx%d", ArcadeMaze, ArcadeWidth, ArcadeHeight)
	}
	return nil
}

func (arcadeMaze) setUp(g *Game, snakes int) {
	for _, wall := range g.arcadeCells(nil, '#') {
		g.addHazards(wall, 1)
	}
	first, more := g.arcadeCells(nil, 'S'), g.arcadeCells(nil, 's')
	g.dice.Shuffle(first)
	g.dice.Shuffle(more)
	for _, start := range slices.Concat(first, more)[:snakes] {
		g.addSnake(start)
	}
	if g.MinimumFood > 0 {
		g.spawn(g.centre())
	}
}

const arcadeSpots = 12

func (arcadeMaze) afterMoves(g *Game) {
	if g.FoodSpawnChance == 0 || g.dice.Below(100) > g.FoodSpawnChance { // one more than it says, as in Battlesnake
		return
	}
	var space [arcadeSpots]Cell
	if free := slices.DeleteFunc(g.arcadeCells(space[:0], 'o'), func(c Cell) bool { return !g.vacant(c) }); len(free) > 0 {
		g.spawn(free[g.dice.Below(len(free))])
	}
}

// annotate marks where food can come.
func (arcadeMaze) annotate(g *Game, marks []Mark) []Mark {
	var space [arcadeSpots]Cell
	for _, spot := range g.arcadeCells(space[:0], 'o') {
		marks = append(marks, Mark{Cell: spot, Snake: Nobody, Colour: foodColour})
	}
	return marks
}

// soloMaze is one snake, one piece of food, and a new maze for each piece eaten.
type soloMaze struct {
	emptyMap
	level int
	goal  Cell
}

func (*soloMaze) check(size grid.Size, snakes int) error {
	switch {
	case snakes > 1:
		return errors.New("solo_maze is for one snake")
	case min(size.W, size.H) < smallSide:
		return fmt.Errorf("solo_maze needs a board of at least %[1]dx%[1]d", smallSide)
	}
	return nil
}

func (m *soloMaze) setUp(g *Game, _ int) {
	g.addSnake(Cell{})
	m.build(g)
}

// shyness is how near a head may come before the food of a late level flees.
const shyness = 4

func (m *soloMaze) afterMoves(g *Game) {
	s := &g.Snakes[0]
	switch {
	case !s.Alive():
	case s.Head() == m.goal:
		m.level++
		m.build(g)
	case m.level > largestMaze(g.Size)-2 && g.Distance(s.Head(), m.goal) <= shyness:
		m.placeGoal(g, shyness+1)
	case len(g.Food) == 0: // the ruleset has cleared it
		g.spawn(m.goal)
	}
}

func largestMaze(size grid.Size) int { return min(size.W, size.H-2) }

func (m *soloMaze) build(g *Game) {
	for i := range g.hazards {
		g.hazards[i] = 1
	}
	for x := range g.Size.W {
		g.hazards[x] = uint16(m.level >> (g.Size.W - 1 - x) & 1)
	}
	side := min(7+m.level, largestMaze(g.Size))
	corner := grid.Point{X: (g.Size.W - side) / 2, Y: (g.Size.H - side) / 2}
	g.carve(corner, grid.Size{W: side, H: side}, grid.Point{})

	s := &g.Snakes[0]
	s.Health, s.Body = MaxHealth, append(s.Body[:0], CellAt(corner.X, corner.Y))
	for range m.level + 2 {
		s.Body = append(s.Body, CellAt(corner.X, corner.Y-1))
	}
	g.recount()
	m.placeGoal(g, side)
}

// carve digs corridors, depth first, from one junction of a maze to all that are left.
func (g *Game) carve(corner grid.Point, maze grid.Size, from grid.Point) {
	wall := func(p grid.Point) *uint16 { return &g.hazards[g.Size.Index(corner.Add(p))] }
	*wall(from) = 0
	ways := grid.Dirs()
	g.dice.Shuffle(ways[:])
	for _, way := range ways {
		switch door, next := from.Step(way), from.Step(way).Step(way); {
		case !maze.Contains(door):
		case !maze.Contains(next): // an even side leaves room for an alcove
			*wall(door) = 0
		case *wall(next) != 0:
			*wall(door) = 0
			g.carve(corner, maze, next)
		}
	}
}

// placeGoal puts the food in a corridor some way from the head, or as far as it can.
func (m *soloMaze) placeGoal(g *Game, distance int) {
	g.Food = g.Food[:0]
	for ; distance > 0; distance-- {
		if spot, ok := g.pick(func(c Cell) bool {
			return c.Y > 0 && g.hazards[g.Index(c)] == 0 && g.vacant(c) && g.Distance(c, g.Snakes[0].Head()) >= distance
		}); ok {
			m.goal = spot
			break
		}
	}
	g.spawn(m.goal)
}

func (m *soloMaze) code(c *wire.Codec, g *Game) {
	c.Int(&m.level, 0, MaxLength-3)
	g.codeCell(c, &m.goal, 0)
}
