package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/format"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

// judge refuses each of the batch's grids that is not a proper puzzle, and makes the rest arrivals.
func (b *pendingBatch) judge() {
	results := make([]solve.Result, len(b.grids))
	solve.Many(b.grids, results)
	proper := make([]sudoku.Grid, 0, len(b.grids))
	for i, g := range b.grids {
		if results[i].Verdict == solve.Unique && results[i].Solution != g {
			proper = append(proper, g)
		}
	}
	minimal := make([]bool, len(proper))
	solve.MinimalMany(proper, minimal)

	b.Arrivals = make([]store.Arrival, 0, len(proper))
	next := 0
	for n := range b.Lines {
		line := &b.Lines[n]
		if line.Outcome != "" {
			continue
		}
		g, result, place := b.grids[next], results[next], b.places[next]
		next++
		if result.Verdict != solve.Unique || result.Solution == g {
			refusal := whyImproper(g, result.Verdict)
			if refusal.Text = g.String(); line.Warning != "" {
				refusal.Reason, line.Warning = refusal.Reason+"; "+line.Warning, ""
			}
			refuseLine(line, refusal)
			continue
		}
		entry := entryWith(g, result.Solution, minimal[len(b.Arrivals)])
		line.ID, line.Text = canon.ID(entry.ID).String(), entry.Look
		b.Arrivals = append(b.Arrivals, store.Arrival{Entry: entry, Note: line.Note, Place: place})
	}
	b.grids, b.places = nil, nil
}

func refuseLine(line *store.ReportLine, refusal *format.Refusal) {
	line.Outcome, line.Reason, line.Text = store.LineRefused, refusal.Reason, refusal.Text
	for _, c := range refusal.Cells {
		line.Cells = append(line.Cells, c.String())
	}
}

func whyImproper(g sudoku.Grid, verdict solve.Verdict) *format.Refusal {
	if clashes := g.Clashes(); len(clashes) > 0 {
		const mostNamed = 3
		var reasons []string
		var cells []sudoku.Cell
		for _, clash := range clashes {
			cells = append(cells, clash.First, clash.Second)
		}
		for _, clash := range clashes[:min(len(clashes), mostNamed)] {
			reasons = append(reasons, clash.Error())
		}
		if len(clashes) > mostNamed {
			reasons = append(reasons, fmt.Sprintf("and %d more", len(clashes)-mostNamed))
		}
		slices.Sort(cells)
		return &format.Refusal{Reason: "a clash: " + strings.Join(reasons, "; "), Cells: slices.Compact(cells)}
	}
	switch givens := g.Givens(); {
	case givens == 0:
		return &format.Refusal{Reason: "an empty grid: it has no givens"}
	case givens == sudoku.Cells:
		return &format.Refusal{Reason: "a full grid: this is a solution, not a puzzle"}
	case verdict == solve.None:
		return &format.Refusal{Reason: "no solution, though no two givens clash"}
	case givens < sudoku.FewestGivens:
		return &format.Refusal{Reason: fmt.Sprintf("more than one solution: it has %d givens, and with fewer than %d none is unique", givens, sudoku.FewestGivens)}
	}
	two := solve.Solutions(g, 2)
	refusal := &format.Refusal{}
	for c := range sudoku.Cell(sudoku.Cells) {
		if two[0][c] != two[1][c] {
			refusal.Cells = append(refusal.Cells, c)
		}
	}
	c := refusal.Cells[0]
	refusal.Reason = fmt.Sprintf("more than one solution: %s can be %d or %d", c, min(two[0][c], two[1][c]), max(two[0][c], two[1][c]))
	if gap, ok := symmetryGap(g); ok {
		refusal.Reason += fmt.Sprintf("; a given may be missing at %s, which alone breaks the symmetry", gap)
	}
	return refusal
}

// symmetryGap finds the one blank that keeps the givens from being symmetric under a half turn.
func symmetryGap(g sudoku.Grid) (gap sudoku.Cell, ok bool) {
	gaps := 0
	for c := range sudoku.Cell(sudoku.Cells) {
		if g[c] == 0 && g[sudoku.Cells-1-c] != 0 {
			gap, gaps = c, gaps+1
		}
	}
	return gap, gaps == 1
}
