package solve

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func TestSolveAndManyAgreeWithTheOracle(t *testing.T) {
	grids := mixedGrids()
	var want []Result
	var seen [3]int
	for i, g := range grids {
		want = append(want, plainSolve(g))
		seen[want[i].Verdict]++
	}
	if min(seen[None], seen[Unique], seen[Multiple]) < 50 {
		t.Fatalf("the cases are lopsided: %v", seen)
	}
	onEachPath(t, func(t *testing.T) {
		for i, g := range grids {
			if got := Solve(g); got != want[i] {
				t.Fatalf("Solve(%s) = %v, want %v", g, got, want[i])
			}
		}
		for _, count := range []int{0, 1, laneCount - 1, laneCount, laneCount + 1, len(grids)} {
			got := slices.Repeat([]Result{{Unique, sudoku.Grid{1}}}, count)
			if Many(grids[:count], got); !slices.Equal(got, want[:count]) {
				t.Fatalf("Many is wrong about %d grids", count)
			}
		}
	})
}

// checkSolutions fails unless the list holds different solutions of g.
func checkSolutions(t *testing.T, g sudoku.Grid, list []sudoku.Grid) {
	t.Helper()
	seen := map[sudoku.Grid]bool{}
	for _, solution := range list {
		for c := range g {
			if solution[c] == 0 || g[c] != 0 && g[c] != solution[c] {
				t.Fatalf("%s does not complete %s", solution, g)
			}
		}
		if solution.HasClash() || seen[solution] {
			t.Fatalf("%s has a clash or comes twice", solution)
		}
		seen[solution] = true
	}
}

func TestCountAndSolutionsAgreeWithTheOracle(t *testing.T) {
	const most = 300
	for _, g := range mixedGrids()[:300] {
		total := len(plainSolutions(g, most))
		for path := range paths {
			for _, limit := range []int{-1, 0, 1, 2, 17, most} {
				want, list := max(min(total, limit), 0), Solutions(g, limit)
				if got := Count(g, limit); got != want || len(list) != want {
					t.Fatalf("%s: %s up to %d: counted %d and listed %d, want %d", path, g, limit, got, len(list), want)
				}
				checkSolutions(t, g, list)
			}
		}
	}
}

func TestAppendSolutionsKeepsWhatIsThere(t *testing.T) {
	first := []sudoku.Grid{{1}}
	if got := AppendSolutions(first, sudoku.Grid{}, 3); !slices.Equal(got, slices.Concat(first, Solutions(sudoku.Grid{}, 3))) {
		t.Errorf("got %v", got)
	}
}

func TestALargeCountIsTheSumOfItsParts(t *testing.T) {
	g := RandomGrid(seeded(2))
	clear(g[37:])
	onEachPath(t, func(t *testing.T) {
		whole, parts := Count(g, math.MaxInt), 0
		for digit := range sudoku.AllDigits.All() {
			part := g
			part[80] = digit
			parts += Count(part, math.MaxInt)
		}
		if whole != parts || whole < 50_000 {
			t.Errorf("%d solutions, but %d in parts", whole, parts)
		}
	})
}

func TestEveryClashHasNoSolution(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		for first := range sudoku.Cell(sudoku.Cells) {
			for second := range first {
				var g sudoku.Grid
				g[first] = sudoku.Digit(1 + second%9)
				g[second] = g[first]
				if got := Solve(g).Verdict; (got == None) != first.Sees(second) || got == Unique {
					t.Fatalf("%s: %s", g, got)
				}
			}
		}
	})
}

// traps were bred to waste a depth-first search's time. Their verdicts agree with tdoku's.
var traps = []struct {
	grid    string
	verdict Verdict
}{
	{"..6.........2........1.....23.9.....9.....684........58.................3.......2", None},
	{".28..6..9............2....8............1........93.1...6.....................2...", Multiple},
	{"....91...........69....713...........9.2...6..................8........1.1......2", Multiple},
	{"...94..................5................12...........24352...962..4.3...........1", None},
	{"...1........42.8.....6..1..4.1...2..3.....................924............4..78...", None},
}

func TestTrapsAreEscaped(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		rng := seeded(3)
		var grids []sudoku.Grid
		var want []Result
		for _, trap := range traps {
			g := sudoku.MustParse(trap.grid)
			list := Solutions(g, 2000)
			checkSolutions(t, g, list)
			if (len(list) == 2000) != (trap.verdict == Multiple) {
				t.Errorf("%s: %d solutions", g, len(list))
			}
			for range 4 {
				puzzle := randomPuzzle(rng)
				grids, want = append(grids, g, puzzle), append(want, Result{Verdict: trap.verdict}, plainSolve(puzzle))
				g = sudoku.RandomTransform(rng).Apply(g)
			}
		}
		got := make([]Result, len(grids))
		if Many(grids, got); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestRescueLosesNoSolution(t *testing.T) {
	defer func(was int) { patience = was }(patience)
	patience = 1
	grids := mixedGrids()[:150]
	results := make([]Result, len(grids))
	Many(grids, results)
	for i, g := range grids {
		if got, want := Count(g, 200), len(plainSolutions(g, 200)); got != want || results[i] != plainSolve(g) {
			t.Fatalf("%s: %s with %d solutions, want %d", g, results[i].Verdict, got, want)
		}
	}
}

func TestCallsMayOverlap(t *testing.T) {
	grids := mixedGrids()
	want := make([]Result, len(grids))
	Many(grids, want)
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			for i, g := range grids {
				if Solve(g) != want[i] {
					t.Errorf("wrong about %s", g)
				}
			}
		})
	}
	all.Wait()
}
