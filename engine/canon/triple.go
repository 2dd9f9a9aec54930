package canon

import (
	"math/bits"
	"sync"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// triple is the three cells that a line has in one stack, with the tied ones sorted. Triples
// compare as their values do.
//
//	31             20 19      16 15     12 11              0
//	┌─────┬─────┬─────┬──────────┬─────────┬─────┬─────┬─────┐
//	│     values      │still tied│  twins  │     sources     │
//	└─────┴─────┴─────┴──────────┴─────────┴─────┴─────┴─────┘
//
// A value is 0 for a blank, a label, or fresh. A source is the column that the value had before
// sorting. Still tied counts the tied columns that got a blank; twins counts those that got a
// fresh digit, if there are two or three.
type triple uint32

const (
	twinBits  triple = 3 << 12
	nextStack triple = 0x333 // moves the sources three columns to the right
)

func (t triple) values() uint64   { return uint64(t >> 20) }
func (t triple) stillTied() uint8 { return uint8(t>>16) & 3 }
func (t triple) twins() int       { return int(t>>12) & 3 }

// tripleTable gives the triple for a number of tied columns and three unsorted values.
type tripleTable [4][1 << 12]triple

var sortedTriples = sync.OnceValue(func() *tripleTable {
	const kinds = fresh + 1
	table := new(tripleTable)
	for tied := range table {
		for n := range triple(kinds * kinds * kinds) {
			values := [3]triple{n / kinds / kinds, n / kinds % kinds, n % kinds}
			table[tied][values[0]<<8|values[1]<<4|values[2]] = sortTriple(values, tied)
		}
	}
	return table
})

func sortTriple(values [3]triple, tied int) triple {
	sources := [3]triple{0, 1, 2}
	var blanks, twins triple
	for i := range tied {
		switch values[i] {
		case 0:
			blanks++
		case fresh:
			twins++
		}
		for j := i; j > 0 && values[j] < values[j-1]; j-- {
			values[j], values[j-1] = values[j-1], values[j]
			sources[j], sources[j-1] = sources[j-1], sources[j]
		}
	}
	if twins == 1 {
		twins = 0
	}
	return values[0]<<28 | values[1]<<24 | values[2]<<20 | blanks<<16 | twins<<12 |
		sources[0]<<8 | sources[1]<<4 | sources[2]
}

// spell writes out a row, giving its fresh digits the labels after last, and returns the new last.
// The row is nine values of four bits, the leftmost highest:
//
//	35  32 31  28       3   0
//	┌─────┬─────┬─ ─ ─┬─────┐
//	│ c1  │ c2  │     │ c9  │
//	└─────┴─────┴─ ─ ─┴─────┘
func spell(digits *[9]sudoku.Digit, row uint64, last uint8) uint8 {
	const ones = 0x111111111
	isFresh := row >> 3 & (row >> 1) & ones // only fresh, 1010, has both these bits
	last += uint8(bits.OnesCount64(isFresh))
	freshToTheRight := isFresh * (ones - 1)
	labels := uint64(last)*ones - freshToTheRight
	row ^= (row ^ labels) & (isFresh * 15)

	spread := row & 0xffffffff // from here on, a byte for each of the last eight values
	spread = (spread | spread<<16) & 0x0000ffff0000ffff
	spread = (spread | spread<<8) & 0x00ff00ff00ff00ff
	spread = (spread | spread<<4) & 0x0f0f0f0f0f0f0f0f
	digits[0] = sudoku.Digit(row >> 32)
	digits[1], digits[2] = sudoku.Digit(spread>>56), sudoku.Digit(spread>>48)
	digits[3], digits[4] = sudoku.Digit(spread>>40), sudoku.Digit(spread>>32)
	digits[5], digits[6] = sudoku.Digit(spread>>24), sudoku.Digit(spread>>16)
	digits[7], digits[8] = sudoku.Digit(spread>>8), sudoku.Digit(spread)
	return last
}
