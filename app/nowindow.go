package app

import (
	"context"
	"errors"
	"log/slog"

	"lancade/scenes"
)

// runWindow stands in for window.Run: replace its one call in play.go, and delete this file.
func runWindow(context.Context, scenes.Program, scenes.Start, *slog.Logger) error {
	return errors.New("there is no window yet")
}
