package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/store/localpg"
)

// database holds the settings of a command that needs one.
type database struct {
	url, dataDir     string
	statementTimeout time.Duration
	log              logSettings
	// logger is set once the command runs.
	logger *slog.Logger
}

func (d *database) addFlags(cmd *cobra.Command) {
	addSettings(cmd, func(flags *pflag.FlagSet) {
		flags.StringVar(&d.url, "database-url", "", "a Postgres 15 or later; without it, a private one is used")
		flags.StringVar(&d.dataDir, "data-dir", localpg.DefaultDir(), "where the private Postgres keeps its data")
		flags.DurationVar(&d.statementTimeout, "statement-timeout", 2*time.Minute, "the longest that one SQL statement may run; 0 for no limit")
		d.log.define(flags)
	})
}

// connect hands work the database's URL, starting or attaching to the private Postgres if none was
// given. The context ends at the first SIGINT or SIGTERM; a second one kills.
func (d *database) connect(cmd *cobra.Command, work func(ctx context.Context, url string) error) (err error) {
	if d.logger, err = d.log.logger(cmd); err != nil {
		return err
	}
	if d.statementTimeout < 0 {
		return usagef("--statement-timeout cannot be negative")
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	url := d.url
	if url == "" {
		private, startErr := localpg.Start(ctx, localpg.Options{Dir: d.dataDir, Logger: d.logger})
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, private.Close()) }()
		url = private.URL()
	}
	err = work(ctx, url)
	if errors.Is(err, context.Canceled) && ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}

// open is connect, with the schema brought up to date and an engine over it.
func (d *database) open(cmd *cobra.Command, work func(ctx context.Context, e *engine.Engine) error) error {
	return d.connect(cmd, func(ctx context.Context, url string) error {
		s, err := store.Open(ctx, store.Config{
			URL: url, StatementTimeout: d.statementTimeout, Logger: d.logger,
			// Each thread may hold a claim in both passes of grading. They are opened only when needed.
			Connections: 14 + 2*maxJobThreads,
		})
		if err != nil {
			return err
		}
		defer s.Close()
		return work(ctx, engine.New(s, engine.Config{Logger: d.logger}))
	})
}
