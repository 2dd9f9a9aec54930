package solve_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func ExampleSolve() {
	result := solve.Solve(sudoku.MustParse("4.3.....5...47.....9.8..2...8..1..5693....1........8.7.....4..22............816.."))
	fmt.Println(result.Verdict, result.Solution)
	// Output: unique 463129785821475963597836241784912356936758124152643897678394512219567438345281679
}

func ExampleCount() {
	fmt.Println(solve.Count(sudoku.Grid{}, 1000))
	// Output: 1000
}

func ExampleMinimize() {
	rng := rand.New(rand.NewPCG(1, 2))
	r := solve.Reduction{Puzzle: solve.RandomGrid(rng)}
	for _, c := range rng.Perm(sudoku.Cells) {
		r.Order = append(r.Order, sudoku.Cell(c))
	}
	solve.Minimize(&r)
	fmt.Println(solve.Solve(r.Puzzle).Verdict, solve.Minimal(r.Puzzle))
	// Output: unique true
}
