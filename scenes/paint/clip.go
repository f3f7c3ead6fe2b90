package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Clip confines drawing to r, within the present region, until the pen is restored.
func (c *Canvas) Clip(r Rect) {
	r = c.snap(r)
	c.Pen.clip = c.Pen.clip.Intersect(image.Rect(int(r.X), int(r.Y), int(r.Right()), int(r.Bottom())))
}

// Visible reports whether p lies in the region that is drawn to.
func (c *Canvas) Visible(p Vec) bool {
	p = c.pixel(p)
	return image.Pt(int(math.Floor(p.X)), int(math.Floor(p.Y))).In(c.Pen.clip)
}

// mark is where a shape begins in the frame.
type mark struct{ vertex, index int }

func (c *Canvas) mark() mark { return mark{len(c.vertices), len(c.indices)} }

// trim cuts the shape that has just been added to the pen's region, and drops it
// if it lies outside or is wholly clear. Cutting it here lets any number of regions
// share one draw call.
func (c *Canvas) trim(shape mark) {
	region := c.Pen.clip
	left, top, right, bottom := float32(region.Min.X), float32(region.Min.Y), float32(region.Max.X), float32(region.Max.Y)
	// Which of the four sides any vertex is beyond, and which all are.
	some, all, opacity := 0, 0b1111, float32(0)
	for i := shape.vertex; i < len(c.vertices); i++ {
		v := &c.vertices[i]
		beyond := bit(v.DstX < left) | bit(v.DstX > right)<<1 | bit(v.DstY < top)<<2 | bit(v.DstY > bottom)<<3
		some, all, opacity = some|beyond, all&beyond, opacity+v.ColorA
	}
	switch {
	case all != 0 || opacity == 0:
		c.vertices, c.indices = c.vertices[:shape.vertex], c.indices[:shape.index]
	case some != 0 && region.Size() != c.pixels: // the window's own edge needs no help
		c.uncut, c.indices = append(c.uncut[:0], c.indices[shape.index:]...), c.indices[:shape.index]
		for i := 0; i < len(c.uncut); i += 3 {
			c.cut(c.uncut[i], c.uncut[i+1], c.uncut[i+2])
		}
	}
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// cut adds what the pen's region leaves of a triangle of the open batch's vertices.
func (c *Canvas) cut(a, b, d uint32) {
	clip := c.Pen.clip
	base := c.batches[len(c.batches)-1].vertex
	// Each side of the region adds at most one corner.
	var corners, spare [8]uint32
	polygon, kept := append(corners[:0], a, b, d), spare[:0]
	for _, side := range [...]struct{ x, y, limit float32 }{
		{1, 0, float32(clip.Min.X)}, {-1, 0, float32(-clip.Max.X)}, {0, 1, float32(clip.Min.Y)}, {0, -1, float32(-clip.Max.Y)},
	} {
		for i, corner := range polygon {
			from, to := &c.vertices[base+int(corner)], &c.vertices[base+int(polygon[(i+1)%len(polygon)])]
			here, there := from.DstX*side.x+from.DstY*side.y-side.limit, to.DstX*side.x+to.DstY*side.y-side.limit
			if here >= 0 {
				kept = append(kept, corner)
			}
			if here*there < 0 {
				kept = append(kept, uint32(len(c.vertices)-base))
				c.vertices = append(c.vertices, partway(from, to, here/(here-there)))
			}
		}
		polygon, kept = kept, polygon[:0]
	}
	for i := 2; i < len(polygon); i++ {
		c.indices = append(c.indices, polygon[0], polygon[i-1], polygon[i])
	}
}

func partway(a, b *ebiten.Vertex, t float32) ebiten.Vertex {
	mix := func(x, y float32) float32 { return x + (y-x)*t }
	return ebiten.Vertex{
		DstX: mix(a.DstX, b.DstX), DstY: mix(a.DstY, b.DstY), SrcX: mix(a.SrcX, b.SrcX), SrcY: mix(a.SrcY, b.SrcY),
		ColorR: mix(a.ColorR, b.ColorR), ColorG: mix(a.ColorG, b.ColorG), ColorB: mix(a.ColorB, b.ColorB), ColorA: mix(a.ColorA, b.ColorA),
	}
}
