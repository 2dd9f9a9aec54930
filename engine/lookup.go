package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/format"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

// Lookup is all that can be said of a pasted grid.
type Lookup struct {
	Grid sudoku.Grid
	// Warning is a doubt that the reader had about the text.
	Warning string
	Verdict solve.Verdict
	Clashes []sudoku.Clash
	// Solutions holds the only solution, or two of the several.
	Solutions []sudoku.Grid
	// Canonical is nil if there are clashes.
	Canonical *sudoku.Grid
	// Minimal and Grade are set for a proper puzzle. The grade may be a lower bound.
	Minimal bool
	Grade   *grade.Grade
	// Match is the catalogue's entry for the grid, in whatever disguise.
	Match *Match
	// Near holds the entries that match the grid but for one given.
	Near []Match
}

// Match is an entry that a grid is an isomorph of, or would be with one given more or fewer.
type Match struct {
	Puzzle Puzzle
	// Transform turns the grid, once mended, into the entry's look.
	Transform sudoku.Transform
	// Misprint is nil for the grid's own entry.
	Misprint *Misprint
	// Runs says where the entry has been published.
	Runs []Publication
}

// Misprint is the one given by which a grid differs from an entry, in the grid's own cells and digits.
type Misprint struct {
	Cell  sudoku.Cell  `json:"cell"`
	Digit sudoku.Digit `json:"digit"`
	// Missing is true if the grid lacks the given, and false if it has it to spare.
	Missing bool `json:"missing"`
}

func (m *Misprint) mend(g sudoku.Grid) sudoku.Grid {
	switch {
	case m == nil:
	case m.Missing:
		g[m.Cell] = m.Digit
	default:
		g[m.Cell] = 0
	}
	return g
}

// Differences lists the cells in which two solutions differ.
func (l *Lookup) Differences() []sudoku.Cell {
	cells := []sudoku.Cell{}
	for c := range sudoku.Cell(sudoku.Cells) {
		if len(l.Solutions) == 2 && l.Solutions[0][c] != l.Solutions[1][c] {
			cells = append(cells, c)
		}
	}
	return cells
}

// Lookup reads one grid from text in any format, and examines it within a request's budget of work.
func (e *Engine) Lookup(ctx context.Context, text string) (*Lookup, error) {
	l := &Lookup{}
	if err := l.read(text); err != nil {
		return nil, Invalid("puzzle", "%v", err)
	}
	l.Clashes, l.Solutions = l.Grid.Clashes(), solve.Solutions(l.Grid, 2)
	l.Verdict = [...]solve.Verdict{solve.None, solve.Unique, solve.Multiple}[len(l.Solutions)]
	if len(l.Clashes) == 0 {
		l.Canonical = new(canon.Minlex(l.Grid))
	}
	if err := e.findMatches(ctx, l); err != nil {
		return nil, err
	}
	if l.Verdict != solve.Unique || l.Grid == l.Solutions[0] {
		return l, nil
	}
	l.Minimal = solve.Minimal(l.Grid)
	if l.Match != nil && l.Match.Puzzle.Grade != nil {
		l.Grade = l.Match.Puzzle.Grade
		return l, nil
	}
	rated, err := grade.RateProper(ctx, l.Grid, grade.Options{Budget: grade.QuickBudget})
	l.Grade = &rated
	return l, err
}

func (l *Lookup) read(text string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("it is empty: give 81 cells, row by row, with a dot or 0 for a blank")
	}
	grids := 0
	err := format.Read(strings.NewReader(text), format.Options{MaxUnpacked: format.MaxLine}, func(r *format.Record) error {
		if grids++; grids > 1 {
			return errors.New("it holds more than one grid: check one at a time")
		}
		if r.Refusal != nil {
			return r.Refusal
		}
		l.Grid, l.Warning = r.Grid, r.Warning
		return nil
	})
	if errors.Is(err, format.ErrNoPuzzles) {
		return errors.New("no grid was found in it: give 81 cells, row by row, with a dot or 0 for a blank")
	}
	return err
}

// misprints lists every single change of a given that could make the grid a proper puzzle, with
// nil for none. There are at most 81 removals and 576 additions.
func (l *Lookup) misprints() []*Misprint {
	changes := []*Misprint{nil}
	candidates := l.Grid.Candidates()
	for c := range sudoku.Cell(sudoku.Cells) {
		switch {
		case l.Grid[c] != 0 && l.Verdict != solve.Multiple:
			changes = append(changes, &Misprint{Cell: c, Digit: l.Grid[c]})
		case l.Grid[c] == 0 && l.Verdict == solve.Unique:
			changes = append(changes, &Misprint{Cell: c, Digit: l.Solutions[0][c], Missing: true})
		case l.Grid[c] == 0 && l.Verdict == solve.Multiple:
			for d := range candidates[c].All() {
				changes = append(changes, &Misprint{Cell: c, Digit: d, Missing: true})
			}
		}
	}
	return changes
}

func (e *Engine) findMatches(ctx context.Context, l *Lookup) error {
	// If no job is running, a pasted daily may have come out and not be in the catalogue yet.
	if err := e.listReleased(ctx); err != nil {
		return err
	}
	var ids []store.ID
	var changes []*Misprint
	for _, change := range l.misprints() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if g := change.mend(l.Grid); g.Givens() >= sudoku.FewestGivens && !g.HasClash() {
			ids, changes = append(ids, store.ID(canon.IDOf(canon.Minlex(g)))), append(changes, change)
		}
	}
	found, err := e.store.Puzzles(ctx, ids)
	if err != nil || len(found) == 0 {
		return err
	}
	puzzles := puzzlesOf(found)
	forms := make([]sudoku.Grid, len(puzzles))
	for i, p := range puzzles {
		forms[i] = p.Canonical
	}
	runs, err := e.Runs(ctx, forms...)
	for _, p := range puzzles {
		match := Match{Puzzle: p, Misprint: changes[slices.Index(ids, store.ID(p.ID))]}
		match.Transform = transformBetween(match.Misprint.mend(l.Grid), p.Grid)
		match.Runs = slices.DeleteFunc(slices.Clone(runs), func(run Publication) bool { return run.Puzzle.ID != p.ID })
		if match.Misprint == nil {
			l.Match = &match
		} else {
			l.Near = append(l.Near, match)
		}
	}
	return err
}
