package generate

import (
	"math/rand/v2"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Scramble returns a random isomorph of a grid, and the transform that gives it. The symmetries in
// keep, which the grid must have, survive.
func Scramble(g sudoku.Grid, keep sudoku.SymmetrySet, rng *rand.Rand) (sudoku.Grid, sudoku.Transform) {
	t := sudoku.RandomTransform(rng)
	upright := sudoku.Mirror.Set() | sudoku.Flip.Set()
	slanting := sudoku.Diagonal.Set() | sudoku.Antidiagonal.Set() | sudoku.Rotate90.Set()
	if keep.Has(sudoku.Dihedral) || keep&upright != 0 && keep&slanting != 0 {
		keep = ^sudoku.SymmetrySet(0) // the rest follow
	}
	turns := keep.Has(sudoku.Rotate180) || keep.Has(sudoku.Rotate90) ||
		keep.Has(sudoku.Diagonal) && keep.Has(sudoku.Antidiagonal)
	if turns || keep.Has(sudoku.Flip) {
		t.Rows = balancedLines(rng)
	}
	if turns || keep.Has(sudoku.Mirror) {
		t.Columns = balancedLines(rng)
	}
	switch {
	case keep.Has(sudoku.Diagonal) || keep.Has(sudoku.Rotate90):
		t.Columns = t.Rows
	case keep.Has(sudoku.Antidiagonal):
		for i, row := range t.Rows {
			t.Columns[8-i] = 8 - row
		}
	}
	if keep.Has(sudoku.Mirror) != keep.Has(sudoku.Flip) {
		t.Transpose = false // it would turn the one into the other
	}
	return t.Apply(g), t
}

// balancedLines draws an order of lines in which opposite lines stay opposite.
func balancedLines(rng *rand.Rand) (lines [9]uint8) {
	outer := 6 * rng.IntN(2)
	for i, line := range rng.Perm(3) {
		lines[i] = uint8(outer + line)
	}
	lines[3], lines[4] = uint8(3+2*rng.IntN(2)), 4
	for i := range 4 {
		lines[8-i] = 8 - lines[i]
	}
	return lines
}
