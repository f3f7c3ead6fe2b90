package dark

import (
	"slices"

	"lancade/games"
	"lancade/games/battlesnake"
	"lancade/games/flashlight"
	"lancade/games/grid"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// snakes is what it takes to make bodies glide from turn to turn.
type snakes struct {
	trails [battlesnake.MaxSnakes]trail
	own    trail // as predicted
	body   boards.Body
	path   []battlesnake.Cell

	lamp, gaze paint.Vec // where the player's head is drawn, and where it looks
}

// trail is a snake's ends on the last turn that showed it.
type trail struct {
	turn          int
	tail, vacated battlesnake.Cell
	head          battlesnake.Cell
	headSeen      bool
	alive         bool
	length        int     // 0 unless it was told
	diedAt        float64 // on the canvas's clock
}

func (t *trail) move(turn int, s *battlesnake.Snake) {
	tail := s.Body[len(s.Body)-1]
	if turn == t.turn+1 && t.alive {
		t.vacated = t.tail
	} else if turn != t.turn || !t.alive {
		t.vacated = tail
	}
	t.turn, t.tail, t.head, t.alive = turn, tail, s.Head(), s.Alive()
}

func (b *board) rememberSnakes(v *flashlight.View) {
	for id := range b.trails {
		t, seen := &b.trails[id], v.Snake(id)
		if seen == nil {
			*t = trail{}
			continue
		}
		t.move(v.Turn, &seen.Snake)
		if t.headSeen, t.length = !seen.Headless, 0; seen.Whole {
			t.length = len(seen.Body)
		}
	}
}

func (b *board) drawSnakes(s *boards.Scene, v, next *flashlight.View) {
	predicted := v.You != battlesnake.Nobody && v.Own.Alive() && !v.Over
	for _, living := range [...]bool{false, true} {
		for i := range v.Snakes {
			if seen := &v.Snakes[i]; seen.Alive() == living && (seen.ID != v.You || !predicted) {
				b.drawSeen(s, v, seen)
			}
		}
	}
	if !predicted {
		return
	}

	turn := v.Turn + v.Ahead
	b.own.move(turn, &v.Own)
	glide := paint.Clamp((s.Frame.Tick - float64(v.TickOf(turn))) / float64(v.Period))
	if v.Doomed {
		glide = min(glide, lunge)
	}
	c, skin := s.Canvas, b.skin(s, games.Seat(v.You))
	skin.Color = skin.Color.Mix(theme.White, 0.5*b.gulp).Mix(theme.Danger, 0.6*b.pain)
	b.lamp, _ = b.drawBody(c, v, v.Own.Body, b.own.vacated, glide, glide, skin)
	// The eyes turn on the very frame of a key, though the snake waits for its turn.
	coming := next.Steering.Next()
	if next.Ahead > v.Ahead {
		coming = next.Steering.Heading
	}
	b.gaze = b.gaze.Approach(boards.Toward(coming), 0.02, c.Delta)
	boards.Head(c, b.lamp, b.gaze.Unit(), skin.Skin, false)
	if !v.Doomed && next.You == v.You && (turn == 0 || coming != v.Steering.Heading) {
		b.drawPlan(c, next, skin.Color)
	}
}

// drawPlan points out the moves that are queued.
func (b *board) drawPlan(c *paint.Canvas, v *flashlight.View, colour theme.Color) {
	at, steering := v.Own.Head(), v.Steering
	for i := 0; i == 0 || steering.Turns[0] != grid.None; i++ {
		move := steering.Turns.Pop(steering.Heading)
		if !v.Contains(at) || move == grid.None {
			return
		}
		at = v.Next(at, move)
		c.Chevron(b.at(at), boards.Toward(move), b.cells.Cell*0.2, colour.Alpha(0.8))
	}
}

// lunge is how far into its last move a snake gets that hits something.
const lunge = 0.3

func (b *board) drawSeen(s *boards.Scene, v *flashlight.View, seen *battlesnake.Seen) {
	c, t, seat := s.Canvas, &b.trails[seen.ID], games.Seat(seen.ID)
	skin, tail, head := b.skin(s, seat), b.beat.glide, b.beat.glide
	switch {
	case !seen.Alive():
		// A wreck is no obstacle, so it fades away, unless it tells how the round ended.
		left := 1 - (c.Time-t.diedAt)/1.2
		if v.Over && seen.Fate.Turn == v.Turn || seen.ID == v.You && !v.Whole {
			left = max(left, 0.55)
		}
		if left <= 0 {
			return
		}
		skin.Color, skin.Glow = night.Mix(theme.Raised, 0.5).Mix(skin.Color, 0.8*left), 0
		if tail, head = 1, 1; seen.Fate.Cause >= battlesnake.WallCollision {
			head = lunge
		}
	case seen.Headless:
		head = 1
	}
	at, gaze := b.drawBody(c, v, seen.Body, t.vacated, tail, head, skin)
	if seen.ID == v.You {
		b.lamp = at
	}
	if seen.Headless {
		return
	}
	boards.Head(c, at, gaze, skin.Skin, !seen.Alive())
	if seen.Alive() && v.Whole && v.Turn == 0 || v.Over && seen.Alive() {
		name := paint.Plain(15, theme.Text).Centered().Within(150)
		above := at.Sub(paint.V(0, b.cells.Cell*0.5+12))
		if above.Y < b.cells.Origin.Y+8 {
			above.Y = at.Y + b.cells.Cell*0.5 + 12
		}
		half := min(c.Measure(s.Name(seat), name), name.Width) / 2
		above.X = min(max(above.X, b.area.X+half), b.area.Right()-half)
		c.Text(s.Name(seat), above, name)
	}
}

func (b *board) skin(s *boards.Scene, seat games.Seat) skin {
	look := s.Look(seat)
	return skin{boards.Skin{Cell: b.cells.Cell, Color: look.Color, Glow: 0.7}, look.Shape}
}

// skin is a snake's look. It wears its player's shape on its back.
type skin struct {
	boards.Skin
	shape theme.Shape
}

// drawBody draws segments, head first, whose ends are some way through their last
// move. They may come in pieces and cross edges. It returns where the first is
// and which way it faces.
func (b *board) drawBody(c *paint.Canvas, v *flashlight.View, body []battlesnake.Cell, vacated battlesnake.Cell, tail, head float64, look skin) (at, gaze paint.Vec) {
	b.path = append(b.path[:0], body...)
	if last := body[len(body)-1]; v.Distance(last, vacated) == 1 {
		b.path = append(b.path, vacated)
	} else {
		tail = 0
	}
	b.path = slices.Compact(b.path)
	slices.Reverse(b.path)

	cells, gaze, joined := &b.body.Cells, paint.V(0, 1), false
	*cells = append((*cells)[:0], b.at(b.path[0]))
	for i, cell := range b.path[1:] {
		from := b.path[i]
		move := grid.None
		if v.Contains(from) {
			move = v.Toward(from, cell)
		}
		if joined = move != grid.None; joined {
			gaze = boards.Toward(move)
		}
		if step := gaze.Times(b.cells.Cell); !joined || from.Point().Distance(cell.Point()) > 1 {
			if joined { // out by one edge and in by the other
				*cells = append(*cells, b.at(from).Add(step))
			}
			b.drawPiece(c, tail, float64(len(*cells)-1), look)
			if *cells, tail = (*cells)[:0], 0; joined {
				*cells = append(*cells, b.at(cell).Sub(step))
			}
		}
		*cells = append(*cells, b.at(cell))
	}
	end := float64(len(*cells) - 1)
	if joined {
		end = max(end-1+head, tail)
	}
	b.drawPiece(c, tail, end, look)
	return b.body.At(end), gaze
}

func (b *board) drawPiece(c *paint.Canvas, from, to float64, look skin) {
	b.body.Draw(c, from, to, look.Skin)
	badge := theme.Look{Color: look.Color.Mix(night, 0.4), Shape: look.shape}
	for along := to - 1; along >= from && look.Cell >= 14; along -= 2 {
		c.Mark(b.body.Spine(along), look.Cell*0.16, badge)
	}
}
