package solve

import "github.com/sudokudb/sudokudb/engine/sudoku"

// Needed reports whether a proper puzzle would gain another solution if these cells were blanked.
func Needed(puzzle *sudoku.Grid, cells ...sudoku.Cell) bool {
	rest := *puzzle
	for _, c := range cells {
		rest[c] = 0
	}
	// Another solution differs in a first one of the cells, and agrees in those before it.
	for _, c := range cells {
		if puzzle[c] == 0 {
			continue
		}
		b := newBoard(&rest)
		b.planes[c/27][puzzle[c]-1] &^= 1 << (c % 27)
		s := search{limit: 1}
		if s.run(b); s.found > 0 {
			return true
		}
		rest[c] = puzzle[c]
	}
	return false
}

// Minimal reports whether a proper puzzle needs every one of its givens.
func Minimal(g sudoku.Grid) bool {
	for c := range sudoku.Cell(sudoku.Cells) {
		if g[c] != 0 && !Needed(&g, c) {
			return false
		}
	}
	return true
}

// Reduction is a puzzle to be stripped of the givens that it can do without.
type Reduction struct {
	// Puzzle has exactly one solution; a full grid will do. Minimize blanks its cells in place.
	Puzzle sudoku.Grid
	// Order lists the cells to try. Blanks are passed over, and cells not listed are kept.
	Order []sudoku.Cell
	// Symmetry makes each cell go or stay with its whole orbit, of which Order need list only one.
	Symmetry sudoku.Symmetry
	// Floor is the fewest givens to leave: an orbit that would go below it is kept.
	Floor int
}

// orbitOf gives the cells that go with a cell under a symmetry.
var orbitOf = func() (table [sudoku.Dihedral + 1][sudoku.Cells][]sudoku.Cell) {
	for _, s := range sudoku.AllSymmetries() {
		for _, orbit := range s.Orbits() {
			for _, c := range orbit {
				table[s][c] = orbit
			}
		}
	}
	return table
}()

// Minimize goes along the order and blanks each cell or orbit that leaves the solution unique.
func Minimize(r *Reduction) {
	var tried [sudoku.Cells]bool
	for _, c := range r.Order {
		orbit := orbitOf[r.Symmetry][c]
		if r.Puzzle[c] == 0 || tried[orbit[0]] {
			continue
		}
		tried[orbit[0]] = true
		rest := r.Puzzle
		for _, c := range orbit {
			rest[c] = 0
		}
		if rest.Givens() >= r.Floor && !Needed(&r.Puzzle, orbit...) {
			r.Puzzle = rest
		}
	}
}

// MinimizeMany is Minimize for each reduction. Given a hundred or more at a time, it is several
// times faster.
func MinimizeMany(reductions []Reduction) {
	for i := range reductions {
		Minimize(&reductions[i])
	}
}
