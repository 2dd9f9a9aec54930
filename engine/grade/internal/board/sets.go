package board

import (
	"iter"
	"math/bits"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// CellSet is a set of cells.
//
//	low:  bit 63 is r8c1 ... bit 0 is r1c1
//	high: bit 16 is r9c9 ... bit 0 is r8c2
type CellSet struct{ low, high uint64 }

var cellBits = func() (table [128]CellSet) {
	for c := range 64 {
		table[c].low, table[64+c].high = 1<<c, 1<<c
	}
	return table
}()

// With returns the set and one more cell.
func (s CellSet) With(c sudoku.Cell) CellSet { return s.Or(cellBits[c&127]) }

// Has reports whether c is in the set.
func (s CellSet) Has(c sudoku.Cell) bool { return !s.And(cellBits[c&127]).IsEmpty() }

// And returns the cells in both sets.
func (s CellSet) And(t CellSet) CellSet { return CellSet{s.low & t.low, s.high & t.high} }

// Or returns the cells in either set.
func (s CellSet) Or(t CellSet) CellSet { return CellSet{s.low | t.low, s.high | t.high} }

// Without returns the cells that are not in t.
func (s CellSet) Without(t CellSet) CellSet { return CellSet{s.low &^ t.low, s.high &^ t.high} }

// IsEmpty reports whether the set has no cell.
func (s CellSet) IsEmpty() bool { return s.low|s.high == 0 }

// Len is the number of cells in the set.
func (s CellSet) Len() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// HasSeveral reports whether the set has two or more cells.
func (s CellSet) HasSeveral() bool {
	either := s.low | s.high
	return either&(either-1)|s.low&s.high != 0
}

// Before returns the cells of the set that come before c.
func (s CellSet) Before(c sudoku.Cell) CellSet {
	bit := cellBits[c&127]
	low, borrow := bits.Sub64(bit.low, 1, 0)
	return s.And(CellSet{low, bit.high - borrow})
}

// First returns the first cell of a set that is not empty.
func (s CellSet) First() sudoku.Cell {
	if s.low != 0 {
		return sudoku.Cell(bits.TrailingZeros64(s.low))
	}
	return sudoku.Cell(64 + bits.TrailingZeros64(s.high))
}

// All yields the cells in reading order.
func (s CellSet) All() iter.Seq[sudoku.Cell] {
	return func(yield func(sudoku.Cell) bool) {
		for word, rest, next := 0, s.low, s.high; word < 128; word, rest = word+64, next {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(sudoku.Cell(word + bits.TrailingZeros64(rest))) {
					return
				}
			}
		}
	}
}

// CommonPeers returns the cells that see every cell of the set.
func (s CellSet) CommonPeers() CellSet {
	common := CellSet{1<<64 - 1, 1<<17 - 1}
	for c := range s.All() {
		if common = common.And(peerSets[c]); common.IsEmpty() {
			break
		}
	}
	return common
}

// SeenTwice returns the cells that see two or more cells of the set.
func (s CellSet) SeenTwice() CellSet {
	var once, twice CellSet
	for c := range s.All() {
		once, twice = once.Or(peerSets[c]), twice.Or(once.And(peerSets[c]))
	}
	return twice
}

// HouseSet holds house h in bit h: rows from bit 0, columns from bit 9, boxes from bit 18.
type HouseSet uint32

// Has reports whether h is in the set.
func (s HouseSet) Has(h sudoku.House) bool { return s>>h&1 != 0 }

// First returns the lowest house of a set that is not empty.
func (s HouseSet) First() sudoku.House { return sudoku.House(bits.TrailingZeros32(uint32(s))) }

// All yields the houses upwards.
func (s HouseSet) All() iter.Seq[sudoku.House] {
	return func(yield func(sudoku.House) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}
