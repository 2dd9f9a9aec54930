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
