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

// triangle adds a triangle of the open batch's vertices, cut to the pen's region.
// Cutting it here lets any number of regions share one draw call.
func (c *Canvas) triangle(a, b, d uint32) {
	clip := c.Pen.clip
	if clip.Size() == c.pixels {
		c.indices = append(c.indices, a, b, d)
		return
	}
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
