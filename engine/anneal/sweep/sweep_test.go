package sweep

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sudokudb/sudokudb/engine/anneal"
)

func TestAPointIsTheSameOnAnyNumberOfCores(t *testing.T) {
	design := Design{Recipe: anneal.Recipe{Order: 3, Fixed: 0.55}, Instances: 6, RunsEach: 3, MaxMoves: 200_000, Seed: 1}
	var runs atomic.Int32
	one, err1 := design.Run(t.Context(), 1, func() { runs.Add(1) })
	four, err4 := design.Run(t.Context(), 4, func() { runs.Add(1) })
	if err1 != nil || err4 != nil || one != four || runs.Load() != 36 {
		t.Fatalf("%+v, %v\n%+v, %v", one, err1, four, err4)
	}
	if one.Solved == 0 || one.Solved == 18 || one.MeanMoves >= 200_000 || one.Low >= one.Rate() || one.High <= one.Rate() {
		t.Errorf("this budget should solve some runs and not others: %+v", one)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := design.Run(ctx, 1, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestIntervals(t *testing.T) {
	// Wilson's bounds solve (rate − p)² = z² p (1 − p) / n.
	low, high := wilson(0.31, 400)
	for _, p := range []float64{low, high} {
		if math.Abs((0.31-p)*(0.31-p)-3.84146*p*(1-p)/400) > 1e-8 || low >= high {
			t.Errorf("interval %v to %v", low, high)
		}
	}
	for _, c := range []struct {
		solvedOf []int
		want     float64
	}{{[]int{20, 0, 20, 0}, 4}, {[]int{10, 10, 10, 10}, 80}, {[]int{5, 15, 5, 15}, 12}, {[]int{7}, 20}} {
		if got := effectiveRuns(c.solvedOf, 20); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%v count as %v runs, want %v", c.solvedOf, got, c.want)
		}
	}
}

func TestCSVRoundTripsAndRefusesDamage(t *testing.T) {
	const solved, unsolved = "4,0.45,annealed,20,20,2500,1,400,365,0.9125,0.8224,0.9592,722,0.326\n", "5,0.4,root,1,2,10,7,2,0,0.0000,0.0000,0.6576,,\n"
	points, err := ReadCSV(strings.NewReader(header + "\n" + solved + unsolved))
	var text strings.Builder
	if err != nil || WriteCSV(&text, points) != nil || text.String() != header+"\n"+solved+unsolved {
		t.Errorf("%s, %v", text.String(), err)
	}
	for _, damaged := range []string{"", "a,b\n", header + "\n4,0.45\n", header + "\n" + solved + solved,
		header + "\n" + strings.Replace(solved, "365", "401", 1), header + "\n" + strings.Replace(solved, "722", "7x", 1)} {
		if _, err := ReadCSV(strings.NewReader(damaged)); err == nil {
			t.Errorf("%q was accepted", damaged)
		}
	}
}

// If this fails the annealer has changed, and the recorded run has to be made again.
func TestTheRecordedRunRepeats(t *testing.T) {
	points, err := Recorded()
	if err != nil {
		t.Fatal(err)
	}
	for _, cheap := range []anneal.Recipe{{Order: 3, Fixed: 0.7}, {Order: 4, Fixed: 0.85}, {Order: 5, Fixed: 0.85}} {
		i := slices.IndexFunc(points, func(p Point) bool { return p.Recipe == cheap })
		if i < 0 {
			t.Fatalf("%+v is not recorded", cheap)
		}
		again, err := points[i].Run(t.Context(), 2, func() {})
		if err != nil || again.Solved != points[i].Solved || math.Abs(again.MeanMoves-points[i].MeanMoves) > 0.5 {
			t.Errorf("recorded %+v\ngot      %+v, %v", points[i], again, err)
		}
	}
}
