package battlesnake

import (
	"fmt"
	"slices"

	"lancade/games/grid"
	"lancade/games/wire"
)

// Map names the layer that places snakes, food and hazards.
type Map uint8

// The maps.
const (
	StandardMap Map = iota
	EmptyMap
	RoyaleMap // the standard map, inside the border of the Royale ruleset
	ArcadeMaze
	SoloMaze
	SnailMode
)

// MapNames returns the official names, by Map.
func MapNames() []string {
	return []string{"standard", "empty", "royale", "arcade_maze", "solo_maze", "snail_mode"}
}

func (m Map) String() string { return MapNames()[m] }

// ParseMap reads a name as a person types it.
func ParseMap(name string) (Map, error) { return parse[Map]("the map", MapNames(), name) }

// layer is one map at work in one game.
type layer interface {
	// check says why some snakes cannot play this map at a size.
	check(size grid.Size, snakes int) error
	setUp(g *Game, snakes int)
	// beforeMoves runs before the moves are asked for, afterMoves once they are applied.
	beforeMoves(*Game)
	afterMoves(*Game)
	annotate(*Game, []Mark) []Mark
	code(*wire.Codec, *Game)
}

func (m Map) layer() layer {
	switch m {
	case EmptyMap:
		return emptyMap{}
	case ArcadeMaze:
		return arcadeMaze{}
	case SoloMaze:
		return new(soloMaze)
	case SnailMode:
		return new(snailMode)
	}
	return standardMap{}
}

// emptyMap places the snakes and no more. The other maps build on it.
type emptyMap struct{}

func (emptyMap) beforeMoves(*Game)                     {}
func (emptyMap) afterMoves(*Game)                      {}
func (emptyMap) annotate(_ *Game, marks []Mark) []Mark { return marks }
func (emptyMap) code(*wire.Codec, *Game)               {}

const (
	ringSeats   = 8
	smallSide   = 7  // the least that has a ring of starts
	crowdedSide = 11 // the least that seats more than the ring
)

// patterned reports whether some snakes start on set squares, rather than anywhere.
func patterned(size grid.Size, snakes int) bool {
	return size.W == size.H && (size.W >= crowdedSide || size.W >= smallSide && snakes <= ringSeats)
}

func (emptyMap) check(size grid.Size, snakes int) error {
	if len(scatteredStarts(&Rules{Size: size})) < snakes {
		return fmt.Errorf("a board of %dx%d is too small for %d snakes", size.W, size.H, snakes)
	}
	return nil
}

func (emptyMap) setUp(g *Game, snakes int) {
	var starts []Cell
	switch {
	case !patterned(g.Size, snakes):
		starts = scatteredStarts(&g.Rules)
		g.dice.Shuffle(starts)
	case snakes > ringSeats:
		starts = g.quadrantStarts()
	default:
		starts = g.ringStarts()
	}
	for _, start := range starts[:snakes] {
		g.addSnake(start)
	}
}

// ringStarts returns the corners and the middles of the edges, either group first.
func (g *Game) ringStarts() []Cell {
	mid, far := g.centre().X, int8(g.Size.W-2)
	groups := [][]Cell{{{1, 1}, {1, far}, {far, 1}, {far, far}}, {{1, mid}, {mid, 1}, {mid, far}, {far, mid}}}
	g.dice.Shuffle(groups[0])
	g.dice.Shuffle(groups[1])
	g.dice.Shuffle(groups)
	return slices.Concat(groups...)
}

// quadrantStarts deals four starts in each quadrant, to the quadrants in turn.
func (g *Game) quadrantStarts() []Cell {
	w, h := g.Size.W, g.Size.H
	starts, quadrants := make([]Cell, MaxSnakes), []int{0, 1, 2, 3}
	g.dice.Shuffle(quadrants)
	for order, quadrant := range quadrants {
		eighths := []grid.Point{{X: 1, Y: 1}, {X: 1, Y: 3}, {X: 3, Y: 1}, {X: 3, Y: 3}}
		g.dice.Shuffle(eighths)
		for i, p := range eighths {
			starts[4*i+order] = g.mirror(CellAt(p.X*(w/8), p.Y*(h/8)), quadrant)
		}
	}
	return starts
}

// mirror reflects a cell of the bottom left quadrant into one of the four.
func (r *Rules) mirror(c Cell, quadrant int) Cell {
	if quadrant&1 != 0 {
		c.X = int8(r.Size.W-1) - c.X
	}
	if quadrant&2 != 0 {
		c.Y = int8(r.Size.H-1) - c.Y
	}
	return c
}

// scatteredStarts are all of one colour on a chessboard, so that heads can meet.
func scatteredStarts(r *Rules) []Cell {
	var starts []Cell
	for i := range r.Size.Cells() {
		if c := r.At(i); (c.X^c.Y)&1 == 0 && c != r.centre() {
			starts = append(starts, c)
		}
	}
	return starts
}

// standardMap keeps food on the board.
type standardMap struct{ emptyMap }

func (m standardMap) setUp(g *Game, snakes int) {
	m.emptyMap.setUp(g, snakes)
	if !patterned(g.Size, snakes) {
		g.scatterFood(snakes)
		return
	}
	if snakes <= 4 || g.Size.W >= crowdedSide {
		// From the outside in, since the corners have the least choice.
		for _, s := range slices.SortedStableFunc(slices.Values(g.Snakes), func(a, b Snake) int {
			return g.Distance(b.Head(), g.centre()) - g.Distance(a.Head(), g.centre())
		}) {
			g.placeFirstMeal(s.Head())
		}
	}
	g.spawn(g.centre())
}

// placeFirstMeal puts food diagonally beside a head, on a side away from the centre.
func (g *Game) placeFirstMeal(head Cell) {
	centre := g.centre()
	outward := func(food, head, centre int8) bool {
		return food < head && head < centre || centre < head && head < food
	}
	var spots []Cell
	for _, d := range [...]Cell{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		c := Cell{head.X + d.X, head.Y + d.Y}
		corner := (c.X == 0 || int(c.X) == g.Size.W-1) && (c.Y == 0 || int(c.Y) == g.Size.H-1)
		if (outward(c.X, head.X, centre.X) || outward(c.Y, head.Y, centre.Y)) && !corner && g.vacant(c) {
			spots = append(spots, c)
		}
	}
	if len(spots) > 0 {
		g.spawn(spots[g.dice.Below(len(spots))])
	}
}

func (standardMap) afterMoves(g *Game) {
	if missing := g.MinimumFood - len(g.Food); missing > 0 {
		g.scatterFood(missing)
	} else if g.dice.Below(100) < g.FoodSpawnChance-1 { // one less than it says, as in Battlesnake
		g.scatterFood(1)
	}
}

func (g *Game) spawn(at Cell) {
	g.Food = append(g.Food, at)
	g.fresh++
}

func (g *Game) vacant(c Cell) bool { return g.crowd[g.Index(c)] == 0 && !slices.Contains(g.Food, c) }

// scatterFood spawns some pieces, or as many as fit, out of reach of every head.
func (g *Game) scatterFood(pieces int) {
	for range pieces {
		spot, ok := g.pick(func(c Cell) bool {
			return g.vacant(c) && !slices.ContainsFunc(g.Snakes, func(s Snake) bool {
				return s.Alive() && s.Head().Point().Distance(c.Point()) == 1
			})
		})
		if !ok {
			return
		}
		g.spawn(spot)
	}
}

// pick draws evenly from the squares that fit, if there is one.
func (g *Game) pick(fits func(Cell) bool) (spot Cell, ok bool) {
	const guesses = 8 // on most boards the first is right
	for range guesses {
		if c := CellAt(g.dice.Below(g.Size.W), g.dice.Below(g.Size.H)); fits(c) {
			return c, true
		}
	}
	found := 0
	for i := range g.Size.Cells() {
		if c := g.At(i); fits(c) {
			if found++; g.dice.Below(found) == 0 {
				spot = c
			}
		}
	}
	return spot, found > 0
}

// snailMode is the standard map on which tails leave trails of hazard.
type snailMode struct {
	standardMap
	leaving [MaxSnakes]Patch // what each tail leaves on the coming move; none at depth 0
}

func (m *snailMode) beforeMoves(g *Game) {
	for i := range g.Snakes {
		m.leaving[i] = Patch{}
		if s := &g.Snakes[i]; s.Alive() && !s.doubled() {
			m.leaving[i] = Patch{s.tail(), len(s.Body)}
		}
	}
}

func (m *snailMode) afterMoves(g *Game) {
	m.standardMap.afterMoves(g)
	for i, depth := range g.hazards {
		g.hazards[i] = max(depth, 1) - 1
	}
	for _, trail := range m.leaving[:len(g.Snakes)] {
		// Only a head can have come onto a square that a tail just left.
		if g.crowd[g.Index(trail.Cell)] == 0 {
			g.addHazards(trail.Cell, trail.Depth)
		}
	}
}

// annotate marks where each snake's trail goes next.
func (m *snailMode) annotate(_ *Game, marks []Mark) []Mark {
	for i, trail := range m.leaving {
		if trail.Depth > 0 {
			marks = append(marks, Mark{Cell: trail.Cell, Snake: i})
		}
	}
	return marks
}

func (m *snailMode) code(c *wire.Codec, g *Game) {
	for i := range g.Snakes {
		g.codePatch(c, &m.leaving[i])
	}
}
