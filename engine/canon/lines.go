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
	cells   [32]lineCells
	blank   lineSet
	blankIn [16]lineSet // by position in a line: the lines that have no given in that third
}

// read takes in a grid, and returns the lines that make the smallest first row.
func (l *lines) read(g *sudoku.Grid) (sparsest lineSet) {
	for row := range 9 {
		d, c := (*[9]sudoku.Digit)(g[row*9:]), (*[9]lineCells)(l.cells[9:])
		*(*[9]sudoku.Digit)(l.cells[row][:]) = *d
		c[0][row], c[1][row], c[2][row] = d[0], d[1], d[2]
		c[3][row], c[4][row], c[5][row] = d[3], d[4], d[5]
		c[6][row], c[7][row], c[8][row] = d[6], d[7], d[8]
	}
	lowest := ^uint32(0)
	var blankThirds uint64 // three line sets side by side
	for line := range lineCount {
		shape := shapes[l.cells[line].counts()]
		blankThirds |= shape << (line & 31)
		weight := uint32(shape >> weightShift)
		if weight < lowest {
			sparsest = 0
		}
		lowest = min(lowest, weight)
		if weight == lowest {
			sparsest |= 1 << line
		}
	}
	const all = allRows | allColumns
	x, y, z := lineSet(blankThirds)&all, lineSet(blankThirds>>lineCount)&all, lineSet(blankThirds>>(2*lineCount))&all
	*(*[9]lineSet)(l.blankIn[:]) = [9]lineSet{x, x, x, y, y, y, z, z, z}
	l.blank = x & y & z
	return sparsest
}

// counts returns the number of givens in each third of a line, two bits each, the first third lowest.
func (d *lineCells) counts() uint64 {
	const ones = 0x0101010101010101
	eight := uint64(d[0]) | uint64(d[1])<<8 | uint64(d[2])<<16 | uint64(d[3])<<24 |
		uint64(d[4])<<32 | uint64(d[5])<<40 | uint64(d[6])<<48 | uint64(d[7])<<56
	given := (eight+15*ones)>>4&ones + (uint64(d[8])+15)>>4<<56 // a byte a cell, the last two added up
	// One product gathers the three counts in the top byte.
	return given * 0x01_01_01_04_04_04_10_10 >> 56 & 63
}

// shapes says two things of a line with these counts. Its weight is the counts sorted, the least
// highest, which orders lines as their first rows would be. And a bit marks each third that is blank.
//
//	63   56     36       18        0
//	┌──────┬─ ─ ┬─┬─ ─ ─ ┬─┬─ ─ ─ ┬─┐
//	│weight│    │3│      │2│      │1│
//	└──────┴─ ─ ┴─┴─ ─ ─ ┴─┴─ ─ ─ ┴─┘
var shapes = func() (table [64]uint64) {
	for i := range uint64(64) {
		x, y, z := i&3, i>>2&3, i>>4
		least, most := min(x, y, z), max(x, y, z)
		table[i] = (least<<4 | (x+y+z-least-most)<<2 | most) << weightShift
		for third, count := range [3]uint64{x, y, z} {
			if count == 0 {
				table[i] |= 1 << (third * lineCount)
			}
		}
	}
	return table
}()

const weightShift = 56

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
