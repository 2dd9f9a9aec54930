package solve

import (
	"math"
	"testing"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func TestRandomGridsAreSolvedAndEvenlySpread(t *testing.T) {
	const count = 18000
	rng := seeded(6)
	grids := make([]sudoku.Grid, count)
	var tally [sudoku.Cells][10]float64
	var inBands, inStacks float64
	for i := range grids {
		g := RandomGrid(rng)
		grids[i] = g
		for c, digit := range g {
			tally[c][digit]++
		}
		transposition := sudoku.Identity()
		transposition.Transpose = true
		inBands += rectanglesInBands(g) / count
		inStacks += rectanglesInBands(transposition.Apply(g)) / count
	}
	checkSolutions(t, sudoku.Grid{}, grids)
	for c := range tally {
		for _, seen := range tally[c][1:] {
			if math.Abs(seen-count/9) > 5*math.Sqrt(count*8/81.0) {
				t.Fatalf("%s holds its digits %v times", sudoku.Cell(c), tally[c][1:])
			}
		}
	}
	// Over all grids the two means are equal. Without the exchanges they are 4.7 and 5.8.
	if math.Abs(inBands-inStacks) > 0.1 {
		t.Errorf("%.2f rectangles in bands, but %.2f in stacks", inBands, inStacks)
	}
}

// rectanglesInBands counts the fours of cells, in two rows of a band, whose two digits could swap.
func rectanglesInBands(g sudoku.Grid) (count float64) {
	for row := range 9 {
		x, y := g[9*row:], g[9*(row/3*3+(row+1)%3):]
		for i := range 9 {
			for j := range i {
				if x[i] == y[j] && x[j] == y[i] {
					count++
				}
			}
		}
	}
	return count
}
