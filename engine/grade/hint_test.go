package grade

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func TestFollowingHintsRetracesTheExplanation(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	puzzles := spread(t)
	for i := 0; i < len(puzzles); i += 4 {
		at := Position{Puzzle: sudoku.RandomTransform(rng).Apply(puzzles[i])}
		var hinted []Step
		for {
			steps, err := Hint(t.Context(), at, Options{})
			if err != nil {
				t.Fatal(err)
			}
			if len(steps) == 0 {
				break
			}
			for _, s := range steps {
				at.Removed = append(at.Removed, s.Removals...)
			}
			placed := steps[len(steps)-1].Placements[0]
			at.Entries[placed.Cell] = placed.Digit
			hinted = append(hinted, steps...)
		}
		if !reflect.DeepEqual(hinted, checkExplanation(t, at.Puzzle).Steps) {
			t.Errorf("%s: the hints took another path", at.Puzzle)
		}
	}
}

func TestHintsAreSoundFromAnyPosition(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for _, puzzle := range spread(t) {
		at, r := Position{Puzzle: puzzle}, newReplay(puzzle)
		for r.grid != r.solution {
			// The player strikes out a wrong candidate of their own before each hint.
			if c := (Candidate{sudoku.Cell(rng.IntN(sudoku.Cells)), sudoku.Digit(1 + rng.IntN(9))}); r.solution[c.Cell] != c.Digit {
				r.marks[c.Cell] &^= c.Digit.Set()
				at.Removed = append(at.Removed, c)
			}
			steps, err := Hint(t.Context(), at, Options{})
			for i := range steps {
				err = errors.Join(err, r.take(&steps[i]))
				at.Removed = append(at.Removed, steps[i].Removals...)
			}
			if err != nil || len(steps) == 0 {
				t.Fatalf("%+v: %v", at, err)
			}
			at.Entries = r.grid
		}
	}
}

func TestHintsPointOutMistakes(t *testing.T) {
	puzzle := sudoku.MustParse("..78.9......3....9......43.......37..38......6......4..6.9.8...49...3.5..2.65....")
	solution := solve.Solve(puzzle).Solution
	at := Position{Puzzle: puzzle, Removed: []Candidate{{0, solution[0]}}}
	at.Entries[80] = solution[80]%9 + 1
	_, err := Hint(t.Context(), at, Options{})
	if mistake, ok := errors.AsType[*MistakeError](err); !ok || !slices.Equal(mistake.Cells, []sudoku.Cell{0, 80}) {
		t.Errorf("got %v", err)
	}
	if _, err := Hint(t.Context(), Position{Puzzle: puzzle, Removed: []Candidate{{81, 1}}}, Options{}); err == nil {
		t.Error("a cell outside the grid was accepted")
	}
	if _, err := Hint(t.Context(), Position{Puzzle: puzzle}, Options{Ceiling: 5}); !errors.Is(err, ErrNoHint) {
		t.Errorf("got %v", err)
	}
}
