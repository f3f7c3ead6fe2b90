package snake

import (
	"slices"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
)

// lay clears the board and puts a new snake on it, with its head on a random
// tile. The snake lies along a circuit of the whole board, so any length fits
// and even the longest has a way to go on.
func (s *state) lay(length int) {
	for i := range s.Tiles {
		s.Tiles[i] = Tile{Body: s.Tiles[i].Body[:0], Food: s.Tiles[i].Food[:0], Eaten: s.Tiles[i].Eaten}
	}
	route := circuit(s.Board, &s.dice)
	ahead := s.Board.Size / 2
	head := pickStart(s.Board, route, games.Seat(s.dice.Below(s.Board.Seats)), ahead, &s.dice)
	s.Length = min(length, len(route)-ahead)

	in := grid.None
	for behind := s.Length - 1; behind >= 0; behind-- {
		leg := route[(head-behind+len(route))%len(route)]
		s.Head = Head{Here: true, Spot: leg.Spot, Heading: leg.out}
		if behind == 0 {
			leg.out = grid.None
		}
		tile := &s.Tiles[leg.Seat]
		tile.Body = append(tile.Body, Segment{Point: leg.Cell, In: in, Out: leg.out})
		in = leg.out
	}
}

// leg is a spot on a route, and the way on from it.
type leg struct {
	Spot
	out grid.Dir
}

// pickStart returns a place on the route, on one tile, with the longest
// straight run ahead of it within that tile, counting up to enough cells.
// Between equals it avoids the tile's edge, where one side is unseen.
func pickStart(b Board, route []leg, seat games.Seat, enough int, d *dice.Dice) int {
	var best []int
	top := -1
	for i, here := range route {
		if here.Seat != seat || route[(i+len(route)-1)%len(route)].out != here.out {
			continue
		}
		run := 0
		for run < enough && route[(i+run)%len(route)].out == here.out && route[(i+run+1)%len(route)].Seat == seat {
			run++
		}
		merit := 2 * run
		if b.Tile().Contains(here.Cell.Step(here.out.Turned(1))) && b.Tile().Contains(here.Cell.Step(here.out.Turned(-1))) {
			merit++
		}
		if merit > top {
			best, top = best[:0], merit
		}
		if merit == top {
			best = append(best, i)
		}
	}
	return best[d.Below(len(best))]
}

// circuit returns a random closed route through every cell. It joins the
// board's 2x2 blocks into a tree, and walks round the tree's outline.
func circuit(b Board, d *dice.Dice) []leg {
	extent := b.Extent()
	blocks := grid.Size{W: extent.W * b.Size / 2, H: extent.H * b.Size / 2}
	joined := spanningTree(b, blocks, d)

	route := make([]leg, b.cells())
	var at Spot
	for i := range route {
		// Clockwise round a block, unless a branch leaves to the left of that.
		cell := b.Global(at)
		out := [2][2]grid.Dir{{grid.Right, grid.Down}, {grid.Up, grid.Left}}[cell.Y%2][cell.X%2]
		if joined[blocks.Index(grid.Point{X: cell.X / 2, Y: cell.Y / 2})][out.Turned(-1)] {
			out = out.Turned(-1)
		}
		route[i] = leg{at, out}
		at, _ = b.step(at, out)
	}
	return route
}

// spanningTree says, for each block, on which sides it is joined. It takes
// every join along one axis before any across, which makes long straight runs.
func spanningTree(b Board, blocks grid.Size, d *dice.Dice) [][grid.Left + 1]bool {
	onBoard := func(block grid.Point) bool {
		_, ok := b.owner(grid.Point{X: block.X * 2 / b.Size, Y: block.Y * 2 / b.Size})
		return ok
	}
	order, group := make([]int, blocks.Cells()), make([]int, blocks.Cells())
	for i := range order {
		order[i], group[i] = i, i
	}
	root := func(i int) int {
		for group[i] != i {
			i, group[i] = group[i], group[group[i]]
		}
		return i
	}
	order = slices.DeleteFunc(order, func(i int) bool { return !onBoard(blocks.At(i)) })
	axes := []grid.Dir{grid.Right, grid.Down}
	d.Shuffle(order)
	d.Shuffle(axes)

	joined := make([][grid.Left + 1]bool, blocks.Cells())
	for _, side := range axes {
		for _, i := range order {
			next := blocks.At(i).Step(side)
			if j := blocks.Index(next); onBoard(next) && root(i) != root(j) {
				group[root(i)] = root(j)
				joined[i][side], joined[j][side.Opposite()] = true, true
			}
		}
	}
	return joined
}
