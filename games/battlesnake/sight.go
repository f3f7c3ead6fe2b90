package battlesnake

import (
	"slices"

	"lancade/games"
	"lancade/games/wire"
)

// The flashlight's reach, in moves.
const (
	DefaultRadius = 5
	MaxRadius     = 2 * MaxSide
)

// Filter is the layer that keeps things from a snake. The zero value is none.
//
// A filter can only remove. It never meets a game or a sight, and only answers
// yes or no; [Game.See] does the copying, and copies the rules without asking.
type Filter struct {
	Radius int // of the flashlight
}

// FilterNames returns the filters' names: none, then the flashlight.
func FilterNames() []string { return []string{"none", "flashlight"} }

// ParseFilter reads a name as a person types it. The radius is for a flashlight.
func ParseFilter(name string, radius int) (Filter, error) {
	on, err := parse[uint8]("the filter", FilterNames(), name)
	return Filter{Radius: int(on) * radius}, err
}

func (f Filter) String() string { return FilterNames()[min(f.Radius, 1)] }

// Hides reports whether the filter removes anything. One that does also
// withholds the length and health of rivals.
func (f Filter) Hides() bool { return f.Radius > 0 }

// Shows reports whether a snake is told what lies at a distance from its head.
func (f Filter) Shows(distance int) bool { return !f.Hides() || distance <= f.Radius }

// Sight is what one snake is told of a turn: all that either protocol sends it.
// It has no room for annotations.
type Sight struct {
	Rules
	Turn int
	// You is the viewer's own snake, or Nobody. It is in Snakes, whole, even when out.
	You     int
	Whole   bool   // nothing was removed
	Snakes  []Seen // in order of ID
	Food    []Cell
	Hazards []Patch
}

// Seen is what shows of a snake. Of a rival in the dark, Body has only the lit
// segments, in their order, and Health is 0.
type Seen struct {
	ID int
	Snake
	Whole    bool // the body is complete and the health is told
	Headless bool // the head is in the dark
}

// Patch is the hazards on one square.
type Patch struct {
	Cell
	Depth int `json:"depth"`
}

// Snake returns what shows of a snake, or nil.
func (s *Sight) Snake(id int) *Seen {
	for i := range s.Snakes {
		if s.Snakes[i].ID == id {
			return &s.Snakes[i]
		}
	}
	return nil
}

// Lit reports whether the viewer would have been told of anything on a square.
func (s *Sight) Lit(c Cell) bool {
	you := s.Snake(s.You)
	return s.Whole || you != nil && s.Filter.Shows(s.Distance(you.Head(), c))
}

// See overwrites sight with what a snake is told. Nobody is told only what
// every snake is. The light of a snake that is out stays where it fell.
func (g *Game) See(you int, sight *Sight) { g.see(you, g.Filter, sight) }

// SeeAll overwrites sight with the whole board.
func (g *Game) SeeAll(you int, sight *Sight) { g.see(you, Filter{}, sight) }

func (g *Game) see(you int, filter Filter, sight *Sight) {
	whole, eye := !filter.Hides(), Cell{}
	if you != Nobody {
		eye = g.Snakes[you].Head()
	}
	lit := func(c Cell) bool { return whole || you != Nobody && filter.Shows(g.Distance(eye, c)) }
	*sight = Sight{
		Rules: g.Rules, Turn: g.Turn, You: you, Whole: whole,
		Snakes: sight.Snakes[:0], Food: sight.Food[:0], Hazards: sight.Hazards[:0],
	}
	for id := range g.Snakes {
		s := &g.Snakes[id]
		if id != you && !whole && (!s.Alive() || !slices.ContainsFunc(s.Body, lit)) {
			continue
		}
		seen := sight.Add(id)
		if id == you || whole {
			seen.Body, seen.Health, seen.Fate, seen.Whole = append(seen.Body, s.Body...), s.Health, s.Fate, true
			continue
		}
		seen.Headless = !lit(s.Head())
		for _, segment := range s.Body {
			if lit(segment) {
				seen.Body = append(seen.Body, segment)
			}
		}
	}
	for i, food := range g.Food {
		if lit(food) || i >= len(g.Food)-g.fresh {
			sight.Food = append(sight.Food, food)
		}
	}

	// A flashlight needs only the rows that it reaches.
	for y := range int8(g.Size.H) {
		if !lit(Cell{eye.X, y}) {
			continue
		}
		for x := range int8(g.Size.W) {
			if c := (Cell{x, y}); g.Hazards(c) > 0 && lit(c) {
				sight.Hazards = append(sight.Hazards, Patch{c, g.Hazards(c)})
			}
		}
	}
}

// Add appends a snake of which nothing is known yet, reusing memory.
func (s *Sight) Add(id int) *Seen {
	s.Snakes = slices.Grow(s.Snakes, 1)[:len(s.Snakes)+1]
	seen := &s.Snakes[len(s.Snakes)-1]
	*seen = Seen{ID: id, Body: seen.Body[:0]}
	return seen
}

// Code implements [wire.Value].
func (s *Sight) Code(c *wire.Codec) {
	c.Int(&s.Turn, 0, games.MaxTick)
	s.Rules.Code(c)
	c.Int(&s.You, Nobody, MaxSnakes-1)
	c.Flags(&s.Whole)
	c.Len(&s.Snakes, MaxSnakes)
	for i := range s.Snakes {
		seen := &s.Snakes[i]
		c.Int(&seen.ID, 0, MaxSnakes-1)
		c.Flags(&seen.Whole, &seen.Headless)
		s.codeSnake(c, &seen.Snake)
	}
	c.Require(s.You == Nobody || s.Snake(s.You) != nil)
	s.codeCells(c, &s.Food, maxCells, 0)
	c.Len(&s.Hazards, maxCells)
	for i := range s.Hazards {
		s.codePatch(c, &s.Hazards[i])
	}
}

func (r *Rules) codePatch(c *wire.Codec, p *Patch) {
	r.codeCell(c, &p.Cell, 0)
	c.Int(&p.Depth, 0, maxDepth)
}
