package solve

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// plainSolutions is the oracle: it tries each candidate of the blank cell that has the fewest.
func plainSolutions(g sudoku.Grid, limit int) []sudoku.Grid {
	if limit <= 0 || g.HasClash() {
		return nil
	}
	candidates, best := g.Candidates(), -1
	for c := range g {
		if g[c] == 0 && (best < 0 || candidates[c].Len() < candidates[best].Len()) {
			best = c
		}
	}
	if best < 0 {
		return []sudoku.Grid{g}
	}
	var found []sudoku.Grid
	for g[best] = range candidates[best].All() {
		found = append(found, plainSolutions(g, limit-len(found))...)
	}
	return found
}

func plainSolve(g sudoku.Grid) Result {
	found := plainSolutions(g, 2)
	if len(found) == 1 {
		return Result{Unique, found[0]}
	}
	return Result{Verdict: Verdict(len(found))}
}

// plainMinimize is Minimize as its comment tells it.
func plainMinimize(r Reduction) sudoku.Grid {
	for _, c := range r.Order {
		rest := r.Puzzle
		for _, orbit := range r.Symmetry.Orbits() {
			if r.Puzzle[c] != 0 && slices.Contains(orbit, c) {
				for _, c := range orbit {
					rest[c] = 0
				}
			}
		}
		if rest != r.Puzzle && rest.Givens() >= r.Floor && plainSolve(rest).Verdict == Unique {
			r.Puzzle = rest
		}
	}
	return r.Puzzle
}

func onEachPath(t *testing.T, test func(*testing.T)) {
	for name := range paths {
		t.Run(name, test)
	}
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

func randomOrder(rng *rand.Rand) []sudoku.Cell {
	order := make([]sudoku.Cell, sudoku.Cells)
	for i, c := range rng.Perm(sudoku.Cells) {
		order[i] = sudoku.Cell(c)
	}
	return order
}

func randomPuzzle(rng *rand.Rand) sudoku.Grid {
	r := Reduction{Puzzle: RandomGrid(rng), Order: randomOrder(rng)}
	Minimize(&r)
	return r.Puzzle
}

// mixedGrids returns proper puzzles, full grids, and either with cells blanked or overwritten.
var mixedGrids = sync.OnceValue(func() []sudoku.Grid {
	rng, grids := seeded(1), make([]sudoku.Grid, 800)
	for i := range grids {
		g := RandomGrid(rng)
		if rng.IntN(4) > 0 {
			g = randomPuzzle(rng)
		}
		switch cells := randomOrder(rng); rng.IntN(4) {
		case 0:
			for _, c := range cells[:rng.IntN(12)] {
				g[c] = 0
			}
		case 1:
			g[cells[0]] = sudoku.Digit(1 + rng.IntN(9))
		case 2:
			if digits := g.Candidates()[cells[0]]; digits != 0 {
				g[cells[0]] = digits.First()
			}
		}
		grids[i] = g
	}
	return grids
})
