package battlesnake

import (
	"lancade/games"
	"lancade/games/grid"
	"lancade/games/wire"
)

// Nobody stands where a snake's number is asked for and there is none.
const Nobody = -1

// Snake is one snake. One that is out stays as it was at that moment.
type Snake struct {
	Body   []Cell // head first; segments may stack
	Health int
	Fate   Fate
}

// Fate is how a snake went out. The zero value is that it has not.
type Fate struct {
	Cause Cause
	By    int // the snake credited, if the cause is a collision with one
	Turn  int // the first that it did not see alive
}

// Cause is why a snake is out.
type Cause uint8

// The causes.
const (
	Alive Cause = iota
	Hazard
	OutOfHealth
	WallCollision
	SelfCollision
	BodyCollision
	HeadCollision
)

// String returns the official name.
func (c Cause) String() string {
	return [...]string{"", "hazard", "out-of-health", "wall-collision", "snake-self-collision", "snake-collision", "head-collision"}[c]
}

// Credited reports whether the fate names a snake.
func (f Fate) Credited() bool { return f.Cause >= SelfCollision }

// Alive reports whether the snake is still in the game.
func (s *Snake) Alive() bool { return s.Fate.Cause == Alive }

// Head returns the first segment.
func (s *Snake) Head() Cell { return s.Body[0] }

func (s *Snake) tail() Cell { return s.Body[len(s.Body)-1] }

// doubled reports whether the tail will stay where it is on the next move.
func (s *Snake) doubled() bool { return len(s.Body) > 1 && s.tail() == s.Body[len(s.Body)-2] }

// Heading returns the way from neck to head, or Up if there is none.
func (r *Rules) Heading(s *Snake) grid.Dir {
	if len(s.Body) > 1 && s.Body[1] != s.Head() {
		if heading := r.Toward(s.Body[1], s.Head()); heading != grid.None {
			return heading
		}
	}
	return grid.Up
}

// Move carries a snake one square, at the cost of one health.
func (r *Rules) Move(s *Snake, move grid.Dir) {
	head := r.Next(s.Head(), move)
	copy(s.Body[1:], s.Body)
	s.Body[0] = head
	s.Health--
}

// Eat restores a snake's health and doubles its tail.
func (s *Snake) Eat() {
	s.Health = MaxHealth
	if len(s.Body) < MaxLength {
		s.Body = append(s.Body, s.tail())
	}
}

// Constrict feeds a snake that is not growing already.
func (s *Snake) Constrict() {
	if s.Health = MaxHealth; !s.doubled() {
		s.Eat()
	}
}

func (r *Rules) codeSnake(c *wire.Codec, s *Snake) {
	c.Int(&s.Health, 0, MaxHealth)
	c.Int(&s.Fate.Cause, Alive, HeadCollision)
	margin := int8(0)
	if s.Alive() {
		s.Fate = Fate{}
	} else {
		c.Int(&s.Fate.By, 0, MaxSnakes-1)
		c.Int(&s.Fate.Turn, 0, games.MaxTick)
		margin = 1
	}
	r.codeCells(c, &s.Body, MaxLength, margin)
	c.Require(len(s.Body) > 0)
}
