// Package solve counts and finds the solutions of a grid, and blanks the givens that a puzzle can
// do without. Every function is safe for concurrent use.
//
// One machine does it all: it searches sixteen positions at once across vector lanes, with AVX2
// where the processor has it and in plain Go elsewhere or under the build tag purego. The results
// are the same either way. The functions named Many keep the lanes fullest.
package solve

import "github.com/sudokudb/sudokudb/engine/sudoku"

// Verdict says how many solutions a grid has.
type Verdict uint8

// The verdicts.
const (
	None Verdict = iota
	Unique
	Multiple
)

func (v Verdict) String() string { return [...]string{"none", "unique", "multiple"}[v] }

// MarshalText gives the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// Result is a grid's verdict, with its solution if that is unique and an empty grid otherwise.
type Result struct {
	Verdict  Verdict
	Solution sudoku.Grid
}

// Solve tells whether g has no solution, one or several. A grid with a clash has none.
func Solve(g sudoku.Grid) Result {
	outcome := counting{grid: g, limit: 2}.run()
	if outcome.found != 1 {
		return Result{Verdict: Verdict(outcome.found)}
	}
	return Result{Unique, outcome.first}
}

// Many sets results[i] to Solve(grids[i]). Given a hundred grids or more at a time, it is several
// times faster than Solve. It panics if results is shorter than grids.
func Many(grids []sudoku.Grid, results []Result) {
	if len(results) < len(grids) {
		panic("solve: fewer results than grids")
	}
	m := borrowMachine()
	m.solving = solving{grids: grids, results: results}
	m.run(&m.solving)
	m.solving = solving{}
	m.giveBack()
}

// Count returns the number of g's solutions, or limit if there are more.
func Count(g sudoku.Grid, limit int) int {
	return counting{grid: g, limit: limit}.run().found
}

// Solutions returns up to limit of g's solutions: the same ones in the same order on any machine.
func Solutions(g sudoku.Grid, limit int) []sudoku.Grid { return AppendSolutions(nil, g, limit) }

// AppendSolutions appends to dst what Solutions returns.
func AppendSolutions(dst []sudoku.Grid, g sudoku.Grid, limit int) []sudoku.Grid {
	return counting{grid: g, limit: limit, collect: true, solutions: dst}.run().solutions
}

// solving is the workload of Many.
type solving struct {
	grids   []sudoku.Grid
	results []Result
	begun   int
}

func (w *solving) next(s *search, l *lanes, lane int) bool {
	if s.item >= 0 {
		result := &w.results[s.item]
		if result.Verdict = Verdict(s.found); result.Verdict != Unique {
			result.Solution = sudoku.Grid{}
		}
	}
	if w.begun == len(w.grids) {
		return false
	}
	s.item, s.limit = w.begun, 2
	w.begun++
	l.setGrid(lane, &w.grids[s.item])
	return true
}

func (w *solving) solved(s *search, l *lanes, lane int) { l.grid(lane, &w.results[s.item].Solution) }

// counting is the workload of a single search.
type counting struct {
	grid         sudoku.Grid
	changed      cellSet // at most one given, which must be another digit
	limit, found int
	begun        bool
	first        sudoku.Grid
	collect      bool
	solutions    []sudoku.Grid
}

// run returns the workload as it ends.
func (w counting) run() counting {
	m := borrowMachine()
	m.counting = w
	m.run(&m.counting)
	w, m.counting.solutions = m.counting, nil
	m.giveBack()
	return w
}

func (w *counting) next(s *search, l *lanes, lane int) bool {
	if w.begun || w.limit <= 0 {
		return false
	}
	w.begun, s.limit = true, w.limit
	l.setGrid(lane, &w.grid)
	if !w.changed.empty() {
		l.ruleOutGiven(lane, w.changed.first())
	}
	return true
}

func (w *counting) solved(s *search, l *lanes, lane int) {
	if w.found = s.found; w.found == 1 {
		l.grid(lane, &w.first)
	}
	if w.collect {
		w.solutions = append(w.solutions, sudoku.Grid{})
		l.grid(lane, &w.solutions[len(w.solutions)-1])
	}
}
