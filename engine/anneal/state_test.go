package anneal

import (
	"math"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// missing recomputes a cost from the paper's definition.
func missing(g *Grid, kind sudoku.HouseKind) int {
	count := 0
	for house := range g.Side() {
		var present [maxSide + 1]bool
		for i := range g.Side() {
			present[g.cells[g.cellOf(kind, house, i)]] = true
		}
		for _, is := range present[1 : g.Side()+1] {
			if !is {
				count++
			}
		}
	}
	return count
}

func costOf(g *Grid) int { return missing(g, sudoku.RowKind) + missing(g, sudoku.ColumnKind) }

func keepsGivens(g, givens *Grid) bool {
	for cell, value := range givens.cells {
		if value != 0 && g.cells[cell] != value {
			return false
		}
	}
	return g.order == givens.order
}

func solves(g, givens Grid) bool {
	return keepsGivens(&g, &givens) && costOf(&g) == 0 && missing(&g, sudoku.BoxKind) == 0
}

func instance(t testing.TB, order int, fixed float64, seed uint64) Grid {
	t.Helper()
	g, err := Recipe{Order: order, Fixed: fixed}.Instance(t.Context(), seed)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func filledState(givens Grid, seed uint64, temperature float64) *state {
	s := newState(givens, seed)
	s.refill(newRandom(seed))
	s.setTemperature(temperature)
	return s
}

func TestThePapersGridCosts34(t *testing.T) {
	const figure2 = "124157692 659342387 873689415 431685479 526719132 798432865 279718821 846293934 315564756"
	g := Grid{order: 3}
	for cell, digit := range strings.ReplaceAll(figure2, " ", "") {
		g.cells[cell] = uint8(digit - '0')
	}
	s := newState(Grid{order: 3}, 0)
	s.load(&g)
	if rows, columns := missing(&g, sudoku.RowKind), missing(&g, sudoku.ColumnKind); s.cost != 34 || rows != 18 || columns != 16 {
		t.Errorf("cost %d, from rows %d and columns %d", s.cost, rows, columns)
	}
	if s.grid() != g {
		t.Errorf("the state gives back %s", s.grid())
	}
}

func TestIncrementalCostEqualsRecomputedCost(t *testing.T) {
	rng := newRandom(1)
	for trial := range uint64(120) {
		givens := instance(t, MinOrder+int(trial%4), 0.9*rng.Float64(), trial)
		s := filledState(givens, trial, math.Exp(4*rng.Float64()-2))
		for i := 0; i < 50 && s.movable > 0; i++ {
			s.walk(1 + rng.IntN(1<<(i%11)))
			if g := s.grid(); s.cost != costOf(&g) || missing(&g, sudoku.BoxKind) != 0 || !keepsGivens(&g, &givens) {
				t.Fatalf("trial %d: cost %d, recomputed %d, of %s", trial, s.cost, costOf(&g), g)
			}
		}
	}
}

// Where every box is the same, each line holds five copies of its values, which carry in a tally.
func TestCostWhenCopiesPileUpInOneLine(t *testing.T) {
	g := Grid{order: 5}
	for box := range g.Side() {
		for i := range g.Side() {
			g.cells[g.cellOf(sudoku.BoxKind, box, i)] = uint8(i + 1)
		}
	}
	s := filledState(Grid{order: 5}, 1, math.Inf(1))
	s.load(&g)
	for range 300 {
		if g := s.grid(); s.cost != costOf(&g) {
			t.Fatalf("cost %d, recomputed %d", s.cost, costOf(&g))
		}
		s.walk(1)
	}
}

func TestBothInnerLoopsMakeTheSameMoves(t *testing.T) {
	for trial := range uint64(24) {
		givens := instance(t, MinOrder+int(trial%4), 0.02*float64(trial), trial)
		fast, portable := filledState(givens, trial, 0.4), filledState(givens, trial, 0.4)
		for size := 1; size <= len(fast.moves) && fast.cost != 0; size++ {
			if fast.step(fast.moves[:size]) != portable.portableStep(portable.moves[:size]) || *fast != *portable {
				t.Fatalf("trial %d: they part at a batch of %d", trial, size)
			}
		}
	}
}

// The first cell is uniform over the grid, not over boxes, and the second over the rest of its box.
func TestMovesAreDrawnAsPublished(t *testing.T) {
	s := filledState(instance(t, 3, 0.6, 1), 1, 1)
	const batches = 2000
	counts := map[[2]token]float64{}
	for range batches {
		s.draw(s.moves[:])
		for _, m := range s.moves {
			counts[[2]token{m.a, m.b}]++
		}
	}
	for _, a := range s.choices[:s.movable] {
		for _, b := range s.choices[:s.movable] {
			want := 0.0
			if a != b && a.token.band()/maxSide == b.token.band()/maxSide && a.token.stack()/maxSide == b.token.stack()/maxSide {
				want = batches * float64(len(s.moves)) / float64(s.movable) / float64(a.partners)
			}
			if got := counts[[2]token{a.token, b.token}]; math.Abs(got-want) > 5*math.Sqrt(want) {
				t.Errorf("tokens %d and %d drawn %v times, want about %v", a.token.number(), b.token.number(), got, want)
			}
		}
	}
}

func TestMovesPassAsMetropolisSays(t *testing.T) {
	const temperature = 1.5
	s := filledState(Grid{order: 3}, 1, 0.6)
	s.walk(5000)
	start := *s
	var offered, passed [2*maxDelta + 1]float64
	for range 40_000 {
		s.draw(s.moves[:1])
		var costs [2]int
		for i, heat := range []float64{math.Inf(1), temperature} {
			s.tallies, s.places, s.cost = start.tallies, start.places, start.cost
			s.setTemperature(heat)
			s.try(s.moves[:1])
			costs[i] = s.cost
		}
		if offered[costs[0]-start.cost+maxDelta]++; s.places != start.places {
			passed[costs[0]-start.cost+maxDelta]++
		}
	}
	for i, count := range offered {
		chance := min(1, math.Exp(-float64(i-maxDelta)/temperature))
		if math.Abs(passed[i]-count*chance) > 5*math.Sqrt(count*chance*(1-chance)) || (i > maxDelta && count < 500) {
			t.Errorf("%v of %v moves that add %d passed, want a share of %.3f", passed[i], count, i-maxDelta, chance)
		}
	}
}

func BenchmarkMoves(b *testing.B) {
	s := filledState(instance(b, 5, 0.45, 1), 1, 0.5)
	for b.Loop() {
		s.walk(movesBetweenChecks)
	}
	b.ReportMetric(float64(b.N)*movesBetweenChecks/b.Elapsed().Seconds(), "moves/s")
}
