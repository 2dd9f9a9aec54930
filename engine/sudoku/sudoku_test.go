package sudoku_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

const puzzle = "..78.9......3....9......43.......37..38......6......4..6.9.8...49...3.5..2.65...."

func ExampleParse() {
	g, _ := sudoku.Parse(puzzle)
	fmt.Println(g.Givens(), g.Symmetries().Strongest(), g.HasClash())
	// Output: 23 none false
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		puzzle[1:]:        "80 cells",
		puzzle + ".":      "82 cells",
		".O" + puzzle[2:]: `'O' at position 2 (r1c2)`,
		"…" + puzzle[1:]:  `'…' at position 1`,
	} {
		if _, err := sudoku.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want %q", text, err, want)
		}
	}
	if got := sudoku.MustParse(strings.ReplaceAll(puzzle, ".", "0")).String(); got != puzzle {
		t.Errorf("zeros read as %s", got)
	}
}

func TestClashesAreThePairsThatSeeEachOther(t *testing.T) {
	for first := range sudoku.Cell(sudoku.Cells) {
		for second := first + 1; second < sudoku.Cells; second++ {
			var g sudoku.Grid
			g[first], g[second] = 9, 9
			clashes := g.Clashes()
			if first.Sees(second) != (len(clashes) == 1) {
				t.Fatalf("%s and %s: %v", first, second, clashes)
			}
			for _, clash := range clashes {
				if cells := clash.House.Cells(); !slices.Contains(cells[:], first) || !slices.Contains(cells[:], second) {
					t.Fatalf("wrong house: %v", clash)
				}
			}
		}
	}
}

func TestCandidates(t *testing.T) {
	g := sudoku.MustParse(puzzle)
	candidates := g.Candidates()
	if got := slices.Collect(candidates[0].All()); !slices.Equal(got, []sudoku.Digit{1, 2, 3, 5}) || candidates[2] != 0 {
		t.Errorf("r1c1 has %v, the given r1c3 has %b", got, candidates[2])
	}
}

func TestSymmetries(t *testing.T) {
	for _, c := range []struct {
		cells []sudoku.Cell
		want  string
	}{
		{[]sudoku.Cell{1}, "[]"},
		{[]sudoku.Cell{1, 79}, "[rotate180]"},
		{[]sudoku.Cell{1, 17, 79, 63}, "[rotate90 rotate180]"},
		{[]sudoku.Cell{1, 7}, "[mirror]"},
		{[]sudoku.Cell{1, 73}, "[flip]"},
		{[]sudoku.Cell{1, 9}, "[diagonal]"},
		{[]sudoku.Cell{1, 71}, "[antidiagonal]"},
		{[]sudoku.Cell{0, 8, 72, 80}, "[dihedral rotate90 rotate180 mirror flip diagonal antidiagonal]"},
	} {
		var g sudoku.Grid
		for _, cell := range c.cells {
			g[cell] = 1
		}
		if got := fmt.Sprintf("%v", g.Symmetries().List()); got != c.want {
			t.Errorf("%v has %s, want %s", c.cells, got, c.want)
		}
	}
}

func TestTransformsComposeAndInvert(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	g := sudoku.MustParse(puzzle)
	for range 500 {
		a, b := sudoku.RandomTransform(rng), sudoku.RandomTransform(rng)
		moved := a.Apply(g)
		switch {
		case moved.HasClash() || moved.Givens() != g.Givens():
			t.Fatalf("%v breaks the puzzle", a)
		case a.Inverse().Apply(moved) != g || a.Then(a.Inverse()) != sudoku.Identity():
			t.Fatalf("%v is not undone", a)
		case a.Then(b).Apply(g) != b.Apply(moved):
			t.Fatalf("%v then %v", a, b)
		}
	}
}
