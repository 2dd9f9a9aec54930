// Package canon finds a grid's canonical form, the transform that reaches it, and its id.
//
// The canonical form is the true minlex: of all 3,359,232 arrangements of rows and columns and all
// relabellings of digits, the smallest string, a blank sorting before 1. Two grids are isomorphs
// exactly when their forms are equal.
//
// Every function takes any grid without a clash, from empty to full. For a grid with a clash the
// result means nothing.
package canon

import (
	"sync"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Form is a canonical form and how a grid relates to it.
type Form struct {
	Grid sudoku.Grid
	// Transform maps the original grid to Grid. Where several do, it is the same one every time.
	// Digits that the grid lacks take the labels that are left, in order.
	Transform sudoku.Transform
	// Automorphisms counts the arrangements that give Grid: 1 for nearly every puzzle.
	Automorphisms int
}

var searches = sync.Pool{New: func() any { return &search{sorted: sortedTriples()} }}

// Of returns the canonical form of g, with its transform and automorphisms.
func Of(g sudoku.Grid) Form {
	s := searches.Get().(*search)
	s.run(&g)
	form := Form{Grid: s.form, Transform: s.transform(), Automorphisms: len(s.live) * s.blankOrders()}
	searches.Put(s)
	return form
}

// Minlex returns the canonical form of g alone.
func Minlex(g sudoku.Grid) sudoku.Grid {
	s := searches.Get().(*search)
	s.run(&g)
	form := s.form
	searches.Put(s)
	return form
}
