package flashlight

import (
	"lancade/games"
	"lancade/games/grid"
	"lancade/games/wire"
)

// Move returns the input that sets the coming turn's move outright, as
// Battlesnake's bots do. Unlike a person's key it can reverse the snake.
func Move(move grid.Dir) games.Input { return games.Input{Press: uint16(move + grid.Left)} }

// Steering is where a snake is going.
type Steering struct {
	Heading grid.Dir // of the last move, or the aim before the first
	Turns   grid.Turns
}

// Next returns the coming turn's move.
func (s *Steering) Next() grid.Dir { return s.Turns.Next(s.Heading) }

// press takes an input. A snake that has yet to move can be aimed anywhere.
func (s *Steering) press(in games.Input, moved bool) {
	switch turn := grid.DirOf(in.Press); {
	case in.Press == 0:
	case turn == grid.None:
		if move := grid.DirOf(in.Press - uint16(grid.Left)); move != grid.None {
			s.Turns = grid.Turns{move}
		}
	case moved:
		s.Turns.Push(turn, s.Heading)
	default:
		*s = Steering{Heading: turn}
	}
}

func (s *Steering) pop() grid.Dir {
	s.Heading = s.Turns.Pop(s.Heading)
	return s.Heading
}

// Code implements [wire.Value].
func (s *Steering) Code(c *wire.Codec) {
	s.Heading.Code(c)
	s.Turns.Code(c)
}

// Beat is when turns fall.
type Beat struct {
	Tick   int
	Period int // ticks per turn
}

// TickOf returns the tick that begins a turn, by making the moves of the one before.
func (b Beat) TickOf(turn int) int { return leadIn + turn*b.Period }
