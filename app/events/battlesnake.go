package events

import (
	"fmt"
	"log/slog"
)

// Snake reports that the built-in bot answers at a URL.
func (w *Writer) Snake(url string, port int) {
	w.emit("snake", "The snake answers at "+url, slog.String("url", url), slog.Int("port", port))
}

// Picture reports a turn of Battlesnake, drawn in text.
func (w *Writer) Picture(turn int, picture string) {
	w.emit("turn", picture, slog.Int("turn", turn), slog.String("picture", picture))
}

// GameOver reports how a game of Battlesnake ended. A snake on its own neither wins nor draws.
func (w *Writer) GameOver(turns int, winner string, draw bool, seed int64) {
	outcome := ""
	if draw {
		outcome = " It was a draw."
	} else if winner != "" {
		outcome = " " + winner + " was the winner."
	}
	w.emit("game_over", fmt.Sprintf("Game completed after %d turns.%s Seed: %d", turns, outcome, seed),
		slog.Int("turns", turns), slog.String("winner", winner), slog.Bool("draw", draw), slog.Int64("seed", seed))
}
