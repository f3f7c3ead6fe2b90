// Package sysfont sets text in the fonts that the system has, for the scripts
// and emoji that the built-in ones lack.
package sysfont

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// Font is one of the system's fonts.
type Font = font.Font

// Library finds fonts in the background, and only once some text needs them.
// Its methods never wait for the disk, and are for one goroutine. A nil Library
// has no fonts.
type Library struct {
	find func(rune) *font.Font // slow; one call at a time

	mu      sync.Mutex
	fonts   map[rune]*font.Font // nil while sought, and where there is none
	sought  []rune              // the first is being looked for
	arrived bool

	faces  map[*font.Font]*font.Face
	shaper shaping.HarfbuzzShaper
}

// System returns the library of the fonts that are installed.
func System(log *slog.Logger) *Library {
	scan := sync.OnceValue(func() *fontscan.FontMap {
		installed := fontscan.NewFontMap(slog.NewLogLogger(log.Handler(), slog.LevelDebug))
		cache, err := os.UserCacheDir()
		if err == nil {
			err = installed.UseSystemFonts(filepath.Join(cache, "lancade"))
		}
		if err != nil {
			log.Info("drawing without the system's fonts", "cause", err)
		}
		return installed
	})
	return New(func(r rune) *font.Font {
		installed, families := scan(), []string{fontscan.SansSerif}
		if unicode.In(r, unicode.So, unicode.Sk) || r >= 0x1F000 && r < 0x20000 {
			families = []string{"Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", fontscan.Emoji}
		}
		installed.SetQuery(fontscan.Query{Families: families})
		installed.SetScript(language.LookupScript(r))
		if face := installed.ResolveFace(r); face != nil && draws(face, r) {
			return face.Font
		}
		return nil
	})
}

// New returns a library in which find says which font has a rune, or nil.
func New(find func(rune) *font.Font) *Library {
	return &Library{find: find, fonts: map[rune]*font.Font{}, faces: map[*font.Font]*font.Face{}}
}

// Grown reports whether fonts were found since the last call, so that text which
// could not be set is worth another try.
func (l *Library) Grown() bool {
	if l == nil {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	grown := l.arrived
	l.arrived = false
	return grown
}

// Font returns the font for characters that start with a rune, or nil if none is
// known yet.
func (l *Library) Font(r rune) *font.Font {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	f, asked := l.fonts[r]
	if !asked {
		if l.fonts[r], l.sought = nil, append(l.sought, r); len(l.sought) == 1 {
			go l.seek(r)
		}
	}
	return f
}

func (l *Library) seek(r rune) {
	for more := true; more; {
		f := l.find(r)
		l.mu.Lock()
		l.fonts[r], l.sought, l.arrived = f, l.sought[1:], l.arrived || f != nil
		if more = len(l.sought) > 0; more {
			r = l.sought[0]
		}
		l.mu.Unlock()
	}
}

// Placed is a glyph in a line. Lengths are in ems, and Y is downward.
type Placed struct {
	Glyph
	X, Y, Advance float64
}

// Shape sets text of one script in a font, and returns its glyphs from left to right.
func (l *Library) Shape(text string, f *font.Font, rightToLeft bool) []Placed {
	if l.faces[f] == nil {
		l.faces[f] = font.NewFace(f)
	}
	const em fixed.Int26_6 = 1 << 16
	in := shaping.Input{Text: []rune(text), Face: l.faces[f], Size: em, Direction: di.DirectionLTR, Script: language.Common}
	if i := slices.IndexFunc(in.Text, unicode.IsLetter); i >= 0 {
		in.Script = language.LookupScript(in.Text[i])
	}
	if in.RunEnd = len(in.Text); rightToLeft {
		in.Direction = di.DirectionRTL
	}
	ems := func(length fixed.Int26_6) float64 { return float64(length) / float64(em) }
	var line []Placed
	for _, g := range l.shaper.Shape(in).Glyphs {
		line = append(line, Placed{Glyph{in.Face, g.GlyphID}, ems(g.XOffset), -ems(g.YOffset), ems(g.Advance)})
	}
	return line
}
