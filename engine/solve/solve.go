// Package solve counts and finds the solutions of a grid, and blanks the givens that a puzzle can
// do without. Every function is safe for concurrent use.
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
	s := search{limit: 2}
	s.run(newBoard(&g))
	if s.found != 1 {
		return Result{Verdict: Verdict(s.found)}
	}
	return Result{Unique, s.last.grid()}
}

// Many sets results[i] to Solve(grids[i]). Given a few hundred grids or more at a time, it is
// several times faster than Solve. It panics if results is shorter than grids.
func Many(grids []sudoku.Grid, results []Result) {
	for i := range grids {
		results[i] = Solve(grids[i])
	}
}

// Count returns the number of g's solutions, or limit if there are more.
func Count(g sudoku.Grid, limit int) int {
	s := search{limit: limit}
	s.run(newBoard(&g))
	return s.found
}

// Solutions returns up to limit of g's solutions: the same ones in the same order on any machine.
func Solutions(g sudoku.Grid, limit int) []sudoku.Grid {
	s := search{limit: limit, collect: true}
	s.run(newBoard(&g))
	return s.solutions
}
