package templates

import (
	"fmt"
	"strings"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// cellSize is the side of a cell in the units of every grid that a page draws.
const cellSize = 60

// Figure is a grid to look at, for the "figure" partial. It scales to the width that it is given.
type Figure struct {
	Givens sudoku.Grid
	Filled sudoku.Grid   // shown in a lighter hand where there is no given: a solution, say
	Marked []sudoku.Cell // shaded and ringed
	Label  string        // for screen readers; by default the rows are read out
}

func figureOf(givens sudoku.Grid) Figure { return Figure{Givens: givens} }

// point is a place in a drawn grid.
type point struct{ X, Y int }

func corner(c sudoku.Cell) point { return point{c.Column() * cellSize, c.Row() * cellSize} }

// textRun is characters along one line, each with its own X.
type textRun struct {
	X    string
	Y    int
	Text string
}

// Description is the figure in words.
func (f Figure) Description() string {
	if f.Label != "" {
		return f.Label
	}
	var words strings.Builder
	words.WriteString("Sudoku grid")
	for c := range sudoku.Cell(sudoku.Cells) {
		if c.Column() == 0 {
			fmt.Fprintf(&words, ". Row %d:", c.Row()+1)
		}
		if d := max(f.Givens[c], f.Filled[c]); d != 0 {
			fmt.Fprintf(&words, " %d", d)
		} else {
			words.WriteString(" blank")
		}
	}
	return words.String()
}

// Corners places the marked cells.
func (f Figure) Corners() []point {
	corners := make([]point, len(f.Marked))
	for i, c := range f.Marked {
		corners[i] = corner(c)
	}
	return corners
}

// GivenRuns places the givens.
func (f Figure) GivenRuns() []textRun { return digitRuns(f.Givens) }

// FilledRuns places the other digits.
func (f Figure) FilledRuns() []textRun {
	for c, d := range f.Givens {
		if d != 0 {
			f.Filled[c] = 0
		}
	}
	return digitRuns(f.Filled)
}

// digitRuns makes one text element of each row, which keeps a page of many grids small.
func digitRuns(g sudoku.Grid) []textRun {
	const baseline = 44
	var runs []textRun
	for row := range 9 {
		var xs []int
		var text []byte
		for _, c := range sudoku.Row(row).Cells() {
			if g[c] != 0 {
				xs = append(xs, corner(c).X+cellSize/2)
				text = append(text, '0'+byte(g[c]))
			}
		}
		if len(xs) > 0 {
			runs = append(runs, textRun{coordinates(xs), row*cellSize + baseline, string(text)})
		}
	}
	return runs
}
