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
	"fmt"
	"iter"
	"sync"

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

// Stream yields the puzzles that a Generator would give, in the same order, working on several
// goroutines. It goes on until the caller stops or it has yielded an error.
func Stream(ctx context.Context, order Order, options Options, jobs int) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		g, err := New(order, options)
		if err != nil {
			yield(Puzzle{}, err)
			return
		}
		if jobs > 1 {
			defer g.shareOut(ctx, jobs)()
		}
		for {
			p, err := g.Next(ctx)
			if !yield(p, err) || err != nil {
				return
			}
		}
	}
}

// roundsAhead is how far each job may get ahead of a long round.
const roundsAhead = 64

// shareOut has workers do the generator's rounds ahead of time, until stop is called.
func (g *Generator) shareOut(ctx context.Context, jobs int) (stop func()) {
	type task struct {
		number  uint64
		harvest harvest
		err     error
		done    chan struct{}
	}
	ctx, cancel := context.WithCancel(ctx)
	window := jobs * roundsAhead
	toDo, inOrder := make(chan *task, window), make(chan *task, window)
	var workers sync.WaitGroup
	for range jobs {
		workers.Go(func() {
			shop := newWorkshop(g.plan)
			for t := range toDo {
				t.harvest, t.err = shop.round(ctx, t.number)
				close(t.done)
			}
		})
	}
	var issued uint64
	g.nextRound = func(context.Context) (harvest, error) {
		for ; len(inOrder) < window; issued++ {
			t := &task{number: issued, done: make(chan struct{})}
			inOrder <- t
			toDo <- t
		}
		t := <-inOrder
		<-t.done
		return t.harvest, t.err
	}
	return func() {
		cancel()
		close(toDo)
		workers.Wait()
	}
}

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
