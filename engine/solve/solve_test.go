package solve

import "testing"

func TestSolveAgreesWithTheOracle(t *testing.T) {
	var seen [3]int
	for _, g := range mixedGrids(seeded(1), 600) {
		want := plainSolve(g)
		seen[want.Verdict]++
		if got := Solve(g); got != want {
			t.Fatalf("Solve(%s) = %v, want %v", g, got, want)
		}
		if got, want := Count(g, 30), len(plainSolutions(g, 30)); got != want {
			t.Fatalf("Count(%s) = %d, want %d", g, got, want)
		}
	}
	if min(seen[None], seen[Unique], seen[Multiple]) < 50 {
		t.Fatalf("the cases are lopsided: %v", seen)
	}
}

func TestMinimizeLeavesAMinimalPuzzle(t *testing.T) {
	rng := seeded(2)
	for range 10 {
		g := randomPuzzle(rng)
		if plainSolve(g).Verdict != Unique || !Minimal(g) {
			t.Fatalf("%s is not a minimal puzzle", g)
		}
		for c := range g {
			if less := g; g[c] != 0 {
				if less[c] = 0; plainSolve(less).Verdict != Multiple {
					t.Fatalf("%s can do without cell %d", g, c)
				}
			}
		}
	}
}
