package snake

import (
	"slices"

	"lancade/games"
	"lancade/games/grid"
	"lancade/games/wire"
)

// View is what one seat knows. Cells are counted within their tile.
//
// To draw it at a time t, in ticks, let f be (t - Stepped) / Period, at most 1.
// The head is f of the way from the cell behind it to Head.Cell, and the tail,
// unless Growing, is f of the way from its cell to the next.
type View struct {
	Board Board
	Seat  games.Seat // whose view this is; games.Watcher knows every tile
	Tick  int

	// Common knowledge.
	Score, Length, Lives int
	Period               int // ticks per step
	Phase                Phase
	// Notice is how many ticks each seat needs to see the head coming.
	Notice [maxSeats]uint8

	Tiles []Tile // by seat; empty where the viewer cannot see
	Head  Head
	Entry Entry

	// The beat, known while the head or the tail is in sight or about to be.
	Stepped  int  // the tick of the last step
	NextStep int  // the tick of the next, before any wait at a border; 0 if unknown
	Growing  bool // the tail will stay put on that step

	// Markers are cells just outside the viewer's tile.
	HeadNear    bool // the head is on an adjacent tile, in line with HeadMarker
	HeadMarker  grid.Point
	FoodMarkers []grid.Point

	Crashes []Crash // those in sight, oldest first
}

// Phase is what the snake is doing.
type Phase uint8

// The phases.
const (
	Moving  Phase = iota
	Poised        // laid out afresh, about to move
	Blocked       // predicted to crash, which only the server may declare
	Crashed       // a life is lost, and the wreck is on show
	Lost          // no life is left
	Won           // the snake fills the board
)

// Over reports whether the game has ended.
func (p Phase) Over() bool { return p >= Lost }

// Tile is one player's part of the board.
type Tile struct {
	Body []Segment // oldest first; the snake may cross a tile several times
	Food []grid.Point
	// HeadLeft is the tick at which the head last left, by the Out side of the
	// last segment. It takes a period to glide out of sight.
	HeadLeft int
	// TailLeft is the same for the tail, which left by the side TailOut.
	TailLeft int
	TailOut  grid.Dir
	Eaten    int // pieces of food eaten on this tile
}

// Segment is one cell of the snake.
type Segment struct {
	grid.Point
	In  grid.Dir `json:"in"`  // the heading into this cell; None at the tail
	Out grid.Dir `json:"out"` // the heading out of it; None at the head
}

// Head is the end that is steered.
type Head struct {
	Here bool // in sight; otherwise the rest is zero
	Spot
	Heading grid.Dir
	Turns   grid.Turns
	// Settled is the tick by which the tile's owner knows that the head really
	// came: the last owner could have turned it away until the last moment. A turn
	// waits for it, within the 200 ms of a border, and so is never taken back.
	// That shows only on a link that is slower than a step.
	Settled int
}

// Entry announces that the head, as it is steered now, will cross into another
// tile within two steps. Only the two tiles concerned know of it.
type Entry struct {
	Coming  bool
	Spot    // the first cell on the new tile
	Heading grid.Dir
	Tick    int
	Turns   grid.Turns // pressed early by the new tile's owner, who alone sees them
	Hold    int        // ticks that the head waits at the border, included in Tick
}

// Crash is where a life was lost: the head's last cell, and where it was going.
type Crash struct {
	Spot
	Heading grid.Dir
	Wall    bool // rather than the snake's own body
}

// Sees reports whether the viewer knows what is on a seat's tile.
func (v *View) Sees(seat games.Seat) bool { return v.Seat == games.Watcher || v.Seat == seat }

// Steering reports whether the head is on the viewer's own tile.
func (v *View) Steering() bool { return v.Head.Here && v.Head.Seat == v.Seat }

// Incoming reports whether the head is about to enter the viewer's own tile.
func (v *View) Incoming() bool { return v.Entry.Coming && v.Entry.Seat == v.Seat }

func (t *Tile) hasTail() bool { return len(t.Body) > 0 && t.Body[0].In == grid.None }

func (t *Tile) covers(cell grid.Point) bool {
	return slices.ContainsFunc(t.Body, func(s Segment) bool { return s.Point == cell })
}

// Code implements [wire.Value]. What changes on every step comes first and
// together, which keeps deltas short.
func (v *View) Code(c *wire.Codec) {
	c.Int(&v.Tick, 0, games.MaxTick)
	c.Int(&v.Stepped, 0, games.MaxTick)
	c.Int(&v.NextStep, 0, games.MaxTick)
	c.Flags(&v.Head.Here, &v.Entry.Coming, &v.Growing, &v.HeadNear)
	v.Board.Code(c)
	b := v.Board
	b.codeMarker(c, &v.HeadMarker)
	v.codeHead(c)
	c.Int(&v.Head.Settled, 0, games.MaxTick)
	b.codeSpot(c, &v.Entry.Spot)
	v.Entry.Heading.Code(c)
	v.Entry.Turns.Code(c)
	c.Int(&v.Entry.Tick, 0, games.MaxTick)
	c.Int(&v.Entry.Hold, 0, maxHold)
	c.Require((!v.Head.Here || v.Head.Heading != grid.None) && (!v.Entry.Coming || v.Entry.Heading != grid.None))

	c.Int(&v.Seat, games.Outsider, games.Seat(b.Seats-1))
	c.Int(&v.Score, 0, games.MaxScore)
	c.Int(&v.Length, 1, maxLength)
	c.Int(&v.Lives, 0, maxLives)
	c.Int(&v.Period, 1, slowestPeriod)
	c.Int(&v.Phase, Moving, Won)
	c.Fixed(v.Notice[:])

	c.Len(&v.FoodMarkers, maxFood)
	for i := range v.FoodMarkers {
		b.codeMarker(c, &v.FoodMarkers[i])
	}
	c.Len(&v.Crashes, maxLives)
	for i := range v.Crashes {
		b.codeSpot(c, &v.Crashes[i].Spot)
		v.Crashes[i].Heading.Code(c)
		c.Flags(&v.Crashes[i].Wall)
	}
	if c.Reading() {
		v.clearTiles()
	}
	for seat := range v.Tiles {
		if v.Sees(games.Seat(seat)) {
			v.Tiles[seat].code(c, b.Tile())
		}
	}
	c.Require(!v.Head.Here || len(v.Tiles[v.Head.Seat].Body) > 0)
}

// CodeSelf implements [games.View].
func (v *View) CodeSelf(c *wire.Codec) {
	c.Flags(&v.Head.Here)
	v.codeHead(c)
}

func (v *View) codeHead(c *wire.Codec) {
	v.Board.codeSpot(c, &v.Head.Spot)
	v.Head.Heading.Code(c)
	v.Head.Turns.Code(c)
}

// clearTiles leaves one empty tile per seat, and keeps their memory.
func (v *View) clearTiles() {
	v.Tiles = slices.Grow(v.Tiles[:0], v.Board.Seats)[:v.Board.Seats]
	for i, tile := range v.Tiles {
		v.Tiles[i] = Tile{Body: tile.Body[:0], Food: tile.Food[:0]}
	}
}

func (t *Tile) code(c *wire.Codec, size grid.Size) {
	c.Int(&t.HeadLeft, 0, games.MaxTick)
	c.Int(&t.TailLeft, 0, games.MaxTick)
	t.TailOut.Code(c)
	c.Int(&t.Eaten, 0, games.MaxScore)
	c.Len(&t.Food, maxFood)
	for i := range t.Food {
		size.CodePoint(c, &t.Food[i])
	}
	c.Len(&t.Body, size.Cells())
	for i := range t.Body {
		s := &t.Body[i]
		size.CodePoint(c, &s.Point)
		const kinds = grid.Left + 1
		sides := s.In*kinds + s.Out
		c.Int(&sides, 0, kinds*kinds-1)
		s.In, s.Out = sides/kinds, sides%kinds
	}
}
