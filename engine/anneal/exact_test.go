package anneal

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/go-air/gini/z"

	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func TestExactCountsAsThe9x9SolverDoes(t *testing.T) {
	rng := newRandom(1)
	var seen [4]int
	for trial := range uint64(600) {
		var puzzle sudoku.Grid
		g := instance(t, 3, 0.28+0.25*rng.Float64(), trial)
		for cell, value := range g.Cells() {
			puzzle[cell] = sudoku.Digit(value)
		}
		if cell := rng.IntN(sudoku.Cells); puzzle[cell] == 0 {
			puzzle[cell] = puzzle.Candidates()[cell].First() // often a wrong digit, never a clash
		}
		givens, err := FromSudoku(puzzle)
		if err != nil {
			t.Fatal(err)
		}
		solutions, err := Solutions(t.Context(), givens, 3)
		distinct := map[Grid]bool{}
		for _, solution := range solutions {
			if solves(solution, givens) {
				distinct[solution] = true
			}
		}
		want := solve.Count(puzzle, 3)
		if seen[want]++; err != nil || len(solutions) != want || len(distinct) != want {
			t.Fatalf("%s: %d solutions, %d right and distinct, want %d; %v", puzzle, len(solutions), len(distinct), want, err)
		}
	}
	if min(seen[0], seen[1], seen[2], seen[3]) < 10 {
		t.Errorf("too few of some count: %v", seen)
	}
}

func TestExactFindsAll288SmallGrids(t *testing.T) {
	if solutions, err := Solutions(t.Context(), Grid{order: 2}, 1000); len(solutions) != 288 || err != nil {
		t.Errorf("%d solutions, %v", len(solutions), err)
	}
}

func TestExactSolvesWhereAnnealingStruggles(t *testing.T) {
	for seed := range uint64(10) {
		givens := instance(t, 4+int(seed%2), 0.45, seed)
		if solutions, err := Solutions(t.Context(), givens, 1); err != nil || len(solutions) != 1 || !solves(solutions[0], givens) {
			t.Errorf("%s: %v, %v", givens, solutions, err)
		}
	}
}

func TestExactStopsInMidSearch(t *testing.T) {
	f := newFormula(newCandidates(&Grid{order: 2}))
	// Twenty pigeons in nineteen holes would take clause learning years to rule out.
	f.addPigeons(20)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if found, err := f.solve(ctx); found || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("%v, %v", found, err)
	}
}

func (f *formula) addPigeons(count int) {
	holes := make([][]z.Lit, count-1)
	for range count {
		var anywhere []z.Lit
		for i := range holes {
			anywhere = append(anywhere, f.sat.Lit())
			holes[i] = append(holes[i], anywhere[i])
		}
		f.add(anywhere...)
	}
	for _, hole := range holes {
		f.exactlyOne(hole)
	}
}

func TestOnlyAProofGivesAVerdict(t *testing.T) {
	full, empty, none := rootSolution(3), Grid{order: 3}, mustParse(t, impossible)
	for _, c := range []struct {
		request Request
		givens  Grid
		status  string
		verdict Verdict
	}{
		{Request{Method: MethodLewis, Options: Options{MaxMoves: 1000}}, none, "unsolved", Unknown},
		{Request{Method: MethodLewis}, full, "solved", Unknown},
		{Request{Method: MethodExact}, none, "unsolved", None},
		{Request{Method: MethodExact}, empty, "solved", Unknown},
		{Request{Method: MethodExact, Count: true}, empty, "solved", Multiple},
		{Request{Method: MethodExact, Count: true}, full, "solved", Unique},
		{Request{Method: MethodExact, Count: true, Options: Options{MaxTime: 1}}, Grid{order: 4}, "unsolved", Unknown},
	} {
		if got, err := c.request.Solve(t.Context(), c.givens); err != nil || got.Status != c.status || got.Solutions != c.verdict {
			t.Errorf("%+v on %s: %+v, %v", c.request, c.givens, got, err)
		}
	}
}
