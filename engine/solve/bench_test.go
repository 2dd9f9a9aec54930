package solve

import (
	"slices"
	"testing"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

const benchmarkBatch = 1024

// measure times work on each path, per item of the count that it handles.
func measure(b *testing.B, name string, count int, work func()) {
	for path := range paths {
		b.Run(name+"/"+path, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/item")
		})
	}
}

func measurePuzzles(b *testing.B, puzzles []sudoku.Grid) {
	results, minimal := make([]Result, len(puzzles)), make([]bool, len(puzzles))
	measure(b, "Many", len(puzzles), func() { Many(puzzles, results) })
	measure(b, "Solve", len(puzzles), func() {
		for _, g := range puzzles {
			Solve(g)
		}
	})
	measure(b, "MinimalMany", len(puzzles), func() { MinimalMany(puzzles, minimal) })
}

func BenchmarkOrdinary(b *testing.B) {
	rng, puzzles := seeded(1), make([]sudoku.Grid, benchmarkBatch)
	for i := range puzzles {
		puzzles[i] = randomPuzzle(rng)
	}
	measurePuzzles(b, puzzles)
}

func BenchmarkGenerate(b *testing.B) {
	rng, full := seeded(1), make([]Reduction, benchmarkBatch)
	for i := range full {
		full[i] = Reduction{Puzzle: RandomGrid(rng), Order: randomOrder(rng)}
	}
	reductions := slices.Clone(full)
	measure(b, "RandomGrid", 1, func() { RandomGrid(rng) })
	measure(b, "MinimizeMany", len(full), func() {
		copy(reductions, full)
		MinimizeMany(reductions)
	})
}

func BenchmarkSparse(b *testing.B) {
	const limit = 100_000
	measure(b, "Count", limit, func() { Count(sudoku.Grid{}, limit) })
	measure(b, "traps", len(traps), func() {
		for _, trap := range traps {
			Solve(sudoku.MustParse(trap.grid))
		}
	})
}
