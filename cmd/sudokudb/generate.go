package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/generate"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func init() { register(newGenerateCommand) }

// generateCall holds generate's flags.
type generateCall struct {
	orderFlags
	count  int64
	seed   uint64
	budget float64
	jobs   int
	json   bool
}

// generateLine is a line of generate's JSON, named as in the API's puzzle object.
type generateLine struct {
	ID       canon.ID        `json:"id"`
	Puzzle   sudoku.Grid     `json:"puzzle"`
	Solution sudoku.Grid     `json:"solution"`
	Givens   int             `json:"givens"`
	Minimal  bool            `json:"minimal"`
	Symmetry sudoku.Symmetry `json:"symmetry"`
	Level    grade.Level     `json:"level"`
	grade.Grade
}

func newGenerateCommand() *cobra.Command {
	var c generateCall
	cmd := &cobra.Command{
		Use:     "generate",
		GroupID: toolGroup,
		Short:   "Make new puzzles to order",
		Long: `Prints puzzles with exactly one solution, one a line. With no constraint they are minimal. The same
seed and constraints give the same puzzles, with any number of jobs.

An impossible order is refused at once (exit status 2). One that finds nothing within its budget
stops and says so (exit status 1), after printing what it did find.`,
		Example: `  sudokudb generate -n 100
  sudokudb generate -n 20 --level hard --symmetry rotate180 --min-givens 26 --max-givens 30
  sudokudb generate -n 5 --technique swordfish --seed 1 --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.run(cmd) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Int64VarP(&c.count, "count", "n", 1, "how many puzzles to make")
	c.addOrderFlags(cmd)
	addRandomSeedFlag(cmd, &c.seed)
	flags.Float64Var(&c.budget, "budget", generate.DefaultBudget/generate.WorkPerSecond,
		"the most work to spend on one puzzle, in units of about a second of one core")
	flags.IntVar(&c.jobs, "jobs", 0, "how many cores to use (default all)")
	flags.BoolVar(&c.json, "json", false, "print JSON Lines, with each puzzle's id, solution and grade")
	return cmd
}

func (c *generateCall) run(cmd *cobra.Command) error {
	const lowestBudget, highestBudget = 0.01, 1e7
	if c.count < 1 {
		return usagef("-n must be at least 1, not %d", c.count)
	}
	if !(c.budget >= lowestBudget && c.budget <= highestBudget) { // written so as to refuse NaN too
		return usagef("--budget must be from %v to %.0f, not %v", lowestBudget, highestBudget, c.budget)
	}
	jobs, err := jobCount(cmd, c.jobs)
	if err != nil {
		return err
	}
	order, err := c.order(cmd)
	if err != nil {
		return usageError{err}
	}
	options := generate.Options{Seed: c.seed, Budget: int64(c.budget * generate.WorkPerSecond), NoGrade: !c.json}

	bar := newProgressBar(cmd, c.count, "generating")
	showBar := isTerminal(cmd.ErrOrStderr()) && !isTerminal(cmd.OutOrStdout()) // it would garble the puzzles
	if showBar {
		defer func() { _ = bar.Clear() }()
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	var made int64
	for p, err := range generate.Stream(cmd.Context(), order, options, jobs) {
		if errors.Is(err, generate.ErrBudget) {
			err = fmt.Errorf("made %d of %d: %w; loosen the order, or raise --budget from %v", made, c.count, err, c.budget)
		}
		if err != nil {
			return errors.Join(err, out.Flush())
		}
		made++
		// With a constraint the next puzzle may be long in coming, so each is written at once.
		if err = c.write(out, &p); err == nil && (made == c.count || order != generate.Order{}) {
			err = out.Flush()
		}
		if err != nil {
			return fmt.Errorf("writing the results: %w", err)
		}
		if made == c.count {
			break
		}
		if showBar {
			_ = bar.Add(1) // a bar that cannot be drawn harms no puzzle
		}
	}
	return nil
}

func (c *generateCall) write(out *bufio.Writer, p *generate.Puzzle) error {
	if !c.json {
		_, err := out.Write(append(p.Grid.Append(out.AvailableBuffer()), '\n'))
		return err
	}
	return json.NewEncoder(out).Encode(generateLine{
		ID:       canon.IDOf(canon.Minlex(p.Grid)),
		Puzzle:   p.Grid,
		Solution: solve.Solve(p.Grid).Solution,
		Givens:   p.Grid.Givens(),
		Minimal:  solve.Minimal(p.Grid),
		Symmetry: p.Grid.Symmetries().Strongest(),
		Level:    p.Grade.Level(),
		Grade:    p.Grade,
	})
}
