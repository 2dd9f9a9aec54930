package engine

import (
	"context"
	"fmt"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

// Verified counts what Verify went through.
type Verified struct{ Puzzles, Publications, Faults int }

// Verify derives again all that was derived from each entry's givens, its grade aside, and checks
// the kept counts and the publications. It changes nothing, and may run beside other work. It calls
// fault with each disagreement and progress with the number of entries just checked, one call at a time.
func (e *Engine) Verify(ctx context.Context, threads int, fault func(string), progress func(int)) (Verified, error) {
	var done Verified
	var turn sync.Mutex
	report := func(format string, args ...any) {
		turn.Lock()
		defer turn.Unlock()
		done.Faults++
		fault(fmt.Sprintf(format, args...))
	}
	var group errgroup.Group
	group.SetLimit(max(threads, 1))
	var err error
	for after := int32(0); ; {
		var batch []store.Puzzle
		if batch, err = e.store.ScanPuzzles(ctx, after, 2000); len(batch) == 0 {
			break
		}
		after = batch[len(batch)-1].Key
		group.Go(func() error {
			for _, p := range batch {
				for _, wrong := range disagreements(p.Entry) {
					report("puzzle %s: %s", canon.ID(p.ID), wrong)
				}
			}
			turn.Lock()
			defer turn.Unlock()
			done.Puzzles += len(batch)
			progress(len(batch))
			return nil
		})
	}
	_ = group.Wait() // the checks report, and never fail
	if err != nil {
		return done, err
	}
	counts, err := e.store.WrongCounts(ctx)
	for _, count := range counts {
		report("count of %s: %d is kept, but there are %d", count.What, count.Kept, count.Actual)
	}
	if err == nil {
		done.Publications, err = e.verifyPublications(ctx, report)
	}
	return done, err
}

func disagreements(stored store.Entry) (wrong []string) {
	look, err := sudoku.Parse(stored.Look)
	if err != nil {
		return []string{"its givens cannot be read: " + err.Error()}
	}
	result := solve.Solve(look)
	if result.Verdict != solve.Unique {
		return []string{fmt.Sprintf("%s should have one solution, but has %s", look, result.Verdict)}
	}
	derived := entryOf(look, result.Solution)
	compare := func(what, stored, derived string) {
		if stored != derived {
			wrong = append(wrong, fmt.Sprintf("its %s is stored as %s, but is %s", what, stored, derived))
		}
	}
	derived.Grade = stored.Grade
	if derived != stored {
		compare("solution", stored.Solution, derived.Solution)
		compare("canonical form", stored.Canonical, derived.Canonical)
		compare("id", canon.ID(stored.ID).String(), canon.ID(derived.ID).String())
		compare("number of givens", strconv.Itoa(stored.Givens), strconv.Itoa(derived.Givens))
		compare("minimality", strconv.FormatBool(stored.Minimal), strconv.FormatBool(derived.Minimal))
		compare("symmetry", fmt.Sprintf("%v", sudoku.SymmetrySet(stored.Symmetries).List()), fmt.Sprintf("%v", look.Symmetries().List()))
	}
	return wrong
}

func (e *Engine) verifyPublications(ctx context.Context, report func(format string, args ...any)) (int, error) {
	all, err := e.store.Publications(ctx, store.PublicationFilter{})
	if err != nil {
		return 0, err
	}
	name := func(p store.Publication) string { return p.SeriesSlug + " on " + p.Date.Format("2006-01-02") }
	ids := make([]store.ID, len(all))
	for i, p := range all {
		ids[i] = p.ID
	}
	entries, err := e.store.Puzzles(ctx, ids)
	if err != nil {
		return 0, err
	}
	inCatalogue := map[store.ID]bool{}
	for _, entry := range entries {
		inCatalogue[entry.ID] = true
	}
	chosen := map[store.ID]store.Publication{}
	for _, p := range all {
		for _, wrong := range disagreements(p.Entry) {
			report("%s: %s", name(p), wrong)
		}
		if p.Listed && !inCatalogue[p.ID] {
			report("%s: the catalogue has lost its puzzle, %s", name(p), canon.ID(p.ID))
		}
		if p.ChosenBy == store.ByHistory {
			continue // history may repeat
		}
		if earlier, repeated := chosen[p.ID]; repeated {
			report("%s: its puzzle, %s, is also that of %s", name(p), canon.ID(p.ID), name(earlier))
		}
		chosen[p.ID] = p
	}
	return len(all), nil
}
