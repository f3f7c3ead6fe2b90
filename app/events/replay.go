package events

import (
	"encoding/hex"
	"fmt"
	"log/slog"

	"lancade/lobby/replay"
)

// Replay reports that a round's replay has been saved.
func (w *Writer) Replay(o replay.Outcome) {
	w.emit("replay", "Saved "+o.Path, slog.String("game", o.Replay.Game), slog.Int("round", o.Round),
		slog.String("path", o.Path), slog.String("hash", hex.EncodeToString(o.Replay.End)))
}

// Verified reports that a replay follows from its inputs.
func (w *Writer) Verified(r *replay.Replay) {
	hash := hex.EncodeToString(r.End)
	w.emit("verified", fmt.Sprintf("Verified: all %d ticks of %s follow from the inputs, and end at %s", r.Ticks, r.Game, hash),
		slog.String("game", r.Game), slog.Int("ticks", r.Ticks), slog.String("hash", hash))
}
