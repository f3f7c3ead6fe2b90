package snake

import (
	"lancade/games"
	"lancade/games/grid"
	"lancade/games/wire"
)

// hint is what one tile's owner tells a neighbour directly. It holds only what
// the server will tell that neighbour anyway, a hop later.
type hint struct {
	Near      bool // the head is on the sender's tile...
	Line      int  // ...this far along the shared border
	Coming    bool // it will enter the neighbour's tile...
	EntryLine int
	EntryTick int
	Hold      int
	TailTick  int // when the tail entered the neighbour's tile, if on the last step
}

func (h *hint) Code(c *wire.Codec) {
	c.Flags(&h.Near, &h.Coming)
	c.Int(&h.Line, 0, maxTile-1)
	c.Int(&h.EntryLine, 0, maxTile-1)
	c.Int(&h.EntryTick, 0, games.MaxTick)
	c.Int(&h.Hold, 0, maxHold)
	c.Int(&h.TailTick, 0, games.MaxTick)
}

func neighbours(seats int, values games.Values, seat games.Seat) (all []games.Seat) {
	board := Board{Seats: seats, Pattern: Pattern(values[patternSetting])}
	for _, side := range grid.Dirs() {
		if neighbour, ok := board.Neighbour(seat, side); ok {
			all = append(all, neighbour)
		}
	}
	return all
}

// side returns where a seat's tile lies from the viewer's, or None if not next to it.
func (v *View) side(seat games.Seat) grid.Dir {
	for _, side := range grid.Dirs() {
		if v.Seat >= 0 && v.Board.Place(v.Seat).Step(side) == v.Board.Place(seat) && int(seat) < v.Board.Seats {
			return side
		}
	}
	return grid.None
}

// Along returns how far along a side of its tile a cell is.
func Along(side grid.Dir, cell grid.Point) int {
	if side.Offset().X == 0 {
		return cell.X
	}
	return cell.Y
}

// Edge is the inverse of Along, for the cells that touch that side.
func (b Board) Edge(side grid.Dir, line int) grid.Point {
	line = min(line, b.Size-1)
	return [...]grid.Point{
		grid.Up: {X: line}, grid.Down: {X: line, Y: b.Size - 1}, grid.Left: {Y: line}, grid.Right: {X: b.Size - 1, Y: line},
	}[side]
}

// Tell implements [games.Hinter].
func (v *View) Tell(to games.Seat, c *wire.Codec) {
	var h hint
	if side := v.side(to); side != grid.None {
		if h.Near = v.Steering(); h.Near {
			h.Line = Along(side, v.Head.Cell)
		}
		if h.Coming = v.Entry.Coming && v.Entry.Seat == to; h.Coming {
			h.EntryLine, h.EntryTick, h.Hold = Along(side, v.Entry.Cell), v.Entry.Tick, v.Entry.Hold
		}
		if tile := &v.Tiles[v.Seat]; tile.TailOut == side && v.Tick-tile.TailLeft < v.Period {
			h.TailTick = tile.TailLeft
		}
	}
	h.Code(c)
}

// Hear implements [games.Hinter]. A neighbour speaks only for their own border,
// and never against a head that is here.
func (v *View) Hear(from games.Seat, c *wire.Codec) {
	var h hint
	h.Code(c)
	side := v.side(from)
	if !c.Require(side != grid.None) || v.Phase > Poised {
		return
	}
	inward, tile := side.Opposite(), &v.Tiles[v.Seat]
	if h.TailTick > 0 && h.TailTick <= v.Tick && len(tile.Body) > 0 && tile.Body[0].In == inward {
		tile.Body[0].In = grid.None
		if !v.Head.Here {
			v.Stepped, v.NextStep = h.TailTick, h.TailTick+v.Period
		}
	}
	if v.Head.Here || v.Entry.Coming && v.Entry.Heading != inward {
		return
	}
	if h.Near {
		v.HeadNear, v.HeadMarker = true, v.Board.Edge(side, h.Line).Step(side)
	} else if v.HeadMarker == v.Board.Edge(side, max(Along(side, v.HeadMarker), 0)).Step(side) {
		v.HeadNear, v.HeadMarker = false, grid.Point{}
	}
	entry := Entry{}
	if h.Coming && h.EntryTick > v.Tick {
		entry = Entry{Coming: true, Spot: Spot{v.Seat, v.Board.Edge(side, h.EntryLine)}, Heading: inward, Tick: h.EntryTick, Hold: h.Hold}
		if entry.Spot == v.Entry.Spot {
			entry.Turns = v.Entry.Turns
		}
	}
	v.Entry = entry
	v.forgetBeat()
}
