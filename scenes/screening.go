package scenes

import (
	"sync"

	"lancade/games"
	"lancade/lobby/room"
	"lancade/netcode"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// Screening is a game of turns that is played outside any room, as fast as its
// players answer, and is shown at a pace that people can follow.
type Screening struct {
	Game  string
	Names []string // by seat

	mu    sync.Mutex
	turns []screenedTurn
}

type screenedTurn struct {
	view        games.View
	tick, ticks int
}

// Add appends a watcher's view of the next turn, which begins at a tick and
// lasts some more. It is safe from any goroutine.
func (s *Screening) Add(view games.View, tick, ticks int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.turns = append(s.turns, screenedTurn{view, tick, ticks})
}

func (s *Screening) sofar() []screenedTurn {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.turns
}

// projector shows a screening.
type projector struct {
	*App
	screening *Screening
	board     boards.Board
	scene     boards.Scene
	tickRate  float64

	turn     int
	progress float64 // ticks into the turn
	paused   bool
	speed    int
}

func newProjector(a *App, s *Screening) *projector {
	round := &room.Round{Number: 1}
	for slot, name := range s.Names {
		round.Seats = append(round.Seats, room.Seat{Name: name, Slot: slot, Bot: true})
	}
	game, _ := a.games.Find(s.Game) // the program names one of its own
	return &projector{
		App: a, screening: s, board: a.art[s.Game].NewBoard(), tickRate: float64(game.TickRate), speed: 1,
		scene: boards.Scene{Canvas: a.canvas, Input: a.input, Sound: a.sound, Round: round, Seat: games.Watcher},
	}
}

func (p *projector) frame() {
	p.show("screening")
	c, turns := p.canvas, p.screening.sofar()
	if p.ui.Back() {
		p.quit = true
	}
	if len(turns) == 0 {
		p.ui.Spinner(c.Bounds().At(0.5, 0.46))
		c.Text("Waiting for the snakes to start", c.Bounds().At(0.5, 0.53), paint.Plain(19, theme.Quiet).Centered())
		return
	}
	p.advance(turns)
	now := turns[p.turn]
	p.scene.Frame = netcode.Frame{Tick: float64(now.tick) + p.progress, Own: netcode.Span{From: now.view, To: now.view}, Confirmed: now.view}
	p.board.Draw(&p.scene)
	p.drawControls(len(turns))
}

func (p *projector) advance(turns []screenedTurn) {
	const fastest = 16
	last := len(turns) - 1
	for _, press := range p.input.Presses {
		switch press.Action {
		case input.Primary, input.Confirm:
			if p.paused = !p.paused && p.turn < last; p.turn == last && !press.Repeat {
				p.turn, p.progress = 0, 0
			}
		case input.Right:
			if p.paused = true; p.turn < last {
				p.turn, p.progress = p.turn+1, 0
			}
		case input.Left:
			p.paused, p.turn = true, max(p.turn-1, 0)
		case input.Up:
			p.speed = min(p.speed*2, fastest)
		case input.Down:
			p.speed = max(p.speed/2, 1)
		default:
		}
	}
	p.progress += p.canvas.Delta * p.tickRate * float64(p.speed)
	for !p.paused && p.turn < last && p.progress >= float64(turns[p.turn].ticks) {
		p.turn, p.progress = p.turn+1, p.progress-float64(turns[p.turn].ticks)
	}
	p.progress = min(p.progress, float64(turns[p.turn].ticks))
}

// drawControls takes the corner that chat has in a room.
func (p *projector) drawControls(turns int) {
	c := p.canvas
	r := paint.R(c.Bounds().W-boards.ChatWidth+40, c.Bounds().H-170, boards.ChatWidth-76, 130)
	state, action := c.Join("Playing at ", c.Number(p.speed), "×"), " pauses"
	if p.turn == turns-1 {
		action = " starts again"
	} else if p.paused {
		state, action = "Paused", " plays"
	}
	for _, line := range [...]string{c.Join(p.input.Name(input.Primary), action), "Left and right step", "Up and down set the speed"} {
		c.Label(line, r.CutTop(24), paint.Plain(15, theme.Quiet))
	}
	boards.Meter(c, r, state, float64(p.turn)/float64(max(turns-1, 1)), theme.Accent)
}
