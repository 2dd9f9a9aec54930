//go:build shared

package anneal

import (
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/internal/ranktest"
)

var perLevel = flag.Int("per-level", 10, "how many puzzles of each level to anneal")

func TestEveryLevelIsSolved(t *testing.T) {
	puzzles, figures := ranktest.Read(t, "ratings-random.tsv")
	var allMoves, ratings []float64
	for _, level := range grade.AllLevels() {
		var moves []float64
		firstCooling := 0
		for i, puzzle := range puzzles {
			if grade.Rating(math.Round(10*figures[i])).Level() != level || len(moves) == *perLevel {
				continue
			}
			givens := mustParse(t, puzzle.String())
			result, err := Lewis(t.Context(), givens, Options{Seed: uint64(i)})
			if err != nil || !result.Solved || !solves(result.Grid, givens) {
				t.Fatalf("%s: %+v, %v", puzzle, result, err)
			}
			if result.Reheats == 0 {
				firstCooling++
			}
			moves, ratings = append(moves, float64(result.Moves)/1e6), append(ratings, figures[i])
		}
		allMoves = append(allMoves, moves...)
		t.Logf("%-10s %3d solved, %3d without a reheat; millions of moves: median %.1f, 90%% within %.1f, most %.1f",
			level, len(moves), firstCooling, ranktest.Quantile(moves, 0.5), ranktest.Quantile(moves, 0.9), slices.Max(moves))
	}
	t.Logf("Spearman of moves and rating: %.2f", ranktest.Spearman(allMoves, ratings))
}
