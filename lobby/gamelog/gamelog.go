// Package gamelog writes a room's log as JSON, one entry to a line. A line depends
// on nothing but the log, so all mirrors write the same bytes for the same entry.
package gamelog

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"

	"lancade/lobby/room"
)

// backlog is how many lines a slow disk may fall behind before play waits for it.
const backlog = 4096

// Writer writes on a goroutine of its own, a whole line at a time.
type Writer struct {
	lines chan []byte
	done  chan struct{}
}

// NewWriter returns a writer that calls failed and gives up if out fails.
func NewWriter(out io.Writer, failed func(error)) *Writer {
	w := &Writer{lines: make(chan []byte, backlog), done: make(chan struct{})}
	go func() {
		defer close(w.done)
		for line := range w.lines {
			if _, err := out.Write(line); err != nil {
				failed(err)
				out = io.Discard // no line may follow a gap
			}
		}
	}()
	return w
}

// Close returns once every line is written.
func (w *Writer) Close() {
	close(w.lines)
	<-w.done
}

type line struct {
	Round   int            `json:"round"`
	Tick    *int           `json:"tick,omitempty"` // in a match
	Command string         `json:"command"`
	By      room.ID        `json:"by,omitempty"`
	With    map[string]any `json:"with,omitempty"`
	Inputs  [][3]int       `json:"inputs,omitempty"` // seat, held and press
	Hash    string         `json:"hash,omitempty"`
}

// Add logs an entry that a room has just applied.
func (w *Writer) Add(r *room.Room, e room.Entry) {
	command := reflect.ValueOf(e.Command).Elem()
	l := line{Round: r.Status().Round.Number, Command: strings.ToLower(command.Type().Name()), By: e.By, With: map[string]any{}}
	state, tick := r.State()
	if state != nil {
		l.Tick = &tick
	}
	switch c := e.Command.(type) {
	case *room.Ping, *room.Invite: // noise, and a secret
		return
	case *room.Begin: // its seed is a secret while the round lasts
		l.With["game"] = r.Game().ID
		var members []room.ID
		for _, seat := range r.Status().Round.Seats {
			members = append(members, seat.Member)
		}
		l.With["seats"] = members
	case *room.Join:
		l.With["member"], l.With["name"], l.With["watch"] = r.LastID(), c.Name, c.Watch
		if seat := r.Status().Round.SeatOf(r.LastID()); seat >= 0 {
			l.With["seat"] = seat
		}
	case *room.Tick:
		l.Tick = &tick
		for seat, in := range c.Inputs {
			if in.Held != 0 || in.Press != 0 {
				l.Inputs = append(l.Inputs, [3]int{seat, int(in.Held), int(in.Press)})
			}
		}
		if tick > 0 && tick%r.Game().TickRate == 0 {
			l.Hash = r.Hash()
		}
	default:
		for field, value := range command.Fields() {
			l.With[strings.ToLower(field.Name)] = value.Interface()
		}
	}
	text, err := json.Marshal(l)
	if err != nil {
		panic(fmt.Sprint("a command is not plain data: ", err))
	}
	w.lines <- append(text, '\n')
}
