// Package boards is what one game's drawing implements, and the parts that
// drawings share. Each game's own is a package below this one.
package boards

import (
	"unicode/utf8"

	"lancade/games"
	"lancade/games/grid"
	"lancade/lobby/room"
	"lancade/netcode"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
)

// Art is all that the screens know of how one game looks.
type Art struct {
	// NewBoard returns the drawing of one round.
	NewBoard func() Board
	// Card draws the game's picture to fill r, which may be a wide card or a
	// small square. It may move with the canvas's time.
	Card func(c *paint.Canvas, r paint.Rect)
	// Keys names the controls in one line, for the device last used.
	Keys func(c *paint.Canvas, in *input.State) string
	// LeftRight offers players the choice that is [input.State.LeftRight].
	LeftRight bool
}

// Board draws one round, and turns the player's actions into its inputs. Each of a
// scene's views is sound in itself, but a broken server can make them disagree with
// each other and with the round, even about how many seats there are.
type Board interface {
	// Controls returns what the player holds, and appends what they pressed in
	// this frame to presses. It is called before Draw, unless a menu is open.
	Controls(in *input.State, presses []uint16) (held uint16, pressed []uint16)
	// Draw draws the scene over the whole canvas, with its HUD and its sounds.
	// Chat appears in the bottom right corner, [ChatWidth] wide.
	Draw(s *Scene)
	// DrawFinal draws the ended round inside r, for a team's results.
	DrawFinal(s *Scene, r paint.Rect)
}

// Pointer is a board on which players can point at spots, which it numbers as it likes.
type Pointer interface {
	// Point returns the spot that the player points at in this frame, if any.
	Point(s *Scene) (spot uint16, ok bool)
	// Pointed takes a spot that a seat's player pointed at. It may be any number.
	Pointed(from games.Seat, spot uint16)
}

// ChatWidth is the room that chat takes during play.
const ChatWidth = 290

// Scene is one frame of a round.
type Scene struct {
	Canvas   *paint.Canvas
	Input    *input.State
	Sound    *sound.Player
	Frame    netcode.Frame
	Round    *room.Round
	Settings games.Values
	Seat     games.Seat // the player's; games.Watcher without one
	Best     int        // the player's best team score before this round
	Replay   bool       // the board's controls do nothing

	// Spotlight is for Draw to set: where the player must look as the round
	// starts. The countdown keeps clear of it.
	Spotlight paint.Vec
}

// Look returns the colour and shape of whoever plays a seat.
func (s *Scene) Look(seat games.Seat) theme.Look { return theme.Player(s.Round.Seat(seat).Slot) }

// Name returns who plays a seat.
func (s *Scene) Name(seat games.Seat) string { return s.Round.Seat(seat).Name }

// Banked returns a seat's score from the match's earlier rounds.
func (s *Scene) Banked(seat games.Seat) int {
	return s.Round.Seat(seat).Score - s.Round.Seat(seat).Points
}

// CountingDown reports whether the round has yet to start.
func (s *Scene) CountingDown() bool { return s.Frame.Tick < 0 }

// Toward returns one step in a direction.
func Toward(d grid.Dir) paint.Vec { return paint.V(float64(d.Offset().X), float64(d.Offset().Y)) }

// Pan returns where between the speakers to play what happens at a point of a board's area.
func Pan(at paint.Vec, area paint.Rect) float64 { return (at.X - area.Center().X) / area.W * 1.6 }

// Turns appends this frame's direction presses, as [grid.Dir] codes, for
// something that will have a heading once its queued turns are made.
func Turns(in *input.State, heading grid.Dir, presses []uint16) []uint16 {
	first := len(presses)
	for _, p := range in.Presses {
		if p.Action.IsDirection() && !p.Repeat {
			presses = append(presses, uint16(p.Action))
		}
	}
	// The system does not tell which of two keys in one frame came first, but
	// only one order makes two turns of them.
	if pair := presses[first:]; len(pair) == 2 {
		if d := grid.DirOf(pair[0]); d == heading || d == heading.Opposite() {
			pair[0], pair[1] = pair[1], pair[0]
		}
	}
	return presses
}

// SteeringKeys names the controls that give directions.
func SteeringKeys(c *paint.Canvas, in *input.State) string {
	if in.Gamepad {
		return "Stick or D-pad"
	}
	up, left, down, right := in.Name(input.Up), in.Name(input.Left), in.Name(input.Down), in.Name(input.Right)
	if letters := c.Join(up, left, down, right); utf8.RuneCountInString(letters) == 4 {
		return c.Join("Arrows or ", letters)
	}
	return c.Join("Arrows or ", up, ", ", left, ", ", down, ", ", right)
}
