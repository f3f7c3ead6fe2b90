package paint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hajimehoshi/bitmapfont/v4"
	"github.com/rivo/uniseg"
	"golang.org/x/text/language"

	"lancade/scenes/paint/sysfont"
)

// UseFonts gives the canvas fonts for what the built-in ones lack. Until they are
// found, and where there are none, the bitmap font stands in.
func (c *Canvas) UseFonts(library *sysfont.Library) {
	c.library = library
	clear(c.spellings)
}

type spelling struct {
	text string
	font Font
}

// spell returns the letters of text from left to right. They last until the next call.
func (c *Canvas) spell(text string, font Font) []letter {
	face := c.fonts[font]
	c.letters = c.letters[:0]
	for _, r := range text {
		l := face.letter(r)
		if l.face == nil || r == emojiStyle {
			return c.spellForeign(spelling{text, font})
		}
		c.letters = append(c.letters, l)
	}
	return c.letters
}

// emojiStyle asks for the character before it in colour.
const emojiStyle = '\ufe0f'

func (c *Canvas) spellForeign(s spelling) []letter {
	letters, known := c.spellings[s]
	if known {
		return letters
	}
	// Each stretch of Hebrew or Arabic turns round where it stands, and the spaces around it stay put.
	rest := s.text
	for from := strings.IndexFunc(rest, rightToLeft); from >= 0; from = strings.IndexFunc(rest, rightToLeft) {
		stretch := rest[from:]
		if end := strings.IndexFunc(stretch, func(r rune) bool { return unicode.IsLetter(r) && !rightToLeft(r) }); end >= 0 {
			stretch = stretch[:end]
		}
		stretch = strings.TrimRightFunc(stretch, func(r rune) bool { return !rightToLeft(r) })
		turned := c.runs(stretch, c.fonts[s.font])
		slices.Reverse(turned)
		letters = slices.Concat(letters, slices.Concat(c.runs(rest[:from], c.fonts[s.font])...), slices.Concat(turned...))
		rest = rest[from+len(stretch):]
	}
	letters = append(letters, slices.Concat(c.runs(rest, c.fonts[s.font])...)...)
	if c.spellings == nil || len(c.spellings) >= maxPhrases {
		c.spellings = map[spelling][]letter{}
	}
	c.spellings[s] = letters
	return letters
}

func rightToLeft(r rune) bool { return r >= 0x590 && r < 0x900 }

// runs cuts text where its font or direction changes, and spells each piece.
func (c *Canvas) runs(text string, face *typeface) (runs [][]letter) {
	for text != "" {
		first, end := c.sourceOf(text, face)
		for end < len(text) {
			next, size := c.sourceOf(text[end:], face)
			if next != first {
				break
			}
			end += size
		}
		run, letters := text[:end], []letter(nil)
		if first.font != nil {
			for _, g := range c.library.Shape(run, first.font, first.rightToLeft) {
				letters = append(letters, letter{system: g.Glyph, offset: V(g.X, g.Y), advance: g.Advance})
			}
		} else {
			if first.rightToLeft {
				run = bitmapfont.PresentationForms(run, bitmapfont.DirectionRightToLeft, language.Und)
			}
			for _, r := range run {
				letters = append(letters, face.letter(r).orBitmap(face))
			}
		}
		runs, text = append(runs, letters), text[end:]
	}
	return runs
}

// source is where a character's picture comes from, and which way it is written.
type source struct {
	font        *sysfont.Font // nil for the built-in ones
	rightToLeft bool
}

// sourceOf looks at the first character of text, and returns its size in bytes too.
func (c *Canvas) sourceOf(text string, face *typeface) (source, int) {
	character, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	runes := []rune(character)
	from := source{rightToLeft: rightToLeft(runes[0])}
	if i := slices.IndexFunc(runes, func(r rune) bool { return face.letter(r).face == nil }); i >= 0 {
		from.font = c.library.Font(runes[i])
	} else if slices.Contains(runes, emojiStyle) {
		from.font = c.library.Font(runes[0])
	}
	return from, len(character)
}
