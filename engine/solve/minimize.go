package solve

import "github.com/sudokudb/sudokudb/engine/sudoku"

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
	one := []Reduction{*r}
	MinimizeMany(one)
	r.Puzzle = one[0].Puzzle
}

// MinimizeMany is Minimize for each reduction. Given a hundred or more at a time, it is several
// times faster.
func MinimizeMany(reductions []Reduction) {
	m := borrowMachine()
	m.reducing.waiting = reductions
	m.run(&m.reducing)
	m.reducing.waiting = nil
	m.giveBack()
}

// reducing is the workload of MinimizeMany. Each slot sees one reduction through at a time.
type reducing struct {
	waiting []Reduction
	slots   [laneCount]reducer
}

// reducer is a reduction under way. Its Puzzle is left as it came until the end.
type reducer struct {
	*Reduction
	givens givens
	order  []sudoku.Cell // what is left of it
	tried  cellSet
	doubt  []sudoku.Cell // the orbit that is blanked on trial
}

func (w *reducing) next(s *search, l *lanes, lane int) bool {
	r := &w.slots[s.slot]
	if r.Reduction != nil && s.found == s.limit {
		r.restore(r.doubt)
	}
	for r.Reduction == nil || !r.advance() {
		if r.Reduction != nil {
			r.Puzzle, r.Reduction = r.givens.grid, nil
		}
		if len(w.waiting) == 0 {
			return false
		}
		r.Reduction, w.waiting = &w.waiting[0], w.waiting[1:]
		r.givens.reset(&r.Puzzle)
		r.order, r.tried = r.Order, cellSet{}
	}
	l.setGrid(lane, &r.givens.grid)
	s.limit = 2
	if c := r.doubt[0]; len(r.doubt) == 1 {
		// Ruling out the known solution spares finding it.
		l.cells[c][lane] &^= r.Puzzle[c].Set()
		s.limit = 1
	}
	return true
}

func (w *reducing) solved(*search, *lanes, int) {}

// advance blanks orbits until it has blanked one that only a search can judge, or the order ends.
func (r *reducer) advance() bool {
	for len(r.order) > 0 {
		c := r.order[0]
		r.order = r.order[1:]
		orbit := orbitOf[r.Symmetry][c]
		if r.givens.grid[c] == 0 || !r.tried.and(onlyCell[orbit[0]]).empty() {
			continue
		}
		r.tried = r.tried.or(onlyCell[orbit[0]])
		forced := true
		for _, c := range orbit {
			if r.Puzzle[c] != 0 {
				r.givens.remove(c)
				forced = forced && r.givens.force(c, r.Puzzle[c])
			}
		}
		switch {
		case r.givens.count < max(r.Floor, sudoku.FewestGivens):
			r.restore(orbit)
		case !forced:
			r.doubt = orbit
			return true
		}
	}
	return false
}

func (r *reducer) restore(orbit []sudoku.Cell) {
	for _, c := range orbit {
		if r.Puzzle[c] != 0 {
			r.givens.add(c, r.Puzzle[c])
		}
	}
}
