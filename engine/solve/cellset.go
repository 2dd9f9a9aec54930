package solve

import (
	"math/bits"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// cellSet holds a bit for each cell. The assembly knows this layout.
//
//	high: 80 ... 64    low: 63 ... 0
type cellSet struct{ low, high uint64 }

func (s cellSet) or(t cellSet) cellSet      { return cellSet{s.low | t.low, s.high | t.high} }
func (s cellSet) and(t cellSet) cellSet     { return cellSet{s.low & t.low, s.high & t.high} }
func (s cellSet) xor(t cellSet) cellSet     { return cellSet{s.low ^ t.low, s.high ^ t.high} }
func (s cellSet) without(t cellSet) cellSet { return cellSet{s.low &^ t.low, s.high &^ t.high} }
func (s cellSet) empty() bool               { return s.low|s.high == 0 }
func (s cellSet) count() int                { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// first returns the lowest cell of a set that is not empty.
func (s cellSet) first() int {
	if s.low != 0 {
		return bits.TrailingZeros64(s.low)
	}
	return 64 + bits.TrailingZeros64(s.high)
}

// rest returns the set without its first cell.
func (s cellSet) rest() cellSet {
	low, borrow := bits.Sub64(s.low, 1, 0)
	return cellSet{s.low & low, s.high & (s.high - borrow)}
}

// onlyCell holds the set of each cell alone, houseCells the cells of each house, and peers the
// twenty cells that each cell sees.
var onlyCell, houseCells, peers = func() (only [128]cellSet, houses [sudoku.Houses]cellSet, peers [128]cellSet) {
	for c := range uint(sudoku.Cells) {
		only[c] = cellSet{1 << c, 1 << (c - 64)}
	}
	for h := range sudoku.House(sudoku.Houses) {
		for _, c := range h.Cells() {
			houses[h] = houses[h].or(only[c])
		}
		for _, c := range h.Cells() {
			peers[c] = peers[c].or(houses[h]).without(only[c])
		}
	}
	return only, houses, peers
}()
