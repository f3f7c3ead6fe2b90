package paint

import (
	"image"
	"image/draw"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	solidTexel = 2   // the middle of a white patch, which plain shapes sample
	glowSize   = 128 // pixels
	maxAtlas   = 4096
)

// atlas is the one texture: a white patch, the glow sprite, then glyphs packed
// in shelves as they are first needed.
type atlas struct {
	size   int
	scale  float64 // of the canvas whose glyphs it holds
	full   bool
	cursor image.Point
	shelf  int // the height of the shelf being filled

	glow    image.Rectangle
	glyphs  map[glyphKey]glyph
	pending []*image.RGBA // placed, but not yet in the texture
	texture *ebiten.Image
}

// prepare starts afresh if the glyphs are for another window size, or if the
// last frame ran out of room.
func (a *atlas) prepare(scale float64) {
	if scale == a.scale && !a.full {
		return
	}
	size := max(a.size, 1024)
	if a.full || scale > 1.5 && size == 1024 {
		size = min(size*2, maxAtlas)
	}
	*a = atlas{size: size, scale: scale, glyphs: map[glyphKey]glyph{}, texture: a.texture}
	a.add(image.Opaque, image.Rect(0, 0, 2*solidTexel, 2*solidTexel))

	glow := image.NewAlpha(image.Rect(0, 0, glowSize, glowSize))
	for i := range glow.Pix {
		const radius = glowSize / 2
		near := Clamp(1 - V(float64(i%glowSize)+0.5-radius, float64(i/glowSize)+0.5-radius).Len()/radius)
		glow.Pix[i] = uint8(math.Round(0xFF * near * near * (2 - near) * (0.5 + near/2)))
	}
	a.glow = a.add(glow, glow.Rect)
}

// add stores part of a mask or a picture, with a clear border of one pixel, and returns where.
func (a *atlas) add(mask image.Image, part image.Rectangle) image.Rectangle {
	size := part.Size().Add(image.Pt(2, 2))
	if a.cursor.X+size.X > a.size {
		a.cursor, a.shelf = image.Pt(0, a.cursor.Y+a.shelf), 0
	}
	if a.cursor.Y+size.Y > a.size {
		a.full = true
		return image.Rectangle{}
	}
	patch := image.NewRGBA(image.Rectangle{a.cursor, a.cursor.Add(size)})
	draw.Draw(patch, patch.Rect.Inset(1), mask, part.Min, draw.Src)
	a.pending = append(a.pending, patch)
	a.cursor.X += size.X
	a.shelf = max(a.shelf, size.Y)
	return patch.Rect
}

// upload returns the texture, brought up to date.
func (a *atlas) upload() *ebiten.Image {
	if a.texture == nil || a.texture.Bounds().Dx() != a.size {
		a.texture = ebiten.NewImageWithOptions(image.Rect(0, 0, a.size, a.size), &ebiten.NewImageOptions{Unmanaged: true})
	}
	for _, patch := range a.pending {
		region := a.texture.RecyclableSubImage(patch.Rect)
		region.WritePixels(patch.Pix)
		region.Recycle()
	}
	a.pending = nil
	return a.texture
}
