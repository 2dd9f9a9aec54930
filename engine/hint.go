package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// KeptHint takes a hint from the catalogue's solution, for a position without mistakes that is too
// hard for a request's budget. The puzzle may be in any look. Besides the errors of Steps, it returns
// store.ErrNotFound if the catalogue lacks the puzzle, and grade.ErrNoHint if the solution stops short.
func (e *Engine) KeptHint(ctx context.Context, at grade.Position) (grade.Step, error) {
	form := canon.Of(at.Puzzle)
	p, err := e.Puzzle(ctx, canon.IDOf(form.Grid))
	if err != nil {
		return grade.Step{}, err
	}
	explanation, err := e.Steps(ctx, p)
	if err != nil {
		return grade.Step{}, err
	}
	look := relook{form.Transform.Then(canon.Of(p.Grid).Transform.Inverse())}
	isSettled := settledIn(at)
	// The player has all that the steps before give, so the first step that gives more is sound.
	for _, step := range explanation.Steps {
		if p.Grid != at.Puzzle {
			step = look.step(step)
		}
		step.Placements = slices.DeleteFunc(step.Placements, isSettled)
		step.Removals = slices.DeleteFunc(step.Removals, isSettled)
		if len(step.Placements)+len(step.Removals) > 0 {
			return step, nil
		}
	}
	return grade.Step{}, grade.ErrNoHint
}

// settledIn returns a test of whether a candidate is already placed or gone.
func settledIn(at grade.Position) func(grade.Candidate) bool {
	filled := at.Puzzle
	for c, d := range at.Entries {
		filled[c] = max(filled[c], d)
	}
	open := filled.Candidates()
	for _, c := range at.Removed {
		open[c.Cell] &^= c.Digit.Set()
	}
	return func(c grade.Candidate) bool { return !open[c.Cell].Has(c.Digit) }
}

// relook carries steps from an entry's look to a player's, such as a daily that was pasted in turned round.
type relook struct {
	toEntry sudoku.Transform
}

func (r relook) cell(c sudoku.Cell) sudoku.Cell { return r.toEntry.Source(c) }

func (r relook) candidate(c grade.Candidate) grade.Candidate {
	return grade.Candidate{Cell: r.cell(c.Cell), Digit: sudoku.Digit(slices.Index(r.toEntry.Digits[:], c.Digit))}
}

func (r relook) node(n grade.Node) grade.Node {
	return grade.Node{Candidate: r.candidate(n.Candidate), On: n.On}
}

// house finds the house by two of its cells that share no other.
func (r relook) house(h sudoku.House) sudoku.House {
	cells := h.Cells()
	first, last := r.cell(cells[0]).Houses(), r.cell(cells[8]).Houses()
	return first[slices.IndexFunc(first[:], func(h sudoku.House) bool { return slices.Contains(last[:], h) })]
}

func (r relook) link(l grade.Link) grade.Link {
	l.From, l.To, l.Also = r.node(l.From), r.node(l.To), eachOf(l.Also, r.node)
	if l.House != nil {
		l.House = new(r.house(*l.House))
	}
	return l
}

// The kept sentences name the entry's cells and digits, so plainer ones take their place.

func (r relook) chain(c grade.Chain) grade.Chain {
	c.Assumption, c.Links = r.node(c.Assumption), eachOf(c.Links, r.link)
	claims := eachOf(c.Links, func(l grade.Link) string { return claimText(l.To) })
	c.Text = "If " + strings.Join(slices.Insert(claims, 0, claimText(c.Assumption)), ", then ") + "."
	return c
}

func (r relook) step(s grade.Step) grade.Step {
	s.Cells, s.Houses, s.Chains = eachOf(s.Cells, r.cell), eachOf(s.Houses, r.house), eachOf(s.Chains, r.chain)
	s.Candidates, s.Placements, s.Removals = eachOf(s.Candidates, r.candidate), eachOf(s.Placements, r.candidate), eachOf(s.Removals, r.candidate)
	claims := slices.Concat(
		eachOf(s.Placements, func(c grade.Candidate) string { return claimText(grade.Node{Candidate: c, On: true}) }),
		eachOf(s.Removals, func(c grade.Candidate) string { return claimText(grade.Node{Candidate: c}) }),
	)
	s.Text = fmt.Sprintf("%s: what is drawn shows that %s.", s.Technique.Title(), strings.Join(claims, ", and "))
	return s
}

func claimText(n grade.Node) string {
	if n.On {
		return fmt.Sprintf("%s is %d", n.Cell, n.Digit)
	}
	return fmt.Sprintf("%s is not %d", n.Cell, n.Digit)
}

func eachOf[A, B any](list []A, change func(A) B) []B {
	changed := make([]B, len(list))
	for i, item := range list {
		changed[i] = change(item)
	}
	return changed
}
