//go:build !linux && !darwin

package localpg

import (
	"context"
	"fmt"
	"runtime"
)

// Server is one process's hold on the private Postgres, which this system cannot run.
type Server struct{}

// Start fails: the private Postgres needs Linux or macOS.
func Start(context.Context, Options) (*Server, error) {
	return nil, fmt.Errorf("the private Postgres is not supported on %s: install PostgreSQL %d or later "+
		"and set DATABASE_URL, as in postgres://user:password@localhost/sudokudb", runtime.GOOS, oldestMajor)
}

// URL is empty.
func (*Server) URL() string { return "" }

// Close does nothing.
func (*Server) Close() error { return nil }

// WaitStopped returns at once.
func WaitStopped(context.Context, string) error { return nil }

// RunWatchdogIfAsked returns at once.
func RunWatchdogIfAsked() {}
