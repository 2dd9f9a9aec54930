package handlers

import (
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/anneal"
	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/handlers/browsertest"
	"github.com/sudokudb/sudokudb/store/storetest"
)

var labPuzzle = sudoku.MustParse("........1.....2.3..45.612..........4.7.3....58.6.74.......974...24.5.6.37........")

// stockLab adds the puzzle, and returns the path that anneals it.
func stockLab(site *testSite) string {
	site.t.Helper()
	if _, err := site.engine.Add(site.t.Context(), "test", []engine.NewPuzzle{{Grid: labPuzzle}}); err != nil {
		site.t.Fatal(err)
	}
	return "/lab?puzzle=" + canon.IDOf(canon.Minlex(labPuzzle)).String()
}

func TestLabPlotsTheExperimentAndARun(t *testing.T) {
	site := newTestSite(t)
	if got := site.get("/lab"); got.status != http.StatusOK || strings.Count(got.body, `class="plot"`) != 6 || !strings.Contains(got.body, "Lewis (2007)") {
		t.Errorf("%d: %s", got.status, got.body)
	}
	for path, status := range map[string]int{"/lab?puzzle=": 404, "/lab?puzzle=0000000000000000": 404, "/lab?puzzle=%22%3E%3Cb%3E": 400, "/lab?puzzle=&seed=-1": 400} {
		if got := site.get(path); got.status != status || !strings.Contains(got.body, `role="alert"`) || strings.Contains(got.body, "<b>") {
			t.Errorf("%s: %d, want %d: %.2000s", path, got.status, status, got.body)
		}
	}

	path := stockLab(site) + "&seed=1"
	got := site.get(path)
	outcome := regexp.MustCompile(`Solved in [\d,]+ moves and (\d+) reheat`).FindStringSubmatch(got.body)
	if outcome == nil || outcome[1] == "0" || !strings.Contains(got.body, solve.Solve(labPuzzle).Solution.String()) {
		t.Fatalf("this seed should solve it after a reheat: %v, status %d", outcome, got.status)
	}
	if marks := strings.Count(got.body, `class="mark"`); strconv.Itoa(marks/2) != outcome[1] {
		t.Errorf("%d marks on two plots, for %s reheats", marks, outcome[1])
	}
	if site.get(path).body != got.body || site.get("/lab?puzzle=&seed=1").body != got.body {
		t.Error("one seed and one puzzle should give one run")
	}
}

func TestOnlyRunsCountAgainstTheCostlyRate(t *testing.T) {
	site := serveTestSite(t, engine.New(storetest.New(t), engine.Config{}), Config{CostlyRate: Rate{PerSecond: 0.001, Burst: 1}})
	path := stockLab(site)
	statuses := fmt.Sprint(site.get("/lab").status, site.get(path).status, site.get(path).status,
		site.do(http.MethodPost, "/api/v1/solve", "{}").status, site.get("/lab").status)
	if statuses != "200 200 429 429 200" {
		t.Error(statuses)
	}
}

func TestSolveAPI(t *testing.T) {
	site := newTestSite(t)
	post := func(body string) answer { return site.do(http.MethodPost, "/api/v1/solve", body) }
	const impossible = `"cells": [1,2,0,0, 0,0,3,0, 0,0,0,3, 0,0,0,0]`
	puzzle := `"puzzle": "` + labPuzzle.String() + `"`
	for fields, want := range map[string]string{
		puzzle + `, "seed": 1`:                                             "solved lewis unknown",
		puzzle + `, "method": "exact"`:                                     "solved exact unique",
		impossible + `, "max_moves": 1000`:                                 "unsolved lewis unknown",
		impossible + `, "method": "exact"`:                                 "unsolved exact none",
		`"method": "exact", "puzzle": "` + strings.Repeat("0 ", 256) + `"`: "solved exact multiple",
	} {
		got := decode[anneal.Report](t, post("{"+fields+"}"), http.StatusOK)
		if fmt.Sprintf("%s %s %s", got.Status, got.Method, got.Solutions) != want ||
			(got.Order == 3 && fmt.Sprint(got.Cells) != fmt.Sprint([sudoku.Cells]sudoku.Digit(solve.Solve(labPuzzle).Solution))) {
			t.Errorf("%s: %+v, want %s", fields, got, want)
		}
	}
	for fields, want := range map[string]string{
		``:                         "either as puzzle or as cells",
		puzzle + ", " + impossible: "either as puzzle or as cells",
		`"cells": [1, 2, 3]`:       "3 cells, need 16, 81, 256 or 625",
		`"cells": [9,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0]`: "9 at r1c1 is out of range",
		`"cells": [1,1,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0]`: "1 stands twice in row 1",
		puzzle + `, "method": "ants"`:                   "unknown method",
		puzzle + `, "max_moves": 30000001`:              "from 1 to 30000000",
	} {
		if got := decode[problem](t, post("{"+fields+"}"), http.StatusBadRequest); !strings.Contains(got.Detail, want) {
			t.Errorf("%s: %q, want %q", fields, got.Detail, want)
		}
	}
}

func TestLabInABrowser(t *testing.T) {
	b := browsertest.New(t)
	site := newTestSite(t)
	path := stockLab(site) + "&seed=1"
	b.Open(site.URL + path)
	b.WaitText("#play", "Pause")
	b.Fill("#moment", "0")
	b.WaitText("#play", "Play")
	if b.Text("#cost") == "0" || b.Count(".clashing") == 0 {
		t.Error("a run should begin with clashes")
	}
	b.Audit("lab")
	b.Fill("#moment", browsertest.Eval[string](b, `String(document.querySelector("#moment").max - 3)`))
	b.Click("#play")
	b.WaitText("#play", "Replay")
	if b.Text("#cost") != "0" || b.Count(".clashing") != 0 {
		t.Error("a solved run should end with none")
	}

	b.DisableScripts()
	b.Open(site.URL + "/lab")
	if status := b.Follow(".lab-choose button"); status != http.StatusOK || b.Count(".lab-run .plot") != 2 {
		t.Errorf("without scripts: status %d", status)
	}
}
