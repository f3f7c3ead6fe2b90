package rtclink

import (
	"context"
	"log/slog"

	"github.com/pion/logging"
)

// Logs passes pion's warnings to log, which may be nil. They are about single
// packets and paths, which fail all the time, so they are for debugging only.
func Logs(log *slog.Logger) logging.LoggerFactory {
	if log == nil || !log.Enabled(context.Background(), slog.LevelDebug) {
		return &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}
	}
	return &logging.DefaultLoggerFactory{
		Writer: slog.NewLogLogger(log.Handler(), slog.LevelDebug).Writer(), DefaultLogLevel: logging.LogLevelWarn,
	}
}
