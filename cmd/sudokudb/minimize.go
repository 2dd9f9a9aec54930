package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine/generate"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func init() { register(newMinimizeCommand) }

// minimizeLine is a line of minimize's JSON.
type minimizeLine struct {
	Original sudoku.Grid `json:"original"`
	Puzzle   sudoku.Grid `json:"puzzle"`
	Givens   int         `json:"givens"`
	Removed  int         `json:"removed"`
}

func newMinimizeCommand() *cobra.Command {
	var p pipeline
	var seed uint64
	var keepSymmetry bool
	cmd := &cobra.Command{
		Use:     "minimize [FILE...]",
		Aliases: []string{"minimise"},
		GroupID: toolGroup,
		Short:   "Blank the givens that puzzles can do without",
		Long: `Blanks each puzzle's givens in random order, keeping those that its one solution needs, and prints
the result alone. A full grid will do.` + pipelineHelp,
		Example: "  sudokudb minimize drafts.txt\n  sudokudb minimize --keep-symmetry --seed 7 drafts.txt",
		RunE: func(cmd *cobra.Command, files []string) error {
			return p.run(cmd, files, 32, func(_ context.Context, b *gridBatch) error {
				for i, g := range b.puzzles() {
					puzzle := generate.Minimize(*g, symmetriesToKeep(g, keepSymmetry), rngForGrid(seed, b.ordinal(i)))
					if !p.json {
						b.out = append(puzzle.Append(b.out), '\n')
					} else if err := b.appendJSON(minimizeLine{*g, puzzle, puzzle.Givens(), g.Givens() - puzzle.Givens()}); err != nil {
						return err
					}
				}
				return nil
			})
		},
	}
	p.addFlags(cmd)
	addRandomSeedFlag(cmd, &seed)
	cmd.Flags().BoolVar(&keepSymmetry, "keep-symmetry", false, "blank a given only with its images, so that every symmetry survives")
	return cmd
}

func symmetriesToKeep(g *sudoku.Grid, keep bool) sudoku.SymmetrySet {
	if !keep {
		return 0
	}
	return g.Symmetries()
}
