// Package ranktest is for tests that measure how well one figure ranks puzzles by another.
package ranktest

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strconv"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Read returns the two columns of a file of puzzles and figures, from the data folder under
// SUDOKUDB_SHARED.
func Read(t testing.TB, name string) (puzzles []sudoku.Grid, figures []float64) {
	t.Helper()
	shared := os.Getenv("SUDOKUDB_SHARED")
	if shared == "" {
		t.Fatal("SUDOKUDB_SHARED is not set")
	}
	text, err := os.ReadFile(filepath.Join(shared, "data", name))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		puzzle, field, _ := strings.Cut(strings.TrimSpace(line), "\t")
		figure, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		puzzles, figures = append(puzzles, sudoku.MustParse(puzzle)), append(figures, figure)
	}
	return puzzles, figures
}

// Spearman is the correlation of two series' ranks. Equal values share the mean of their ranks.
func Spearman(a, b []float64) float64 {
	a, b = centredRanks(a), centredRanks(b)
	var ab, aa, bb float64
	for i := range a {
		ab, aa, bb = ab+a[i]*b[i], aa+a[i]*a[i], bb+b[i]*b[i]
	}
	return ab / math.Sqrt(aa*bb)
}

func centredRanks(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	ranks := make([]float64, len(values))
	for i, value := range values {
		below := sort.SearchFloat64s(sorted, value)
		notAbove := sort.Search(len(sorted), func(j int) bool { return sorted[j] > value })
		ranks[i] = float64(below+notAbove-len(values)) / 2
	}
	return ranks
}

// Quantile returns the value that this share, below 1, of the values comes before.
func Quantile(values []float64, share float64) float64 {
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)))]
}
