package grade

import (
	"context"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Explain grades a puzzle as Rate does, and gives the steps in the puzzle's own orientation and digits.
func Explain(ctx context.Context, g sudoku.Grid, o Options) (Explanation, error) {
	if _, err := solutionOf(g); err != nil {
		return Explanation{}, err
	}
	form := canon.Of(g)
	p := startPath(ctx, &form.Grid, o, true)
	defer p.release()
	shown := newView(form.Transform, &p.board)
	steps := []Step{}
	p.follow(func(m *move) bool {
		steps = append(steps, shown.step(m))
		return true
	})
	grade, err := finish(ctx, &form.Grid, p.grade, o)
	if err != nil {
		return Explanation{}, err
	}
	return Explanation{grade, steps}, nil
}
