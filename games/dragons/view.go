package dragons

import (
	"cmp"
	"slices"

	"lancade/games"
	"lancade/games/grid"
	"lancade/games/wire"
)

// View is what one seat knows: the units near it, and the battle in outline.
type View struct {
	Seat games.Seat `json:"seat"`
	Tick int        `json:"tick"`
	Outline
	Area Area `json:"area"` // the part of the board in sight

	// The living in sight, by seat and by ID, and the viewer's knight in any case.
	Knights []Knight `json:"knights"`
	Dragons []Dragon `json:"dragons"`
	Leaders []Leader `json:"leaders"` // the best scores, highest first

	// occupants is by cell of Area: 0 if free, 1 + an index into Knights, or
	// -1 - an index into Dragons. It is empty until first needed.
	occupants []int16
}

// Outline is what every seat knows.
type Outline struct {
	Board    grid.Size `json:"board"`
	Interval int       `json:"interval"` // ticks from one of a knight's deeds to the next
	Phase    Phase     `json:"phase"`
	Wave     int       `json:"wave"`  // counted from 1
	Waves    int       `json:"waves"` // 0 if endless
	// Arrival is the tick at which this wave came or, in a lull, the next comes.
	Arrival     int `json:"arrival"`
	Party       int `json:"party"`
	Standing    int `json:"standing"`
	DragonsLeft int `json:"dragons_left"`
	// The minimap. It is empty while the whole board is in sight.
	KnightSectors Sectors `json:"knight_sectors,omitzero"`
	DragonSectors Sectors `json:"dragon_sectors,omitzero"`
}

// Phase is where the battle is.
type Phase uint8

// The phases.
const (
	Fighting Phase = iota
	Lull           // between waves
	Won
	Lost
)

// Over reports whether the battle has ended.
func (p Phase) Over() bool { return p >= Won }

// MarshalText names the phase in JSON.
func (p Phase) MarshalText() ([]byte, error) {
	return []byte([...]string{"fighting", "lull", "won", "lost"}[p]), nil
}

// Leader is a line of the score table.
type Leader struct {
	Seat  games.Seat `json:"seat"`
	Score int        `json:"score"`
}

// Area is a rectangle of cells.
type Area struct {
	grid.Point // the first
	grid.Size
}

// Has reports whether a cell of the board lies in the area.
func (a Area) Has(cell grid.Point) bool { return a.Contains(cell.Sub(a.Point)) }

// SectorsAcross is how many parts the minimap cuts each side of the board into.
const SectorsAcross = 16

// Sectors is a set of the minimap's parts, a bit for each, row by row.
type Sectors [SectorsAcross * SectorsAcross / 8]byte

// Has reports whether the sector in a column and a row is in the set.
func (s *Sectors) Has(x, y int) bool { return s[(y*SectorsAcross+x)/8]>>(x%8)&1 == 1 }

func (s *Sectors) add(board grid.Size, cell grid.Point) {
	x, y := cell.X*SectorsAcross/board.W, cell.Y*SectorsAcross/board.H
	s[(y*SectorsAcross+x)/8] |= 1 << (x % 8)
}

// Large reports whether the board is more than a player can see at once.
func (o *Outline) Large() bool { return o.Board.W > Sight || o.Board.H > Sight }

// Knight returns a seat's knight, or nil if the view lacks it.
func (v *View) Knight(seat games.Seat) *Knight {
	lo, hi := 0, len(v.Knights)
	for lo < hi {
		if mid := (lo + hi) / 2; v.Knights[mid].Seat < seat {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	if lo == len(v.Knights) || v.Knights[lo].Seat != seat {
		return nil
	}
	return &v.Knights[lo]
}

// At returns who stands on a cell, if anyone in sight does.
func (v *View) At(cell grid.Point) (*Knight, *Dragon) {
	if !v.Area.Has(cell) {
		return nil, nil
	}
	switch n := *v.occupant(cell); {
	case n > 0:
		return &v.Knights[n-1], nil
	case n < 0:
		return nil, &v.Dragons[-1-n]
	}
	return nil, nil
}

func (v *View) free(cell grid.Point) bool { return v.Area.Has(cell) && *v.occupant(cell) == 0 }

// occupant returns the entry for a cell in sight.
func (v *View) occupant(cell grid.Point) *int16 {
	if len(v.occupants) == 0 {
		v.index()
	}
	return &v.occupants[v.Area.Index(cell.Sub(v.Area.Point))]
}

func (v *View) index() {
	v.occupants = slices.Grow(v.occupants, v.Area.Cells())[:v.Area.Cells()]
	clear(v.occupants)
	enter := func(u *Unit, n int) {
		if u.Health > 0 && v.Area.Has(u.Point) {
			v.occupants[v.Area.Index(u.Sub(v.Area.Point))] = int16(n)
		}
	}
	for i := range v.Knights {
		enter(&v.Knights[i].Unit, 1+i)
	}
	for i := range v.Dragons {
		enter(&v.Dragons[i].Unit, -1-i)
	}
}

// Code implements [wire.Value].
func (v *View) Code(c *wire.Codec) {
	c.Int(&v.Tick, 0, games.MaxTick)
	v.Seat.Code(c)
	v.codeOutline(c)
	v.Board.CodePoint(c, &v.Area.Point)
	c.Int(&v.Area.W, 1, v.Board.W-v.Area.X)
	c.Int(&v.Area.H, 1, v.Board.H-v.Area.Y)

	c.Len(&v.Leaders, maxLeaders)
	for i := range v.Leaders {
		c.Int(&v.Leaders[i].Seat, 0, games.MaxSeats-1)
		c.Int(&v.Leaders[i].Score, 0, games.MaxScore)
	}
	c.Len(&v.Dragons, maxDragons)
	for i := range v.Dragons {
		v.Dragons[i].code(c, v.Board)
	}
	c.Len(&v.Knights, games.MaxSeats)
	for i := range v.Knights {
		k := &v.Knights[i]
		if k.code(c, v.Board); k.Seat == v.Seat {
			k.codePrivate(c)
		}
	}
	if c.Reading() {
		v.occupants = v.occupants[:0]
		c.Require(slices.IsSortedFunc(v.Knights, func(a, b Knight) int { return cmp.Compare(a.Seat, b.Seat) }))
	}
}

func (o *Outline) codeOutline(c *wire.Codec) {
	c.Int(&o.Board.W, minSide, maxSide)
	c.Int(&o.Board.H, minSide, maxSide)
	c.Int(&o.Interval, 1, slowestInterval)
	c.Int(&o.Phase, Fighting, Lost)
	c.Int(&o.Wave, 1, games.MaxTick)
	c.Int(&o.Waves, 0, maxWaves)
	c.Int(&o.Arrival, 0, games.MaxTick)
	c.Int(&o.Party, 1, games.MaxSeats)
	c.Int(&o.Standing, 0, o.Party)
	c.Int(&o.DragonsLeft, 0, maxDragons)
	if o.Large() {
		c.Fixed(o.KnightSectors[:])
		c.Fixed(o.DragonSectors[:])
	} else if c.Reading() {
		o.KnightSectors, o.DragonSectors = Sectors{}, Sectors{}
	}
}

// CodeSelf implements [games.View]: where the knight is, and what it will do next.
func (v *View) CodeSelf(c *wire.Codec) {
	if k := v.Knight(v.Seat); k != nil {
		v.Board.CodePoint(c, &k.Point)
		k.queued.code(c)
	}
}
