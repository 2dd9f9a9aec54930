//go:build shared

package handlers

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func TestHintsFallBackOnTheKeptSolution(t *testing.T) {
	shared := os.Getenv("SUDOKUDB_SHARED")
	if shared == "" {
		t.Fatal("SUDOKUDB_SHARED is not set")
	}
	list, err := os.ReadFile(filepath.Join(shared, "data", "ratings-hardest.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	// The first puzzle whose very first step is beyond a request.
	var puzzle sudoku.Grid
	for line := range strings.Lines(string(list)) {
		puzzle = sudoku.MustParse(line[:sudoku.Cells])
		if _, err := grade.Hint(t.Context(), grade.Position{Puzzle: puzzle}, grade.Options{Budget: grade.QuickBudget}); err != nil {
			break
		}
	}

	site := newTestSite(t)
	if got := site.get("/api/v1/hint?puzzle=" + puzzle.String()); got.status != http.StatusUnprocessableEntity {
		t.Fatalf("outside the catalogue: status %d, want 422", got.status)
	}
	site.shelve("hardest", puzzle)
	if !strings.Contains(site.pageText(pagePath(puzzle)+"/steps", http.StatusOK), "Working it out") {
		t.Error("the walkthrough does not say that it is waiting")
	}
	waits := 0
	followHints(site, puzzle, func() {
		waits++
		if err := site.engine.GradeBacklog(t.Context(), 0, 1, func(int) {}); err != nil {
			t.Fatal(err)
		}
	})
	if waits != 1 {
		t.Errorf("waited for the job %d times, want once", waits)
	}
}
