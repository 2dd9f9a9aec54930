package canon

import (
	"math/bits"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// lineSet is a set of the grid's lines. Transposing is choosing the form's rows among the columns.
//
//	17              9 8               0
//	┌─────────────────┬─────────────────┐
//	│ columns 9 to 1  │   rows 9 to 1   │
//	└─────────────────┴─────────────────┘
type lineSet uint32

const (
	lineCount          = 18
	allRows    lineSet = 1<<9 - 1
	allColumns         = allRows << 9
)

// bandOf gives the three lines of each line's band or stack.
var bandOf = [32]lineSet{
	7, 7, 7, 7 << 3, 7 << 3, 7 << 3, 7 << 6, 7 << 6, 7 << 6,
	7 << 9, 7 << 9, 7 << 9, 7 << 12, 7 << 12, 7 << 12, 7 << 15, 7 << 15, 7 << 15,
}

// lineCells starts with the nine digits of a line. It is longer than a byte can count, so that
// indexing it needs no bounds check, and no power of two, so that lines spread over the cache.
type lineCells [256 + 16]sudoku.Digit

// lines is a grid as the search reads it.
type lines struct {
	cells [32]lineCells
	blank lineSet
}

// read takes in a grid, and returns the lines that make the smallest first row.
func (l *lines) read(g *sudoku.Grid) (sparsest lineSet) {
	for row := range 9 {
		d, c := (*[9]sudoku.Digit)(g[row*9:]), (*[9]lineCells)(l.cells[9:])
		*(*[9]sudoku.Digit)(l.cells[row][:]) = [9]sudoku.Digit(*d)
		c[0][row], c[1][row], c[2][row] = d[0], d[1], d[2]
		c[3][row], c[4][row], c[5][row] = d[3], d[4], d[5]
		c[6][row], c[7][row], c[8][row] = d[6], d[7], d[8]
	}
	lowest := ^uint32(0)
	for line := range lineCount {
		weight := l.cells[line].weight()
		if weight < lowest {
			sparsest = 0
		}
		lowest = min(lowest, weight)
		if weight == lowest {
			sparsest |= 1 << line
		}
	}
	l.blank = 0
	if lowest == 0 {
		l.blank = sparsest
	}
	return sparsest
}

// weight orders lines as their first rows would be: by their emptiest third, then the next.
func (d *lineCells) weight() uint32 {
	const ones = 0x0101010101010101
	eight := uint64(d[0]) | uint64(d[1])<<8 | uint64(d[2])<<16 | uint64(d[3])<<24 |
		uint64(d[4])<<32 | uint64(d[5])<<40 | uint64(d[6])<<48 | uint64(d[7])<<56
	given := (eight+15*ones)>>4&ones + (uint64(d[8])+15)>>4<<56 // a byte a cell, the last two added up
	// One product gathers the three counts in the top byte, two bits each.
	return uint32(weights[given*0x01_01_01_04_04_04_10_10>>56&63])
}

// weights holds, for the counts of givens in three thirds, the same counts sorted, the least highest.
var weights = func() (table [64]uint8) {
	for i := range uint8(64) {
		x, y, z := i&3, i>>2&3, i>>4
		least, most := min(x, y, z), max(x, y, z)
		table[i] = least<<4 | (x+y+z-least-most)<<2 | most
	}
	return table
}()

// withoutBlankTwins keeps one blank line of each band, and one blank band. The others would lead to
// the same rows; blankOrders makes up for them.
func (l *lines) withoutBlankTwins(open lineSet) lineSet {
	hasBlankBand := false
	for first := 0; first < lineCount; first += 3 {
		blank := open & l.blank & bandOf[first]
		open &^= blank
		if blank == bandOf[first] {
			if hasBlankBand {
				continue
			}
			hasBlankBand = true
		}
		open |= blank & -blank
	}
	return open
}

// blankOrders counts the arrangements that only exchange blank lines, or blank bands or stacks.
func (l *lines) blankOrders() int {
	factorial := [4]int{1, 1, 2, 6}
	orders := 1
	for side := 0; side < lineCount; side += 9 {
		blankBands := 0
		for first := side; first < side+9; first += 3 {
			blank := bits.OnesCount32(uint32(l.blank & bandOf[first]))
			orders *= factorial[blank]
			blankBands += blank / 3
		}
		orders *= factorial[blankBands]
	}
	return orders
}
