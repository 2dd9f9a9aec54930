package engine

import (
	"context"
	"log/slog"
)

// warningsOnly keeps River's routine messages out of the log, unless that is set to debug.
func warningsOnly(logger *slog.Logger) *slog.Logger {
	if logger.Enabled(context.Background(), slog.LevelDebug) {
		return logger
	}
	return slog.New(warningHandler{logger.Handler()})
}

type warningHandler struct{ slog.Handler }

func (h warningHandler) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
