package engine

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/store"
)

// FirstPuzzles returns a filter's first n matches in an order, or all if there are fewer.
func (e *Engine) FirstPuzzles(ctx context.Context, filter Filter, sort Sort, n int) ([]Puzzle, error) {
	var puzzles []Puzzle
	for cursor := ""; len(puzzles) < n; {
		page, err := e.Browse(ctx, Query{filter, sort, n - len(puzzles), cursor})
		if err != nil {
			return nil, err
		}
		if puzzles, cursor = append(puzzles, page.Puzzles...), page.Next; cursor == "" {
			break
		}
	}
	return puzzles, nil
}

// SomePuzzles returns n different matches at random, or all if there are fewer, the easiest first.
// Where drawing them takes too long, the earliest matches make up the number.
func (e *Engine) SomePuzzles(ctx context.Context, filter Filter, n int) ([]Puzzle, error) {
	const patience = 2 * time.Second
	earliest, err := e.FirstPuzzles(ctx, filter, Oldest, 2*n)
	if err != nil {
		return nil, err
	}
	var chosen []Puzzle
	choose := func(p Puzzle) {
		if len(chosen) < n && !slices.ContainsFunc(chosen, func(other Puzzle) bool { return other.ID == p.ID }) {
			chosen = append(chosen, p)
		}
	}
	// With at least twice as many to draw from, most draws are new.
	for began := time.Now(); len(earliest) == 2*n && len(chosen) < n && time.Since(began) < patience; {
		p, err := e.Random(ctx, filter)
		if errors.Is(err, store.ErrTooRare) {
			break
		}
		if err != nil {
			return nil, err
		}
		choose(p)
	}
	for _, i := range rand.Perm(len(earliest)) {
		choose(earliest[i])
	}
	ungraded := &grade.Grade{Rating: grade.MaxRating}
	slices.SortFunc(chosen, func(a, b Puzzle) int {
		x, y := cmp.Or(a.Grade, ungraded), cmp.Or(b.Grade, ungraded)
		return cmp.Or(cmp.Compare(x.Rating, y.Rating), cmp.Compare(x.Effort, y.Effort))
	})
	return chosen, nil
}
