package handlers

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func TestAHintPointsOutMistakesFirst(t *testing.T) {
	site := newTestSite(t)
	solution := solve.Solve(singlesPuzzle).Solution
	var entries sudoku.Grid
	entries[1] = solution[3]
	path := "/api/v1/hint?puzzle=" + singlesPuzzle.String() + "&position=" + entries.String() + "&removed=r1c5-" + solution.String()[4:5]
	hint := decode[hintJSON](t, site.get(path), http.StatusOK)
	if !slices.Equal(hint.Mistakes, []sudoku.Cell{1, 4}) || len(hint.Steps) != 0 {
		t.Errorf("got %+v, want mistakes in r1c2 and r1c5 and no step", hint)
	}
}

func TestHintsLeadToTheSolution(t *testing.T) {
	site := newTestSite(t)
	followHints(site, chainPuzzle, func() { t.Fatal("so easy a puzzle had to wait for a job") })
}

// followHints takes every hint of the API to the end, and calls wait when it is told to.
func followHints(site *testSite, puzzle sudoku.Grid, wait func()) {
	t := site.t
	t.Helper()
	position, solution := puzzle, solve.Solve(puzzle).Solution
	var removed []string
	for range 1000 {
		reply := site.get("/api/v1/hint?puzzle=" + puzzle.String() + "&position=" + position.String() + "&removed=" + strings.Join(removed, ","))
		if reply.status == http.StatusAccepted {
			wait()
			continue
		}
		hint := decode[hintJSON](t, reply, http.StatusOK)
		if len(hint.Steps) == 0 {
			break
		}
		for _, step := range hint.Steps {
			for _, c := range step.Placements {
				position[c.Cell] = c.Digit
			}
			for _, c := range step.Removals {
				removed = append(removed, c.Cell.String()+"-"+string('0'+rune(c.Digit)))
			}
		}
	}
	if position != solution {
		t.Errorf("the hints ended at %s, want %s", position, solution)
	}
}

func TestABadRequestForAHintNamesItsParameter(t *testing.T) {
	site := newTestSite(t)
	puzzle := "puzzle=" + singlesPuzzle.String()
	for query, want := range map[string]string{
		"":                                    "puzzle",
		"puzzle=" + strings.Repeat(".", 81):   "puzzle",
		"puzzle=11" + strings.Repeat(".", 79): "puzzle",
		puzzle + "&position=123":              "position",
		puzzle + "&removed=r1c2-0":            "removed",
		puzzle + "&removed=r1c2-3,,r1c4-3":    "removed",
	} {
		if got := decode[problem](t, site.get("/api/v1/hint?"+query), http.StatusBadRequest); got.Parameter != want {
			t.Errorf("%q blames %q, want %q", query, got.Parameter, want)
		}
	}
}
