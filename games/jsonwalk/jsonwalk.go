// Package jsonwalk reads JSON that a person wrote. It goes token by token, since
// only so can a mistake be given its line and column.
package jsonwalk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Reader is a place in a text that is valid JSON.
type Reader struct {
	tokens *json.Decoder
	text   []byte
}

// New checks a text's syntax, and returns a reader at its start.
func New(text []byte) (*Reader, error) {
	r := &Reader{text: text, tokens: json.NewDecoder(bytes.NewReader(text))}
	r.tokens.UseNumber()
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return nil, r.Fault(max(int(syntax.Offset)-1, 0), "this is not JSON: %v", syntax)
	}
	return r, nil
}

// Object calls read for the value of each key, however that is capitalised.
func (r *Reader) Object(name string, keys []string, read func(key string) error) error {
	var seen []string
	return r.each('{', name+" must be an object in { }", func() error {
		at := r.Place()
		typed, _ := r.next().(string)
		key := strings.ToLower(strings.TrimSpace(typed))
		switch {
		case !slices.Contains(keys, key):
			return r.Fault(at, "%s has no %.40q: choose from %s", name, typed, strings.Join(keys, ", "))
		case slices.Contains(seen, key):
			return r.Fault(at, "%s has %q twice", name, key)
		}
		seen = append(seen, key)
		return read(key)
	})
}

// List calls read for each item.
func (r *Reader) List(name string, read func() error) error {
	return r.each('[', name+" must be a list in [ ]", read)
}

func (r *Reader) each(opening json.Delim, otherwise string, read func() error) error {
	if at := r.Place(); r.next() != opening {
		return r.Fault(at, "%s", otherwise)
	}
	for r.tokens.More() {
		if err := read(); err != nil {
			return err
		}
	}
	r.next()
	return nil
}

// Number reads a whole number, in quotes or not. Null leaves it as it is.
func (r *Reader) Number(name string, n *int, lo, hi int) error {
	at, token := r.Place(), r.next()
	if token == nil {
		return nil
	}
	whole, fraction, _ := strings.Cut(strings.TrimSpace(fmt.Sprint(token)), ".")
	value, err := strconv.Atoi(whole)
	if err != nil || value < lo || value > hi || strings.Trim(fraction, "0") != "" {
		return r.Fault(at, "%s must be a whole number from %d to %d, not %.40s", name, lo, hi, r.text[at:r.tokens.InputOffset()])
	}
	*n = value
	return nil
}

// Text hands a string to parse, whose error it places. Null is skipped.
func (r *Reader) Text(name, example string, parse func(string) error) error {
	at, token := r.Place(), r.next()
	text, ok := token.(string)
	if token == nil {
		return nil
	} else if !ok {
		return r.Fault(at, "%s must be text in quotes, such as %q", name, example)
	}
	if err := parse(strings.TrimSpace(text)); err != nil {
		return r.Fault(at, "%v", err)
	}
	return nil
}

func (r *Reader) next() json.Token {
	token, _ := r.tokens.Token() // the text is valid, and nothing reads past its end
	return token
}

// Place returns the offset of the next token.
func (r *Reader) Place() int {
	return len(r.text) - len(bytes.TrimLeft(r.text[r.tokens.InputOffset():], " \t\r\n,:"))
}

// Fault returns an error that names a place.
func (r *Reader) Fault(at int, format string, args ...any) error {
	before := r.text[:at]
	line := 1 + bytes.Count(before, []byte("\n"))
	column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return fmt.Errorf("line %d, column %d: %s", line, column, fmt.Sprintf(format, args...))
}
