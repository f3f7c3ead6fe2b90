package battlesnake

import "lancade/games/wire"

// Mark is an annotation: a layer's note on some squares, for those who watch.
// Whoever draws it needs to know nothing of why it is there.
type Mark struct {
	Cell
	// Reach widens the mark to every square within so many moves, which keeps a
	// whole flashlight to a few bytes.
	Reach  int    `json:"reach"`
	Snake  int    `json:"snake"`  // whose colour it has, or Nobody...
	Colour uint32 `json:"colour"` // ...and then it has this one, as 0xRRGGBB
}

const (
	foodColour = 0xFF5470
	maxMarks   = 8 * MaxSnakes
)

// Annotate appends what the three layers have to say about this turn.
func (g *Game) Annotate(marks []Mark) []Mark {
	for id := range g.Snakes {
		switch s := &g.Snakes[id]; {
		case !s.Alive() && g.Contains(s.Head()): // the ruleset's: where a snake went out
			marks = append(marks, Mark{Cell: s.Head(), Snake: id})
		case s.Alive() && g.Filter.Hides(): // the filter's: what a snake sees
			marks = append(marks, Mark{Cell: s.Head(), Reach: g.Filter.Radius, Snake: id})
		}
	}
	return g.layer.annotate(g, marks)
}

// CodeMarks codes the annotations of a game with these rules.
func (r *Rules) CodeMarks(c *wire.Codec, marks *[]Mark) {
	c.Len(marks, maxMarks)
	for i := range *marks {
		m := &(*marks)[i]
		r.codeCell(c, &m.Cell, 0)
		c.Int(&m.Reach, 0, MaxRadius)
		c.Int(&m.Snake, Nobody, MaxSnakes-1)
		c.Int(&m.Colour, 0, 0xFFFFFF)
	}
}
