package main

import (
	"context"
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine/anneal"
)

type annealInstance struct {
	pipeline // for its flags
	recipe   anneal.Recipe
	origin   string
	count    int
	seed     uint64
}

func newAnnealInstanceCommand() *cobra.Command {
	var a annealInstance
	cmd := &cobra.Command{
		Use:   "instance --order N --fixed P",
		Short: "Make grids by Lewis's recipe",
		Long: `Shuffles a solved grid and keeps each cell with probability P. Prints a line for each instance:
its cells as integers between spaces, 0 for a blank. An instance has at least one solution.`,
		Example: "  sudokudb anneal instance --order 5 --fixed 0.45 -n 100 --seed 1",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.run(cmd) },
	}
	flags := cmd.Flags()
	flags.IntVar(&a.recipe.Order, "order", 3, "side of a box, from 2 (4×4) to 5 (25×25)")
	flags.Float64Var(&a.recipe.Fixed, "fixed", 0.45, "chance that a cell is given, from 0 to 1")
	flags.IntVarP(&a.count, "count", "n", 1, "how many instances to make")
	addRandomSeedFlag(cmd, &a.seed)
	flags.StringVar(&a.origin, "origin", anneal.Annealed.String(), "solved grids to start from: annealed or root")
	a.addFlags(cmd)
	return cmd
}

func (a *annealInstance) run(cmd *cobra.Command) error {
	jobs, err := jobCount(cmd, a.jobs)
	if err != nil {
		return err
	}
	if a.recipe.Origin, err = anneal.ParseOrigin(a.origin); err != nil {
		return usageError{err}
	}
	if err := a.recipe.Validate(); err != nil {
		return usageError{err}
	}
	if a.count < 0 {
		return usagef("-n cannot be negative")
	}
	return runAnnealTasks(cmd, jobs, func(yield func(annealTask) bool) {
		for i := range uint64(a.count) {
			if !yield(func(ctx context.Context) annealAnswer { return a.make(ctx, i) }) {
				return
			}
		}
	})
}

func (a *annealInstance) make(ctx context.Context, number uint64) annealAnswer {
	g, err := a.recipe.Instance(ctx, anneal.SubSeed(a.seed, number))
	if err != nil || !a.json {
		return annealAnswer{line: []byte(g.String()), err: err}
	}
	line, err := json.Marshal(struct {
		Order int   `json:"order"`
		Cells []int `json:"cells"`
	}{g.Order(), g.Cells()})
	return annealAnswer{line: line, err: err}
}
