package generate

import (
	"context"
	"math/bits"

	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

var (
	basePatience = 64
	hot, cold    = 1.0, 0.3
)

// walk anneals a trial until it fits, or until it has gone too long without coming any closer.
func (w *workshop) walk(ctx context.Context, current trial, round uint64) (trial, error) {
	// How long a walk should be is not known, so every second one is twice as patient, every fourth
	// four times, and so on: each length gets the same share of the work.
	patience := basePatience << min(bits.TrailingZeros64(round+1), 20)
	closest := current.distance
	for idle := 0; idle < patience && w.work < w.Budget; idle++ {
		if err := ctx.Err(); err != nil {
			return current, err
		}
		temperature := hot + (cold-hot)*float64(idle)/float64(patience)
		limit := current.distance + temperature*w.rng.ExpFloat64() // Metropolis's rule, drawn ahead
		next := trial{grid: w.neighbour(&current), origin: current.origin}
		if next.grid == current.grid {
			continue
		}
		if err := w.judge(ctx, &next, limit); err != nil {
			return current, err
		}
		if next.fits() {
			return w.trim(ctx, next)
		}
		if next.distance <= limit {
			current = next
		}
		if current.distance < closest {
			closest, idle = current.distance, 0
		}
	}
	return current, nil
}

// trim takes from a find the orbits that neither its solution nor the order needs.
func (w *workshop) trim(ctx context.Context, find trial) (trial, error) {
	for _, orbit := range w.orbits {
		if w.Minimal || find.grid[orbit[0]] == 0 || w.needed(&find.grid, orbit...) {
			continue
		}
		sparser := find
		copyOrbit(&sparser.grid, &sudoku.Grid{}, orbit)
		if err := w.judge(ctx, &sparser, 0); err != nil {
			return find, err
		}
		if sparser.fits() {
			find = sparser
		}
	}
	return find, nil
}

// neighbour returns a proper puzzle with the same symmetry that differs in a few givens.
func (w *workshop) neighbour(t *trial) sudoku.Grid {
	g, givens := t.grid, t.grid.Givens()
	floor := w.fewest
	switch {
	case w.Minimal:
		floor = 0
	case t.wantsGivens && givens < w.most && w.rng.IntN(4) != 0:
		w.pad(&g, givens+1)
		return g
	case t.wantsGivens:
		floor = givens
	}
	for range 1 + w.rng.IntN(2) {
		copyOrbit(&g, &sudoku.Grid{}, w.randomOrbit(&g, true))
	}
	w.repair(&g)
	w.pad(&g, floor)
	var order [sudoku.Cells]sudoku.Cell
	r := solve.Reduction{Puzzle: g, Order: order[:len(w.orbits)], Symmetry: w.Symmetry, Floor: floor}
	w.shuffleOrbits(r.Order)
	solve.Minimize(&r)
	w.work += int64(g.Givens()*len(w.orbits)/sudoku.Cells) * proofWork
	return r.Puzzle
}

// pad gives a proper puzzle orbits of its solution until it has at least this many givens.
func (w *workshop) pad(g *sudoku.Grid, givens int) {
	if g.Givens() >= givens {
		return
	}
	solution := solve.Solve(*g).Solution
	w.work += proofWork
	for g.Givens() < givens {
		copyOrbit(g, &solution, w.randomOrbit(g, false))
	}
}

// repair adds orbits of givens to a grid that has solutions, until it has only one. Each time it
// takes the orbit and digits that leave the fewest of a sample of solutions, so the one that
// remains may well be new.
func (w *workshop) repair(g *sudoku.Grid) {
	const sample = 64
	for {
		solutions := solve.Solutions(*g, sample)
		w.work += proofWork + int64(len(solutions))
		if len(solutions) == 1 {
			return
		}
		var having [sudoku.Cells][10]uint64 // bit i: solution i has this digit in this cell
		for i := range solutions {
			for c, d := range &solutions[i] {
				having[c][d] |= 1 << i
			}
		}
		var bestOrbit []sudoku.Cell
		var bestSolution *sudoku.Grid
		fewest, ties := sample, 0
		for _, orbit := range w.orbits {
			if g[orbit[0]] != 0 {
				continue
			}
			for rest := ^uint64(0) >> (sample - len(solutions)); rest != 0; {
				solution, agreeing := &solutions[bits.TrailingZeros64(rest)], rest
				for _, c := range orbit {
					agreeing &= having[c][solution[c]]
				}
				rest &^= agreeing
				left := bits.OnesCount64(agreeing)
				if left < fewest {
					fewest, ties = left, 0
				}
				if left == fewest {
					if ties++; w.rng.IntN(ties) == 0 {
						bestOrbit, bestSolution = orbit, solution
					}
				}
			}
		}
		copyOrbit(g, bestSolution, bestOrbit)
		if fewest == 1 && len(solutions) < sample {
			return
		}
	}
}

// randomOrbit picks an orbit that is given, or one that is blank. The grid must have one.
func (w *workshop) randomOrbit(g *sudoku.Grid, given bool) []sudoku.Cell {
	for {
		if orbit := w.orbits[w.rng.IntN(len(w.orbits))]; (g[orbit[0]] != 0) == given {
			return orbit
		}
	}
}

func copyOrbit(to, from *sudoku.Grid, orbit []sudoku.Cell) {
	for _, c := range orbit {
		to[c] = from[c]
	}
}
