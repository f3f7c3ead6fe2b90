package tiled

import (
	"math"

	"lancade/games/grid"
	"lancade/games/snake"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// drawTile draws a player's own tile. The snake is as v has it, and looks where
// next, which has the newest keys, says that it will go.
func (b *board) drawTile(s *boards.Scene, v, next *snake.View, area paint.Rect) {
	c, tile := s.Canvas, &v.Tiles[v.Seat]
	local := boards.Grid{Origin: area.At(0, 0), Cell: b.cells.Cell}
	local.Checker(c, v.Board.Tile(), theme.Floor.Mix(theme.Panel, 0.6*b.steering))
	if b.steering > 0.01 {
		c.Halo(area, 2, 30, s.Look(v.Seat).Color.Alpha(0.45*b.steering))
	}
	if b.jolt > 0.01 {
		c.Halo(area, 2, 60, theme.Danger.Alpha(b.jolt))
	}

	pen := c.Pen
	c.Clip(area)
	if next.Incoming() {
		b.drawLane(c, next)
	}
	for _, food := range tile.Food {
		boards.Food(c, local.Center(food), local.Cell)
	}
	b.drawMeal(s, v)
	b.drawGhosts(c, v)
	b.drawRuns(s, v, next, local)
	c.Pen = pen

	for _, side := range grid.Dirs() {
		drawBorder(s, v, area, side)
	}
	for _, marker := range v.FoodMarkers {
		at, out := onBorder(local, area, marker)
		boards.Food(c, at.Add(out.Times(14)), 26)
		c.Chevron(at.Add(out.Times(28+3*paint.Pulse(c.Time, 1.2))), out, 4.5, theme.Danger)
	}
	b.drawHeadMarker(c, next, local, area)
	if v.Steering() && (s.CountingDown() || v.Phase == snake.Poised) {
		s.Spotlight = b.head(v, s.Frame.Tick)
		boards.MarkYou(c, s.Spotlight, local.Cell/2, s.Look(v.Seat).Color)
	} else if s.CountingDown() {
		s.Spotlight = area.At(0.5, 0.72)
		c.Circle(s.Spotlight, 36, theme.Background.Alpha(0.9))
		c.Mark(s.Spotlight, 20, s.Look(v.Seat))
		boards.MarkYou(c, s.Spotlight, 24, s.Look(v.Seat).Color)
	}
}

// progress returns how far, from 0 to 1, a step made at some tick has been shown.
func progress(v *snake.View, stepped int, now float64) float64 {
	if v.Phase.Over() {
		return 1
	}
	return paint.Clamp((now - float64(stepped)) / float64(v.Period))
}

// head returns where the head is drawn, if it is in sight.
func (b *board) head(v *snake.View, now float64) paint.Vec {
	at := b.at(v, v.Head.Spot)
	body := v.Tiles[v.Head.Seat].Body
	if len(body) == 0 {
		return at
	}
	came := body[len(body)-1].In
	if came == grid.None && v.Phase == snake.Moving { // a snake of one cell
		came = v.Head.Heading
	}
	return at.Sub(boards.Toward(came).Times((1 - progress(v, v.Stepped, now)) * b.cells.Cell))
}

// drawRuns draws each stretch of the snake that crosses the tile.
func (b *board) drawRuns(s *boards.Scene, v, next *snake.View, local boards.Grid) {
	c, tile, now, skin := s.Canvas, &v.Tiles[v.Seat], s.Frame.Tick, b.skin(v)
	for rest := tile.Body; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n-1].Step(rest[n-1].Out) == rest[n].Point {
			n++
		}
		run, first, last := rest[:n], rest[0], rest[n-1]
		rest = rest[n:]

		// A stretch that comes from or goes to a neighbour reaches one cell out of sight.
		b.body.Cells = b.body.Cells[:0]
		from := 0.0
		if first.In != grid.None {
			b.body.Cells = append(b.body.Cells, local.Center(first.Step(first.In.Opposite())))
		} else if !v.Growing {
			from = progress(v, v.Stepped, now)
		}
		for _, segment := range run {
			b.body.Cells = append(b.body.Cells, local.Center(segment.Point))
		}
		if last.Out != grid.None {
			b.body.Cells = append(b.body.Cells, local.Center(last.Step(last.Out)))
		}
		to := float64(len(b.body.Cells) - 1)
		switch {
		case len(rest) > 0, !v.Head.Here && tile.HeadLeft == 0:
			b.body.Draw(c, from, to, skin)
		case v.Head.Here:
			b.drawFront(s, v, next, from)
		default:
			to -= 1 - progress(v, tile.HeadLeft, now)
			b.body.Draw(c, from, to, skin)
			if to < float64(len(b.body.Cells)-1) {
				boards.Head(c, b.body.At(to), boards.Toward(last.Out), skin, false)
			}
		}
	}
}

// drawFront draws the body from some way along it, and the head at its end.
func (b *board) drawFront(s *boards.Scene, v, next *snake.View, from float64) {
	c, skin, cells := s.Canvas, b.skin(v), b.body.Cells
	// What is left of a correction bends the neck, less toward the tail.
	const neck = 3
	for i := range min(neck+1, len(cells)) {
		k := len(cells) - 1 - i
		cells[k] = cells[k].Add(b.offset.Times(min(float64(neck+1-i)/neck, 1)))
	}
	b.body.Draw(c, from, float64(len(cells)-2)+progress(v, v.Stepped, s.Frame.Tick), skin)

	if !next.Head.Here {
		next = v
	}
	at, turn := b.head(v, s.Frame.Tick).Add(b.offset), next.Head.Turns[0]
	skin.Cell *= 1 + 0.3*b.gulp
	boards.Head(c, at, boards.Toward(next.Head.Turns.Next(next.Head.Heading)), skin, v.Phase == snake.Crashed || v.Phase == snake.Lost)
	if turn != grid.None {
		c.Chevron(b.at(next, next.Head.Spot).Add(boards.Toward(turn).Times(skin.Cell*0.8)), boards.Toward(turn), skin.Cell*0.16, theme.White)
	}
}

// drawMeal keeps food that has been eaten on show until the head has glided over it.
func (b *board) drawMeal(s *boards.Scene, v *snake.View) {
	if v.Head.Here && b.mealAt == v.Head.Spot && b.mealTick == v.Stepped && b.mealTick > 0 {
		boards.Food(s.Canvas, b.at(v, b.mealAt), b.cells.Cell*(1-progress(v, v.Stepped, s.Frame.Tick)))
	}
}

// edge returns the ends of one side of an area, moved outward by some distance.
func edge(area paint.Rect, side grid.Dir, outward float64) (from, to paint.Vec) {
	out := boards.Toward(side)
	middle, along := area.Center().Add(out.Times(area.W/2+outward)), out.Left().Times(area.W/2+outward)
	return middle.Sub(along), middle.Add(along)
}

func drawBorder(s *boards.Scene, v *snake.View, area paint.Rect, side grid.Dir) {
	c := s.Canvas
	seat, open := v.Board.Neighbour(v.Seat, side)
	if !open {
		from, to := edge(area, side, 6)
		c.Capsule(from, to, 12, theme.Wall)
		return
	}
	look := s.Look(seat)
	from, to := edge(area, side, 2)
	c.Dashes(from, to, 32, 4, look.Color)
	style := paint.Plain(19, look.Color).Within(280)
	style.Align = 0.5 - boards.Toward(side).X/2
	boards.Tag(c, from.Lerp(to, 0.5).Add(boards.Toward(side).Times(43)), look, s.Name(seat), style)
}

// onBorder returns the point of the border nearest to a marker, and the way out from it.
func onBorder(local boards.Grid, area paint.Rect, marker grid.Point) (at, out paint.Vec) {
	center := local.Center(marker)
	at = paint.V(min(max(center.X, area.X), area.Right()), min(max(center.Y, area.Y), area.Bottom()))
	return at, center.Sub(at).Unit()
}

// drawHeadMarker shows where the head is on a neighbour's tile, and warns as it comes in.
func (b *board) drawHeadMarker(c *paint.Canvas, v *snake.View, local boards.Grid, area paint.Rect) {
	marker := v.HeadMarker
	switch {
	case v.Incoming():
		marker = v.Entry.Cell.Step(v.Entry.Heading.Opposite())
	case !v.HeadNear || v.Phase > snake.Poised:
		b.markerOut = paint.Vec{}
		return
	}
	at, out := onBorder(local, area, marker)
	if out.Dot(b.markerOut) < 0.5 {
		b.marker, b.markerOut = at, out
	}
	b.marker = b.marker.Approach(at, 0.035, c.Delta)
	skin, gaze := boards.Skin{Cell: 26, Color: theme.Good, Glow: 1}, out.Times(-1)
	at = b.marker.Add(out.Times(14))
	if v.Incoming() {
		skin.Cell = 32
		c.Glow(b.marker, 90, theme.Accent.Alpha(0.8))
		c.Ring(at, 20+8*math.Mod(c.Time*5, 1), 3, theme.Accent)
		gaze = boards.Toward(v.Entry.Turns.Next(v.Entry.Heading))
	}
	boards.Head(c, at, gaze, skin, false)
}

// drawLane lights the cells that the head is about to run along.
func (b *board) drawLane(c *paint.Canvas, v *snake.View) {
	at, heading, turns := b.at(v, v.Entry.Spot), v.Entry.Heading, v.Entry.Turns
	const length = 4
	for i := range length {
		heading = turns.Pop(heading)
		col := theme.Accent.Alpha(1 - float64(i)/length)
		c.Round(paint.Around(at, b.cells.Cell-2, b.cells.Cell-2), 6, col.Alpha(0.25))
		c.Chevron(at, boards.Toward(heading), b.cells.Cell*0.2, col)
		at = at.Add(boards.Toward(heading).Times(b.cells.Cell))
	}
}
