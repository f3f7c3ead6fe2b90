package dark

import (
	"lancade/games"
	"lancade/games/battlesnake"
	"lancade/games/flashlight"
	"lancade/games/grid"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
)

// hungry is the health below which the player is warned.
const hungry = 25

// effects is the emphasis that events get, and what it takes to notice them.
type effects struct {
	particles paint.Particles
	// Each jumps to 1 at an event and fades.
	gulp, pain, jolt float64

	health    int // confirmed
	mealTurn  int // the last on which the player ate, as predicted
	steered   grid.Dir
	cheered   bool
	alarmedAt float64                     // when a rival last came out of the dark, on the canvas's clock
	gone      [battlesnake.MaxSnakes]bool // known to be out
}

// notice starts the effects of a new turn, before it enters the memory.
func (b *board) notice(s *boards.Scene, v *flashlight.View) {
	for _, food := range v.Food {
		if sq := &b.squares[v.Index(food)]; !v.Lit(food) || sq.lit && !sq.food {
			b.particles.Ripple(b.at(food), b.cells.Cell*1.6, theme.Danger)
		}
	}
	for id := range min(len(s.Round.Seats), len(b.trails)) {
		t, seen, seat := &b.trails[id], v.Snake(id), games.Seat(id)
		switch {
		case seen != nil && !seen.Alive() && seen.Fate.Turn == v.Turn:
			t.diedAt = s.Canvas.Time
			b.crash(s, v, seat, seen.Body, fate(s, seen))
		case seen == nil && t.alive && t.headSeen && v.You != battlesnake.Nobody &&
			v.Filter.Shows(v.Distance(t.head, v.Snake(v.You).Head())+1):
			// No move could have taken that head out of the light.
			b.crash(s, v, seat, []battlesnake.Cell{t.head}, s.Canvas.Join(s.Name(seat), " went out in your light"))
		case seen != nil && id != v.You && seen.Alive() && !seen.Headless:
			if b.squares[v.Index(seen.Head())].food {
				b.particles.Burst(b.at(seen.Head()), 10, b.cells.Cell*1.4, theme.Danger)
			}
			if !t.headSeen && !v.Whole && s.Canvas.Time > b.alarmedAt+2 {
				b.alarmedAt = s.Canvas.Time
				b.particles.Ripple(b.at(seen.Head()), b.cells.Cell*1.5, s.Look(seat).Color)
				s.Sound.PlayAt(sound.Incoming, boards.Pan(b.at(seen.Head()), b.area))
			}
		}
	}

	you := v.Snake(v.You)
	if you == nil || !you.Alive() {
		return
	}
	if v.Distance(b.trails[v.You].head, you.Head()) > 1 {
		clear(b.squares) // it has been put somewhere new
	}
	if you.Health < b.health-1 || you.Health <= hungry && you.Health%5 == 0 {
		b.pain = 1
		s.Sound.Play(sound.Stomp)
	}
	b.health = you.Health
}

func (b *board) crash(s *boards.Scene, v *flashlight.View, seat games.Seat, body []battlesnake.Cell, news string) {
	at, colour := b.at(body[0]), s.Look(seat).Color
	b.particles.Burst(at, 36, b.cells.Cell*3, colour)
	b.particles.Ripple(at, b.cells.Cell*3, colour)
	for _, cell := range body[:min(len(body), 24)] {
		b.particles.Burst(b.at(cell), 3, b.cells.Cell, colour)
	}
	b.gone[seat], b.jolt = true, max(b.jolt, 0.5+0.5*paint.One(int(seat) == v.You))
	b.tell(s.Canvas, news, seat)
	s.Sound.PlayAt(sound.Crash, boards.Pan(at, b.area))
}

// feel answers the player's own deeds at once, from the prediction.
func (b *board) feel(s *boards.Scene, v *flashlight.View) {
	dt := s.Canvas.Delta
	b.gulp, b.pain, b.jolt = max(b.gulp-dt*3, 0), max(b.pain-dt*2.5, 0), max(b.jolt-dt*2.5, 0)
	if winner := survivor(v); v.Over && winner != nil && !b.cheered {
		b.particles.Confetti(b.area, 90)
		if games.Seat(winner.ID) == s.Seat && !s.Round.Final {
			s.Sound.Play(sound.Win)
		}
	}
	if b.cheered = v.Over; !v.Steers() {
		return
	}
	if b.heading != b.steered && b.steered != grid.None {
		s.Sound.Play(sound.Turn)
	}
	b.steered = b.heading
	if turn := v.Turn + v.Ahead; turn > b.mealTurn && v.Own.Health == battlesnake.MaxHealth && !v.Ruleset.Constricts() {
		b.mealTurn, b.gulp = turn, 1
		boards.Gulp(s, &b.particles, b.at(v.Own.Head()), b.cells.Cell, b.area)
	}
}

// survivor returns the first snake in sight that is alive, or nil.
func survivor(v *flashlight.View) *battlesnake.Seen {
	for i := range v.Snakes {
		if v.Snakes[i].Alive() {
			return &v.Snakes[i]
		}
	}
	return nil
}
