package grade

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// randomPuzzle returns a minimal puzzle.
func randomPuzzle(rng *rand.Rand) sudoku.Grid {
	r := solve.Reduction{Puzzle: solve.RandomGrid(rng)}
	for _, c := range rng.Perm(sudoku.Cells) {
		r.Order = append(r.Order, sudoku.Cell(c))
	}
	solve.Minimize(&r)
	return r.Puzzle
}

// spread returns a few puzzles of every rating.
func spread(t testing.TB) (puzzles []sudoku.Grid) {
	for _, line := range readLines(t, "testdata/ratings.tsv") {
		puzzle, _ := parseRated(t, line)
		puzzles = append(puzzles, puzzle)
	}
	return puzzles
}

func mustRate(t testing.TB, puzzle sudoku.Grid, o Options) Grade {
	t.Helper()
	g, err := Rate(t.Context(), puzzle, o)
	if err != nil {
		t.Fatalf("%s: %v", puzzle, err)
	}
	return g
}

func TestStepsAreSoundAndSolveThePuzzleAsShown(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 600 {
		checkExplanation(t, randomPuzzle(rng))
	}
	for _, puzzle := range spread(t) {
		checkExplanation(t, sudoku.RandomTransform(rng).Apply(puzzle))
	}
}

func TestIsomorphsAndExplanationsHaveTheSameGrade(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, puzzle := range spread(t) {
		want := mustRate(t, puzzle, Options{})
		got := mustRate(t, sudoku.RandomTransform(rng).Apply(puzzle), Options{})
		explained, err := Explain(t.Context(), sudoku.RandomTransform(rng).Apply(puzzle), Options{})
		if err != nil || got != want || explained.Grade != want || want.Effort <= 0 {
			t.Errorf("%s: %+v, then %+v, then %+v, %v", puzzle, want, got, explained.Grade, err)
		}
	}
}

func TestABudgetGivesARisingLowerBound(t *testing.T) {
	for _, puzzle := range spread(t) {
		full := mustRate(t, puzzle, Options{NoEffort: true})
		var last Grade
		for budget := int64(1); !last.Exact; budget *= 5 {
			o := Options{Budget: budget, NoEffort: true}
			got := mustRate(t, puzzle, o)
			if got.Rating < last.Rating || got.Rating > full.Rating || got.Techniques&^full.Techniques != 0 ||
				got.Exact && (got != full || budget == 1) {
				t.Fatalf("%s with %d: %+v after %+v; in full %+v", puzzle, budget, got, last, full)
			}
			if explained, _ := Explain(t.Context(), puzzle, o); explained.Grade != got {
				t.Fatalf("%s with %d: explained as %+v, rated as %+v", puzzle, budget, explained.Grade, got)
			}
			last = got
		}
	}
}

func TestACeilingStopsOnlyAboveItself(t *testing.T) {
	for _, puzzle := range spread(t) {
		full := mustRate(t, puzzle, Options{NoEffort: true})
		for _, ceiling := range []Rating{12, 24, 41, 64, 79, full.Rating - 1, full.Rating} {
			got := mustRate(t, puzzle, Options{Ceiling: ceiling, NoEffort: true})
			if full.Rating <= ceiling && got != full || full.Rating > ceiling && (got.Exact || got.Rating <= ceiling || got.Rating > full.Rating) {
				t.Errorf("%s under %s: %+v; in full %+v", puzzle, ceiling, got, full)
			}
		}
	}
}

func TestImproperGridsAreRefused(t *testing.T) {
	for grid, want := range map[sudoku.Grid]error{{}: ErrManySolutions, {1, 1}: ErrNoSolution} {
		_, rateErr := Rate(t.Context(), grid, Options{})
		_, explainErr := Explain(t.Context(), grid, Options{})
		_, hintErr := Hint(t.Context(), Position{Puzzle: grid}, Options{})
		if !errors.Is(rateErr, want) || !errors.Is(explainErr, want) || !errors.Is(hintErr, want) {
			t.Errorf("%s: %v, %v, %v", grid, rateErr, explainErr, hintErr)
		}
	}
}

func TestAFullGridNeedsNoStep(t *testing.T) {
	e, err := Explain(t.Context(), solve.RandomGrid(rand.New(rand.NewPCG(3, 3))), Options{})
	if err != nil || !e.Exact || e.Rating != MinRating || len(e.Steps) != 0 {
		t.Errorf("%+v, %v", e, err)
	}
}

func TestCancellingEndsTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	puzzles := spread(t)
	hardest := puzzles[len(puzzles)-1]
	if _, err := Rate(ctx, hardest, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	p := startPath(ctx, &hardest, Options{}, false)
	defer p.release()
	if p.follow(nil); p.grade.Exact {
		t.Error("the path was followed to its end")
	}
}

func TestExplanationsSurviveJSON(t *testing.T) {
	puzzles := spread(t)
	for i := len(puzzles) - 1; i >= 0; i -= 6 {
		want := checkExplanation(t, puzzles[i])
		text, err := json.Marshal(want)
		var got Explanation
		if err := errors.Join(err, json.Unmarshal(text, &got)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v\n%s", puzzles[i], err, text)
		}
	}
}

func BenchmarkRate(b *testing.B) {
	rng := rand.New(rand.NewPCG(4, 4))
	puzzles := make([]sudoku.Grid, 3000)
	for i := range puzzles {
		puzzles[i] = randomPuzzle(rng)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		mustRate(b, puzzles[i%len(puzzles)], Options{NoEffort: true})
	}
}
