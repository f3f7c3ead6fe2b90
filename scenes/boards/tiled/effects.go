package tiled

import (
	"slices"

	"lancade/games"
	"lancade/games/grid"
	"lancade/games/snake"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
)

// effects is the emphasis that events get, and what it takes to notice them.
type effects struct {
	particles paint.Particles
	last      moment
	lives     int // at the start, as far as this player saw

	// Each jumps to 1 at an event and fades, or follows a state.
	gulp, scored, jolt, steering float64

	score    paint.Counter
	banner   boards.Banner
	fasterAt float64 // on the canvas's clock

	mealAt   snake.Spot
	mealTick int
	unheard  int // pieces that this player saw eaten before the server said so

	marker, markerOut paint.Vec // the head's marker, and which side it is on

	// Corrections: how far the head is drawn from its true place, and segments
	// that turned out not to be there.
	offset paint.Vec
	ghosts []ghost
}

// moment is as much of a frame as the next is compared with.
type moment struct {
	seen               bool
	score, period      int // confirmed
	lives              int
	phase              snake.Phase
	eaten              int // predicted, in sight
	steering, incoming bool
	heading            grid.Dir
	seat               games.Seat
}

type ghost struct {
	snake.Segment
	alpha float64
}

// notice starts the effects of whatever has happened since the last frame. The
// player's own deeds come from the prediction; what is final, from the server.
func (b *board) notice(s *boards.Scene, v, known *snake.View, area paint.Rect) {
	c := s.Canvas
	now := moment{
		seen: true, score: known.Score, period: known.Period, lives: known.Lives, phase: known.Phase,
		steering: v.Steering(), incoming: v.Incoming(), heading: b.heading, seat: v.Seat,
	}
	for _, tile := range v.Tiles {
		now.eaten += tile.Eaten
	}
	last := b.last
	b.last, b.lives = now, max(b.lives, known.Lives)
	b.fade(c.Delta, now.steering)
	if !last.seen {
		return
	}
	b.correct(s, v)
	if now.eaten > last.eaten && now.seat == last.seat && v.Head.Here {
		b.gulp, b.mealAt, b.mealTick = 1, v.Head.Spot, v.Stepped
		b.unheard++
		boards.Gulp(s, &b.particles, b.at(v, v.Head.Spot), b.cells.Cell, area)
	}
	if now.score > last.score {
		b.scored = 1
		if b.unheard == 0 {
			s.Sound.Play(sound.Eat)
		}
		b.unheard = max(b.unheard-1, 0)
		b.particles.Caption(paint.V(c.Stage(1500, 1100).X+200, area.Y+24), c.Join("+", c.Number(now.score-last.score)), theme.Accent)
	}
	switch {
	case now.incoming && !last.incoming:
		s.Sound.PlayAt(sound.Incoming, boards.Pan(b.at(v, v.Entry.Spot), area))
	case now.steering && !last.steering:
		s.Sound.Play(sound.Handover)
	case now.heading != last.heading && (now.steering && last.steering || now.incoming):
		s.Sound.Play(sound.Turn)
	}
	if now.period < last.period {
		b.fasterAt = c.Time
		b.particles.Ripple(area.Center(), area.W*0.7, theme.Accent)
		s.Sound.Play(sound.Faster)
	}
	if now.lives < last.lives {
		b.jolt, b.unheard = 1, 0
		s.Sound.Play(sound.Crash)
		if n := len(known.Crashes); n > 0 && known.Head.Here {
			at := b.impact(known, known.Crashes[n-1])
			b.particles.Burst(at, 40, 130, theme.Good)
			b.particles.Burst(at, 24, 90, theme.Danger)
			b.particles.Ripple(at, 150, theme.Danger)
		}
	}
	if now.phase == snake.Won && last.phase != snake.Won {
		b.particles.Confetti(c.Bounds(), 160)
	}
}

func (e *effects) fade(dt float64, steering bool) {
	e.gulp, e.scored, e.jolt = paint.Approach(e.gulp, 0, 0.09, dt), paint.Approach(e.scored, 0, 0.12, dt), paint.Approach(e.jolt, 0, 0.14, dt)
	e.offset = e.offset.Approach(paint.Vec{}, 0.04, dt)
	e.steering = paint.Approach(e.steering, paint.One(steering), 0.06, dt)
}

// correct turns the difference that an update made into something that fades.
func (b *board) correct(s *boards.Scene, v *snake.View) {
	was, ok := s.Frame.Revised.(*snake.View)
	if !ok || was.Seat != v.Seat || was.Board != v.Board || v.Phase != snake.Moving {
		return
	}
	if was.Head.Here && v.Head.Here {
		// Further than this, a glide would mislead more than a jump.
		const most = 3 // cells
		if by := b.head(was, s.Frame.Tick+1).Sub(b.head(v, s.Frame.Tick+1)); by.Len() < most*b.cells.Cell {
			b.offset = b.offset.Add(by)
		}
	}
	if v.Seat < 0 {
		return
	}
	for _, segment := range was.Tiles[v.Seat].Body {
		if !slices.ContainsFunc(v.Tiles[v.Seat].Body, func(t snake.Segment) bool { return t.Point == segment.Point }) {
			b.ghosts = append(b.ghosts, ghost{segment, 1})
		}
	}
}

func (b *board) drawGhosts(c *paint.Canvas, v *snake.View) {
	const lasts = 0.15 // seconds
	for i := range b.ghosts {
		g := &b.ghosts[i]
		g.alpha -= c.Delta / lasts
		at := b.at(v, snake.Spot{Seat: v.Seat, Cell: g.Point})
		c.Capsule(at, at.Add(boards.Toward(g.Out).Times(b.cells.Cell)), b.cells.Cell*0.72, theme.Background.Mix(theme.Good, g.alpha))
	}
	b.ghosts = slices.DeleteFunc(b.ghosts, func(g ghost) bool { return g.alpha <= 0 })
}
