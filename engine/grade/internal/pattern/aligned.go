package pattern

import (
	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Aligned exclusion lists the ways to fill two or three base cells (Special). A way is impossible
// if it repeats a digit in a house, or takes all candidates of an excluder (Cells): a cell that sees
// every base cell. A candidate that is in no possible way goes.
//
// Unlike the textbook technique, the scale's does not need the base cells to see each other, knows
// only single cells as excluders, and wants at least two of them.

// AlignedPair finds an exclusion with two base cells.
func (f *Finder) AlignedPair() bool {
	f.begin()
	small := f.Board.CellsWith(2, 2)
	var room [sudoku.Cells]sudoku.Cell
	bases := f.alignedBases(room[:0], small)
	for i, second := range bases {
		seen := small.And(board.Peers(second))
		for _, first := range bases[:i] {
			excluders := seen.And(board.Peers(first))
			if excluders.Len() >= 2 && f.excludePair(first, second, excluders) {
				return f.report(Shape{Special: board.CellSet{}.With(first).With(second), Cells: excluders})
			}
		}
	}
	return false
}

// alignedBases appends the empty cells that see two or more of the small cells.
func (f *Finder) alignedBases(bases []sudoku.Cell, small board.CellSet) []sudoku.Cell {
	for c := range sudoku.Cell(sudoku.Cells) {
		if f.Board.Open[c] != 0 && small.And(board.Peers(c)).Len() >= 2 {
			bases = append(bases, c)
		}
	}
	return bases
}

func (f *Finder) excludePair(first, second sudoku.Cell, excluders board.CellSet) bool {
	own, other := f.Board.Open[first], f.Board.Open[second]
	var room [20]uint16
	masks := f.excluding(room[:0], excluders, own|other)
	if len(masks) == 0 {
		return false
	}
	var keptFirst, keptSecond uint16
	clash := clashMask(first, second)
	for rest := own; rest != 0; rest &= rest - 1 {
		x := rest & -rest
		if allowed := lastDigits(other&^(x&clash), x, masks); allowed != 0 {
			keptFirst |= x
			keptSecond |= allowed
		}
	}
	f.remove(first, ^sudoku.DigitSet(keptFirst))
	f.remove(second, ^sudoku.DigitSet(keptSecond))
	return f.removes()
}

// AlignedTriplet finds an exclusion with three base cells. The third has two or three candidates,
// and sees one of the others.
func (f *Finder) AlignedTriplet() bool {
	f.begin()
	small := f.Board.CellsWith(2, 3)
	var room [sudoku.Cells]sudoku.Cell
	bases := f.alignedBases(room[:0], small)
	for i, second := range bases {
		for _, first := range bases[:i] {
			seen := small.And(board.Peers(first)).And(board.Peers(second))
			if seen.Len() < 2 {
				continue
			}
			// A third cell must see two of these.
			var once, twice board.CellSet
			for c := range seen.All() {
				once, twice = once.Or(board.Peers(c)), twice.Or(once.And(board.Peers(c)))
			}
			thirds := twice.And(small).Without(board.CellSet{}.With(first).With(second))
			for _, c := range [2]sudoku.Cell{first, second} {
				if f.extendPair(first, second, seen, thirds, c) {
					return true
				}
				thirds = thirds.Without(board.Peers(c))
			}
		}
	}
	return false
}

// extendPair tries those of the third cells that see one cell of the pair.
func (f *Finder) extendPair(first, second sudoku.Cell, seen, thirds board.CellSet, of sudoku.Cell) bool {
	if thirds.And(board.Peers(of)).IsEmpty() {
		return false
	}
	for _, third := range board.PeersInOrder(of) {
		if !thirds.Has(third) {
			continue
		}
		if excluders := seen.And(board.Peers(third)); f.excludeTriplet(first, second, third, excluders) {
			return f.report(Shape{Special: board.CellSet{}.With(first).With(second).With(third), Cells: excluders})
		}
	}
	return false
}

func (f *Finder) excludeTriplet(first, second, third sudoku.Cell, excluders board.CellSet) bool {
	own := [3]uint16{f.Board.Open[first], f.Board.Open[second], f.Board.Open[third]}
	var room [20]uint16
	masks := f.excluding(room[:0], excluders, own[0]|own[1]|own[2])
	if len(masks) == 0 {
		return false
	}
	var kept [3]uint16
	clashXY, clashXZ, clashYZ := clashMask(first, second), clashMask(first, third), clashMask(second, third)
	for xs := own[0]; xs != 0; xs &= xs - 1 {
		x := xs & -xs
		for ys := own[1] &^ (x & clashXY); ys != 0; ys &= ys - 1 {
			y := ys & -ys
			if allowed := lastDigits(own[2]&^(x&clashXZ|y&clashYZ), x|y, masks); allowed != 0 {
				kept[0], kept[1], kept[2] = kept[0]|x, kept[1]|y, kept[2]|allowed
			}
		}
	}
	if kept == own {
		return false
	}
	f.remove(first, ^sudoku.DigitSet(kept[0]))
	f.remove(second, ^sudoku.DigitSet(kept[1]))
	f.remove(third, ^sudoku.DigitSet(kept[2]))
	return true
}

// excluding appends the candidates of each excluder that the base cells' digits could use up. With
// none, only naked sets could rule a candidate out, and those have been tried.
func (f *Finder) excluding(masks []uint16, excluders board.CellSet, digits uint16) []uint16 {
	for c := range excluders.All() {
		if mask := f.Board.Open[c]; mask&^digits == 0 {
			masks = append(masks, mask)
		}
	}
	return masks
}

// lastDigits narrows the last base cell's digits, given those taken by the others.
func lastDigits(allowed, taken uint16, excluders []uint16) uint16 {
	for _, mask := range excluders {
		left := mask &^ taken
		if left == 0 {
			return 0
		}
		if left&(left-1) == 0 {
			allowed &^= left
		}
	}
	return allowed
}

// clashMask has every digit if the cells see each other, and otherwise none.
func clashMask(a, b sudoku.Cell) uint16 {
	if board.Peers(a).Has(b) {
		return uint16(sudoku.AllDigits)
	}
	return 0
}
