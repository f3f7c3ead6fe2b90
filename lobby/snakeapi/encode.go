package snakeapi

import (
	"encoding/json"
	"strconv"
	"strings"

	"lancade/games/grid"
)

// encoder writes requests as package json would, whose reflection would be a
// fifth of all that a turn costs.
type encoder struct {
	out      []byte
	game     Game
	gameJSON []byte
}

// encode returns a request's JSON, which holds until the next call.
func (e *encoder) encode(r *Request) []byte {
	if e.gameJSON == nil || e.game != r.Game {
		e.game = r.Game
		e.gameJSON, _ = json.Marshal(&e.game) // it has only text, numbers and flags
	}
	e.out = append(append(e.out[:0], `{"game":`...), e.gameJSON...)
	e.number(`,"turn":`, r.Turn)
	e.number(`,"board":{"height":`, r.Board.Height)
	e.number(`,"width":`, r.Board.Width)
	e.list(`,"snakes":`, r.Board.Snakes, e.snake)
	e.list(`,"food":`, r.Board.Food, e.point)
	e.list(`,"hazards":`, r.Board.Hazards, e.point)
	e.raw(`},"you":`)
	e.snake(r.You)
	e.raw(`}`)
	return e.out
}

func (e *encoder) snake(s Snake) {
	e.text(`{"id":`, s.ID)
	e.text(`,"name":`, s.Name)
	e.text(`,"latency":`, s.Latency)
	e.number(`,"health":`, s.Health)
	e.list(`,"body":`, s.Body, e.point)
	e.raw(`,"head":`)
	e.point(s.Head)
	e.number(`,"length":`, s.Length)
	e.text(`,"shout":`, s.Shout)
	e.text(`,"squad":`, s.Squad)
	e.text(`,"customizations":{"color":`, s.Look.Colour)
	e.text(`,"head":`, s.Look.Head)
	e.text(`,"tail":`, s.Look.Tail)
	e.raw(`}}`)
}

func (e *encoder) point(p grid.Point) {
	e.number(`{"x":`, p.X)
	e.number(`,"y":`, p.Y)
	e.raw(`}`)
}

func (e *encoder) raw(text string) { e.out = append(e.out, text...) }

func (e *encoder) number(lead string, n int) {
	e.out = strconv.AppendInt(append(e.out, lead...), int64(n), 10)
}

func (e *encoder) text(lead, text string) {
	e.raw(lead)
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		quoted, _ := json.Marshal(text) // any string has a form
		e.out = append(e.out, quoted...)
		return
	}
	e.out = append(append(append(e.out, '"'), text...), '"')
}

func (e *encoder) list[T any](lead string, items []T, write func(T)) {
	e.raw(lead)
	e.raw(`[`)
	for i, item := range items {
		if i > 0 {
			e.raw(`,`)
		}
		write(item)
	}
	e.raw(`]`)
}
