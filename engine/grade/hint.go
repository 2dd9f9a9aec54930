package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Position is how far a player has come.
type Position struct {
	Puzzle sudoku.Grid
	// Entries holds the player's digits. It may repeat the givens.
	Entries sudoku.Grid
	// Removed holds candidates that the player has ruled out.
	Removed []Candidate
}

// ErrNoHint says that the next step lies beyond the budget or the ceiling.
var ErrNoHint = errors.New("the next step is too hard to find within the budget")

// MistakeError lists the cells that hold a wrong digit, or whose right digit has been removed.
type MistakeError struct{ Cells []sudoku.Cell }

func (e *MistakeError) Error() string { return "there is a mistake in " + join(e.Cells, "and") }

// Hint returns the steps from a position up to and including the next that places a digit, or as
// many of them as the budget finds. A solved puzzle has none.
func Hint(ctx context.Context, at Position, o Options) ([]Step, error) {
	filled, err := at.check()
	if err != nil {
		return nil, err
	}
	form := canon.Of(at.Puzzle)
	filled = form.Transform.Apply(filled)
	p := startPath(ctx, &filled, o, true)
	defer p.release()
	back := form.Transform.Inverse()
	for _, c := range at.Removed {
		p.board.Remove(board.CandidateAt(back.Source(c.Cell), form.Transform.Digits[c.Digit]))
	}
	shown := newView(form.Transform, &p.board)
	steps := []Step{}
	p.follow(func(m *move) bool {
		steps = append(steps, shown.step(m))
		placement, _ := m.effect()
		return placement == 0
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(steps) == 0 && !p.grade.Exact {
		return nil, ErrNoHint
	}
	return steps, nil
}

// check returns the puzzle with the entries, if they and the removals agree with its solution.
func (at *Position) check() (sudoku.Grid, error) {
	filled := at.Puzzle
	solution, err := solutionOf(at.Puzzle)
	if err != nil {
		return filled, err
	}
	var wrong []sudoku.Cell
	for c, d := range at.Entries {
		if d == solution[c] {
			filled[c] = d
		} else if d != 0 {
			wrong = append(wrong, sudoku.Cell(c))
		}
	}
	for _, c := range at.Removed {
		if c.Cell >= sudoku.Cells || c.Digit < 1 || c.Digit > 9 {
			return filled, fmt.Errorf("there is no candidate %d in cell %d", c.Digit, c.Cell)
		}
		// Marks left in a cell that has been filled no longer matter.
		if c.Digit == solution[c.Cell] && filled[c.Cell] == 0 {
			wrong = append(wrong, c.Cell)
		}
	}
	if len(wrong) > 0 {
		slices.Sort(wrong)
		return filled, &MistakeError{slices.Compact(wrong)}
	}
	return filled, nil
}
