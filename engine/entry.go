package engine

import (
	"errors"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

// properEntry says why a grid is no puzzle, or prepares it.
func properEntry(g sudoku.Grid) (store.Entry, error) {
	result := solve.Solve(g)
	if result.Verdict != solve.Unique || result.Solution == g {
		return store.Entry{}, errors.New(whyImproper(g, result.Verdict).Reason)
	}
	return entryOf(g, result.Solution), nil
}

// entryOf prepares a grid for the catalogue, once solve has proved that this is its only solution.
func entryOf(g, solution sudoku.Grid) store.Entry {
	return entryWith(g, solution, solve.Minimal(g))
}

// entryWith prepares a grid for the catalogue, given its only solution and whether it is minimal.
func entryWith(g, solution sudoku.Grid, minimal bool) store.Entry {
	canonical := canon.Minlex(g)
	return store.Entry{
		ID:         store.ID(canon.IDOf(canonical)),
		Canonical:  canonical.String(),
		Look:       g.String(),
		Solution:   solution.String(),
		Givens:     g.Givens(),
		Symmetries: uint8(g.Symmetries()),
		Minimal:    minimal,
	}
}
