package engine

import (
	"context"
	"math"
	"time"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

// Puzzle is an entry of the catalogue.
type Puzzle struct {
	ID canon.ID
	// Key is its number inside this database.
	Key int32
	// Grid is the look in which it first arrived, and Solution is that look's.
	Grid, Solution sudoku.Grid
	Canonical      sudoku.Grid
	Givens         int
	Minimal        bool
	Symmetries     sudoku.SymmetrySet
	// Grade is nil until it is graded.
	Grade   *grade.Grade
	AddedAt time.Time
}

// Puzzle returns the entry with this id, or store.ErrNotFound.
func (e *Engine) Puzzle(ctx context.Context, id canon.ID) (Puzzle, error) {
	return onePuzzle(e.store.Puzzle(ctx, store.ID(id)))
}

func puzzleOf(p store.Puzzle) Puzzle {
	return Puzzle{
		ID:         canon.ID(p.ID),
		Key:        p.Key,
		Grid:       sudoku.MustParse(p.Look),
		Solution:   sudoku.MustParse(p.Solution),
		Canonical:  sudoku.MustParse(p.Canonical),
		Givens:     p.Givens,
		Minimal:    p.Minimal,
		Symmetries: sudoku.SymmetrySet(p.Symmetries),
		Grade:      gradeOf(p.Grade),
		AddedAt:    p.AddedAt,
	}
}

func onePuzzle(p store.Puzzle, err error) (Puzzle, error) {
	if err != nil {
		return Puzzle{}, err
	}
	return puzzleOf(p), nil
}

func puzzlesOf(stored []store.Puzzle) []Puzzle {
	puzzles := make([]Puzzle, len(stored))
	for i, p := range stored {
		puzzles[i] = puzzleOf(p)
	}
	return puzzles
}

func gradeOf(g *store.Grade) *grade.Grade {
	if g == nil {
		return nil
	}
	return &grade.Grade{
		Rating:     grade.Rating(g.Rating),
		Exact:      g.Exact,
		Hardest:    grade.Technique(g.Hardest),
		Techniques: grade.TechniqueSet(g.Techniques),
		Effort:     float64(g.Effort) / 100,
	}
}

func storedGrade(g grade.Grade) store.Grade {
	return store.Grade{
		Grader:     grade.Version,
		Rating:     int16(g.Rating),
		Exact:      g.Exact,
		Effort:     storedEffort(g.Effort),
		Hardest:    int16(g.Hardest),
		Techniques: int64(g.Techniques),
	}
}

func storedEffort(effort float64) int16 { return int16(min(math.Round(effort*100), store.MaxEffort)) }
