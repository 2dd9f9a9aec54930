//go:build shared

package canon_test

import (
	"compress/gzip"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func sharedData(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("SUDOKUDB_SHARED")
	if dir == "" {
		t.Fatal("SUDOKUDB_SHARED is not set")
	}
	return filepath.Join(dir, "data", name)
}

func seventeens(t testing.TB) []string {
	t.Helper()
	file, err := os.Open(sharedData(t, "17-clue.txt.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unzipped)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(string(text))
}

func TestSharedForms(t *testing.T) { checkTable(t, sharedData(t, "canonical.tsv")) }

func TestSharedSeventeensStayApart(t *testing.T) {
	rng := rand.New(rand.NewPCG(17, 17))
	ids := map[canon.ID]bool{}
	for _, line := range seventeens(t) {
		g := sudoku.MustParse(line)
		form := canon.Of(g)
		checkForm(t, sudoku.RandomTransform(rng).Apply(g), form.Grid, form.Automorphisms)
		ids[canon.IDOf(form.Grid)] = true
	}
	if len(ids) != 49_158 {
		t.Errorf("%d different ids, want 49158", len(ids))
	}
}

func BenchmarkSeventeen(b *testing.B) { benchmarkMinlex(b, seventeens(b)) }
