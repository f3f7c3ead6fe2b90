// Package events writes what happens to standard output: as one JSON object per
// line for scripts, or as plain lines for people. docs/commands.md lists them.
package events

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"lancade/games"
	"lancade/lobby/discovery"
	"lancade/lobby/protocol"
)

// Writer is safe from any goroutine, and writes each event at once and whole.
type Writer struct {
	json *slog.Logger // nil for people
	name string       // the player that events are about, if any

	mu  *sync.Mutex
	out io.Writer
}

// NewWriter returns a writer for scripts if asJSON is set.
func NewWriter(out io.Writer, asJSON bool) *Writer {
	w := &Writer{mu: new(sync.Mutex), out: out}
	if asJSON {
		w.json = slog.New(slog.NewJSONHandler(out, &slog.HandlerOptions{ReplaceAttr: rename}))
	}
	return w
}

// rename turns a log record's own fields into an event's.
func rename(_ []string, a slog.Attr) slog.Attr {
	switch a.Key {
	case slog.TimeKey:
		return slog.Int64("time", a.Value.Time().UnixMilli())
	case slog.MessageKey:
		return slog.Attr{Key: "event", Value: a.Value}
	case slog.LevelKey:
		return slog.Attr{}
	}
	return a
}

// Named returns a writer of one player's events.
func (w *Writer) Named(name string) *Writer {
	named := *w
	named.name = name
	if w.json != nil {
		named.json = w.json.With("name", name)
	}
	return &named
}

// emit writes an event. People get the line, unless it is empty.
func (w *Writer) emit(event, line string, fields ...slog.Attr) {
	switch {
	case w.json != nil:
		w.json.LogAttrs(context.Background(), slog.LevelInfo, event, fields...)
	case line != "":
		if w.name != "" {
			line = w.name + ": " + line
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		fmt.Fprintln(w.out, line)
	}
}

// Error reports a failure to scripts. People read it on standard error.
func (w *Writer) Error(err error) { w.emit("error", "", slog.String("message", err.Error())) }

// Scene reports that a screen has been drawn.
func (w *Writer) Scene(scene string) { w.emit("scene", "", slog.String("scene", scene)) }

// Hosting reports that a room is open.
func (w *Writer) Hosting(room string, port int, addresses []string) {
	w.emit("hosting", "Hosting at "+strings.Join(addresses, " and "),
		slog.String("room", room), slog.Int("port", port), slog.Any("addresses", addresses))
}

// State reports a room's hash.
func (w *Writer) State(round, tick int, hash string) {
	w.emit("state", fmt.Sprintf("Tick %d: %s", tick, hash), slog.Int("round", round), slog.Int("tick", tick), slog.String("hash", hash))
}

// Trick reports what a room said to a malicious bot.
func (w *Writer) Trick(trick, reason string) {
	w.emit("trick", trick+": "+reason, slog.String("trick", trick), slog.String("reason", reason))
}

// Tick reports the timing of a server's tick.
func (w *Writer) Tick(tick int, late, took time.Duration) {
	w.emit("tick", fmt.Sprintf("Tick %d began %v late and took %v", tick, late, took), slog.Int("tick", tick),
		slog.Float64("late_ms", float64(late.Microseconds())/1000), slog.Float64("took_ms", float64(took.Microseconds())/1000))
}

// Frame reports the cost of a window's frame.
func (w *Writer) Frame(took time.Duration, drawCalls int) {
	w.emit("frame", fmt.Sprintf("A frame took %v and %d draw calls", took, drawCalls),
		slog.Float64("took_ms", float64(took.Microseconds())/1000), slog.Int("draw_calls", drawCalls))
}

// Room reports a room that was found or has changed, to a program of some release.
func (w *Writer) Room(r discovery.Room, release string) {
	state := "in the lobby"
	switch {
	case r.Protocol != protocol.Version:
		state = (&protocol.MismatchError{Ours: release, Theirs: r.Release, TheirVersion: r.Protocol}).Error()
	case r.Locked:
		state = "locked"
	case r.Round > 0:
		state = fmt.Sprintf("round %d", r.Round)
	}
	w.emit("room", fmt.Sprintf("%s  %s: %s, %d of %d, %s", r.Addrs[0], r.Title, r.Game, r.Players, r.Capacity, state),
		slog.String("room", r.ID), slog.String("title", r.Title), slog.String("game", r.Game), slog.Int("players", r.Players),
		slog.String("addr", r.Addrs[0].String()), slog.Int("round", r.Round), slog.Bool("locked", r.Locked),
		slog.String("release", r.Release), slog.Int("protocol", r.Protocol))
}

// RoomGone reports that a room no longer answers.
func (w *Writer) RoomGone(room, title string) {
	w.emit("room_gone", title+" is gone", slog.String("room", room))
}

// Version reports what this program is.
func (w *Writer) Version(release string, version int) {
	w.emit("version", fmt.Sprintf("Lancade %s, protocol %d", release, version),
		slog.String("release", release), slog.Int("protocol", version))
}

type settingJSON struct {
	Key     string   `json:"key"`
	Help    string   `json:"help"`
	Default string   `json:"default"`
	Choices []string `json:"choices,omitempty"`
	Min     *int     `json:"min,omitempty"`
	Max     *int     `json:"max,omitempty"`
	Step    int      `json:"step,omitempty"`
}

// Game describes a game and its settings.
func (w *Writer) Game(game *games.Game) {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s, %d to %d players\n  %s\n  %s\n\n", game.ID, game.Title, game.MinSeats, game.MaxSeats, game.HowTo[0], game.HowTo[1])
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	settings := make([]settingJSON, len(game.Settings))
	for i, s := range game.Settings {
		fmt.Fprintf(table, "  %s=%s\t%s\n  \t%s\n", s.Key, s.Format(s.Default), s.Range(), s.Help)
		settings[i] = settingJSON{Key: s.Key, Help: s.Help, Default: s.Format(s.Default), Choices: s.Choices, Step: s.Multiple}
		if s.Choices == nil {
			settings[i].Min, settings[i].Max = &s.Min, &s.Max
		}
	}
	presets := map[string][]string{}
	for _, p := range game.Presets {
		fmt.Fprintf(table, "  preset=%s\t%s\n  \t%s\n", p.Name, cmp.Or(strings.Join(p.Set, ", "), "the defaults"), p.Help)
		presets[p.Name] = append([]string{}, p.Set...)
	}
	_ = table.Flush() // into memory
	w.emit("game", text.String(), slog.String("game", game.ID), slog.String("title", game.Title),
		slog.Int("min_players", game.MinSeats), slog.Int("max_players", game.MaxSeats), slog.Any("settings", settings), slog.Any("presets", presets))
}
