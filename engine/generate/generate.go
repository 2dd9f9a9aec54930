// Package generate makes puzzles to order, and minimises and scrambles puzzles that exist.
//
// Work comes in rounds. A round draws a batch of random solution grids, strips each to a puzzle, and
// keeps those that fit. If none does, it takes the nearest miss and anneals it toward the order. Such
// a walk ends at its first find, so no two puzzles are relatives. A round depends only on the order,
// the options and its own number, which is why any number of cores gives the same puzzles.
package generate

import (
	"context"
	"errors"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Work is counted rather than timed, so that a budget ends at the same place on every machine.
const (
	// WorkPerSecond is roughly what one core does.
	WorkPerSecond = 1_000_000
	// DefaultBudget is about half a minute for one core.
	DefaultBudget = 30 * WorkPerSecond
)

// ErrBudget says that the budget ended before a puzzle was found.
var ErrBudget = errors.New("no puzzle fitted the order within the work budget")

// Puzzle is a grid with exactly one solution, and its grade.
type Puzzle struct {
	Grid  sudoku.Grid
	Grade grade.Grade
}

// Options say how to work on an order.
type Options struct {
	// Seed decides the puzzles. Zero is a seed like any other: for new puzzles, pass rand.Uint64().
	Seed uint64
	// Budget is the most work to spend on finding one puzzle, or 0 for DefaultBudget.
	Budget int64
	// NoGrade leaves each Grade zero, and grades no further than the order needs. The puzzles are the same.
	NoGrade bool
	// ByCatch, if set, is shown each puzzle that was drawn and misses the order but fits one of Also,
	// fully graded. It is called on the goroutine that asks for puzzles. Each has its own solution
	// grid, and none is a relative of a puzzle that is delivered.
	ByCatch func(Puzzle)
	// Also lists the orders that by-catch must fit one of. If it is empty, any puzzle will do, which
	// costs a full grade for every draw.
	Also []Order
}

// Generator makes the puzzles of one order, one after another. It is not safe for concurrent use.
type Generator struct {
	plan      *plan
	nextRound func(context.Context) (harvest, error)
	ready     []Puzzle
}

// New returns a generator that works on the caller's goroutine, or the reason why the order is impossible.
func New(order Order, options Options) (*Generator, error) {
	p, err := newPlan(order, options)
	if err != nil {
		return nil, err
	}
	shop, number := newWorkshop(p), uint64(0)
	return &Generator{plan: p, nextRound: func(ctx context.Context) (harvest, error) {
		h, err := shop.round(ctx, number)
		if err == nil {
			number++
		}
		return h, err
	}}, nil
}

// Next returns the next puzzle, ErrBudget, or the context's error. After an error it may be called
// again, and goes on with a new budget.
func (g *Generator) Next(ctx context.Context) (Puzzle, error) {
	for spent := int64(0); len(g.ready) == 0; {
		if spent >= g.plan.Budget {
			return Puzzle{}, ErrBudget
		}
		h, err := g.nextRound(ctx)
		if err != nil {
			return Puzzle{}, err
		}
		for _, p := range h.byCatch {
			g.plan.ByCatch(p)
		}
		g.ready, spent = h.finds, spent+h.work
	}
	if err := ctx.Err(); err != nil {
		return Puzzle{}, err
	}
	p := g.ready[0]
	g.ready = g.ready[1:]
	return p, nil
}
