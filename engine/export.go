package engine

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/sudokudb/sudokudb/engine/format"
)

// Export asks for a list of puzzles as a file.
type Export struct {
	Filter Filter
	Sort   Sort
	Output format.Output
	// Limit is the most puzzles, or 0 for all that match.
	Limit int
}

var errExportFull = errors.New("the export has reached its limit")

// Export streams the matches, each in the look in which it first arrived. It tells progress, which
// may be nil, how many more have been written.
func (e *Engine) Export(ctx context.Context, out io.Writer, x Export, progress func(written int)) error {
	title := "Sudoku"
	if values := x.Filter.Values(); values.Has("level") || values.Has("source") {
		title = strings.Join(append(values["source"], values["level"]...), ", ")
	}
	w := format.NewWriter(out, x.Output, title)
	written := 0
	err := e.EachPuzzle(ctx, x.Filter, x.Sort, func(puzzles []Puzzle) error {
		if x.Limit > 0 {
			puzzles = puzzles[:min(len(puzzles), x.Limit-written)]
		}
		var entry format.Entry
		for i := range puzzles {
			if entry.Puzzle = puzzles[i].Grid; x.Output.Detailed() {
				entry = puzzles[i].FileEntry()
			}
			if err := w.Write(&entry); err != nil {
				return err
			}
		}
		if written += len(puzzles); progress != nil {
			progress(len(puzzles))
		}
		if x.Limit > 0 && written == x.Limit {
			return errExportFull
		}
		return nil
	})
	if err != nil && !errors.Is(err, errExportFull) {
		return err
	}
	return w.Close()
}

// CountUpTo counts a filter's matches, but may stop once it has found enough.
func (e *Engine) CountUpTo(ctx context.Context, filter Filter, enough int) (int64, error) {
	return e.store.CountUpTo(ctx, filter.stored(), enough)
}

// FileEntry is the puzzle as package format writes it.
func (p *Puzzle) FileEntry() format.Entry {
	entry := format.Entry{ID: p.ID.String(), Puzzle: p.Grid, Solution: p.Solution, Canonical: p.Canonical,
		Givens: p.Givens, Minimal: p.Minimal, Symmetry: p.Symmetries.Strongest()}
	if g := p.Grade; g != nil {
		entry.Rating, entry.RatingExact, entry.Level = new(g.Rating.Float()), &g.Exact, new(g.Level().String())
		entry.Effort, entry.Techniques = &g.Effort, g.Techniques.Names()
	}
	return entry
}
