package engine

import (
	"context"
	"fmt"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

// NewPuzzle is a puzzle that a program made, with its grade if it has one.
type NewPuzzle struct {
	Grid  sudoku.Grid
	Grade *grade.Grade
}

// Add enters the puzzles that the catalogue lacks under the name of a source, and returns how many
// those were. It adds none if any is not proper.
func (e *Engine) Add(ctx context.Context, source string, puzzles []NewPuzzle) (int, error) {
	arrivals := make([]store.Arrival, len(puzzles))
	for i, p := range puzzles {
		entry, err := properEntry(p.Grid)
		if err != nil {
			return 0, fmt.Errorf("%s is not a puzzle with one solution: %w", p.Grid, err)
		}
		arrivals[i].Entry = entry
		// A lower bound is left for the grade job, which will finish it.
		if p.Grade != nil && p.Grade.Exact {
			arrivals[i].Grade = new(storedGrade(*p.Grade))
		}
	}
	return e.store.Enter(ctx, source, arrivals)
}
