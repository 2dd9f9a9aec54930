package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine/anneal"
	"github.com/sudokudb/sudokudb/engine/anneal/sweep"
	"github.com/sudokudb/sudokudb/templates/plot"
)

type annealSweep struct {
	orders           []int
	fixed            []float64
	origin           string
	each             sweep.Design
	jobs             int
	csvPath, svgPath string
}

func newAnnealSweepCommand() *cobra.Command {
	var s annealSweep
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Run Lewis's experiment: success against the share of fixed cells",
		Long: `Runs Lewis's experiment and prints a CSV row for each order and share of fixed cells.
The defaults are the paper's design, which takes about an hour of processor time.

With --csv, the file is saved after each point, and the points already in it are kept. So an
interrupted sweep carries on where it stopped, and a large one can be run in parts.`,
		Example: "  sudokudb anneal sweep --orders 3,4 --instances 5 --runs 2 --csv sweep.csv --svg sweep.svg",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return s.run(cmd) },
	}
	flags := cmd.Flags()
	flags.IntSliceVar(&s.orders, "orders", []int{3, 4, 5}, "orders to run, from 2 (4×4) to 5 (25×25)")
	flags.Float64SliceVar(&s.fixed, "fixed", nil, "shares of fixed cells to run (default 0 to 1 by 0.05)")
	flags.Lookup("fixed").DefValue = ""
	flags.IntVar(&s.each.Instances, "instances", 20, "instances at each point")
	flags.IntVar(&s.each.RunsEach, "runs", 20, "runs on each instance")
	flags.Int64Var(&s.each.MaxMoves, "max-moves", 0, "budget of a run (default 5, 25 and 160 million at orders 3, 4 and 5)")
	flags.Uint64Var(&s.each.Seed, "seed", 1, "seed of the experiment")
	flags.StringVar(&s.origin, "origin", anneal.Annealed.String(), "solved grids to start from: annealed or root")
	flags.IntVar(&s.jobs, "jobs", 0, "cores to use (default all)")
	flags.StringVar(&s.csvPath, "csv", "", "keep the results in this `file` instead of printing them")
	flags.StringVar(&s.svgPath, "svg", "", "draw the results, over the paper's, in this `file`")
	return cmd
}

func (s *annealSweep) run(cmd *cobra.Command) error {
	jobs, err := jobCount(cmd, s.jobs)
	if err != nil {
		return err
	}
	points, err := s.load()
	if err != nil {
		return err
	}
	designs, err := s.designsBeyond(cmd, points)
	if err != nil {
		return usagef("%v", err)
	}
	// Saving first finds an unwritable path before the hours of work.
	if err := s.save(points); err != nil {
		return err
	}
	bar := newProgressBar(cmd, int64(len(designs)*s.each.Runs()), "annealing")
	defer bar.Close()
	for _, design := range designs {
		bar.Describe(fmt.Sprintf("order %d, %.2f fixed", design.Order, design.Fixed))
		point, err := design.Run(cmd.Context(), jobs, func() { _ = bar.Add(1) })
		if err != nil {
			return err
		}
		points = append(points, point)
		slices.SortFunc(points, sweep.Compare)
		if err := s.save(points); err != nil {
			return err
		}
	}
	if s.csvPath == "" {
		return sweep.WriteCSV(cmd.OutOrStdout(), points)
	}
	return nil
}

// designsBeyond lists the points asked for that are not among those done.
func (s *annealSweep) designsBeyond(cmd *cobra.Command, done []sweep.Point) (designs []sweep.Design, err error) {
	if s.each.Origin, err = anneal.ParseOrigin(s.origin); err != nil {
		return nil, err
	}
	if s.fixed == nil {
		s.fixed = sweep.PaperFixed()
	}
	for _, order := range s.orders {
		for _, fixed := range s.fixed {
			design := s.each
			design.Order, design.Fixed = order, fixed
			if !cmd.Flags().Changed("max-moves") {
				design.MaxMoves = sweep.PaperMoves(order)
			}
			if err := design.Validate(); err != nil {
				return nil, err
			}
			i := slices.IndexFunc(done, func(p sweep.Point) bool { return p.Order == order && p.Fixed == fixed })
			if i >= 0 && done[i].Design != design {
				return nil, fmt.Errorf("%s already has order %d at %v fixed, with other settings: name another file, or remove that row",
					s.csvPath, order, fixed)
			}
			if i < 0 && !slices.Contains(designs, design) {
				designs = append(designs, design)
			}
		}
	}
	return designs, nil
}

func (s *annealSweep) load() ([]sweep.Point, error) {
	if s.csvPath == "" {
		return nil, nil
	}
	info, err := os.Stat(s.csvPath)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, usagef("--csv %s is not an ordinary file: leave the flag out to print the results", s.csvPath)
	case info.Size() == 0:
		return nil, nil
	}
	file, err := os.Open(s.csvPath)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	points, err := sweep.ReadCSV(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.csvPath, err)
	}
	return points, nil
}

func (s *annealSweep) save(points []sweep.Point) error {
	if s.csvPath != "" {
		var text bytes.Buffer
		if err := sweep.WriteCSV(&text, points); err != nil {
			return err
		}
		// Renaming means that an interruption cannot lose the points saved before.
		partial := s.csvPath + ".partial"
		if err := os.WriteFile(partial, text.Bytes(), 0o666); err != nil {
			return err
		}
		if err := os.Rename(partial, s.csvPath); err != nil {
			return err
		}
	}
	if s.svgPath != "" {
		return os.WriteFile(s.svgPath, []byte(plot.Sheet(plot.Sweep(points))), 0o666)
	}
	return nil
}
