package grade

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// replay is a player who checks explained steps on the puzzle as shown, with none of the grader's code.
type replay struct {
	grid, solution sudoku.Grid
	marks          [sudoku.Cells]sudoku.DigitSet
}

func newReplay(puzzle sudoku.Grid) *replay {
	return &replay{puzzle, solve.Solve(puzzle).Solution, puzzle.Candidates()}
}

// checkExplanation explains a puzzle, and replays the steps to its solution.
func checkExplanation(t *testing.T, puzzle sudoku.Grid) Explanation {
	t.Helper()
	e, err := Explain(t.Context(), puzzle, Options{NoEffort: true})
	if err != nil {
		t.Fatalf("%s: %v", puzzle, err)
	}
	r, want := newReplay(puzzle), Grade{Rating: MinRating, Exact: true}
	for i := range e.Steps {
		step := &e.Steps[i]
		if err := r.take(step); err != nil {
			t.Fatalf("%s, step %d (%s): %v\n%s", puzzle, i+1, step.Technique, err, step.Text)
		}
		if want.Techniques |= step.Technique.Set(); step.Rating > want.Rating {
			want.Rating, want.Hardest = step.Rating, step.Technique
		}
	}
	if r.grid != r.solution || e.Grade != want {
		t.Fatalf("%s: the steps end in %s, and make the grade %+v, not %+v", puzzle, r.grid, want, e.Grade)
	}
	return e
}

func (r *replay) has(c Candidate) bool { return r.marks[c.Cell].Has(c.Digit) }

func (r *replay) take(s *Step) error {
	if err := errors.Join(r.checkGrounds(s), r.checkChains(s)); err != nil {
		return err
	}
	for _, c := range s.Removals {
		if !r.has(c) || r.solution[c.Cell] == c.Digit {
			return fmt.Errorf("removes %v, which is right or is gone", c)
		}
		r.marks[c.Cell] &^= c.Digit.Set()
	}
	for _, c := range s.Placements {
		if !r.has(c) || r.solution[c.Cell] != c.Digit {
			return fmt.Errorf("places %v, which is wrong or is there", c)
		}
		r.grid[c.Cell], r.marks[c.Cell] = c.Digit, 0
		for peer := range sudoku.Cell(sudoku.Cells) {
			if peer.Sees(c.Cell) {
				r.marks[peer] &^= c.Digit.Set()
			}
		}
	}
	return nil
}

var cellName = regexp.MustCompile(`r[1-9]c[1-9]`)

// checkGrounds checks that a step speaks of the position as it is shown.
func (r *replay) checkGrounds(s *Step) error {
	if lowest, highest := s.Technique.Range(); s.Rating < lowest || s.Rating > highest {
		return fmt.Errorf("rates %s, outside its technique's range", s.Rating)
	}
	if len(s.Placements)+len(s.Removals) == 0 || len(s.Cells) == 0 || s.Text == "" {
		return errors.New("is empty")
	}
	for _, c := range s.Candidates {
		if !r.has(c) || !slices.Contains(s.Cells, c.Cell) {
			return fmt.Errorf("rests on %v, which is gone or outside its cells", c)
		}
	}
	named := slices.Clone(s.Cells)
	for _, c := range slices.Concat(s.Placements, s.Removals) {
		named = append(named, c.Cell)
	}
	for _, h := range s.Houses {
		if !slices.ContainsFunc(named, func(c sudoku.Cell) bool { return c.Houses()[h.Kind()] == h }) {
			return fmt.Errorf("%s holds none of its cells", h)
		}
	}
	for _, name := range cellName.FindAllString(s.Text, -1) {
		if !slices.Contains(named, sudoku.CellAt(int(name[1]-'1'), int(name[3]-'1'))) {
			return fmt.Errorf("names %s, which is none of its cells", name)
		}
	}
	if s.Technique == HiddenSingle && len(r.unit(s.Placements[0], &s.Houses[0])) != 1 {
		return fmt.Errorf("is not alone in %s", s.Houses[0])
	}
	return nil
}

// unit lists the candidates of c's digit in a house, or with no house those of its cell.
func (r *replay) unit(c Candidate, h *sudoku.House) (members []Candidate) {
	for i := range 9 {
		member := Candidate{c.Cell, sudoku.Digit(i + 1)}
		if h != nil {
			member = Candidate{h.Cells()[i], c.Digit}
		}
		if r.has(member) {
			members = append(members, member)
		}
	}
	return members
}

// checkChains checks every link, and that the chains together prove the step.
func (r *replay) checkChains(s *Step) error {
	if len(s.Chains) == 0 {
		return nil
	}
	var conclusions []Node
	for _, c := range s.Placements {
		conclusions = append(conclusions, Node{c, true})
	}
	for _, c := range s.Removals {
		conclusions = append(conclusions, Node{c, false})
	}
	var cases []Node
	for _, c := range s.Chains {
		held := map[Node]bool{c.Assumption: true}
		clash := false
		for _, l := range c.Links {
			if err := r.checkLink(l, held); err != nil {
				return fmt.Errorf("link %v to %v: %w", l.From, l.To, err)
			}
			held[l.To] = true
			clash = clash || held[Node{l.To.Candidate, !l.To.On}]
		}
		switch {
		case s.Technique == XCycle || s.Technique == XYCycle || s.Technique == MixedCycle:
			return checkCycle(c, held, s.Removals)
		case len(s.Chains) == 1 && (!clash || conclusions[0] != Node{c.Assumption.Candidate, !c.Assumption.On}):
			return errors.New("the chain does not refute the opposite of the step")
		case len(s.Chains) > 1 && !held[conclusions[0]]:
			return errors.New("a case does not reach the conclusion")
		}
		cases = append(cases, c.Assumption)
	}
	if len(cases) > 1 && !r.exhaust(cases) {
		return errors.New("the cases leave one out")
	}
	return nil
}

func (r *replay) checkLink(l Link, held map[Node]bool) error {
	parents := append([]Node{l.From}, l.Also...)
	unit := r.unit(l.To.Candidate, l.House)
	switch {
	case !r.has(l.To.Candidate) || slices.ContainsFunc(parents, func(n Node) bool { return !held[n] }):
		return errors.New("rests on what has not been shown")
	case l.Strong != l.To.On:
		return errors.New("has the wrong strength")
	case l.Via != nil:
		// From true parents only a true claim may follow.
		isFalse := func(n Node) bool { return n.On != (r.solution[n.Cell] == n.Digit) }
		if l.Reason == "" || len(l.Reason) > longestReason || isFalse(l.To) && !slices.ContainsFunc(parents, isFalse) {
			return errors.New("has no reason, or a wrong one")
		}
	case l.Strong:
		if slices.ContainsFunc(unit, func(c Candidate) bool { return c != l.To.Candidate && !slices.Contains(parents, Node{c, false}) }) {
			return errors.New("is not the last of its unit")
		}
	case !l.From.On || l.From.Candidate == l.To.Candidate || !slices.Contains(unit, l.From.Candidate) || !slices.Contains(unit, l.To.Candidate):
		return errors.New("is not a weak link")
	}
	return nil
}

func checkCycle(c Chain, held map[Node]bool, removals []Candidate) error {
	if c.Links[len(c.Links)-1].To != c.Assumption {
		return errors.New("the cycle is not closed")
	}
	for _, removal := range removals {
		seen := map[bool]bool{}
		for n := range held {
			if n.Digit == removal.Digit && n.Cell.Sees(removal.Cell) {
				seen[n.On] = true
			}
		}
		if len(seen) != 2 {
			return fmt.Errorf("%v does not see both readings of the cycle", removal)
		}
	}
	return nil
}

// exhaust reports whether one of the assumptions must be true.
func (r *replay) exhaust(cases []Node) bool {
	first := cases[0].Candidate
	houses := first.Cell.Houses()
	for _, h := range []*sudoku.House{nil, &houses[0], &houses[1], &houses[2]} {
		if !slices.ContainsFunc(r.unit(first, h), func(c Candidate) bool { return !slices.Contains(cases, Node{c, true}) }) {
			return true
		}
	}
	return slices.Contains(cases, Node{first, !cases[0].On})
}
