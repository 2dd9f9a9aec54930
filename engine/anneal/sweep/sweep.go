// Package sweep runs Lewis's experiment, which measures how often the annealer succeeds as the
// share of fixed cells goes from 0 to 1, and writes and reads its results as CSV.
package sweep

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"golang.org/x/sync/errgroup"

	"github.com/sudokudb/sudokudb/engine/anneal"
)

// maxRuns is the most runs that one point may have.
const maxRuns = 1_000_000

// Design is one point of the experiment. It alone decides the result, so that points can be
// measured at different times and on any number of cores.
type Design struct {
	anneal.Recipe
	Instances, RunsEach int
	MaxMoves            int64
	Seed                uint64
}

// PaperFixed returns the paper's shares of fixed cells: 0 to 1 in steps of 0.05.
func PaperFixed() []float64 {
	shares := make([]float64, 21)
	for i := range shares {
		shares[i] = float64(i) / 20
	}
	return shares
}

// PaperMoves stands in for the paper's limits of 5, 30 and 350 seconds. Like them, it leaves an
// empty grid room for three or four coolings at order 3, and for one at orders 4 and 5.
func PaperMoves(order int) int64 {
	switch order {
	case 4:
		return 25_000_000
	case 5:
		return 160_000_000
	default:
		return 5_000_000
	}
}

// Runs is the number of runs in all.
func (d Design) Runs() int { return d.Instances * d.RunsEach }

// Validate says what is wrong with the design, or returns nil.
func (d Design) Validate() error {
	switch {
	case d.Instances < 1 || d.RunsEach < 1 || d.Instances > maxRuns/d.RunsEach:
		return fmt.Errorf("%d instances of %d runs each: a point needs from 1 to %d runs", d.Instances, d.RunsEach, maxRuns)
	case d.MaxMoves < 1:
		return fmt.Errorf("a budget of %d moves: a run needs at least 1", d.MaxMoves)
	}
	return d.Recipe.Validate()
}

// Point is a design with what came of it.
type Point struct {
	Design
	Solved int
	// Low and High bound the success rate with 95% confidence.
	Low, High float64
	// MeanMoves and MeanReheats are over the solved runs, and 0 if there are none.
	MeanMoves, MeanReheats float64
}

// Rate is the share of runs that were solved.
func (p Point) Rate() float64 { return float64(p.Solved) / float64(p.Runs()) }

// Compare orders points by order, then by share of fixed cells.
func Compare(a, b Point) int {
	return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Fixed, b.Fixed))
}

type outcome struct {
	solved  bool
	moves   int64
	reheats int
}

// Run measures the point on up to jobs goroutines, each of which calls afterRun, unless that is
// nil, as it finishes a run.
func (d Design) Run(ctx context.Context, jobs int, afterRun func()) (Point, error) {
	if err := d.Validate(); err != nil {
		return Point{}, err
	}
	seed := anneal.SubSeed(d.Seed, uint64(d.Order), math.Float64bits(d.Fixed))
	outcomes := make([]outcome, d.Runs())
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(max(jobs, 1))
	for i := range d.Instances {
		instance, err := d.Instance(running, anneal.SubSeed(seed, uint64(i)))
		if err != nil {
			return Point{}, cmp.Or(group.Wait(), err)
		}
		for run := range d.RunsEach {
			group.Go(func() error {
				options := anneal.Options{Seed: anneal.SubSeed(seed, uint64(i), 2, uint64(run)), MaxMoves: d.MaxMoves}
				result, err := anneal.Lewis(running, instance, options)
				outcomes[i*d.RunsEach+run] = outcome{result.Solved, result.Moves, result.Reheats}
				if afterRun != nil {
					afterRun()
				}
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return Point{}, err
	}
	return d.summarise(outcomes), nil
}

func (d Design) summarise(outcomes []outcome) Point {
	p, solvedOf := Point{Design: d}, make([]int, d.Instances)
	for i, o := range outcomes {
		if o.solved {
			solvedOf[i/d.RunsEach]++
			p.Solved++
			p.MeanMoves += float64(o.moves)
			p.MeanReheats += float64(o.reheats)
		}
	}
	p.MeanMoves /= float64(max(p.Solved, 1))
	p.MeanReheats /= float64(max(p.Solved, 1))
	p.Low, p.High = wilson(p.Rate(), effectiveRuns(solvedOf, d.RunsEach))
	return p
}
