package tiled

import (
	"math"
	"slices"

	"lancade/games"
	"lancade/games/grid"
	"lancade/games/snake"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// drawWhole draws every tile within r. If the player had a tile, the picture
// draws back from it to show the rest.
func (b *board) drawWhole(s *boards.Scene, v, next *snake.View, r paint.Rect, from games.Seat) {
	c, extent := s.Canvas, v.Board.Extent()
	area := r.Inset(6, 6).Fit(float64(extent.W), float64(extent.H))
	goal := boards.Grid{Origin: area.At(0, 0), Cell: area.W / float64(extent.W*v.Board.Size)}
	pen := c.Pen
	if from >= 0 && b.cells.Cell > 0 {
		t := paint.Approach(0, 1, 0.12, c.Delta)
		b.cells = boards.Grid{Origin: b.cells.Origin.Lerp(goal.Origin, t), Cell: b.cells.Cell + (goal.Cell-b.cells.Cell)*t}
		c.Clip(r)
	} else {
		b.cells = goal
	}

	for seat := range games.Seat(v.Board.Seats) {
		b.drawGround(s, v, seat, goal.Cell)
	}
	for seat, tile := range v.Tiles {
		for _, food := range tile.Food {
			boards.Food(c, b.at(v, snake.Spot{Seat: games.Seat(seat), Cell: food}), max(b.cells.Cell, 12))
		}
	}
	b.drawMeal(s, v)
	if b.follow(v); v.Head.Here && len(b.body.Cells) > 0 {
		tail := 0.0
		if !v.Growing {
			tail = progress(v, v.Stepped, s.Frame.Tick)
		}
		b.drawFront(s, v, next, tail)
		s.Spotlight = b.at(v, v.Head.Spot)
	}
	for seat := range games.Seat(v.Board.Seats) {
		b.drawOwner(s, v, seat, goal.Cell*float64(v.Board.Size))
	}
	c.Pen = pen
	for i, crash := range v.Crashes {
		if at := b.impact(v, crash); r.Contains(at) && (v.Phase.Over() || v.Phase == snake.Crashed && i == len(v.Crashes)-1) {
			c.Glow(at, 40, theme.Danger.Alpha(0.7))
			drawCrashNumber(c, at, i)
		}
	}
}

// drawGround draws a tile's floor and borders, with as much detail as suits the
// size of cell that the picture will settle on.
func (b *board) drawGround(s *boards.Scene, v *snake.View, seat games.Seat, settled float64) {
	c, look := s.Canvas, s.Look(seat)
	size := v.Board.Tile()
	area := b.cells.Area(v.Board.Global(snake.Spot{Seat: seat}), size)
	tint := 0.04
	if v.Head.Here && v.Head.Seat == seat {
		tint = 0.11
	}
	if floor := theme.Floor.Mix(look.Color, tint); settled >= 14 {
		boards.Grid{Origin: area.At(0, 0), Cell: b.cells.Cell}.Checker(c, size, floor.Mix(theme.Floor, 0.4))
	} else {
		c.Box(area, floor)
	}
	for _, side := range grid.Dirs() {
		if other, open := v.Board.Neighbour(seat, side); !open {
			from, to := edge(area, side, 3)
			c.Capsule(from, to, 6, theme.Wall)
		} else if other < seat {
			from, to := edge(area, side, 0)
			c.Dashes(from, to, int(settled*float64(size.W)/14)+1, 2, theme.Wall)
		}
	}
}

// drawOwner labels a tile that will settle on some width.
func (b *board) drawOwner(s *boards.Scene, v *snake.View, seat games.Seat, width float64) {
	c, look := s.Canvas, s.Look(seat)
	area := b.cells.Area(v.Board.Global(snake.Spot{Seat: seat}), v.Board.Tile())
	if width < 90 {
		c.Mark(area.Center(), width/5, theme.Look{Color: look.Color.Alpha(0.6), Shape: look.Shape})
		return
	}
	style := paint.Plain(min(max(math.Round(width/16), 13), 17), look.Color).Within(width - 20)
	c.Round(paint.R(area.X+4, area.Y+6, min(c.Measure(s.Name(seat), style)+style.Size*1.45, style.Width)+12, 24), 8, theme.Background.Alpha(0.8))
	boards.Tag(c, area.At(0, 0).Add(paint.V(10, 18)), look, s.Name(seat), style)
}

// follow lists the snake's cells from tail to head, across all tiles.
func (b *board) follow(v *snake.View) {
	b.body.Cells = b.body.Cells[:0]
	seat := games.Seat(slices.IndexFunc(v.Tiles, func(t snake.Tile) bool { return len(t.Body) > 0 && t.Body[0].In == grid.None }))
	// Each tile lists its segments oldest first, so the next unused one is always the right one.
	var used [len(v.Notice)]int
	for open := seat >= 0; open && used[seat] < len(v.Tiles[seat].Body); {
		segment := v.Tiles[seat].Body[used[seat]]
		used[seat]++
		b.body.Cells = append(b.body.Cells, b.at(v, snake.Spot{Seat: seat, Cell: segment.Point}))
		if !v.Board.Tile().Contains(segment.Step(segment.Out)) {
			seat, open = v.Board.Neighbour(seat, segment.Out)
		}
	}
}

// impact returns the point at which a crash met wall or body.
func (b *board) impact(v *snake.View, crash snake.Crash) paint.Vec {
	return b.at(v, crash.Spot).Add(boards.Toward(crash.Heading).Times(b.cells.Cell / 2))
}

// drawCrashNumber draws the badge of the ith crash.
func drawCrashNumber(c *paint.Canvas, at paint.Vec, i int) {
	c.Circle(at, 11, theme.Danger)
	c.Text(c.Number(i+1), at, paint.Bold(17, theme.Background).Centered())
}

// nameCrash says whose tile a crash was on, beside it.
func (b *board) nameCrash(s *boards.Scene, v *snake.View, crash snake.Crash, within paint.Rect) {
	c, at := s.Canvas, b.impact(v, crash)
	if !within.Contains(at) {
		return
	}
	c.Ring(at, 16+6*paint.Pulse(c.Time, 1), 2, theme.Danger)
	style := paint.Plain(15, theme.Text).Within(240)
	// On the tile below, it would cover that tile's name.
	down := 44.0
	if at.Y+down+15 > b.cells.Area(v.Board.Global(snake.Spot{Seat: crash.Seat}), v.Board.Tile()).Bottom() {
		down = -down
	}
	label := paint.Around(at.Add(paint.V(0, down)), min(c.Measure(s.Name(crash.Seat), style)+22, 240)+24, 30)
	label.X = min(max(label.X, within.X), within.Right()-label.W)
	c.Panel(label, 15, theme.Panel, theme.Danger)
	boards.Tag(c, label.Center(), s.Look(crash.Seat), s.Name(crash.Seat), style.Centered())
}
