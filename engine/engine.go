// Package engine does the catalogue's work: it fills, grades, imports and publishes, in the
// foreground or as scheduled jobs, and reads the catalogue in the types of the Sudoku packages below it.
package engine

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/sudokudb/sudokudb/store"
)

// Config holds what an engine needs besides its store. The zero value is ready for use.
type Config struct {
	// Logger is silent by default.
	Logger *slog.Logger
	// Now is the clock, time.Now by default.
	Now func() time.Time
}

// Engine is a catalogue. It keeps no state of its own, so any number may share one database.
type Engine struct {
	store  *store.Store
	logger *slog.Logger
	now    func() time.Time
}

// New returns the engine over a store.
func New(s *store.Store, config Config) *Engine {
	e := &Engine{store: s, logger: config.Logger, now: config.Now}
	if e.logger == nil {
		e.logger = slog.New(slog.DiscardHandler)
	}
	if e.now == nil {
		e.now = time.Now
	}
	return e
}

// Store returns the database that the engine works on.
func (e *Engine) Store() *store.Store { return e.store }

// Now reads the engine's clock.
func (e *Engine) Now() time.Time { return e.now() }

// InvalidError is a value that a user gave and can correct.
type InvalidError struct {
	// Field names the parameter, flag or form field.
	Field  string
	Reason string
}

func (e *InvalidError) Error() string { return e.Field + ": " + e.Reason }

// Invalid returns an InvalidError with a formatted reason.
func Invalid(field, format string, args ...any) error {
	return &InvalidError{Field: field, Reason: fmt.Sprintf(format, args...)}
}
