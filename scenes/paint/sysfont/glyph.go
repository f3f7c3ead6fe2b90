package sysfont

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
)

// Glyph is one shape of one font. The zero value is none.
type Glyph struct {
	face *font.Face
	id   font.GID
}

// draws reports whether a font has a rune in a form that [Glyph.Render] knows.
func draws(face *font.Face, r rune) bool {
	id, has := face.NominalGlyph(r)
	if !has {
		return false
	}
	outline, _ := face.GlyphDataOutline(id)
	bitmap, _ := face.GlyphDataBitmap(id)
	return len(outline.Segments) > 0 || bitmap.Format == font.PNG
}

// Render returns the glyph at a size in pixels per em, placed relative to the pen
// on the baseline: an [*image.Alpha] to be inked, or a picture with its own colours.
func (g Glyph) Render(size float64) image.Image {
	extents, _ := g.face.GlyphExtents(g.id)
	scale := float32(size) / float32(g.face.Upem())
	pixel := func(round func(float64) float64, units float32) int { return int(round(float64(units * scale))) }
	area := image.Rect(pixel(math.Floor, extents.XBearing), pixel(math.Floor, -extents.YBearing),
		pixel(math.Ceil, extents.XBearing+extents.Width), pixel(math.Ceil, -extents.YBearing-extents.Height))

	if bitmap, _ := g.face.GlyphDataBitmap(g.id); bitmap.Format == font.PNG {
		if large, err := png.Decode(bytes.NewReader(bitmap.Data)); err == nil {
			picture := image.NewRGBA(area)
			draw.CatmullRom.Scale(picture, area, large, large.Bounds(), draw.Src, nil)
			return picture
		}
	}
	outline, _ := g.face.GlyphDataOutline(g.id)
	mask, pen := image.NewAlpha(area), vector.NewRasterizer(area.Dx(), area.Dy())
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, p := range segment.Args {
			x[i], y[i] = p.X*scale-float32(area.Min.X), -p.Y*scale-float32(area.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	if pen.ClosePath(); !area.Empty() {
		pen.Draw(mask, area, image.Opaque, image.Point{})
	}
	return mask
}
