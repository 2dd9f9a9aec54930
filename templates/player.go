package templates

import "github.com/sudokudb/sudokudb/engine/sudoku"

// Player is a grid to play, for the "player" partial; its page puts "player-head" in its head.
// The page holds no solution, and hints need nothing but the givens, so any look of any proper
// puzzle will do.
type Player struct {
	Puzzle sudoku.Grid
	Next   Link // offered once the puzzle is solved; optional
}

// Rows is the givens, row by row.
func (p Player) Rows() [9][9]sudoku.Digit {
	var rows [9][9]sudoku.Digit
	for c := range sudoku.Cell(sudoku.Cells) {
		rows[c.Row()][c.Column()] = p.Puzzle[c]
	}
	return rows
}

// Digits is 1 to 9.
func (Player) Digits() [9]int { return [9]int{1, 2, 3, 4, 5, 6, 7, 8, 9} }
