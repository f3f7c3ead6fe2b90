package paint

import (
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/rivo/uniseg"
	"golang.org/x/image/math/fixed"

	"lancade/scenes/theme"
)

// Font is one of the two typefaces.
type Font uint8

// The typefaces.
const (
	Body Font = iota
	Heading
)

// Style says how to draw text. Text is never read as markup.
type Style struct {
	Font  Font
	Size  float64 // logical units per em
	Color theme.Color
	Align float64 // how much of the text lies left of its position: 0, 0.5 or 1
	Width float64 // if set, longer text is cut short with an ellipsis
	// Zoom, if set, stretches the letters. Animate it, never Size: each size is
	// drawn into the atlas anew.
	Zoom float64
}

// Plain returns a style of running text.
func Plain(size float64, col theme.Color) Style { return Style{Font: Body, Size: size, Color: col} }

// Bold returns a style of heading.
func Bold(size float64, col theme.Color) Style { return Style{Font: Heading, Size: size, Color: col} }

// Centered returns s with text centred on its position.
func (s Style) Centered() Style { s.Align = 0.5; return s }

// RightAligned returns s with text that ends at its position.
func (s Style) RightAligned() Style { s.Align = 1; return s }

// Within returns s with text cut short to fit a width.
func (s Style) Within(width float64) Style { s.Width = max(width, 1); return s }

// Zoomed returns s with its letters stretched.
func (s Style) Zoomed(zoom float64) Style { s.Zoom = max(zoom, 0.01); return s }

// LineHeight returns the distance from one line to the next.
func (s Style) LineHeight() float64 { return s.Size * 1.4 }

// Measure returns the width of text, whatever the style's limit.
func (c *Canvas) Measure(text string, s Style) float64 {
	var width float64
	var last letter
	for _, l := range c.spell(text, s.Font) {
		width += kern(last, l) + l.advance
		last = l
	}
	return width * s.Size
}

// Text draws one line whose capitals are centred on at.Y, and returns its width.
func (c *Canvas) Text(text string, at Vec, s Style) float64 {
	text = c.Fit(text, s)
	c.tell(text, "")
	width, face := c.Measure(text, s), c.fonts[s.Font]
	size, zoom, filter := s.Size*c.scale, 1.0, ebiten.FilterNearest
	if s.Zoom != 0 && math.Abs(s.Zoom-1) > 0.002 {
		zoom, filter = s.Zoom, ebiten.FilterLinear
	}
	origin := c.pixel(at.Add(V(-width*s.Align, face.capHeight*s.Size/2).Times(zoom)))
	x, ink := math.Round(origin.X), c.ink(s.Color)
	var last letter
	for _, l := range c.spell(text, s.Font) {
		x += kern(last, l) * size * zoom
		key, pen := glyphKey{face: l.face, system: l.system, shown: l.shown, size: fixed.Int26_6(size * 64)}, V(x, origin.Y).Add(l.offset.Times(size*zoom))
		if zoom == 1 {
			pen = V(math.Round(pen.X), math.Round(pen.Y))
			if size < 32 && l.face != nil {
				pen.X = math.Floor(x)
				key.phase = int32((x - pen.X) * phases)
			}
		}
		if g := c.atlas.glyph(key); !g.area.Empty() {
			corner := pen.Add(V(float64(g.offset.X), float64(g.offset.Y)).Times(zoom))
			ink := ink
			if g.colored {
				ink.ColorR, ink.ColorG, ink.ColorB = 1, 1, 1
			}
			c.sprite(g.area, R(corner.X, corner.Y, float64(g.area.Dx())*zoom, float64(g.area.Dy())*zoom), ink, filter)
		}
		x += l.advance * size * zoom
		last = l
	}
	return width
}

// Label draws one line in a box: centred in its height, aligned as the style
// says and cut short to fit. It returns the line's width.
func (c *Canvas) Label(text string, r Rect, s Style) float64 {
	return c.Text(text, r.At(s.Align, 0.5), s.Within(r.W))
}

// Paragraph draws wrapped text from the top of r, as many lines as fit, and
// returns the height that they took.
func (c *Canvas) Paragraph(text string, r Rect, s Style) float64 {
	c.lines = c.Wrap(c.lines[:0], text, s.Within(r.W))
	shown := min(len(c.lines), int(r.H/s.LineHeight()+0.01))
	if shown < len(c.lines) {
		c.tell("", c.lines[shown])
	}
	for i, line := range c.lines[:shown] {
		if i == shown-1 && shown < len(c.lines) {
			line = c.Join(line, "…")
		}
		c.Label(line, r.CutTop(s.LineHeight()), s)
	}
	return float64(shown) * s.LineHeight()
}

// ParagraphHeight returns the height of text when wrapped to a width.
func (c *Canvas) ParagraphHeight(text string, width float64, s Style) float64 {
	c.lines = c.Wrap(c.lines[:0], text, s.Within(width))
	return float64(len(c.lines)) * s.LineHeight()
}

// Fit returns text, or as many of its characters as fit the style's width with an ellipsis.
func (c *Canvas) Fit(text string, s Style) string {
	if s.Width == 0 || c.Measure(text, s) <= s.Width+0.01 {
		return text
	}
	kept := c.Fitting(text, s, s.Width-c.Measure("…", s))
	c.tell("", text[kept:])
	return c.Join(strings.TrimRight(text[:kept], " "), "…")
}

func (c *Canvas) tell(shown, lost string) {
	if c.OnText != nil {
		c.OnText(shown, lost)
	}
}

// Fitting returns the bytes of the most whole characters that fit a width.
func (c *Canvas) Fitting(text string, s Style, width float64) int {
	rest, state := text, -1
	for rest != "" {
		cluster, after, _, next := uniseg.FirstGraphemeClusterInString(rest, state)
		if width -= c.Measure(cluster, s); width < 0 {
			break
		}
		rest, state = after, next
	}
	return len(text) - len(rest)
}

// Wrap appends the lines of text, broken to fit the style's width, to lines.
func (c *Canvas) Wrap(lines []string, text string, s Style) []string {
	for text != "" {
		end, state := 0, -1
		for end < len(text) {
			word, _, mustBreak, next := uniseg.FirstLineSegmentInString(text[end:], state)
			if c.Measure(strings.TrimSpace(text[:end+len(word)]), s) > s.Width {
				if c.Measure(strings.TrimSpace(word), s) > s.Width {
					end = 0
				}
				break
			}
			if end, state = end+len(word), next; mustBreak {
				break
			}
		}
		if end == 0 { // a word is wider than any line, as a path may be
			first, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
			end = max(c.Fitting(text, s, s.Width), len(first))
		}
		lines, text = append(lines, strings.TrimSpace(text[:end])), text[end:]
	}
	return lines
}
