package paint

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/text/language"
)

// phrases remembers strings that frames put together, so that drawing the same
// words again makes no garbage.
type phrases struct {
	scratch   []byte
	known     map[string]string
	reordered map[string]string
}

const maxPhrases = 4096

// remember stores a value, forgetting all others when there are too many.
func remember(cache *map[string]string, key, value string) string {
	if *cache == nil || len(*cache) >= maxPhrases {
		*cache = map[string]string{}
	}
	(*cache)[key] = value
	return value
}

func (p *phrases) intern() string {
	if phrase, ok := p.known[string(p.scratch)]; ok {
		return phrase
	}
	phrase := string(p.scratch)
	return remember(&p.known, phrase, phrase)
}

// visual returns text in the order and forms in which it is drawn from left to
// right: Hebrew and Arabic are reversed, and Arabic letters joined.
func (p *phrases) visual(text string) string {
	if !strings.ContainsFunc(text, rightToLeft) {
		return text
	}
	if shaped, ok := p.reordered[text]; ok {
		return shaped
	}
	// Each stretch turns round where it stands, and the spaces around it stay put.
	shaped, rest := "", text
	for from := strings.IndexFunc(rest, rightToLeft); from >= 0; from = strings.IndexFunc(rest, rightToLeft) {
		stretch := rest[from:]
		if end := strings.IndexFunc(stretch, func(r rune) bool { return unicode.IsLetter(r) && !rightToLeft(r) }); end >= 0 {
			stretch = stretch[:end]
		}
		stretch = strings.TrimRightFunc(stretch, func(r rune) bool { return !rightToLeft(r) })
		shaped += rest[:from] + bitmapfont.PresentationForms(stretch, bitmapfont.DirectionRightToLeft, language.Und)
		rest = rest[from+len(stretch):]
	}
	return remember(&p.reordered, text, shaped+rest)
}

func rightToLeft(r rune) bool { return r >= 0x590 && r < 0x900 }

// Join concatenates strings, allocating only for a result that is new.
func (c *Canvas) Join(parts ...string) string {
	p := &c.phrases
	p.scratch = p.scratch[:0]
	for _, part := range parts {
		p.scratch = append(p.scratch, part...)
	}
	return p.intern()
}

// Number writes n as "1,240", allocating only for a result that is new.
func (c *Canvas) Number(n int) string {
	p := &c.phrases
	var buffer [20]byte
	digits := strconv.AppendInt(buffer[:0], int64(n), 10)
	p.scratch = p.scratch[:0]
	for i, digit := range digits {
		if i > 0 && digits[i-1] != '-' && (len(digits)-i)%3 == 0 {
			p.scratch = append(p.scratch, ',')
		}
		p.scratch = append(p.scratch, digit)
	}
	return p.intern()
}
