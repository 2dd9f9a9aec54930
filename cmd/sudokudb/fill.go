package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine"
)

func init() { register(newFillCommand) }

func newFillCommand() *cobra.Command {
	var db database
	var jobs int
	cmd := &cobra.Command{
		Use:     "fill",
		GroupID: catalogueGroup,
		Short:   "Generate puzzles until the stock targets are met",
		Long: `Run the fill job in the foreground until the stock targets, and the rules of every series, are
met. Targets are set in the admin pages. One that cannot be met within its budget is named, and the
exit status is then 1.`,
		Example: "  sudokudb fill",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if jobs < 1 || jobs > maxJobThreads {
				return usagef("--jobs must be from 1 to %d", maxJobThreads)
			}
			return db.open(cmd, func(ctx context.Context, e *engine.Engine) error {
				bar := newProgressBar(cmd, -1, "filling")
				var total atomic.Int64
				err := e.Fill(ctx, jobs, func(added int) {
					total.Add(int64(added))
					_ = bar.Add(added)
				})
				_ = bar.Finish()
				_, printErr := fmt.Fprintf(cmd.OutOrStdout(), "%d added\n", total.Load())
				return errors.Join(err, printErr)
			})
		},
	}
	db.addFlags(cmd)
	cmd.Flags().IntVar(&jobs, "jobs", min(runtime.GOMAXPROCS(0), maxJobThreads), "cores to use")
	return cmd
}
