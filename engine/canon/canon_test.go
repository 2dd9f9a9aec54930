package canon_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

var (
	fullGrid = sudoku.MustParse("374158269196724538258936174725893641849671325613245897981462753567319482432587916")
	// mostCanonical is the full grid with the most automorphisms, 648.
	mostCanonical = sudoku.MustParse("123456789456789123789123456231564897564897231897231564312645978645978312978312645")
)

func readLines(t testing.TB, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	return slices.DeleteFunc(lines, func(line string) bool { return line[0] == '#' })
}

// randomGrid keeps some cells of a full grid. One time in three they come from a few rows and
// columns only, which makes the blank lines and ties that the search treats apart.
func randomGrid(rng *rand.Rand, givens int) sudoku.Grid {
	full := []sudoku.Grid{fullGrid, mostCanonical}[rng.IntN(2)]
	rows, columns := 0x1ff, 0x1ff
	if rng.IntN(3) == 0 {
		rows, columns = rng.IntN(512), rng.IntN(512)|rng.IntN(512)
	}
	var g sudoku.Grid
	for _, c := range rng.Perm(sudoku.Cells)[:givens] {
		if rows>>(c/9)&(columns>>(c%9))&1 != 0 {
			g[c] = full[c]
		}
	}
	return sudoku.RandomTransform(rng).Apply(g)
}

func checkForm(t *testing.T, g, want sudoku.Grid, automorphisms int) {
	t.Helper()
	form := canon.Of(g)
	if form.Grid != want || form.Automorphisms != automorphisms {
		t.Fatalf("Of(%s) =\n%s with %d automorphisms, want\n%s with %d", g, form.Grid, form.Automorphisms, want, automorphisms)
	}
	if got := canon.Minlex(g); got != want {
		t.Fatalf("Minlex(%s) = %s, want %s", g, got, want)
	}
	if got := form.Transform.Apply(g); got != want {
		t.Fatalf("the transform of %s gives %s, want %s", g, got, want)
	}
	// Undoing it on a full grid shows that lines and digits are whole permutations.
	if image := form.Transform.Apply(fullGrid); image.HasClash() || form.Transform.Inverse().Apply(image) != fullGrid {
		t.Fatalf("the transform of %s is not valid: %+v", g, form.Transform)
	}
}

func checkTable(t *testing.T, path string) {
	for _, line := range readLines(t, path) {
		fields := strings.Split(line, "\t")
		automorphisms, err := strconv.Atoi(fields[2])
		if err != nil {
			t.Fatal(err)
		}
		checkForm(t, sudoku.MustParse(fields[0]), sudoku.MustParse(fields[1]), automorphisms)
	}
}

func TestKnownForms(t *testing.T) {
	checkTable(t, "testdata/canonical.tsv")
	checkForm(t, sudoku.Grid{}, sudoku.Grid{}, 3_359_232)
	checkForm(t, mostCanonical, mostCanonical, 648)
}

func TestAgreesWithTryingEveryArrangement(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, givens := range []int{3, 6, 9, 12, 15, 17, 20, 22, 24, 26, 28, 32, 40, 50, 65, 80, 81} {
		g := randomGrid(rng, givens)
		want, automorphisms := plainMinlex(g)
		checkForm(t, g, want, automorphisms)
	}
}

func TestTransformsChangeNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range 20_000 {
		givens := rng.IntN(40)
		if i%20 == 0 {
			givens = rng.IntN(sudoku.Cells + 1)
		}
		g := randomGrid(rng, givens)
		form := canon.Of(g)
		other := sudoku.RandomTransform(rng).Apply(g)
		checkForm(t, other, form.Grid, form.Automorphisms)
		if canon.IDOf(canon.Minlex(other)) != canon.IDOf(form.Grid) {
			t.Fatalf("%s and %s have different ids", g, other)
		}
		if again := canon.Of(g); again != form {
			t.Fatalf("%s gave %+v, then %+v", g, form, again)
		}
	}
}

func TestAClashDoesNoHarm(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	want := canon.Of(fullGrid)
	for range 300 {
		var g sudoku.Grid
		for range rng.IntN(100) {
			g[rng.IntN(sudoku.Cells)] = sudoku.Digit(1 + rng.IntN(9))
		}
		canon.Of(g)
	}
	if got := canon.Of(fullGrid); got != want {
		t.Errorf("after grids with clashes, got %+v, want %+v", got, want)
	}
}

func benchmarkMinlex(b *testing.B, lines []string) {
	rng := rand.New(rand.NewPCG(4, 4))
	grids := make([]sudoku.Grid, 20_000) // too many for the branch predictor to learn
	for i := range grids {
		grids[i] = sudoku.RandomTransform(rng).Apply(sudoku.MustParse(lines[i%len(lines)]))
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		canon.Minlex(grids[i%len(grids)])
	}
}

func BenchmarkOrdinary(b *testing.B) { benchmarkMinlex(b, readLines(b, "testdata/ordinary.txt")) }

func BenchmarkFull(b *testing.B) { benchmarkMinlex(b, []string{fullGrid.String()}) }
