package solve

import (
	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// patience is how many dead ends in a row make a search stuck. The hardest known puzzles meet a
// few hundred. Tests lower it.
var patience = 4000

// rescue ends a stuck search, or points it at a solution.
//
// A sparse grid can hide a contradiction among a few cells with many candidates, and a depth-first
// walk would find it afresh under each of billions of unrelated guesses. A SAT solver learns it
// once. So the search drops its positions, latest first, until the SAT solver can solve one.
func (m *machine) rescue(s *search) {
	if s.deadEnds < patience {
		return // it has found a solution or ended since
	}
	if s.prover == nil {
		s.prover = newProver()
	}
	// The search has ended once begin has taken its prover away.
	for s.prover != nil {
		var p position
		lane := firstLane(s.lanes)
		m.lanes.position(lane, &p)
		if solution := s.prover.solve(&p); solution != nil {
			s.guide, s.deadEnds = solution, 0
			return
		}
		m.backtrack(lane)
	}
}

// prover is a SAT solver that knows the rules, with a variable for each digit in each cell.
type prover struct{ sat *gini.Gini }

func holds(c sudoku.Cell, digit sudoku.Digit) z.Lit { return z.Var(9*int(c) + int(digit)).Pos() }

func newProver() *prover {
	p := &prover{gini.NewV(9 * sudoku.Cells)}
	var options [9]z.Lit
	for c := range sudoku.Cell(sudoku.Cells) {
		for digit := range sudoku.AllDigits.All() {
			options[digit-1] = holds(c, digit)
		}
		p.exactlyOne(options[:])
	}
	for h := range sudoku.House(sudoku.Houses) {
		for digit := range sudoku.AllDigits.All() {
			for i, c := range h.Cells() {
				options[i] = holds(c, digit)
			}
			p.exactlyOne(options[:])
		}
	}
	return p
}

func (p *prover) exactlyOne(options []z.Lit) {
	p.clause(options...)
	for i, first := range options {
		for _, second := range options[:i] {
			p.clause(first.Not(), second.Not())
		}
	}
}

func (p *prover) clause(literals ...z.Lit) {
	for _, literal := range literals {
		p.sat.Add(literal)
	}
	p.sat.Add(z.LitNull)
}

// solve returns one of a position's solutions, or nil if it has none.
func (p *prover) solve(candidates *position) *sudoku.Grid {
	for c := range sudoku.Cell(sudoku.Cells) {
		for digit := range (sudoku.AllDigits &^ candidates[c]).All() {
			p.sat.Assume(holds(c, digit).Not())
		}
	}
	if p.sat.Solve() != 1 {
		return nil
	}
	var solution sudoku.Grid
	for c := range sudoku.Cell(sudoku.Cells) {
		for digit := range candidates[c].All() {
			if p.sat.Value(holds(c, digit)) {
				solution[c] = digit
			}
		}
	}
	return &solution
}
