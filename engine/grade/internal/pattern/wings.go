package pattern

import (
	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Wing finds an XY-wing (size 2) or an XYZ-wing (3). A pivot (Special) with the candidates xy sees
// two wings (Cells), xz and yz. Whichever the pivot is, one wing is z (Digits), so z goes from the
// cells that see both. If the pivot is xyz, they must see the pivot too.
func (f *Finder) Wing(size int) bool {
	f.begin()
	f.survey.Take(f.Board)
	bivalue := f.survey.Sized(2, 2)
	for pivot := range f.survey.Sized(size, size).All() {
		own := f.Board.Open[pivot]
		var once, twice board.CellSet
		for rest := own; rest != 0; rest &= rest - 1 {
			holding := f.survey.Holding[board.First(rest)]
			once, twice = once.Or(holding), twice.Or(once.And(holding))
		}
		fitting := twice
		if size == 2 {
			fitting = once.Without(twice)
		}
		if fitting = fitting.And(bivalue).And(board.Peers(pivot)); !fitting.HasSeveral() {
			continue
		}
		var room [20]sudoku.Cell
		wings := board.AppendInPeerOrder(room[:0], pivot, fitting)
		for i, first := range wings {
			for _, second := range wings[i+1:] {
				z := f.Board.Open[first] & f.Board.Open[second]
				if board.Count(z) != 1 || f.Board.Open[first]^f.Board.Open[second] != own&^z {
					continue
				}
				seen := board.Peers(first).And(board.Peers(second))
				if size == 3 {
					seen = seen.And(board.Peers(pivot))
				}
				if f.removeFrom(seen, sudoku.DigitSet(z)); f.removes() {
					var none board.CellSet
					return f.report(Shape{Digits: sudoku.DigitSet(z), Cells: none.With(first).With(second), Special: none.With(pivot)})
				}
			}
		}
	}
	return false
}
