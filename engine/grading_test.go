package engine

import (
	"errors"
	"testing"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

var (
	quickToGrade = sudoku.MustParse("..78.9......3....9......43.......37..38......6......4..6.9.8...49...3.5..2.65....")
	// Arto Inkala's puzzle of 2012 needs nested chains.
	slowToGrade = sudoku.MustParse("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
)

func TestAHardPuzzleIsFinishedApartAndItsStepsAreKept(t *testing.T) {
	t.Parallel()
	e := engineWithTargets(t)
	if _, err := e.Add(t.Context(), "test", []NewPuzzle{{Grid: slowToGrade}, {Grid: quickToGrade}}); err != nil {
		t.Fatal(err)
	}
	read := func(g sudoku.Grid) Puzzle {
		p, err := e.Puzzle(t.Context(), canon.IDOf(canon.Minlex(g)))
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	for graded := 1; graded > 0; {
		var err error
		if graded, err = e.gradeQuickly(t.Context(), wholeBacklog); err != nil {
			t.Fatal(err)
		}
	}
	bound := read(slowToGrade).Grade
	if !read(quickToGrade).Grade.Exact || bound.Exact || bound.Level() != grade.Extreme {
		t.Fatalf("after the first pass: %+v and %+v", read(quickToGrade).Grade, bound)
	}
	if _, err := e.Steps(t.Context(), read(slowToGrade)); !errors.Is(err, ErrStepsPending) {
		t.Fatalf("steps before the job: %v", err)
	}

	workUntilTheTestEnds(t, e)
	eventually(t, "the grade is exact", func() bool { return read(slowToGrade).Grade.Exact })
	p := read(slowToGrade)
	explanation, err := e.Steps(t.Context(), p)
	for _, step := range explanation.Steps {
		for _, placed := range step.Placements {
			p.Grid[placed.Cell] = placed.Digit
		}
	}
	if err != nil || p.Grid != p.Solution || explanation.Grade != *p.Grade || p.Grade.Rating < bound.Rating {
		t.Errorf("the kept steps give %s and %+v; %v", p.Grid, explanation.Grade, err)
	}
}

func TestAddRefusesWhatIsNoPuzzle(t *testing.T) {
	t.Parallel()
	e := engineWithTargets(t)
	if added, err := e.Add(t.Context(), "test", []NewPuzzle{{Grid: quickToGrade}, {}}); err == nil || added != 0 {
		t.Errorf("added %d; %v", added, err)
	}
}
