package main

import (
	"fmt"
	"strings"

	"lancade/games/catalog"
)

// row is one measure of every game, in some of the workload's rooms.
type row struct {
	title           string
	benchmark, unit string
	rooms           string // the last parts of their names
	decimals        int
	beside          string // peers, floor and goal
}

func (f figures) rows() []row {
	const all, full = "2 8 16 large", "16 large"
	peers := func(unit string) string {
		return fmt.Sprintf("Teeworlds %s, Armagetron %s", f.text("Peers/teeworlds", unit, 0), f.text("Peers/armagetron", unit, 0))
	}
	return []row{
		{"Bytes a second down, QUIC", "Traffic/quic", "down-B/s", all, 0, peers("down-B/s") + " at 8. Goal: half of the first; for Light Cycles, of the second"},
		{"Bytes a second up, QUIC", "Traffic/quic", "up-B/s", all, 0, peers("up-B/s") + " at 8. Goal: below the first"},
		{"Down to the heir, QUIC", "Traffic/quic", "heir-B/s", all, 0, ""},
		{"Bytes a second down, WebRTC", "Traffic/webrtc", "down-B/s", all, 0, ""},
		{"Bytes a second up, WebRTC", "Traffic/webrtc", "up-B/s", all, 0, ""},
		{"Down to the heir, WebRTC", "Traffic/webrtc", "heir-B/s", all, 0, ""},
		{"Inputs a second by each bot", "Traffic/quic", "inputs/s", all, 1, ""},
		{"Server CPU in ms/s, QUIC", "Traffic/quic", "server-ms/s", all, 0, peers("server-ms/s") + " at 8"},
		{"Bare quic-go at that packet rate", "Traffic/quic", "bare-ms/s", "8", 0, "Goal: at most 1.3 times this"},
		{"The same, waking for each tick", "Traffic/quic", "ticking-ms/s", "8", 0, ""},
		{"Server CPU in ms/s, WebRTC", "Traffic/webrtc", "server-ms/s", all, 0, ""},
		{"Step, views and encoding, µs a tick", "Tick", "µs/tick", all, 0, ""},
		{"Second half of a round against the first", "Tick", "late/early", "8 large", 1, "Goal: 1"},
		{"Allocations a tick", "Tick", "allocs/tick", "8 large", 3, "Goal: 0"},
		{"Predicting 30 ticks, µs", "Prediction", "µs/replay", all, 0, "Goal: under 500"},
		{"Inputs on time on the rough link, %", "Inputs", "%-on-time", "8", 2, "Goal: 99.9"},
		{"Update and Draw, p99 in ms", "Frames", "own-p99-ms", full, 1, "Goal: under 2"},
		{"Most draw calls", "Frames", "draw-calls", full, 0, "Goal: at most 30"},
		{"Allocations a frame", "Hour", "allocs/frame", "16", 3, "Goal: 0"},
		{"Whole frame, ms of CPU", "Frames", "frame-ms", full, 1, "An empty frame " + f.text("Frames/floor", "frame-ms", 1) + ". Goal: 1.5 times that"},
		{"Window's memory, MB", "Frames", "MB", full, 0, "An empty window " + f.text("Frames/floor", "MB", 0) + ". Goal: under 160"},
		{"Heap's growth in an hour, MB", "Hour", "growth-MB", "16", 1, "Goal: 0"},
	}
}

// table returns the figures as Markdown.
func (f figures) table() string {
	var out strings.Builder
	line := func(cells ...string) { fmt.Fprintf(&out, "| %s |\n", strings.Join(cells, " | ")) }
	head := func(cells ...string) {
		line(cells...)
		fmt.Fprintf(&out, "%s|\n", strings.Repeat("|---", len(cells)))
	}

	titles := []string{"Measure", "Players"}
	for _, game := range catalog.All() {
		titles = append(titles, game.Title)
	}
	head(append(titles, "Beside")...)
	for _, r := range f.rows() {
		rooms := strings.Fields(r.rooms)
		cells := []string{r.title, strings.Join(rooms, ", ")}
		for _, game := range catalog.All() {
			values := make([]string, len(rooms))
			for i, room := range rooms {
				values[i] = f.text(r.benchmark+"/"+game.ID+"/"+room, r.unit, r.decimals)
			}
			cells = append(cells, strings.Join(values, ", "))
		}
		line(append(cells, r.beside)...)
	}

	out.WriteString("\n")
	head("Measure", "Lancade", "Beside")
	line("Process start to menu, ms", f.text("StartToMenu", "menu-median-ms", 0),
		"Teeworlds' window, still blank, "+f.text("Peers/teeworlds", "window-ms", 0)+". Goal: under 400")
	line("An empty room's CPU, ms/s", f.text("EmptyRoom", "server-ms/s", 2), "Goal: under 2")
	line("Server CPU for each of 500 clients, ms/s", f.text("Crowd/500", "cpu-ms/s/client", 2), "Goal: 1")
	return out.String()
}
