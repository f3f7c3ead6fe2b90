package scenes

import (
	"lancade/games"
	"lancade/lobby/room"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
)

const (
	watchBarHeight = 60
	tourStop       = 8 // seconds on each view
	wholeBoard     = "Whole board"
)

// watch is how a member without a seat looks at the rounds.
type watch struct {
	follows room.ID // room.Server for the whole board
	touring bool    // the views take turns by themselves, for a screen that nobody sits at
	since   float64
}

// nextView returns the view some steps on, in the ring of the whole board and the seats.
func nextView(from games.Seat, steps, seats int) games.Seat {
	return games.Seat((int(from)+1+steps+seats+1)%(seats+1) - 1)
}

// viewpoint returns the seat whose view the server sends this member.
func (s *stay) viewpoint() games.Seat {
	if s.now.Seat != games.Watcher || !s.now.OpenToWatchers(s.now.Rules) {
		return s.now.Seat
	}
	return s.now.Round.Followed(s.watch.follows)
}

// drawWatched draws the round above a watcher's bar, which then covers none of it.
func (s *stay) drawWatched() {
	c := s.canvas
	bar := c.Above(watchBarHeight, s.drawRound)
	drawBarGround(c, bar)
	middle := paint.Around(bar.Center(), 400, bar.H)
	left := paint.R(24, bar.Y+8, middle.X-40, bar.H-16)
	c.Label(s.watching(), left.CutTop(24), paint.Plain(16, theme.Text))
	if !s.now.OpenToWatchers(s.now.Rules) {
		c.Label("The host can open this game to watchers in the lobby", left, paint.Plain(14, theme.Quiet))
		if !s.now.Round.Over {
			c.Label("Secrets show when the round ends", middle, paint.Bold(24, theme.Quiet).Centered())
		}
		return
	}
	tour := " tour of the views"
	if s.watch.touring {
		tour = " stops the tour"
		c.Box(paint.R(bar.X, bar.Y, bar.W*paint.Clamp((c.Time-s.watch.since)/tourStop), 2), theme.Accent)
	}
	c.Label(c.Join(s.input.Name(input.Next), " next view · ", s.input.Name(input.Secondary), tour), left, paint.Plain(14, theme.Quiet))

	back, on := middle.CutLeft(44), middle.CutRight(44)
	c.Chevron(back.Center(), paint.V(-1, 0), 9, theme.Accent)
	c.Chevron(on.Center(), paint.V(1, 0), 9, theme.Accent)
	if seat := s.viewpoint(); seat == games.Watcher || s.now.Round.Over && !s.now.Rules.Vast {
		c.Label(wholeBoard, middle, paint.Bold(30, theme.Text).Centered())
	} else {
		player := s.now.Round.Seat(seat)
		look := theme.Player(player.Slot)
		boards.Tag(c, middle.Center(), look, player.Name, paint.Bold(30, look.Color).Centered().Within(middle.W))
	}
	if !s.chat.open {
		s.switchView(back, on)
	}
}

func drawBarGround(c *paint.Canvas, bar paint.Rect) {
	c.Box(bar, theme.Panel)
	c.Box(bar.CutTop(2), theme.Line)
}

// switchView takes keys, and clicks on the arrows. Those take no focus, whose ring
// would stay on a projector all evening. The arrow keys are left to the game, whose
// camera they may steer.
func (s *stay) switchView(back, on paint.Rect) {
	c, u, w, pointer := s.canvas, s.ui, &s.watch, s.input.Pointer
	clicked := func(r paint.Rect) bool {
		return pointer.Clicked && u.Live() && r.Contains(c.Logical(pointer.X, pointer.Y))
	}
	seat, seats := s.viewpoint(), len(s.now.Round.Seats)
	switch {
	case u.Take(input.Previous) || clicked(back):
		seat, w.touring = nextView(seat, -1, seats), false
	case u.Take(input.Next) || clicked(on):
		seat, w.touring = nextView(seat, 1, seats), false
	case u.Take(input.Home):
		seat, w.touring = games.Watcher, false
	case u.Take(input.Secondary):
		w.touring = !w.touring
	case w.touring && c.Time-w.since >= tourStop:
		seat = nextView(seat, 1, seats)
	default:
		return
	}
	s.sound.Play(sound.Move)
	w.follows, w.since = s.now.Round.Seat(seat).Member, c.Time
	s.visit.Client.Follow(w.follows)
}

// follow makes the scene that of the player whom a watcher follows.
func (s *stay) follow(scene *boards.Scene) {
	scene.Seat = s.viewpoint()
	if scene.Seat != s.now.Seat && s.now.Rules.Others == games.Interpolated {
		// Without their input, a player is no easier to predict than the others are.
		scene.Frame.Own, scene.Frame.Revised = scene.Frame.Others, nil
	}
}
