package generate

import (
	"fmt"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// plan is an order with its options, and what follows from them. Workers share it, and only read it.
type plan struct {
	Order
	Options
	fewest, most    int
	lowest, highest grade.Rating
	peaks           grade.TechniqueSet
	orbits          [][]sudoku.Cell
}

func newPlan(order Order, options Options) (*plan, error) {
	if err := order.Validate(); err != nil {
		return nil, err
	}
	switch {
	case options.Budget < 0:
		return nil, fmt.Errorf("a budget cannot be negative, as %d is", options.Budget)
	case options.Budget == 0:
		options.Budget = DefaultBudget
	}
	if len(options.Also) == 0 {
		options.Also = []Order{{}}
	}
	p := &plan{Order: order, Options: options, peaks: order.peaks(), orbits: order.Symmetry.Orbits()}
	p.fewest, p.most = order.givens()
	p.lowest, p.highest = order.ratings()
	return p, nil
}

// wantsHardStep reports whether singles and the like must not be enough to solve a fitting puzzle.
func (p *plan) wantsHardStep() bool { return p.lowest.Level() >= grade.Hard }
