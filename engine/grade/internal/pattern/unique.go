package pattern

import (
	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// What follows from a loop, of which one extra is true:
//
//   - Type 1: one cell has extras, so it is neither of the loop's digits.
//   - Type 2: all extras are one digit, which goes from the cells that see all of them.
//   - Type 3: two cells of one house (Base) have extras. As one cell that holds just the extras they
//     make a naked set with SetCells; or, as one cell that holds a loop digit, a hidden set.
//   - Type 4: the house confines one loop digit (SetDigits) to those two cells, so neither holds
//     the other.

// conclude tries each type on a finished loop.
func (f *Finder) conclude(path *loopPath) {
	shape := Shape{Digits: f.loops.digits, Cells: path.cells, Special: path.special, Surcharge: uint8(path.length-4) / 2}
	if path.length >= 10 {
		shape.Surcharge = 5
	}
	for c := range path.special.All() {
		shape.Extras |= f.Board.Digits(c) &^ shape.Digits
	}
	f.begin()
	if path.special.Len() == 1 {
		f.removeFrom(path.special, shape.Digits)
		f.offerLoop(shape, Type1)
		return
	}
	if shape.Extras.Len() == 1 {
		f.removeFrom(path.special.CommonPeers(), shape.Extras)
		f.offerLoop(shape, Type2)
	}
	if path.special.Len() != 2 {
		return
	}
	shared := sharedHouses(path.special)
	for size := shape.Extras.Len(); size >= 2 && size <= 4; size++ {
		for _, in := range shared {
			if in.positions != 0 {
				f.nakedWithLoop(shape, in, size)
				f.hiddenWithLoop(shape, in, size)
			}
		}
	}
	f.lockedLoopDigit(shape, shared)
}

// placeInHouse says where some cells are in a house. It has no positions if they are not all there.
type placeInHouse struct {
	house     sudoku.House
	positions uint16
}

// sharedHouses locates the cells in their box, their row and their column.
func sharedHouses(cells board.CellSet) (shared [3]placeInHouse) {
	for kind := range shared {
		var houses board.HouseSet
		for c := range cells.All() {
			h, bit := board.HouseOf(c, kind)
			houses |= 1 << h
			shared[kind] = placeInHouse{h, shared[kind].positions | bit}
		}
		if houses&(houses-1) != 0 {
			shared[kind].positions = 0
		}
	}
	return shared
}

func (f *Finder) nakedWithLoop(shape Shape, in placeInHouse, size int) {
	empty := f.Board.Empty[in.house]
	if board.Count(empty) < 2*size {
		return
	}
	candidates := f.digitsIn(in.house)
	inBoth := uint16(shape.Extras)
	for c := range shape.Special.All() {
		inBoth &= f.Board.Open[c]
	}
	shape.Base = 1 << in.house
	shape.Surcharge += uint8(size - 1)
	var room lockedRoom
	// The reference rater counts an extra towards the set's digits only if both loop cells have it,
	// so it wants any other to be in one of the set's cells as well.
	for _, set := range extend(room[:0], &candidates, empty&^in.positions, lockedSet{union: inBoth}, size-1, size) {
		shape.SetDigits, shape.SetCells = sudoku.DigitSet(set.union), board.CellsIn(in.house, set.chosen)
		if shape.Extras&^shape.SetDigits == 0 {
			f.removeFrom(board.CellsIn(in.house, empty&^in.positions&^set.chosen), shape.SetDigits)
			f.offerLoop(shape, Type3Naked)
		}
	}
}

// hiddenWithLoop is tried only for sizes from the number of extras up. The hidden form has no need
// of that limit, but the reference rater shares it between the two forms.
func (f *Finder) hiddenWithLoop(shape Shape, in placeInHouse, size int) {
	if board.Count(f.Board.Empty[in.house]) <= 2*size {
		return
	}
	positions := f.Board.Positions(in.house)
	var eligible uint16
	for i, mask := range positions {
		if mask != 0 {
			eligible |= 1 << i
		}
	}
	eligible &^= uint16(shape.Digits | shape.Extras)
	var room lockedRoom
	sets, pair := room[:0], lockedSet{uint16(shape.Digits), f.positionsOf(in.house, shape.Digits)}
	if size > 2 {
		sets = extend(sets, positions, eligible, pair, size-2, size+1)
	} else if board.Count(pair.union) == size+1 {
		sets = append(sets, pair)
	}
	shape.Base = 1 << in.house
	shape.Surcharge += uint8(size - 2)
	for _, set := range sets {
		shape.SetDigits, shape.SetCells = sudoku.DigitSet(set.chosen), board.CellsIn(in.house, set.union&^in.positions)
		f.removeFrom(shape.SetCells, ^shape.SetDigits)
		f.offerLoop(shape, Type3Hidden)
	}
}

func (f *Finder) lockedLoopDigit(shape Shape, shared [3]placeInHouse) {
	for d := range shape.Digits.All() {
		for _, in := range shared {
			if f.positionsOf(in.house, d.Set()) == in.positions && in.positions != 0 {
				shape.Base, shape.SetDigits = 1<<in.house, d.Set()
				f.removeFrom(shape.Special, shape.Digits&^d.Set())
				f.offerLoop(shape, Type4)
				return
			}
		}
	}
}

// offerLoop keeps the removals that have been noted if there are any, and no earlier find is as good.
func (f *Finder) offerLoop(shape Shape, variant Variant) {
	shape.Variant = variant
	if f.removes() && (!f.loops.found || loopCost(&shape) < loopCost(&f.loops.best.Shape)) {
		f.Find.Shape = shape
		f.Find, f.loops.best = f.loops.best, f.Find
		f.loops.found = true
	}
	f.begin()
}

func loopCost(shape *Shape) int {
	variant := shape.Variant
	if variant == Type3Hidden {
		variant = Type3Naked
	}
	return int(shape.Surcharge)<<8 | int(variant)
}
