package canon

import (
	"math/bits"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// isDecided reports whether one candidate is left and the order of its columns is final. For an
// ordinary puzzle that is so after four or five rows.
func (s *search) isDecided() bool {
	return len(s.live) == 1 && (s.tied[0]|s.tied[1]|s.tied[2])&2 == 0
}

// finish is the short way through the rows of a decided search: there is nothing to sort or copy.
// It returns the first row that it has not settled, stopping where two lines give the same row.
func (s *search) finish(row int) int {
	c := &s.live[0]
	for ; row < 9; row++ {
		// Each key is a row with its line in the five lowest bits.
		smallest, second := ^uint64(0), ^uint64(0)
		for open := c.open; open != 0; open &= open - 1 {
			line := bits.TrailingZeros32(uint32(open)) & 31
			cells := &s.cells[line]
			key := (c.values(cells, 0)<<24|c.values(cells, 3)<<12|c.values(cells, 6))<<5 | uint64(line)
			smallest, second = min(smallest, key), min(second, max(smallest, key))
		}
		if smallest>>5 == second>>5 {
			break
		}
		c.use(row, uint32(smallest&31), c.free)
		digits := (*[9]sudoku.Digit)(s.form[row*9:])
		s.lastLabel = spell(digits, smallest>>5, s.lastLabel)
		cells := &s.cells[smallest&31]
		c.label(cells, digits, 0)
		c.label(cells, digits, 3)
		c.label(cells, digits, 6)
	}
	return row
}
