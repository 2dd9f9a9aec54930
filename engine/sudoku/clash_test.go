package sudoku_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func TestHasClashAgreesWithComparingEveryPair(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		var g sudoku.Grid
		for range rng.IntN(1 << (1 + rng.IntN(8))) {
			g[rng.IntN(sudoku.Cells)] = sudoku.Digit(1 + rng.IntN(9))
		}
		want := false
		for a := range sudoku.Cell(sudoku.Cells) {
			for b := sudoku.Cell(0); b < a && g[a] != 0 && !want; b++ {
				want = g[a] == g[b] && a.Sees(b)
			}
		}
		if g.HasClash() != want {
			t.Fatalf("HasClash(%s) = %t", g, !want)
		}
	}
}
