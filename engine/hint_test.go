package engine

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store/storetest"
)

func TestKeptHintsSolveAPuzzleInAnyLook(t *testing.T) {
	e := New(storetest.New(t), Config{})
	entry := sudoku.MustParse(specimens[grade.ForcingChain])
	if _, err := e.Add(t.Context(), "specimens", []NewPuzzle{{Grid: entry}}); err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for _, transform := range []sudoku.Transform{sudoku.Identity(), sudoku.RandomTransform(rng), sudoku.RandomTransform(rng)} {
		at := grade.Position{Puzzle: transform.Apply(entry), Entries: transform.Apply(entry)}
		solution := solve.Solve(at.Puzzle).Solution
		// The player has found a few digits that the kept solution comes to later.
		copy(at.Entries[:3], solution[:3])
		for range 200 {
			step, err := e.KeptHint(t.Context(), at)
			if errors.Is(err, grade.ErrNoHint) {
				break
			} else if err != nil {
				t.Fatal(err)
			}
			checkHousesOfLinks(t, step)
			for _, c := range step.Placements {
				at.Entries[c.Cell] = c.Digit
			}
			for _, c := range step.Removals {
				if solution[c.Cell] == c.Digit {
					t.Fatalf("%q removes a right digit", step.Text)
				}
			}
			at.Removed = append(at.Removed, step.Removals...)
		}
		if at.Entries != solution {
			t.Errorf("the hints ended at %s, want %s", at.Entries, solution)
		}
	}
}

func checkHousesOfLinks(t *testing.T, step grade.Step) {
	t.Helper()
	for _, chain := range step.Chains {
		for _, link := range chain.Links {
			if link.House == nil {
				continue
			}
			if cells := link.House.Cells(); !slices.Contains(cells[:], link.From.Cell) || !slices.Contains(cells[:], link.To.Cell) {
				t.Errorf("the link from %s to %s is not in %s", link.From.Cell, link.To.Cell, link.House)
			}
		}
	}
}
