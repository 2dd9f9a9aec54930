package engine

import (
	"context"
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/format"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

const (
	// MaxPinBytes is the longest text that Pin reads.
	MaxPinBytes = 16 << 10
	// pinBudget is a few seconds of grading, which only the hardest known puzzles outrun.
	pinBudget = 60 * grade.QuickBudget
)

var errRatingUnknown = errors.New("its rating is only a lower bound so far, and such a puzzle is never a daily; " +
	"import it, and pin it once it is graded")

// candidate is a puzzle that an editor brought.
type candidate struct {
	store.Entry
	listed bool
	// budget is the work that its grade may take, or 0 if it needs none.
	budget int64
}

// Pin puts a puzzle on a date in place of what was planned. text is a grid in any format, which
// runs in that look, or a catalogue puzzle's id or address. A puzzle that ran or is planned, in any
// disguise, is refused with its date. The warnings name what is allowed but may be a mistake.
func (e *Engine) Pin(ctx context.Context, slug string, d calendar.Date, text string) (warnings []string, err error) {
	grid, doubt, err := e.readPinned(ctx, text)
	if err != nil {
		return nil, err
	}
	if doubt != "" {
		warnings = append(warnings, doubt)
	}
	entry, err := properEntry(grid)
	if err != nil {
		return nil, Invalid("puzzle", "%v", err)
	}
	c := &candidate{Entry: entry, budget: pinBudget}
	if err := e.gradeCandidates(ctx, []*candidate{c}); err != nil {
		return nil, err
	}
	forms := append(oneGivenAway(grid, sudoku.MustParse(c.Solution)), c.Canonical)

	err = e.editPlan(ctx, slug, func(tx *store.PlanTx, s *Series) error {
		if err := vacate(ctx, tx, s, d); err != nil {
			return err
		}
		used, err := tx.Publications(ctx, store.PublicationFilter{Canonicals: forms})
		if err != nil {
			return err
		}
		for _, p := range used {
			if p.Canonical == c.Canonical {
				return refuseEdit("this puzzle %s%s", whereItRuns(p, tx.Now()), disguise(p.Look, c.Look))
			}
			warnings = append(warnings, "it is one given away from the puzzle that "+whereItRuns(p, tx.Now()))
		}
		if !c.Grade.Exact {
			return refuseEdit("%v", errRatingUnknown)
		}
		if puzzle := puzzleOf(store.Puzzle{Entry: c.Entry}); !s.Rule(d).Admits(puzzle) {
			warnings = append(warnings, fmt.Sprintf("it is outside the rule for %ss (%s): it is %s, rated %s, with %d givens and symmetry %s",
				d.Weekday(), s.Rule(d), puzzle.Grade.Level(), puzzle.Grade.Rating, puzzle.Givens, puzzle.Symmetries.Strongest()))
		}
		if !s.Release(d).After(tx.Now()) {
			warnings = append(warnings, fmt.Sprintf("the release of %s has passed, so it is public now", d))
		}
		return tx.Add(ctx, s.publication(d, c.Entry, store.ByEditor, c.listed))
	})
	if err != nil {
		return nil, err
	}
	return warnings, nil
}

func disguise(look, other string) string {
	if look == other {
		return ""
	}
	return ", in another disguise"
}

// readPinned returns the one grid that text holds or names, with any doubt about how it was read.
func (e *Engine) readPinned(ctx context.Context, text string) (grid sudoku.Grid, doubt string, err error) {
	if len(text) > MaxPinBytes {
		return grid, "", Invalid("puzzle", "it is longer than %d bytes", MaxPinBytes)
	}
	if id, err := canon.ParseID(path.Base(strings.TrimSpace(text))); err == nil {
		p, err := e.Puzzle(ctx, id)
		if errors.Is(err, store.ErrNotFound) {
			err = Invalid("puzzle", "the catalogue has no puzzle with the id %s", id)
		}
		return p.Grid, "", err
	}
	grids := 0
	err = format.Read(strings.NewReader(text), format.Options{Name: "the text", MaxUnpacked: format.MaxValue}, func(r *format.Record) error {
		if r.Refusal != nil {
			return r.Refusal
		}
		grid, doubt, grids = r.Grid, r.Warning, grids+1
		return nil
	})
	if err == nil && grids != 1 {
		err = fmt.Errorf("the text holds %d grids, and a date takes one", grids)
	}
	if err != nil {
		return grid, "", Invalid("puzzle", "%v", err)
	}
	return grid, doubt, nil
}

// gradeCandidates gives each the catalogue's grade if that is exact, and otherwise works one out.
func (e *Engine) gradeCandidates(ctx context.Context, candidates []*candidate) error {
	ids := make([]store.ID, len(candidates))
	for i, c := range candidates {
		ids[i] = c.ID
	}
	known, err := e.store.Puzzles(ctx, ids)
	if err != nil {
		return err
	}
	grades := make(map[store.ID]*store.Grade, len(known))
	for _, p := range known {
		grades[p.ID] = p.Grade
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, c := range candidates {
		if c.Grade, c.listed = grades[c.ID]; c.budget == 0 || c.Grade != nil && c.Grade.Exact {
			continue
		}
		group.Go(func() error {
			g, err := grade.Rate(ctx, sudoku.MustParse(c.Look), grade.Options{Budget: c.budget})
			c.Grade = new(storedGrade(g))
			return err
		})
	}
	return group.Wait()
}

// oneGivenAway returns the canonical forms of a puzzle with one given added, removed, changed or moved.
func oneGivenAway(puzzle, solution sudoku.Grid) []string {
	var forms []string
	note := func(g sudoku.Grid) {
		if g != puzzle && !g.HasClash() {
			forms = append(forms, canon.Minlex(g).String())
		}
	}
	addEach := func(g sudoku.Grid) {
		for cell, digit := range g {
			if digit == 0 {
				more := g
				more[cell] = solution[cell]
				note(more)
			}
		}
	}
	addEach(puzzle)
	for cell, given := range puzzle {
		if given == 0 {
			continue
		}
		other := puzzle
		for digit := range sudoku.Digit(10) {
			other[cell] = digit
			note(other)
		}
		other[cell] = 0
		addEach(other)
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}
