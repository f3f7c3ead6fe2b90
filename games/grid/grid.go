// Package grid has the cells, directions and steering that board games share.
// X grows to the right and Y downward.
package grid

import "lancade/games/wire"

// Point is a cell.
type Point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the offset from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p scaled by n.
func (p Point) Times(n int) Point { return Point{p.X * n, p.Y * n} }

// Step returns the next cell in a direction.
func (p Point) Step(d Dir) Point { return p.Add(d.Offset()) }

// Distance counts the steps from p to q.
func (p Point) Distance(q Point) int {
	return max(p.X-q.X, q.X-p.X) + max(p.Y-q.Y, q.Y-p.Y)
}

// Size is the extent of a board whose first cell is (0, 0).
type Size struct {
	W int `json:"w"`
	H int `json:"h"`
}

// Cells counts the board's cells.
func (s Size) Cells() int { return s.W * s.H }

// Contains reports whether p is on the board.
func (s Size) Contains(p Point) bool { return p.X >= 0 && p.Y >= 0 && p.X < s.W && p.Y < s.H }

// Index numbers the cells row by row.
func (s Size) Index(p Point) int { return p.Y*s.W + p.X }

// At is the inverse of Index.
func (s Size) At(index int) Point { return Point{index % s.W, index / s.W} }

// Wrap brings a point that left by one edge in by the opposite one.
func (s Size) Wrap(p Point) Point { return Point{(p.X%s.W + s.W) % s.W, (p.Y%s.H + s.H) % s.H} }

// CodePoint codes a cell of the board.
func (s Size) CodePoint(c *wire.Codec, p *Point) {
	c.Int(&p.X, 0, s.W-1)
	c.Int(&p.Y, 0, s.H-1)
}

// Dir is a heading. Its values double as a game's press codes.
type Dir uint8

// The headings, clockwise.
const (
	None Dir = iota
	Up
	Right
	Down
	Left
)

// Dirs returns the four headings, clockwise from Up.
func Dirs() [4]Dir { return [4]Dir{Up, Right, Down, Left} }

// DirOf reads a press code as a heading; any other code is None.
func DirOf(press uint16) Dir {
	if press > uint16(Left) {
		return None
	}
	return Dir(press)
}

// Offset is one step in this direction.
func (d Dir) Offset() Point {
	return [...]Point{Up: {0, -1}, Right: {1, 0}, Down: {0, 1}, Left: {-1, 0}}[d]
}

// Turned returns d after some quarter turns clockwise; -1 is a left turn.
func (d Dir) Turned(quarters int) Dir {
	if d == None {
		return None
	}
	return Dir((int(d-Up)+quarters)&3) + Up
}

// Opposite returns the reverse of d.
func (d Dir) Opposite() Dir { return d.Turned(2) }

func (d Dir) String() string { return [...]string{"none", "up", "right", "down", "left"}[d] }

// MarshalText names the direction in JSON.
func (d Dir) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// Code implements [wire.Value].
func (d *Dir) Code(c *wire.Codec) { c.Int(d, None, Left) }
