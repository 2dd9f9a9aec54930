package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func init() { register(newCountCommand) }

// countLine is a line of count's JSON.
type countLine struct {
	Puzzle sudoku.Grid `json:"puzzle"`
	Count  int         `json:"count"`
	// Exact is false if there are more solutions than Count.
	Exact bool `json:"exact"`
}

func newCountCommand() *cobra.Command {
	const highestLimit = 1_000_000_000
	var p pipeline
	var limit int
	cmd := &cobra.Command{
		Use:     "count [FILE...]",
		GroupID: toolGroup,
		Short:   "Count the solutions of grids, up to a limit",
		Long: `Prints a tab-separated line for each grid: the grid and its number of solutions. If there are
more than the limit, the number is the limit and a plus sign, as in 1000+.` + pipelineHelp,
		Example: "  sudokudb count --limit 1000000 drafts.txt",
		RunE: func(cmd *cobra.Command, files []string) error {
			if limit < 1 || limit > highestLimit {
				return usagef("--limit must be from 1 to %d, not %d", highestLimit, limit)
			}
			batchSize := min(max(100_000/limit, 1), 128)
			return p.run(cmd, files, batchSize, func(_ context.Context, b *gridBatch) error {
				for _, g := range b.grids {
					count := solve.Count(g, limit+1)
					line := countLine{g, min(count, limit), count <= limit}
					switch {
					case p.json:
						if err := b.appendJSON(line); err != nil {
							return err
						}
					case line.Exact:
						b.out = fmt.Appendf(g.Append(b.out), "\t%d\n", line.Count)
					default:
						b.out = fmt.Appendf(g.Append(b.out), "\t%d+\n", line.Count)
					}
				}
				return nil
			})
		},
	}
	p.addFlags(cmd)
	cmd.Flags().IntVar(&limit, "limit", 1000, "stop counting a grid's solutions here")
	return cmd
}
