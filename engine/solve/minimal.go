package solve

import "github.com/sudokudb/sudokudb/engine/sudoku"

// Needed reports whether a proper puzzle would gain another solution if these cells were blanked.
func Needed(puzzle *sudoku.Grid, cells ...sudoku.Cell) bool {
	var blanked cellSet
	for _, c := range cells {
		if puzzle[c] != 0 {
			blanked = blanked.or(onlyCell[c])
		}
	}
	if blanked.count() == 1 {
		return eachNeeded(puzzle, blanked)
	}
	rest := *puzzle
	for _, c := range cells {
		rest[c] = 0
	}
	return Count(rest, 2) == 2
}

// Minimal reports whether a proper puzzle needs every one of its givens.
func Minimal(g sudoku.Grid) bool {
	var index givens
	index.reset(&g)
	for rest := index.filled; !rest.empty(); rest = rest.rest() {
		c := sudoku.Cell(rest.first())
		if index.remove(c); index.force(c, g[c]) {
			return false
		}
		index.add(c, g[c])
	}
	return eachNeeded(&g, index.filled)
}

// eachNeeded reports whether a proper puzzle can do without none of these givens, taken singly.
func eachNeeded(puzzle *sudoku.Grid, cells cellSet) bool {
	m := borrowMachine()
	defer m.giveBack()
	m.checking = checking{puzzle: *puzzle, waiting: cells}
	m.run(&m.checking)
	return !m.checking.spare
}

// checking is the workload of eachNeeded. A given is needed if some solution has another digit there.
type checking struct {
	puzzle  sudoku.Grid
	waiting cellSet
	spare   bool // one of the givens is not needed
}

func (w *checking) next(s *search, l *lanes, lane int) bool {
	w.spare = w.spare || s.item >= 0 && s.found == 0
	if w.spare || w.waiting.empty() {
		return false
	}
	s.item, s.limit = w.waiting.first(), 1
	w.waiting = w.waiting.rest()
	l.setGrid(lane, &w.puzzle)
	l.cells[s.item][lane] ^= sudoku.AllDigits
	return true
}

func (w *checking) solved(*search, *lanes, int) {}
