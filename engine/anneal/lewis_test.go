package anneal

import (
	"context"
	"errors"
	"math"
	"testing"
	"time"
)

func mustParse(t testing.TB, text string) Grid {
	t.Helper()
	g, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// impossible has no clash, but its first row has nowhere to put a 9.
const impossible = "12345678.........9..............................................................."

func TestLewisSolvesEveryOrderAndRepeats(t *testing.T) {
	for _, recipe := range []Recipe{{2, 0, Root}, {2, 0.5, Root}, {3, 0, Root}, {3, 0.35, Annealed}, {3, 0.95, Annealed}, {3, 1, Root},
		{4, 0.6, Annealed}, {5, 0.75, Annealed}} {
		givens, err := recipe.Instance(t.Context(), 1)
		if err != nil {
			t.Fatal(err)
		}
		result, err := Lewis(t.Context(), givens, Options{Seed: 7})
		if err != nil || !result.Solved || !solves(result.Grid, givens) {
			t.Errorf("%+v: %+v, %v", recipe, result, err)
		}
		if again, _ := Lewis(t.Context(), givens, Options{Seed: 7, Observe: func(Progress) {}}); again != result {
			t.Errorf("%+v: %d moves, then %d with the same seed", recipe, result.Moves, again.Moves)
		}
	}
}

func TestTheScheduleIsThePapers(t *testing.T) {
	givens := mustParse(t, impossible)
	var trace []Progress
	const budget = 6_000_000
	result, err := Lewis(t.Context(), givens, Options{MaxMoves: budget, Observe: func(p Progress) { trace = append(trace, p) }})
	if err != nil || result.Solved || result.Moves != budget || result.Grid != givens || result.Reheats == 0 {
		t.Fatalf("%+v, %v", result, err)
	}
	first, want := trace[0].Temperature, trace[0].Temperature
	stalled, reheats := 0, 0
	for i, p := range trace[1 : len(trace)-1] {
		before := trace[i]
		if p.Reheated != (stalled == 20) || p.Cost != costOf(&p.Grid) {
			t.Fatalf("after %d chains without improvement: %+v", stalled, p)
		}
		if p.Reheated {
			if want, stalled, reheats = first, 0, reheats+1; p.Temperature != first || p.Cost < before.Cost+10 {
				t.Fatalf("a reheat must refill the grid and return to %v: %+v", first, p)
			}
			continue
		}
		if p.Moves-before.Moves != 72*72 || p.Temperature != want {
			t.Fatalf("a chain of %d moves at %v, want %d at %v", p.Moves-before.Moves, p.Temperature, 72*72, want)
		}
		if want, stalled = want*0.99, stalled+1; p.Cost < before.Cost {
			stalled = 0
		}
	}
	if reheats != result.Reheats {
		t.Errorf("%d reheats observed, %d reported", reheats, result.Reheats)
	}
}

func TestLewisStopsWhenNothingCanMove(t *testing.T) {
	// Each box's one blank is forced, and the forced values clash.
	givens := mustParse(t, "1 2 0 4  3 4 1 2  2 1 4 3  4 0 2 1")
	givens.cells[0], givens.cells[4] = 3, 1
	if result, err := Lewis(t.Context(), givens, Options{}); err != nil || result.Solved || result.Moves != 0 {
		t.Errorf("%+v, %v", result, err)
	}
}

func TestRunningOutOfTimeIsUnsolvedAndCancellingIsAnError(t *testing.T) {
	givens := mustParse(t, impossible)
	if result, err := Lewis(t.Context(), givens, Options{MaxTime: time.Millisecond}); err != nil || result.Solved || result.Moves == DefaultMaxMoves {
		t.Errorf("%+v, %v", result, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Lewis(ctx, givens, Options{Observe: func(Progress) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWrongOptionsAreRefused(t *testing.T) {
	for _, o := range []Options{{MaxMoves: -1}, {MaxTime: -1}, {Cooling: 1}, {Cooling: math.NaN()}, {Patience: -1},
		{ChainLength: -1}, {SampleMoves: -1}, {FirstTemperature: -1}, {FirstTemperature: math.Inf(1)}} {
		if _, err := Lewis(t.Context(), Grid{order: 2}, o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
	if _, err := Lewis(t.Context(), Grid{}, Options{}); err == nil {
		t.Error("the zero grid was accepted")
	}
}

func TestATraceIsThinnedEvenlyAndKeepsReheatsAndEnds(t *testing.T) {
	for count := int64(1); count < 200; count++ {
		trace := Trace{Limit: 10}
		for moves := range count {
			if trace.Observe(Progress{Moves: moves}); moves%50 == 49 {
				trace.Observe(Progress{Moves: moves, Reheated: true})
			}
		}
		moments, reheats := trace.Moments(), int64(0)
		for i, p := range moments[1:] {
			gap := p.Moves - moments[i].Moves
			if p.Reheated {
				reheats++
			} else if gap < 1 || gap > count/5+1 {
				t.Fatalf("%d moments: a gap of %d", count, gap)
			}
		}
		if moments[0].Moves != 0 || moments[len(moments)-1].Moves != count-1 || reheats != count/50 || len(moments)-int(reheats) > 11 {
			t.Fatalf("%d moments: kept %d, with %d reheats", count, len(moments), reheats)
		}
	}
}
