package anneal

import (
	"context"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"
)

// Solutions is the exact method: propagation, then clause learning. It returns up to limit
// different solutions. Fewer than limit are all that there are, so a limit of 2 tells none, one and
// several apart. If the context ends first, it returns the error with those found so far.
func Solutions(ctx context.Context, givens Grid, limit int) ([]Grid, error) {
	if err := checkOrder(givens.order); err != nil {
		return nil, err
	}
	c := newCandidates(&givens)
	if !c.propagate() {
		return nil, nil
	}
	f := newFormula(c)
	var solutions []Grid
	for len(solutions) < limit {
		if found, err := f.solve(ctx); !found {
			return solutions, err
		}
		solution, other := f.model()
		if solutions = append(solutions, solution); len(other) == 0 {
			break // propagation filled every cell
		}
		f.add(other...)
	}
	return solutions, nil
}

// formula has a variable for each candidate of each open cell. Exactly one is true of every such
// cell, and of every value that a house lacks.
type formula struct {
	*candidates
	sat      *gini.Gini
	literals [maxCells][maxSide]z.Lit
}

func newFormula(c *candidates) *formula {
	f := &formula{candidates: c, sat: gini.New()}
	var group []z.Lit
	for cell, values := range c.cells {
		if values.single() {
			continue
		}
		for group = group[:0]; values != 0; values &= values - 1 {
			literal := f.sat.Lit()
			f.literals[cell][values.first()-1] = literal
			group = append(group, literal)
		}
		f.exactlyOne(group)
	}
	for _, house := range c.houses {
		for value := range house {
			group = group[:0]
			for _, cell := range house {
				if literal := f.literals[cell][value]; literal != z.LitNull {
					group = append(group, literal)
				}
			}
			if len(group) > 0 {
				f.exactlyOne(group)
			}
		}
	}
	return f
}

func (f *formula) exactlyOne(group []z.Lit) {
	f.add(group...)
	for i, a := range group {
		for _, b := range group[:i] {
			f.add(a.Not(), b.Not())
		}
	}
}

func (f *formula) add(clause ...z.Lit) {
	for _, literal := range clause {
		f.sat.Add(literal)
	}
	f.sat.Add(z.LitNull)
}

// solve lets the search run unbroken, so that its answer does not depend on the machine's speed.
// The library can only be polled for it.
func (f *formula) solve(ctx context.Context) (bool, error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	search := f.sat.GoSolve()
	for pause := 20 * time.Microsecond; ; pause = min(2*pause, 2*time.Millisecond) {
		select {
		case <-ctx.Done():
			search.Stop()
			return false, ctx.Err()
		case <-time.After(pause):
			if answer, done := search.Test(); done {
				return answer == 1, nil
			}
		}
	}
}

// model returns the solution just found, and the clause that any other solution satisfies.
func (f *formula) model() (solution Grid, other []z.Lit) {
	solution.order = f.order
	for cell, values := range f.cells {
		solution.cells[cell] = values.first()
		for value, literal := range f.literals[cell] {
			if literal != z.LitNull && f.sat.Value(literal) {
				solution.cells[cell] = uint8(value + 1)
				other = append(other, literal.Not())
			}
		}
	}
	return solution, other
}
