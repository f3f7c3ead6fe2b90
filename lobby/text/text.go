// Package text makes strangers' names, titles and chat safe to show.
package text

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// Limits of names and of lines of chat.
const (
	MaxNameGraphemes = 20
	MaxNameBytes     = 96
	MaxChatGraphemes = 200
	MaxChatBytes     = 800
)

const (
	maxMarks  = 4 // in a row: enough for any script, too few to climb over other lines
	nonJoiner = '\u200c'
	joiner    = '\u200d'
)

// Name cleans a player's name. It is empty if nothing visible is left.
func Name(s string) string { return visibleOnly(Clean(s, MaxNameGraphemes, MaxNameBytes)) }

// Chat cleans a line of chat. It is empty if nothing visible is left.
func Chat(s string) string { return visibleOnly(Clean(s, MaxChatGraphemes, MaxChatBytes)) }

// Clean returns s as one trimmed line of valid UTF-8 in NFC, with single spaces
// and no control characters, cut between graphemes to fit both limits. Cleaning
// it again changes nothing.
func Clean(s string, maxGraphemes, maxBytes int) string {
	s = norm.NFC.String(strings.Map(printable, s))
	words := strings.FieldsFunc(strings.Map(markLimiter(), s), unicode.IsSpace)
	return cut(strings.Join(words, " "), maxGraphemes, maxBytes)
}

// printable drops what steers a terminal or the direction of text. It keeps the
// invisible characters that Persian, Indic scripts, emoji and flags are spelt with.
func printable(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r == joiner, r == nonJoiner, isFlagTag(r):
		return r
	case r == unicode.ReplacementChar, unicode.In(r, unicode.Cc, unicode.Cf, unicode.Noncharacter_Code_Point):
		return -1
	}
	return r
}

func isFlagTag(r rune) bool { return r >= 0xe0020 && r <= 0xe007f }

// markLimiter returns a mapping that drops the marks piled on a letter beyond
// maxMarks. An invisible character between them does not start a new pile.
func markLimiter() func(rune) rune {
	marks := 0
	return func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Me):
			if marks++; marks > maxMarks {
				return -1
			}
		case marks > maxMarks && unicode.Is(unicode.Cf, r):
			return -1
		case !unicode.Is(unicode.Cf, r):
			marks = 0
		}
		return r
	}
}

func cut(s string, maxGraphemes, maxBytes int) string {
	end, state := 0, -1
	for n := 0; n < maxGraphemes && end < len(s); n++ {
		var grapheme string
		grapheme, _, _, state = uniseg.FirstGraphemeClusterInString(s[end:], state)
		if end+len(grapheme) > maxBytes {
			break
		}
		end += len(grapheme)
	}
	return strings.TrimRight(s[:end], " ")
}

// invisible reports whether r leaves no ink.
func invisible(r rune) bool {
	const blankBraille = '\u2800'
	return r == blankBraille || unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf,
		unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

func visibleOnly(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return !invisible(r) && !unicode.IsMark(r) }) {
		return s
	}
	return ""
}
