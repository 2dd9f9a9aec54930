package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func TestScramble(t *testing.T) {
	const count = 600 // more than a batch
	originals, line := printedGrids(t, 1, "", "generate --seed 1 --symmetry rotate180")
	input, form := strings.Repeat(line, count), canon.Minlex(originals[0])
	free, first := printedGrids(t, count, input, "scramble --seed 1 --jobs 1")
	symmetric, _ := printedGrids(t, count, input, "scramble --keep-symmetry")
	looks := map[sudoku.Grid]bool{}
	for i := range count {
		looks[free[i]] = true
		if canon.Minlex(free[i]) != form || canon.Minlex(symmetric[i]) != form || !symmetric[i].Symmetries().Has(sudoku.Rotate180) {
			t.Fatalf("%s became %s and %s", originals[0], free[i], symmetric[i])
		}
	}
	if len(looks) != count {
		t.Errorf("only %d different looks", len(looks))
	}
	if _, again := printedGrids(t, count, input, "scramble --seed 1 --jobs 3"); again != first {
		t.Error("the same seed gave other looks with more jobs")
	}

	got := call(t, line, "scramble", "--seed", "1", "--json")
	var shown struct {
		Original, Puzzle sudoku.Grid
		Transform        shownTransform
	}
	if err := json.Unmarshal([]byte(got.stdout), &shown); err != nil || shown.Puzzle != free[0] || shown.Transform.apply(shown.Original) != free[0] {
		t.Errorf("%+v, %v", got, err)
	}
}
