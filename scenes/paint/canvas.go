// Package paint draws shapes and text in logical units, sharp at any window size.
//
// A [Canvas] only records triangles, so screens run without a display. They all
// take their texture from one atlas and their smooth edges from a fringe of
// fading vertices, so [Canvas.Flush] needs only a few cheap draw calls.
package paint

import (
	"image"
	"image/color"
	"math"
	"math/bits"

	"github.com/hajimehoshi/ebiten/v2"

	"lancade/scenes/paint/sysfont"
	"lancade/scenes/theme"
)

// The least extent of a canvas in logical units. A window of other proportions
// has more along one axis.
const (
	MinWidth  = 1280
	MinHeight = 720
)

// Canvas records one frame at a time.
type Canvas struct {
	// Time is the seconds since the first frame, and Delta since the last.
	Time, Delta float64
	// Pen applies to all that is drawn. To undo a change, assign the old value:
	//
	//	defer c.Restore(c.Pen)
	Pen Pen
	// Calm is the player's wish for less motion: no shaking, sparks or confetti.
	Calm bool
	// OnText, if set, is told of the text that is drawn, and of any for which there is no room.
	OnText func(shown, lost string)

	pixels image.Point
	scale  float64 // pixels per logical unit
	margin float64 // pixels at the bottom that are out of bounds; see Above

	vertices []ebiten.Vertex
	indices  []uint32 // relative to their batch's first vertex
	batches  []batch

	atlas     atlas
	fonts     [2]*typeface
	library   *sysfont.Library
	spellings map[spelling][]letter // of text that the built-in fonts cannot set
	letters   []letter              // scratch
	phrases   phrases
	path      []Vec // scratch, in pixels
	normals   []Vec
	uncut     []uint32
	lines     []string
}

// Pen is the state that moves, fades and clips drawing.
type Pen struct {
	Shift Vec
	Alpha float64
	clip  image.Rectangle
}

// batch is the triangles of one draw call, up to where the next one starts.
type batch struct {
	filter        ebiten.Filter
	vertex, index int
}

// NewCanvas returns a canvas, which waits for [Canvas.Begin].
func NewCanvas() (*Canvas, error) {
	fonts, err := loadFonts()
	return &Canvas{fonts: fonts}, err
}

// Begin starts a frame of a size in pixels, dt seconds after the last.
func (c *Canvas) Begin(width, height int, dt float64) {
	c.Time, c.Delta = c.Time+dt, dt
	c.pixels = image.Pt(max(width, 1), max(height, 1))
	c.scale = min(float64(c.pixels.X)/MinWidth, float64(c.pixels.Y)/MinHeight)
	c.Pen = Pen{Alpha: 1, clip: image.Rectangle{Max: c.pixels}}
	c.vertices, c.indices, c.batches = c.vertices[:0], c.indices[:0], c.batches[:0]
	c.atlas.prepare(c.scale)
	if c.library.Grown() {
		clear(c.spellings)
	}
}

// Bounds returns the whole canvas.
func (c *Canvas) Bounds() Rect {
	return Rect{W: float64(c.pixels.X) / c.scale, H: (float64(c.pixels.Y) - c.margin) / c.scale}
}

// Above runs draw as if the window ended at a strip along its bottom, and returns
// that strip for the caller to fill.
func (c *Canvas) Above(height float64, draw func()) Rect {
	all, scale := c.Bounds(), c.scale
	strip := all.CutBottom(height)
	c.margin, c.scale = height*scale, scale*min(all.W/MinWidth, all.H/MinHeight)
	draw()
	c.margin, c.scale = 0, scale
	return strip
}

// Stage returns the middle of the canvas, at most w by h.
func (c *Canvas) Stage(w, h float64) Rect {
	all := c.Bounds()
	return Around(all.Center(), min(w, all.W), min(h, all.H))
}

// Logical converts a position in the window's pixels, such as the pointer's.
func (c *Canvas) Logical(x, y float64) Vec { return Vec{x / c.scale, y / c.scale} }

// Pixels converts a box to the window's pixels.
func (c *Canvas) Pixels(r Rect) image.Rectangle {
	r = c.snap(r)
	return image.Rect(int(r.X), int(r.Y), int(r.Right()), int(r.Bottom()))
}

// Restore sets the pen.
func (c *Canvas) Restore(pen Pen) { c.Pen = pen }

// DrawCalls counts the calls that [Canvas.Flush] makes for this frame.
func (c *Canvas) DrawCalls() int { return 1 + len(c.batches) }

// Digest returns a number that differs between frames that look different.
func (c *Canvas) Digest() uint64 {
	sum := uint64(c.pixels.X)<<32 | uint64(c.pixels.Y)
	mix := func(a, b float32) {
		sum = bits.RotateLeft64((sum^uint64(math.Float32bits(a))<<32^uint64(math.Float32bits(b)))*0x9E3779B97F4A7C15, 29)
	}
	for i := range c.vertices {
		v := &c.vertices[i]
		mix(v.DstX, v.DstY)
		mix(v.SrcX, v.SrcY)
		mix(v.ColorR, v.ColorG)
		mix(v.ColorB, v.ColorA)
	}
	return sum
}

// Shake returns how far a blow of some strength, in logical units, throws the
// picture in this frame.
func (c *Canvas) Shake(strength float64) Vec {
	if c.Calm {
		return Vec{}
	}
	return V(math.Sin(c.Time*71), math.Cos(c.Time*53)).Times(strength)
}

// Flush draws the recorded frame over the theme's background.
func (c *Canvas) Flush(screen ebiten.FinalScreen) {
	const ground = theme.Background
	screen.Fill(color.RGBA{uint8(ground >> 24), uint8(ground >> 16 & 0xFF), uint8(ground >> 8 & 0xFF), 0xFF})
	for i, b := range c.batches {
		end := batch{vertex: len(c.vertices), index: len(c.indices)}
		if i+1 < len(c.batches) {
			end = c.batches[i+1]
		}
		screen.DrawTriangles32(c.vertices[b.vertex:end.vertex], c.indices[b.index:end.index], c.atlas.upload(),
			&ebiten.DrawTrianglesOptions{Filter: b.filter, DisableMipmaps: true})
	}
}

func (c *Canvas) pixel(p Vec) Vec { return p.Add(c.Pen.Shift).Times(c.scale) }

// snap returns r in whole pixels, so that straight edges are crisp.
func (c *Canvas) snap(r Rect) Rect {
	from, to := c.pixel(r.At(0, 0)), c.pixel(r.At(1, 1))
	x, y := math.Round(from.X), math.Round(from.Y)
	return Rect{x, y, max(math.Round(to.X)-x, 0), max(math.Round(to.Y)-y, 0)}
}

// open readies a batch with a filter and returns the index that the
// next vertex will have.
func (c *Canvas) open(filter ebiten.Filter) uint32 {
	if n := len(c.batches); n == 0 || c.batches[n-1].filter != filter {
		c.batches = append(c.batches, batch{filter, len(c.vertices), len(c.indices)})
	}
	return uint32(len(c.vertices) - c.batches[len(c.batches)-1].vertex)
}

// ink returns a vertex of solid colour, still to be placed.
func (c *Canvas) ink(col theme.Color) ebiten.Vertex {
	return ebiten.Vertex{
		SrcX: solidTexel, SrcY: solidTexel,
		ColorR: float32(col>>24) / 0xFF, ColorG: float32(col>>16&0xFF) / 0xFF, ColorB: float32(col>>8&0xFF) / 0xFF,
		ColorA: float32(col&0xFF) / 0xFF * float32(c.Pen.Alpha),
	}
}

func (c *Canvas) vertex(ink *ebiten.Vertex, at Vec) {
	c.vertices = append(c.vertices, *ink)
	v := &c.vertices[len(c.vertices)-1]
	v.DstX, v.DstY = float32(at.X), float32(at.Y)
}

func (c *Canvas) quad(a, b, d, e uint32) {
	c.indices = append(c.indices, a, b, d, a, d, e)
}

// sprite draws part of the atlas into a box given in pixels.
func (c *Canvas) sprite(from image.Rectangle, to Rect, ink ebiten.Vertex, filter ebiten.Filter) {
	first, shape := c.open(filter), c.mark()
	for _, corner := range [...]image.Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		ink.SrcX, ink.SrcY = float32(from.Min.X+corner.X*from.Dx()), float32(from.Min.Y+corner.Y*from.Dy())
		c.vertex(&ink, to.At(float64(corner.X), float64(corner.Y)))
	}
	c.quad(first, first+1, first+2, first+3)
	c.trim(shape)
}
