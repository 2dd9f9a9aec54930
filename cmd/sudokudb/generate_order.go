package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sudokudb/sudokudb/engine/generate"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// orderFlags holds the flags that say what puzzles to make.
type orderFlags struct {
	plain                                            generate.Order // what needs no parsing
	level, minRating, maxRating, symmetry, technique string
}

func (f *orderFlags) addOrderFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.level, "level", "", "easy, medium, hard, expert, diabolical or extreme")
	flags.StringVar(&f.minRating, "min-rating", "", "the lowest `rating`, such as 7.2")
	flags.StringVar(&f.maxRating, "max-rating", "", "the highest `rating`")
	flags.StringVar(&f.technique, "technique", "", "the technique of the hardest step, such as x-wing")
	flags.Float64Var(&f.plain.MinEffort, "min-effort", 0, "the least effort, where 1 is a typical puzzle's")
	flags.Float64Var(&f.plain.MaxEffort, "max-effort", 0, "the most effort")
	flags.IntVar(&f.plain.MinGivens, "min-givens", 0, "the fewest givens")
	flags.IntVar(&f.plain.MaxGivens, "max-givens", 0, "the most givens")
	flags.StringVar(&f.symmetry, "symmetry", "none", "none, rotate180, rotate90, mirror, flip, diagonal, antidiagonal or dihedral")
	flags.BoolVar(&f.plain.Minimal, "minimal", false, "only puzzles that need every single given")
}

// order returns the order that the flags describe, if it is possible.
func (f *orderFlags) order(cmd *cobra.Command) (generate.Order, error) {
	o, given := f.plain, cmd.Flags().Changed
	var err error
	if o.Symmetry, err = sudoku.ParseSymmetry(f.symmetry); err != nil {
		return o, fmt.Errorf("--symmetry: %w", err)
	}
	if given("technique") {
		o.Technique = new(grade.Technique)
		if *o.Technique, err = grade.ParseTechnique(f.technique); err != nil {
			return o, fmt.Errorf("--technique: %w", err)
		}
	}
	if given("min-rating") {
		if o.MinRating, err = grade.ParseRating(f.minRating); err != nil {
			return o, fmt.Errorf("--min-rating: %w", err)
		}
	}
	if given("max-rating") {
		if o.MaxRating, err = grade.ParseRating(f.maxRating); err != nil {
			return o, fmt.Errorf("--max-rating: %w", err)
		}
	}
	// In an order zero means no limit, which is not what someone who types it asks for.
	switch {
	case given("max-rating") && o.MaxRating == 0:
		return o, fmt.Errorf("--max-rating: no puzzle rates below %s", grade.MinRating)
	case given("max-givens") && o.MaxGivens == 0:
		return o, fmt.Errorf("--max-givens: one solution takes at least %d givens", sudoku.FewestGivens)
	case given("max-effort") && o.MaxEffort == 0:
		return o, fmt.Errorf("--max-effort: every puzzle takes more effort than %v", o.MaxEffort)
	}
	if given("level") {
		if err := narrowToLevel(&o, f.level); err != nil {
			return o, fmt.Errorf("--level: %w", err)
		}
	}
	return o, o.Validate()
}

func narrowToLevel(o *generate.Order, name string) error {
	level, err := grade.ParseLevel(name)
	if err != nil {
		return err
	}
	lowest, highest := level.Range()
	switch {
	case o.MinRating > highest:
		return fmt.Errorf("%s puzzles rate %s at most, below --min-rating %s", level, highest, o.MinRating)
	case o.MaxRating != 0 && o.MaxRating < lowest:
		return fmt.Errorf("%s puzzles rate %s at least, above --max-rating %s", level, lowest, o.MaxRating)
	}
	o.MinRating = max(o.MinRating, lowest)
	if o.MaxRating == 0 || o.MaxRating > highest {
		o.MaxRating = highest
	}
	return nil
}
