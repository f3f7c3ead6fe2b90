package hideseek

import (
	"math"
	"strings"

	"lancade/assets"
	"lancade/games/grid"
	"lancade/games/wire"
)

// Map names a designed map, or the generator.
type Map uint8

// The maps.
const (
	anyMap Map = iota
	Manor
	Garden
	Depot
	Generated
)

// Plan is all that a level is built from, and all of it that is sent.
type Plan struct {
	Map   Map
	Rooms int // across, if generated
	Seed  uint32
}

// Code implements [wire.Value].
func (p *Plan) Code(c *wire.Codec) {
	c.Int(&p.Map, Manor, Generated)
	c.Int(&p.Rooms, minRooms, maxRooms)
	c.Int(&p.Seed, 0, math.MaxUint32)
}

// Ground is what a tile holds, as a map's file writes it.
type Ground byte

// The kinds of ground. Walls and crates stop both bodies and sight.
const (
	Floor Ground = '.'
	Cover Ground = '*'
	Wall  Ground = '#'
	Crate Ground = 'o'
	start Ground = 'S'
)

// Level is a map that is ready for play. It never changes, so views share it.
type Level struct {
	Plan
	Size  grid.Size
	Start grid.Point
	tiles []Ground
}

// Build makes the level of a plan.
func (p Plan) Build() *Level {
	l := &Level{Plan: p}
	if p.Map == Generated {
		l.generate()
		return l
	}
	rows := strings.Fields([...]string{Manor: assets.Manor, Garden: assets.Garden, Depot: assets.Depot}[p.Map])
	tiles := strings.Join(rows, "")
	l.Size, l.tiles = grid.Size{W: len(rows[0]), H: len(rows)}, []Ground(tiles)
	l.Start = l.Size.At(strings.IndexByte(tiles, byte(start)))
	l.set(l.Start, Floor)
	return l
}

func (l *Level) set(cell grid.Point, g Ground) { l.tiles[l.Size.Index(cell)] = g }

// At returns the ground of a tile. Beyond the map all is wall.
func (l *Level) At(cell grid.Point) Ground {
	if !l.Size.Contains(cell) {
		return Wall
	}
	return l.tiles[l.Size.Index(cell)]
}

// Solid reports whether a tile stops bodies and sight.
func (l *Level) Solid(cell grid.Point) bool {
	g := l.At(cell)
	return g == Wall || g == Crate
}

// open is the test by which a [grid.Search] spreads over all that can be walked.
func (l *Level) open(cell grid.Point, _ int) bool { return !l.Solid(cell) }

// codePlace codes a place in four bytes. Unlike varints they never shift what
// follows, which keeps deltas short.
func (l *Level) codePlace(c *wire.Codec, v *Vec) {
	b := [...]byte{byte(v.X >> 8), byte(v.X), byte(v.Y), byte(v.Y >> 8)} // the busy bytes side by side
	c.Fixed(b[:])
	if c.Reading() {
		*v = Vec{int(b[0])<<8 | int(b[1]), int(b[3])<<8 | int(b[2])}
		c.Require(l.Size.Contains(v.Cell()))
	}
}
