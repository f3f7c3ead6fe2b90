package events

import (
	"cmp"
	"fmt"
	"log/slog"
	"strings"
	"text/tabwriter"

	"lancade/lobby/server"
)

// Mirror reports a change in a mirror's standing. People have the log for that.
func (w *Writer) Mirror(now server.Standing) {
	w.emit("mirror", "", slog.Bool("serving", now.Serving), slog.Bool("leader", now.Leading),
		slog.Int("mirrors", now.Mirrors), slog.Int("guests", now.Guests))
}

// Metrics reports where they are served.
func (w *Writer) Metrics(url string) {
	w.emit("metrics", "Metrics at "+url+"/metrics", slog.String("url", url))
}

// Child is a process that the console has started.
type Child struct {
	Kind, State string // Kind is "server" or "client"
	ID, PID     int
	Addr        string // a mirror's own, or that of a bot's mirror

	// Of a mirror.
	Leader                       bool
	Mirrors, Guests, Round, Tick int
	Hash                         string
	// Of a bot.
	Seat, Resumes int
}

func (c Child) fields() []slog.Attr {
	common := []slog.Attr{slog.Int("id", c.ID), slog.Int("pid", c.PID), slog.String("state", c.State)}
	if c.Kind == "client" {
		return append(common, slog.String("server", c.Addr), slog.Int("seat", c.Seat), slog.Int("resumes", c.Resumes))
	}
	return append(common, slog.String("addr", c.Addr), slog.Bool("leader", c.Leader), slog.Int("mirrors", c.Mirrors),
		slog.Int("guests", c.Guests), slog.Int("round", c.Round), slog.Int("tick", c.Tick), slog.String("hash", c.Hash))
}

// Children reports what has become of some.
func (w *Writer) Children(children ...Child) {
	for _, c := range children {
		w.emit(c.Kind, fmt.Sprintf("%s %d: %s at %s", c.Kind, c.ID, c.State, c.Addr), c.fields()...)
	}
}

// Roll reports all children of a kind: to people, as a table.
func (w *Writer) Roll(kind string, children []Child) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for i, c := range children {
		var heads, cells []string
		for _, field := range c.fields() {
			heads, cells = append(heads, strings.ToUpper(field.Key)), append(cells, field.Value.String())
		}
		if i == 0 {
			fmt.Fprint(table, strings.Join(heads, "\t"))
		}
		fmt.Fprint(table, "\n", strings.Join(cells, "\t"))
		w.emit(kind, "", c.fields()...)
	}
	_ = table.Flush() // into memory
	w.emit("status", cmp.Or(text.String(), "no "+kind+" has been started"), slog.String("of", kind), slog.Int("count", len(children)))
}

// Help reports the console's commands.
func (w *Writer) Help(text string) { w.emit("help", text, slog.String("text", text)) }
