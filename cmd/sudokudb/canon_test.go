package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

const (
	canonSample     = "6.....972.85.1.........9......531....426....3...........1..7..6...2..8..8.4....5."
	canonSampleForm = "...............123..1.45..6.......7.....382..7946.......6.2..9..3.85....8.......4"
	canonSampleID   = "ys340avby924hjtt"
)

// shownTransform reads a transform as the documentation tells a user to.
type shownTransform struct {
	Transpose             bool
	Rows, Columns, Digits [9]int
}

func (t shownTransform) apply(g sudoku.Grid) (result sudoku.Grid) {
	for c := range result {
		row, column := t.Rows[c/9]-1, t.Columns[c%9]-1
		if t.Transpose {
			row, column = column, row
		}
		if d := g[row*9+column]; d != 0 {
			result[c] = sudoku.Digit(t.Digits[d-1])
		}
	}
	return result
}

func TestCanonRefusesAClashAndAnswersItsNeighbours(t *testing.T) {
	empty := strings.Repeat(".", 81)
	got := call(t, canonSample+"\n11"+empty[2:]+"\n"+empty+"\n", "canon")
	want := canonSample + "\t" + canonSampleForm + "\t" + canonSampleID + "\n" + empty + "\t" + empty + "\txdxg55z5ptskysm0\n"
	if got.status != exitSomeRefused || got.stdout != want || !strings.Contains(got.stderr, "2: clash: digit 1 stands twice in row 1") {
		t.Errorf("%+v", got)
	}
}

func TestCanonJSON(t *testing.T) {
	got := call(t, canonSample+"\n", "canon", "--json")
	var line struct {
		Puzzle, Canonical sudoku.Grid
		ID                string
		Transform         shownTransform
		Automorphisms     int
	}
	if err := json.Unmarshal([]byte(got.stdout), &line); err != nil {
		t.Fatal(err, got)
	}
	if line.Puzzle.String() != canonSample || line.Canonical.String() != canonSampleForm || line.ID != canonSampleID ||
		line.Automorphisms != 1 || line.Transform.apply(line.Puzzle) != line.Canonical {
		t.Errorf("%+v", got)
	}
}
