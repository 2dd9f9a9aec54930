package handlers

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/handlers/browsertest"
)

// shownTransform applies a transform as the API's description says to.
type shownTransform struct {
	Transpose             bool
	Rows, Columns, Digits [9]int
}

func (s shownTransform) apply(g sudoku.Grid) (result sudoku.Grid) {
	for c := range sudoku.Cell(sudoku.Cells) {
		row, column := s.Rows[c.Row()]-1, s.Columns[c.Column()]-1
		if s.Transpose {
			row, column = column, row
		}
		if d := g[sudoku.CellAt(row, column)]; d != 0 {
			result[c] = sudoku.Digit(s.Digits[d-1])
		}
	}
	return result
}

type lookedUp struct {
	Solutions   string
	Clashes     []json.RawMessage
	Differences []string
	Level       string
	Match       *puzzleJSON
	Transform   *shownTransform
	Directions  []string
	Near        []struct {
		puzzleJSON
		Misprint  engine.Misprint
		Transform shownTransform
	}
}

func TestLookupSeesThroughDisguisesAndMisprints(t *testing.T) {
	t.Parallel()
	site := newTestSite(t)
	site.addUngraded(sampler[:5]...)
	lookUp := func(g sudoku.Grid) lookedUp {
		return decode[lookedUp](t, site.get("/api/v1/lookup?puzzle="+g.String()), http.StatusOK)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for _, text := range sampler[:5] {
		entry := sudoku.MustParse(text)
		disguised := sudoku.RandomTransform(rng).Apply(entry)
		if got := lookUp(disguised); got.Solutions != "unique" || got.Match == nil || got.Match.Puzzle != entry ||
			got.Transform.apply(disguised) != entry || len(got.Near) != 0 || got.Level == "" {
			t.Fatalf("%s: %+v", disguised, got)
		}
		solution := solve.Solve(disguised).Solution
		for range 8 {
			// A given is lost, or a right one added, or a wrong one, which may clash.
			misprinted, cell := disguised, sudoku.Cell(rng.IntN(sudoku.Cells))
			want := engine.Misprint{Cell: cell, Digit: disguised[cell], Missing: disguised[cell] != 0}
			if misprinted[cell] = 0; !want.Missing {
				want.Digit = []sudoku.Digit{solution[cell], solution[cell]%9 + 1}[rng.IntN(2)]
				misprinted[cell] = want.Digit
			}
			got := lookUp(misprinted)
			if got.Match != nil || len(got.Near) != 1 || got.Near[0].Misprint != want || got.Near[0].Transform.apply(disguised) != entry ||
				got.Solutions != solve.Solve(misprinted).Verdict.String() ||
				(len(got.Clashes) > 0) != misprinted.HasClash() || (len(got.Differences) > 0) != want.Missing {
				t.Fatalf("%s with %+v: %+v", disguised, want, got)
			}
		}
	}

	var turned sudoku.Grid
	for c, d := range sudoku.MustParse(sampler[0]) {
		turned[sudoku.CellAt(c%9, 8-c/9)] = [10]sudoku.Digit{0, 1, 2, 4, 3, 5, 6, 7, 8, 9}[d]
	}
	if got := strings.Join(lookUp(turned).Directions, " "); got != "Turn it a quarter anticlockwise. Relabel the digits: 3→4, 4→3." {
		t.Errorf("directions: %s", got)
	}
	if got := lookUp(sudoku.MustParse(sampler[5])); got.Match != nil || got.Transform != nil || got.Level != "extreme" {
		t.Errorf("a stranger: %+v", got)
	}
	if empty, full := lookUp(sudoku.Grid{}), lookUp(solve.Solve(turned).Solution); empty.Solutions != "multiple" || full.Solutions != "unique" {
		t.Errorf("empty: %+v; full: %+v", empty, full)
	}
	for text, reason := range map[string]string{"": "empty", "hello": "no grid", sampler[0][1:]: "80", sampler[0] + "\n" + sampler[1]: "more than one"} {
		if got := decode[problem](t, site.get("/api/v1/lookup?puzzle="+url.QueryEscape(text)), http.StatusBadRequest); !strings.Contains(got.Detail, reason) {
			t.Errorf("%q: %+v", text, got)
		}
	}
	if got := site.sendForm("/check", url.Values{"puzzle": {"</textarea><b>"}}); got.status != http.StatusBadRequest || strings.Contains(got.body, "<b>") {
		t.Errorf("markup: %+v", got)
	}
}

func TestCheckingAProofInABrowser(t *testing.T) {
	b := browsertest.New(t)
	site := newTestSite(t)
	site.addUngraded(sampler[2])
	misprinted := sudoku.MustParse(sampler[2])
	misprinted[3] = 0
	b.Open(site.URL + "/check")
	b.Fill("textarea", misprinted.String())
	b.Follow("main form button")
	b.WaitText(".notice", "more than one solution")
	b.WaitText(".comparison h3", "This is puzzle "+idOfText(sampler[2])+" without the 4 at r1c4.")
	b.Audit("check")
}
