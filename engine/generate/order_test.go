package generate_test

import (
	"math"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine/generate"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func TestImpossibleOrdersAreRefused(t *testing.T) {
	for want, order := range map[string]generate.Order{
		"at least 17":                       {MaxGivens: 16},
		"cannot be negative":                {MinGivens: -1},
		"81 givens or more":                 {MinGivens: 81},
		"at least 30 givens and at most 29": {MinGivens: 30, MaxGivens: 29},
		"more than 40":                      {MinGivens: 41, Minimal: true},
		"unknown symmetry":                  {Symmetry: 8},
		"unknown technique":                 {Technique: new(grade.Technique(62))},
		"the hardest rate 11.9":             {MinRating: 120},
		"at least 5.0 and at most 4.0":      {MinRating: 50, MaxRating: 40},
		"no step on the scale rates 0.9":    {MaxRating: 9},
		"rates 1.3 to 1.4":                  {MinRating: 13, MaxRating: 14},
		"rates 6.3 to 6.4":                  {MinRating: 63, MaxRating: 64},
		"3.8 (hard), not 1.0 to 1.4":        ofLevel(grade.Easy, generate.Order{Technique: new(grade.Swordfish)}),
		"not 8.0 or more":                   ofLevel(grade.Extreme, generate.Order{Technique: new(grade.XWing)}),
		"effort of 0.3 or less":             {MaxEffort: 0.3},
		"not NaN":                           {MinEffort: math.NaN()},
		"at least 2 and at most 1":          {MinEffort: 2, MaxEffort: 1},
	} {
		if _, err := generate.New(order, generate.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q", order, err, want)
		}
	}
}

func TestGivensAreRefusedExactlyWhenOrbitsCannotAddUp(t *testing.T) {
	for _, s := range sudoku.AllSymmetries() {
		reachable := [sudoku.Cells + 1]bool{0: true}
		for _, orbit := range s.Orbits() {
			for sum := sudoku.Cells; sum >= len(orbit); sum-- {
				reachable[sum] = reachable[sum] || reachable[sum-len(orbit)]
			}
		}
		for fewest := 17; fewest <= 80; fewest++ {
			possible := false
			for most := fewest; most <= 80; most++ {
				possible = possible || reachable[most]
				if err := (generate.Order{Symmetry: s, MinGivens: fewest, MaxGivens: most}).Validate(); (err == nil) != possible {
					t.Fatalf("%s with %d to %d givens: %v", s, fewest, most, err)
				}
			}
		}
	}
}

func TestTheLightestPuzzlesCanBeOrderedByEffort(t *testing.T) {
	for _, p := range take(t, 20, generate.Order{MinGivens: 80}, generate.Options{}, 1) {
		if err := (generate.Order{MaxEffort: p.Grade.Effort}).Validate(); err != nil {
			t.Errorf("%+v exists, but: %v", p, err)
		}
	}
}

func TestFitsLooksAtEveryField(t *testing.T) {
	p := take(t, 1, generate.Order{Technique: new(grade.NakedPair), MinGivens: 41, MaxGivens: 41, Symmetry: sudoku.Mirror}, generate.Options{}, 1)[0]
	for _, order := range []generate.Order{
		{MinRating: 31}, {MaxRating: 29}, {MinGivens: 42}, {MaxGivens: 40}, {Symmetry: sudoku.Flip}, {Minimal: true},
		{Technique: new(grade.XWing)}, {MinEffort: p.Grade.Effort * 1.1}, {MaxEffort: p.Grade.Effort * 0.9},
	} {
		if order.Fits(p) {
			t.Errorf("%+v fits %+v", p, order)
		}
	}
	if p.Grade.Exact = false; (generate.Order{MinRating: 30}).Fits(p) {
		t.Error("a lower bound fits a rating")
	}
}
