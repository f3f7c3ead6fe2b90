package prefs

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// brokenError means that the file made no sense, and has been set aside.
type brokenError struct {
	aside string
	cause error
}

func (e *brokenError) Error() string {
	where, what := "", strings.NewReplacer("toml: ", "", "\n", "; ").Replace(e.cause.Error())
	if bad, ok := errors.AsType[*toml.DecodeError](e.cause); ok {
		line, _ := bad.Position()
		where, what = fmt.Sprintf(" on line %d", line), plainly(what)
		if _, unknown := errors.AsType[*toml.StrictMissingError](e.cause); unknown {
			what = fmt.Sprintf("there is no setting %q", strings.Join(bad.Key(), "."))
		}
	}
	return fmt.Sprintf("the settings file has a mistake%s (%s), so it was set aside as %s", where, what, e.aside)
}

// plainly puts the parser's commonest complaints in a player's words.
func plainly(complaint string) string {
	for _, known := range [...]struct{ sign, advice string }{
		{"of type int", "this takes a whole number, with no quotes"},
		{"of type bool", "this takes true or false, with no quotes"},
		{"of type string", "this takes text in quotes"},
		{"of type []string", "this takes a list, such as ['one', 'two']"},
		{"at start of value", "text goes in straight quotes, and true and false in small letters"},
		{"UTF-8", "it must be saved as UTF-8"},
	} {
		if strings.Contains(complaint, known.sign) {
			return known.advice
		}
	}
	return complaint
}

var lanOnly = regexp.MustCompile(`(?im)^\s*lan.?only\s*[=:]\s*["']?(true|yes|on|1)`)

// salvage reads a broken file over s, all but the lines that make no sense.
func (s *Settings) salvage(data []byte) {
	const mostMistakes = 50
	lines := bytes.Split(data, []byte("\n"))
	for range mostMistakes {
		bad, ok := errors.AsType[*toml.DecodeError](s.decode(bytes.Join(lines, []byte("\n")), s.Name))
		if !ok {
			break
		}
		line, _ := bad.Position()
		lines[min(line, len(lines))-1] = nil
	}
	// A mistake in the file must not put its owner on the internet.
	s.Internet.LANOnly = s.Internet.LANOnly || lanOnly.Match(data)
}
