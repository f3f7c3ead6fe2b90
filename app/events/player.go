package events

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"lancade/games"
	"lancade/lobby/client"
	"lancade/lobby/room"
	"lancade/netcode"
)

// Rounds tells of rounds starting and ending, from the statuses that it is shown.
type Rounds struct {
	out            *Writer
	started, ended int // round numbers
	finished       int // how many it has seen end
}

// Rounds returns a teller of one room's rounds.
func (w *Writer) Rounds() *Rounds { return &Rounds{out: w} }

// Status takes the room's next status.
func (r *Rounds) Status(status *room.Status) {
	round := &status.Round
	game, number := slog.String("game", status.Game), slog.Int("round", round.Number)
	if status.Phase == room.Playing && round.Number != r.started {
		r.started = round.Number
		names := make([]string, len(round.Seats))
		for i, seat := range round.Seats {
			names[i] = seat.Name
		}
		r.out.emit("round_start", fmt.Sprintf("Round %d of %s starts", round.Number, status.Game), game, number, slog.Any("seats", names))
	}
	if round.Over && round.Number == r.started && round.Number != r.ended {
		r.ended = round.Number
		r.finished++
		scores, told := map[string]int{}, make([]string, len(round.Seats))
		for i, seat := range round.Seats {
			scores[seat.Name], told[i] = seat.Score, fmt.Sprintf("%s %d", seat.Name, seat.Score)
		}
		r.out.emit("round_end", fmt.Sprintf("Round %d ends: %s", round.Number, strings.Join(told, ", ")),
			game, number, slog.Any("scores", scores), slog.Bool("final", round.Final))
	}
}

// Player tells of one visit to a room. It serves one goroutine at a time.
type Player struct {
	rounds Rounds
	joined bool
	ping   time.Duration
	view   []byte // the last one told
}

// Player returns a teller of one visit.
func (w *Writer) Player() *Player { return &Player{rounds: Rounds{out: w}} }

// Status takes the room's next status.
func (p *Player) Status(now client.Snapshot) {
	if !p.joined {
		p.joined, p.rounds.out = true, p.rounds.out.Named(now.Me.Name)
		p.rounds.out.emit("joined", "Joined "+now.Title,
			slog.Int("seat", now.Me.Slot), slog.String("via", now.Server.Via), slog.String("server", now.Server.String()))
	}
	p.ping = time.Duration(now.Me.Ping) * time.Millisecond
	p.rounds.Status(now.Status)
}

// Resumed tells that the player has their place again.
func (p *Player) Resumed(now client.Snapshot, how client.Resumption) {
	p.rounds.out.emit("resumed", fmt.Sprintf("Back in the room (%s)", how),
		slog.String("reason", string(how)), slog.Int("seat", now.Me.Slot), slog.Int("round", now.Round.Number),
		slog.String("via", now.Server.Via), slog.String("server", now.Server.String()))
}

// View takes a view from the server, and tells of it if it says anything new.
func (p *Player) View(tick int, view games.View) {
	encoded, err := json.Marshal(view)
	if err != nil {
		p.rounds.out.Error(err)
	} else if !bytes.Equal(encoded, p.view) {
		p.view = encoded
		p.rounds.out.emit("view", fmt.Sprintf("Tick %d: %s", tick, encoded), slog.Int("tick", tick), slog.Any("view", json.RawMessage(encoded)))
	}
}

// Summary tells how the visit went.
func (p *Player) Summary(stats netcode.Stats) {
	if stats.RTT == 0 {
		stats.RTT = p.ping // no round was played
	}
	rtt := float64(stats.RTT.Microseconds()) / 1000
	p.rounds.out.emit("summary",
		fmt.Sprintf("%d rounds, %d of %d inputs on time, %d corrections, %.1f ms round trip",
			p.rounds.finished, stats.InputsOnTime, stats.Inputs, stats.Corrections, rtt),
		slog.Int("rounds", p.rounds.finished), slog.Int("inputs", stats.Inputs), slog.Int("inputs_on_time", stats.InputsOnTime),
		slog.Int("corrections", stats.Corrections), slog.Float64("rtt_ms", rtt))
}
