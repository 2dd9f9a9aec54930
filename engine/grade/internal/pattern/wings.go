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
	for pivot := range f.Board.CellsWith(size, size).All() {
		own := f.Board.Open[pivot]
		var room [20]sudoku.Cell
		wings := room[:0]
		for _, c := range board.PeersInOrder(pivot) {
			if digits := f.Board.Open[c]; board.Count(digits) == 2 && board.Count(digits&own) == size-1 {
				wings = append(wings, c)
			}
		}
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
