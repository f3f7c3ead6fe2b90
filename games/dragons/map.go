package dragons

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"lancade/games/grid"
	"lancade/games/wire"
)

// arena is a map: a board, and the dragons of each wave.
type arena struct {
	board grid.Size
	lairs []Unit // Full and Attack are 0 where the dice decide
}

// Code implements [wire.Value].
func (a *arena) Code(c *wire.Codec) {
	wire.Int(c, &a.board.W, minSide, maxSide)
	wire.Int(c, &a.board.H, minSide, maxSide)
	wire.Len(c, &a.lairs, mostDragons(a.board))
	for i := range a.lairs {
		lair := &a.lairs[i]
		a.board.CodePoint(c, &lair.Point)
		wire.Int(c, &lair.Full, 0, maxDragonHealth)
		wire.Int(c, &lair.Attack, 0, maxDragonAttack)
		c.Require(a.firstAt(lair.Point) == i)
	}
	c.Require(len(a.lairs) > 0)
}

func (a *arena) firstAt(cell grid.Point) int {
	return slices.IndexFunc(a.lairs, func(lair Unit) bool { return lair.Point == cell })
}

// readMap turns a map file into the wire form of an arena.
func readMap(text []byte) ([]byte, error) {
	r := mapReader{text: text, Decoder: json.NewDecoder(bytes.NewReader(text))}
	r.UseNumber()
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return nil, r.fault(max(int(syntax.Offset)-1, 0), "this is not JSON: %v", syntax)
	}
	a := arena{board: grid.Size{W: Sight, H: Sight}}
	var places []int // of each dragon in the text
	start := r.place()
	err := r.object("the map", []string{"width", "height", "dragons"}, func(key string) error {
		switch key {
		case "width":
			return r.number(key, &a.board.W, minSide, maxSide)
		case "height":
			return r.number(key, &a.board.H, minSide, maxSide)
		}
		return r.each('[', "dragons must be a list in [ ]", func() error {
			places = append(places, r.place())
			lair, err := r.dragon(fmt.Sprintf("dragon %d", len(places)))
			a.lairs = append(a.lairs, lair)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	if len(a.lairs) == 0 {
		return nil, r.fault(start, `the map has no dragons: list some, as in "dragons": [{"x": 12, "y": 4}]`)
	}
	for i, lair := range a.lairs {
		switch w, h := a.board.W, a.board.H; {
		case i == mostDragons(a.board):
			return nil, r.fault(places[i], "dragon %d is one too many: a board of %d by %d holds %d", i+1, w, h, i)
		case !a.board.Contains(lair.Point):
			return nil, r.fault(places[i], "dragon %d is off the board: x runs from 0 to %d, and y from 0 to %d", i+1, w-1, h-1)
		case a.firstAt(lair.Point) != i:
			return nil, r.fault(places[i], "dragon %d is on the same cell as dragon %d", i+1, a.firstAt(lair.Point)+1)
		}
	}
	return wire.Encode(&a), nil
}

// mapReader walks valid JSON token by token, since only so can a mistake be
// given its line and column.
type mapReader struct {
	*json.Decoder
	text []byte
}

func (r *mapReader) dragon(name string) (Unit, error) {
	start, lair := r.place(), Unit{Point: grid.Point{X: -1, Y: -1}}
	err := r.object(name, []string{"x", "y", "health", "attack"}, func(key string) error {
		switch what := key + " of " + name; key {
		case "x":
			return r.number(what, &lair.X, 0, maxSide-1)
		case "y":
			return r.number(what, &lair.Y, 0, maxSide-1)
		case "health":
			return r.number(what, &lair.Full, minDragonHealth, maxDragonHealth)
		default:
			return r.number(what, &lair.Attack, minDragonAttack, maxDragonAttack)
		}
	})
	if err == nil && min(lair.X, lair.Y) < 0 {
		err = r.fault(start, "%s needs both x and y", name)
	}
	return lair, err
}

// object calls read for the value of each key, however that is capitalised.
func (r *mapReader) object(name string, keys []string, read func(key string) error) error {
	var seen []string
	return r.each('{', name+" must be an object in { }", func() error {
		at := r.place()
		typed, _ := r.next().(string)
		key := strings.ToLower(strings.TrimSpace(typed))
		switch {
		case !slices.Contains(keys, key):
			return r.fault(at, "%s has no %.40q: choose from %s", name, typed, strings.Join(keys, ", "))
		case slices.Contains(seen, key):
			return r.fault(at, "%s has %q twice", name, key)
		}
		seen = append(seen, key)
		return read(key)
	})
}

// each calls read for every item of a list or an object.
func (r *mapReader) each(opening json.Delim, otherwise string, read func() error) error {
	if at := r.place(); r.next() != opening {
		return r.fault(at, "%s", otherwise)
	}
	for r.More() {
		if err := read(); err != nil {
			return err
		}
	}
	r.next()
	return nil
}

// number reads a whole number, in quotes or not. Null leaves it as it is.
func (r *mapReader) number(what string, n *int, lo, hi int) error {
	at, token := r.place(), r.next()
	if token == nil {
		return nil
	}
	whole, fraction, _ := strings.Cut(strings.TrimSpace(fmt.Sprint(token)), ".")
	value, err := strconv.Atoi(whole)
	if err != nil || value < lo || value > hi || strings.Trim(fraction, "0") != "" {
		return r.fault(at, "%s must be a whole number from %d to %d, not %.40s", what, lo, hi, r.text[at:r.InputOffset()])
	}
	*n = value
	return nil
}

func (r *mapReader) next() json.Token {
	token, _ := r.Token() // the text is valid, and nothing reads past its end
	return token
}

// place returns the offset of the next token.
func (r *mapReader) place() int {
	return len(r.text) - len(bytes.TrimLeft(r.text[r.InputOffset():], " \t\r\n,:"))
}

func (r *mapReader) fault(at int, format string, args ...any) error {
	before := r.text[:at]
	line := 1 + bytes.Count(before, []byte("\n"))
	column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return fmt.Errorf("line %d, column %d: %s", line, column, fmt.Sprintf(format, args...))
}
