package engine

import (
	"fmt"
	"strings"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

var (
	inOrder  = sudoku.Identity().Rows
	reversed = [9]uint8{8, 7, 6, 5, 4, 3, 2, 1, 0}
)

// plainMoves are the arrangements that have everyday names.
var plainMoves = []struct {
	transpose     bool
	rows, columns [9]uint8
	words         string
}{
	{false, inOrder, inOrder, ""},
	{false, reversed, reversed, "Turn it upside down."},
	{true, inOrder, reversed, "Turn it a quarter clockwise."},
	{true, reversed, inOrder, "Turn it a quarter anticlockwise."},
	{false, inOrder, reversed, "Mirror it left to right."},
	{false, reversed, inOrder, "Flip it top to bottom."},
	{true, inOrder, inOrder, "Reflect it in the diagonal from r1c1 to r9c9."},
	{true, reversed, reversed, "Reflect it in the diagonal from r1c9 to r9c1."},
}

// transformBetween returns a transform from a grid to an isomorph of it. A grid with automorphisms
// has several, of which a plain move is the easiest to follow.
func transformBetween(from, to sudoku.Grid) sudoku.Transform {
	for _, move := range plainMoves {
		t := sudoku.Identity()
		t.Transpose, t.Rows, t.Columns = move.transpose, move.rows, move.columns
		for cell, digit := range t.Apply(from) {
			for other := range t.Digits {
				if digit != 0 && to[cell] != 0 && t.Digits[other] == to[cell] {
					t.Digits[other], t.Digits[digit] = t.Digits[digit], t.Digits[other]
					break
				}
			}
		}
		if t.Apply(from) == to {
			return t
		}
	}
	return canon.Of(from).Transform.Then(canon.Of(to).Transform.Inverse())
}

// Directions says in words how to turn the grid into the entry. It is empty if they are the same.
func (m Match) Directions() []string {
	directions := []string{}
	if p := m.Misprint; p != nil && p.Missing {
		directions = append(directions, fmt.Sprintf("Add a %d at %s.", p.Digit, p.Cell))
	} else if p != nil {
		directions = append(directions, fmt.Sprintf("Remove the %d at %s.", p.Digit, p.Cell))
	}
	directions = append(directions, arrangementWords(m.Transform)...)
	var changes []string
	for from, to := range m.Transform.Digits {
		if from != int(to) {
			changes = append(changes, fmt.Sprintf("%d→%d", from, to))
		}
	}
	if len(changes) > 0 {
		directions = append(directions, "Relabel the digits: "+strings.Join(changes, ", ")+".")
	}
	return directions
}

func arrangementWords(t sudoku.Transform) (words []string) {
	for _, move := range plainMoves[1:] {
		if t.Transpose == move.transpose && t.Rows == move.rows && t.Columns == move.columns {
			return []string{move.words}
		}
	}
	if t.Transpose {
		words = append(words, "Swap rows with columns, by reflecting it in the diagonal from r1c1 to r9c9.")
	}
	for i, lines := range [][9]uint8{t.Rows, t.Columns} {
		if lines != inOrder {
			order := make([]string, len(lines))
			for n, line := range lines {
				order[n] = fmt.Sprint(line + 1)
			}
			words = append(words, fmt.Sprintf("Put the %s in the order %s.", [...]string{"rows", "columns"}[i], strings.Join(order, " ")))
		}
	}
	return words
}

// Summary says in a sentence how the grid relates to the entry.
func (m Match) Summary() string {
	switch p := m.Misprint; {
	case p != nil && p.Missing:
		return fmt.Sprintf("This is puzzle %s without the %d at %s.", m.Puzzle.ID, p.Digit, p.Cell)
	case p != nil:
		return fmt.Sprintf("This is puzzle %s with an extra %d at %s.", m.Puzzle.ID, p.Digit, p.Cell)
	case m.Transform == sudoku.Identity():
		return fmt.Sprintf("This is puzzle %s.", m.Puzzle.ID)
	default:
		return fmt.Sprintf("This is puzzle %s in disguise.", m.Puzzle.ID)
	}
}
