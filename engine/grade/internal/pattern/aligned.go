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
	small, changed := f.beginAligned(2)
	for second := range f.survey.AtLeast[2].All() {
		seen := small.And(board.Peers(second))
		firsts := f.survey.AtLeast[2].Before(second)
		if !changed.Has(second) && seen.And(changed).IsEmpty() {
			firsts = firsts.And(changed)
		}
		if firsts.IsEmpty() {
			continue
		}
		for first := range seen.SeenTwice().And(firsts).All() {
			excluders := f.within(seen.And(board.Peers(first)), f.Board.Open[first]|f.Board.Open[second])
			if excluders.HasSeveral() && f.excludePair(first, second, excluders) {
				return f.report(Shape{Special: board.CellSet{}.With(first).With(second), Cells: excluders})
			}
		}
	}
	f.barren.aligned[2] = f.survey.Holding
	return false
}

// beginAligned returns the cells that are small enough to be excluders, and the cells of which a
// find must use one.
func (f *Finder) beginAligned(size int) (small, changed board.CellSet) {
	f.begin()
	f.survey.Take(f.Board)
	f.holders.Index(&f.survey)
	return f.survey.Sized(2, size), f.barren.aligned[size].changed(&f.survey)
}

// within returns the excluders that the base cells' digits could use up. We want two of these: what
// one alone excludes is a naked set or a wing, and those have been tried.
func (f *Finder) within(excluders board.CellSet, digits uint16) board.CellSet {
	return excluders.Without(f.holders.Of(^digits))
}

func (f *Finder) excludePair(first, second sudoku.Cell, excluders board.CellSet) bool {
	var room [20]uint16
	masks := f.appendDigits(room[:0], excluders)
	var keptFirst, keptSecond uint16
	clash := clashMask(first, second)
	for rest := f.Board.Open[first]; rest != 0; rest &= rest - 1 {
		x := rest & -rest
		if allowed := lastDigits(f.Board.Open[second]&^(x&clash), x, masks); allowed != 0 {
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
	small, changed := f.beginAligned(3)
	for second := range f.survey.AtLeast[2].All() {
		seen := small.And(board.Peers(second))
		for first := range seen.SeenTwice().And(f.survey.AtLeast[2]).Before(second).All() {
			if f.extendPair(first, second, small, seen.And(board.Peers(first)), changed) {
				return true
			}
		}
	}
	f.barren.aligned[3] = f.survey.Holding
	return false
}

// extendPair tries the third cells of a pair, which both see the given small cells.
func (f *Finder) extendPair(first, second sudoku.Cell, small, seen, changed board.CellSet) bool {
	pair := board.CellSet{}.With(first).With(second)
	thirds := small.And(board.Peers(first).Or(board.Peers(second))).Without(pair)
	if pair.Or(seen).And(changed).IsEmpty() {
		if thirds = thirds.And(changed); thirds.IsEmpty() {
			return false
		}
	}
	thirds = thirds.And(seen.SeenTwice())
	for _, c := range [2]sudoku.Cell{first, second} {
		// A triplet that this cell has completed for an earlier pair need not be tried again.
		if tried := thirds.Before(c); small.Has(c) {
			if !board.Peers(first).Has(second) {
				tried = tried.And(board.Peers(c))
			}
			thirds = thirds.Without(tried)
		}
	}
	digits := f.Board.Open[first] | f.Board.Open[second]
	excludersOf := func(third sudoku.Cell) board.CellSet {
		return f.within(seen.And(board.Peers(third)), digits|f.Board.Open[third])
	}
	var working board.CellSet
	for third := range thirds.All() {
		if excluders := excludersOf(third); excluders.HasSeveral() && !excluders.Or(pair).With(third).And(changed).IsEmpty() &&
			f.excludeTriplet(first, second, third, excluders) {
			working = working.With(third)
		}
	}
	if working.IsEmpty() {
		return false
	}
	var room [40]sudoku.Cell
	third := board.AppendInPeerOrder(board.AppendInPeerOrder(room[:0], first, working), second, working)[0]
	f.begin()
	f.excludeTriplet(first, second, third, excludersOf(third))
	return f.report(Shape{Special: pair.With(third), Cells: excludersOf(third)})
}

func (f *Finder) excludeTriplet(first, second, third sudoku.Cell, excluders board.CellSet) bool {
	ownX, ownY, ownZ := f.Board.Open[first], f.Board.Open[second], f.Board.Open[third]
	var room [20]uint16
	masks := f.appendDigits(room[:0], excluders)
	var keptX, keptY, keptZ uint16
	clashXY, clashXZ, clashYZ := clashMask(first, second), clashMask(first, third), clashMask(second, third)
	for xs := ownX; xs != 0; xs &= xs - 1 {
		x := xs & -xs
		for ys := ownY &^ (x & clashXY); ys != 0; ys &= ys - 1 {
			y := ys & -ys
			allowed := lastDigits(ownZ&^(x&clashXZ|y&clashYZ), x|y, masks)
			possible := uint16(-int32(allowed) >> 31)
			keptX, keptY, keptZ = keptX|x&possible, keptY|y&possible, keptZ|allowed
		}
	}
	f.remove(first, ^sudoku.DigitSet(keptX))
	f.remove(second, ^sudoku.DigitSet(keptY))
	f.remove(third, ^sudoku.DigitSet(keptZ))
	return keptX != ownX || keptY != ownY || keptZ != ownZ
}

func (f *Finder) appendDigits(masks []uint16, cells board.CellSet) []uint16 {
	for c := range cells.All() {
		masks = append(masks, f.Board.Open[c])
	}
	return masks
}

// lastDigits narrows the last base cell's digits, given those taken by the others.
func lastDigits(allowed, taken uint16, excluders []uint16) uint16 {
	for _, mask := range excluders {
		allowed &= sparing[mask&^taken&511]
	}
	return allowed
}

// sparing gives the digits that can be taken from a cell's candidates and still leave it one.
var sparing = func() (table [512]uint16) {
	for left := 1; left < len(table); left++ {
		table[left] = uint16(sudoku.AllDigits)
		if left&(left-1) == 0 {
			table[left] &^= uint16(left)
		}
	}
	return table
}()

// clashMask has every digit if the cells see each other, and otherwise none.
func clashMask(a, b sudoku.Cell) uint16 {
	if board.Peers(a).Has(b) {
		return uint16(sudoku.AllDigits)
	}
	return 0
}
