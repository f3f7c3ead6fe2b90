package paint

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"unicode"

	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"lancade/assets"
	"lancade/scenes/paint/sysfont"
)

const (
	bitmapEm = 12.5 // the pixels of the bitmap font that stand for one em
	phases   = 3    // small glyphs are drawn at this many positions within a pixel
	missing  = '□'  // stands for what no font has
)

// typeface is an outline font, with what has been looked up in it so far.
// Lengths are in ems.
type typeface struct {
	outlines  *sfnt.Font
	fallback  *typeface
	capHeight float64
	buffer    sfnt.Buffer
	letters   map[rune]letter
	kerning   map[[2]sfnt.GlyphIndex]float64
}

// letter says where a rune's picture comes from.
type letter struct {
	face    *typeface // nil for a system font, or else the bitmap font
	system  sysfont.Glyph
	offset  Vec // of a system font's glyph from the pen
	index   sfnt.GlyphIndex
	shown   rune
	advance float64
}

type glyphKey struct {
	face   *typeface
	system sysfont.Glyph
	shown  rune
	size   fixed.Int26_6 // pixels per em
	phase  int32
}

// glyph is a letter's picture in the atlas.
type glyph struct {
	area    image.Rectangle
	offset  image.Point // of its corner from the pen on the baseline
	colored bool        // it takes no ink
}

func loadFonts() ([2]*typeface, error) {
	body, bodyErr := loadTypeface(assets.Inter, nil)
	bold, boldErr := loadTypeface(assets.InterBold, nil)
	heading, headingErr := loadTypeface(assets.LeagueSpartan, bold)
	return [...]*typeface{Body: body, Heading: heading}, errors.Join(bodyErr, boldErr, headingErr)
}

func loadTypeface(file []byte, fallback *typeface) (*typeface, error) {
	outlines, err := sfnt.Parse(file)
	if err != nil {
		return nil, fmt.Errorf("reading a built-in font: %w", err)
	}
	t := &typeface{outlines: outlines, fallback: fallback, letters: map[rune]letter{}, kerning: map[[2]sfnt.GlyphIndex]float64{}}
	bounds, _, err := outlines.GlyphBounds(&t.buffer, t.letter('H').index, measuringSize, font.HintingNone)
	if err != nil {
		return nil, fmt.Errorf("measuring a built-in font: %w", err)
	}
	t.capHeight = ems(-bounds.Min.Y)
	return t, nil
}

const measuringSize fixed.Int26_6 = 1 << 12

func ems(length fixed.Int26_6) float64 { return float64(length) / float64(measuringSize) }

func (t *typeface) letter(r rune) letter {
	l, known := t.letters[r]
	if !known {
		l = t.find(r)
		t.letters[r] = l
	}
	return l
}

func (t *typeface) find(r rune) letter {
	if unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector) {
		return letter{face: t, shown: ' '}
	}
	if index, err := t.outlines.GlyphIndex(&t.buffer, r); err == nil && index != 0 {
		if advance, err := t.outlines.GlyphAdvance(&t.buffer, index, measuringSize, font.HintingNone); err == nil {
			return letter{face: t, index: index, shown: r, advance: ems(advance)}
		}
	}
	if t.fallback != nil {
		return t.fallback.letter(r)
	}
	return letter{shown: r}
}

// orBitmap turns to the last resort, if t did not have the letter.
func (l letter) orBitmap(t *typeface) letter {
	if l.face != nil {
		return l
	}
	r := l.shown
	// The bitmap font unpacks itself on first use, so most runs never pay for it.
	mask, advance := maskOf(bitmapfont.Face, r, 0)
	if r != missing && !unicode.IsSpace(r) && !slices.ContainsFunc(mask.Pix, func(a uint8) bool { return a != 0 }) {
		return t.letter(missing).orBitmap(t)
	}
	return letter{shown: r, advance: float64(advance) / 64 / bitmapEm}
}

// kern returns the change of spacing between two letters.
func kern(a, b letter) float64 {
	t := a.face
	if t == nil || t != b.face {
		return 0
	}
	pair := [2]sfnt.GlyphIndex{a.index, b.index}
	k, known := t.kerning[pair]
	if !known {
		if amount, err := t.outlines.Kern(&t.buffer, a.index, b.index, measuringSize, font.HintingNone); err == nil {
			k = ems(amount)
		}
		t.kerning[pair] = k
	}
	return k
}

// maskOf returns a rune's picture, placed relative to the pen, and its advance.
func maskOf(face font.Face, r rune, x fixed.Int26_6) (*image.Alpha, fixed.Int26_6) {
	area, source, corner, advance, ok := face.Glyph(fixed.Point26_6{X: x}, r)
	mask := image.NewAlpha(area)
	if ok {
		draw.Draw(mask, area, source, corner, draw.Src)
	}
	return mask, advance
}

func (a *atlas) glyph(key glyphKey) glyph {
	g, known := a.glyphs[key]
	if !known {
		if mask := key.render(); !mask.Bounds().Empty() {
			_, inked := mask.(*image.Alpha)
			g = glyph{a.add(mask, mask.Bounds()), mask.Bounds().Min.Sub(image.Pt(1, 1)), !inked}
		}
		a.glyphs[key] = g
	}
	return g
}

func (key glyphKey) render() image.Image {
	size := float64(key.size) / 64
	if key.system != (sysfont.Glyph{}) {
		return key.system.Render(size)
	}
	if key.face != nil {
		face, err := opentype.NewFace(key.face.outlines, &opentype.FaceOptions{Size: size, DPI: 72})
		if err != nil {
			return &image.Alpha{}
		}
		mask, _ := maskOf(face, key.shown, fixed.Int26_6(key.phase*64/phases))
		return mask
	}
	// Enlarging to whole blocks first keeps the strokes solid at any size.
	small, _ := maskOf(bitmapfont.Face, key.shown, 0)
	scaled := func(k float64) *image.Alpha {
		at := func(n int) int { return int(math.Round(float64(n) * k)) }
		return image.NewAlpha(image.Rect(at(small.Rect.Min.X), at(small.Rect.Min.Y), at(small.Rect.Max.X), at(small.Rect.Max.Y)))
	}
	blocks, mask := scaled(math.Ceil(size/bitmapEm)), scaled(size/bitmapEm)
	draw.NearestNeighbor.Scale(blocks, blocks.Rect, small, small.Rect, draw.Src, nil)
	draw.CatmullRom.Scale(mask, mask.Rect, blocks, blocks.Rect, draw.Src, nil)
	return mask
}
