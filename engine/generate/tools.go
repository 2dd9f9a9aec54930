package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Minimize blanks the givens of a proper puzzle, in random order, until none can go without a second
// solution. A full grid will do. The symmetries in keep, which the puzzle must have, survive: givens
// then go only with their images, so a single one may still be spare.
func Minimize(puzzle sudoku.Grid, keep sudoku.SymmetrySet, rng *rand.Rand) sudoku.Grid {
	var orbits [][]sudoku.Cell
	for _, s := range keep.List() {
		orbits = append(orbits, s.Orbits()...)
	}
	var tried [sudoku.Cells]bool
	for _, start := range rng.Perm(sudoku.Cells) {
		if puzzle[start] == 0 || tried[start] {
			continue
		}
		group := []sudoku.Cell{sudoku.Cell(start)}
		tried[start] = true
		for i := 0; i < len(group); i++ {
			for _, orbit := range orbits {
				if !slices.Contains(orbit, group[i]) {
					continue
				}
				for _, c := range orbit {
					if !tried[c] {
						group, tried[c] = append(group, c), true
					}
				}
			}
		}
		if !solve.Needed(&puzzle, group...) {
			copyOrbit(&puzzle, &sudoku.Grid{}, group)
		}
	}
	return puzzle
}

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
