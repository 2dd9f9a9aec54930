package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

// Grading has two passes, so that hard puzzles never hold up easy ones. The first gives every puzzle
// a request's budget. What outruns that keeps a lower bound until the second pass, which has a queue
// of its own, finishes it and keeps its steps.

const (
	gradeBatch     = 500
	gradeBatchTime = 2 * time.Second
)

// gradeQuickly runs the first pass over one batch, and returns how many puzzles it graded.
func (e *Engine) gradeQuickly(ctx context.Context, backlog store.Backlog) (int, error) {
	return e.store.GradeDue(ctx, backlog, gradeBatch, func(due []store.Puzzle) ([]store.Graded, error) {
		began := time.Now()
		graded := make([]store.Graded, 0, len(due))
		for _, p := range due {
			g, err := grade.RateProper(ctx, sudoku.MustParse(p.Canonical), grade.Options{Budget: grade.QuickBudget})
			if err != nil {
				return nil, fmt.Errorf("puzzle %s: %w", p.Look, err)
			}
			graded = append(graded, store.Graded{Key: p.Key, Grade: storedGrade(g)})
			if time.Since(began) > gradeBatchTime {
				break
			}
		}
		return graded, nil
	})
}

// gradeInFull runs the second pass on one puzzle, and reports whether there was one.
func (e *Engine) gradeInFull(ctx context.Context, backlog store.Backlog) (bool, error) {
	return e.store.GradeDeferred(ctx, backlog, func(p store.Puzzle) (store.Grade, []byte, error) {
		explanation, err := grade.Explain(ctx, sudoku.MustParse(p.Look), grade.Options{})
		if err != nil {
			return store.Grade{}, nil, fmt.Errorf("puzzle %s: %w", p.Look, err)
		}
		text, err := json.Marshal(explanation)
		return storedGrade(explanation.Grade), text, err
	})
}

// GradeBacklog grades in the foreground until no puzzle from the key on is due, beside any workers
// that are doing the same. A key of 0 takes in the whole catalogue, and older graders' grades.
// Several goroutines tell progress how many more puzzles have a grade.
func (e *Engine) GradeBacklog(ctx context.Context, fromKey int32, threads int, progress func(graded int)) error {
	backlog := store.Backlog{Grader: grade.Version, FromKey: fromKey}
	group, ctx := errgroup.WithContext(ctx)
	for range max(threads, 1) {
		group.Go(func() error {
			for {
				worked, err := e.gradeSome(ctx, backlog, progress)
				if err != nil {
					return err
				}
				if worked {
					continue
				}
				due, deferred, err := e.store.GradingLeft(ctx, backlog)
				if err != nil || !due && !deferred {
					return err
				}
				if err := pause(ctx, 50*time.Millisecond); err != nil {
					return err
				}
			}
		})
	}
	return group.Wait()
}

func (e *Engine) gradeSome(ctx context.Context, backlog store.Backlog, progress func(int)) (worked bool, err error) {
	graded, err := e.gradeQuickly(ctx, backlog)
	if err != nil {
		return false, err
	}
	if graded > 0 {
		progress(graded)
		return true, nil
	}
	return e.gradeInFull(ctx, backlog)
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}

// ErrStepsPending means that a puzzle's steps cost too much for a request, and a job is to find them.
var ErrStepsPending = errors.New("the steps of this puzzle are being worked out")

// Steps returns a puzzle's explained solution in its own look, within a request's budget of work.
func (e *Engine) Steps(ctx context.Context, p Puzzle) (grade.Explanation, error) {
	var explanation grade.Explanation
	kept, err := e.store.Explanation(ctx, p.Key, grade.Version)
	if err == nil {
		err = json.Unmarshal(kept, &explanation)
		return explanation, err
	}
	if !errors.Is(err, store.ErrNotFound) {
		return explanation, err
	}
	explanation, err = grade.Explain(ctx, p.Grid, grade.Options{Budget: grade.QuickBudget})
	if err != nil || explanation.Exact {
		return explanation, err
	}
	if err := e.store.AskForExplanation(ctx, p.Key); err != nil {
		return grade.Explanation{}, err
	}
	if err := e.store.Wake(ctx, gradeHardJob{}); err != nil {
		return grade.Explanation{}, err
	}
	return grade.Explanation{}, ErrStepsPending
}
