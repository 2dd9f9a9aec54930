package templates

import (
	"slices"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Player is a grid to play, for the "player" partial; its page puts "player-head" in its head.
// The page holds no solution, and hints need nothing but the givens, so any look of any proper
// puzzle will do.
type Player struct {
	Puzzle sudoku.Grid
	Next   Link // offered once the puzzle is solved; optional
}

// Board is the grid before the first move.
func (p Player) Board() Board { return Board{Givens: p.Puzzle} }

// Digits is 1 to 9.
func (Player) Digits() []sudoku.Digit { return slices.Collect(sudoku.AllDigits.All()) }

// Board is a position as a table, for the "board" partial. Scripts bring it to life.
type Board struct {
	Givens     sudoku.Grid
	Entries    sudoku.Grid
	Candidates [sudoku.Cells]sudoku.DigitSet
	Marked     []sudoku.Cell
}

type boardCell struct {
	Digit  sudoku.Digit
	Given  bool
	Marked bool
	Notes  []sudoku.Digit // none, or nine with 0 for each that is missing
}

// Rows is the cells, row by row.
func (b Board) Rows() [9][9]boardCell {
	var rows [9][9]boardCell
	for c := range sudoku.Cell(sudoku.Cells) {
		cell := boardCell{Digit: max(b.Givens[c], b.Entries[c]), Given: b.Givens[c] != 0, Marked: slices.Contains(b.Marked, c)}
		if b.Candidates[c] != 0 {
			cell.Notes = make([]sudoku.Digit, 9)
			for d := range b.Candidates[c].All() {
				cell.Notes[d-1] = d
			}
		}
		rows[c.Row()][c.Column()] = cell
	}
	return rows
}
