package pattern

import (
	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// barren remembers where searches have found nothing. Most steps change little, so most of the next
// search would repeat them. It holds contents, not times, and so is true of any board.
type barren struct {
	// By the size of the set.
	hidden, direct, naked [5]barrenHouses
	// By the number of base cells.
	aligned [4]barrenCells
	// loopless holds the cells from which no loop could be traced in the board of loops.
	loops    barrenCells
	loopless board.CellSet
}

// barrenHouses holds for each house the last positions of its digits in which nothing was found.
type barrenHouses [sudoku.Houses][9]uint16

// barrenCells holds the candidates of the last board in which nothing was found.
type barrenCells [9]board.CellSet

// changed returns the cells whose candidates are not as remembered.
func (known *barrenCells) changed(s *board.Survey) (cells board.CellSet) {
	for d, holding := range s.Holding {
		cells = cells.Or(holding.Without(known[d])).Or(known[d].Without(holding))
	}
	return cells
}

// searchHouses runs a search on each house, in the scale's order, that has more than so many empty
// cells and is not known to be barren. The search says whether it found anything, and whether to stop.
func (f *Finder) searchHouses(known *barrenHouses, empty int, search func(sudoku.House) (found, stop bool)) bool {
	f.begin()
	for _, h := range &housesInOrder {
		if board.Count(f.Board.Empty[h]) <= empty || known[h] == *f.Board.Positions(h) {
			continue
		}
		found, stop := search(h)
		if stop {
			return true
		}
		if !found {
			known[h] = *f.Board.Positions(h)
		}
	}
	return false
}
