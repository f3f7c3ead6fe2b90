package snake

import (
	"math"
	"slices"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
)

// bot plays one tile. It cannot see what lies across a border, so it keeps to
// a courtesy that makes crossing safe among those who share it: cross borders
// head on, and stay off the cells along them.
type bot struct {
	dice   dice.Dice
	search grid.Search
	// freeIn is how many steps until the body leaves each cell, at most.
	freeIn [maxTile * maxTile]int

	decided Head // the head as it was when the bot last chose
	tick    int
}

func newBot(_ games.Values, seed dice.Seed) games.Bot { return &bot{dice: dice.New(seed)} }

// Costs of a move, in steps of detour.
const (
	trapCost    = 10_000 // leads where the snake cannot fit or leave
	blindCost   = 200    // crosses a border, except toward food
	crowdedCost = 400    // crosses next to where the body is known to be
	lostCost    = 100    // leads to no food
	vergeCost   = 3      // runs along a border that others cross
	feintCost   = 1      // heads for a border that it will not cross there
)

// Act implements [games.Bot].
func (b *bot) Act(view games.View) games.Input {
	v := view.(*View)
	head := v.Head
	if !v.Steering() || v.Phase > Poised || head.Turns[0] != grid.None {
		return games.Input{}
	}
	// One choice per cell, unless the snake is back there or was revised.
	if head == b.decided && v.Tick < b.tick+v.Period {
		return games.Input{}
	}
	b.decided, b.tick = head, v.Tick
	b.survey(v)

	best, least := head.Heading, math.MaxInt
	for _, quarters := range [...]int{0, -1, 1} {
		d := head.Heading.Turned(quarters)
		// Going straight wins a tie; chance settles the rest, which breaks loops.
		if cost := b.cost(v, d); cost < least || cost == least && best != head.Heading && b.dice.Below(2) == 0 {
			best, least = d, cost
		}
	}
	if best == head.Heading {
		return games.Input{}
	}
	return games.Input{Press: uint16(best)}
}

// survey works out when each cell will be free. Between the pieces on this
// tile lie unseen segments; they are assumed to be where they hurt most.
func (b *bot) survey(v *View) {
	clear(b.freeIn[:])
	tile := &v.Tiles[v.Seat]
	unseen := v.Length - len(tile.Body)
	behind := unseen
	if tile.hasTail() {
		behind = 1 // the tail may pause to grow
	}
	for i, segment := range tile.Body {
		b.freeIn[v.Board.Tile().Index(segment.Point)] = behind + i + 1
		if !v.Board.Tile().Contains(segment.Step(segment.Out)) {
			behind = unseen
		}
	}
}

func (b *bot) cost(v *View, d grid.Dir) int {
	size, from := v.Board.Tile(), v.Head.Cell
	next, open := v.Board.step(v.Head.Spot, d)
	switch {
	case !open || next.Seat == v.Seat && v.bites(next):
		return math.MaxInt - 1
	case next.Seat != v.Seat:
		return min(b.exitCost(v, from, d), blindCost+b.crowding(v, from, d))
	}

	// The cell that the head is leaving stays taken for the snake's whole length.
	reached := b.search.Run(size, next.Cell, func(cell grid.Point, steps int) bool {
		return b.freeIn[size.Index(cell)] <= steps+1
	})
	toFood, toExit, wayOut := lostCost, lostCost, false
	for _, cell := range reached {
		steps, _ := b.search.Steps(cell)
		if slices.Contains(v.Tiles[v.Seat].Food, cell) {
			toFood = min(toFood, steps+1)
		}
		wayOut = wayOut || b.freeIn[size.Index(cell)] > 0 // it can follow the body
		for _, side := range grid.Dirs() {
			if b.border(v, cell, side) {
				wayOut = wayOut || b.crowding(v, cell, side) == 0
				toExit = min(toExit, steps+1+b.exitCost(v, cell, side))
			}
		}
	}

	cost := toFood
	if toFood == lostCost {
		cost = toExit
	}
	if !wayOut && len(reached) <= v.Length {
		cost += trapCost - len(reached)
	}
	if !slices.Contains(v.Tiles[v.Seat].Food, next.Cell) && (b.border(v, next.Cell, d.Turned(1)) || b.border(v, next.Cell, d.Turned(-1))) {
		cost += vergeCost
	}
	// Line up first, then cross: a run at a border alerts the neighbour.
	for ahead := next.Cell; ahead.Distance(next.Cell) <= 2 && size.Contains(ahead); ahead = ahead.Step(d) {
		if b.border(v, ahead, d) && b.exitCost(v, ahead, d) > 0 {
			cost += feintCost
		}
	}
	return cost
}

// border reports whether a neighbour's tile begins on one side of a cell.
func (b *bot) border(v *View, cell grid.Point, side grid.Dir) bool {
	if v.Board.Tile().Contains(cell.Step(side)) {
		return false
	}
	_, open := v.Board.Neighbour(v.Seat, side)
	return open
}

// exitCost rates leaving the tile from a cell: 0 in line with food that lies
// that way, and far more while there is food to be had on this tile.
func (b *bot) exitCost(v *View, cell grid.Point, side grid.Dir) int {
	cost := blindCost
	if len(v.Tiles[v.Seat].Food) == 0 {
		beyond := cell.Step(side)
		for _, marker := range v.FoodMarkers {
			thatWay := side.Offset().X != 0 && marker.X == beyond.X || side.Offset().Y != 0 && marker.Y == beyond.Y
			if !thatWay {
				continue
			}
			// Aim off the very corner, where the next player has no room to turn.
			inner := func(n int) int { return min(max(n, 2), v.Board.Size-3) }
			aim := grid.Point{X: inner(marker.X), Y: inner(marker.Y)}
			detour := aim.Distance(cell) - 2
			if (marker.X < 0 || marker.X == v.Board.Size) && (marker.Y < 0 || marker.Y == v.Board.Size) {
				detour += v.Board.Size / 2 // at least two tiles away
			}
			cost = min(cost, 2*max(detour, 0))
		}
	}
	return cost + b.crowding(v, cell, side)
}

// crowding rates the chance of meeting the body just across a border, from
// where it is seen to cross that border.
func (b *bot) crowding(v *View, cell grid.Point, side grid.Dir) int {
	beyond, cost := cell.Step(side), 0
	for _, segment := range v.Tiles[v.Seat].Body {
		for _, outside := range [...]grid.Point{segment.Step(segment.Out), segment.Step(segment.In.Opposite())} {
			if distance := outside.Distance(beyond); distance <= 2 && !v.Board.Tile().Contains(outside) {
				cost = max(cost, crowdedCost>>(3*distance))
			}
		}
	}
	return cost
}
