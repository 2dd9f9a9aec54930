package handlers

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// sampler holds a puzzle of each level, from easy to extreme.
var sampler = []string{
	"..78.9......3....9......43.......37..38......6......4..6.9.8...49...3.5..2.65....",
	"1......73...7.3..1...2.948.78.1......9.58.....21..7...974......85.9.4.....3......",
	"...47.9....426..1....9..8...286.3.4...........69....3..4..2......1..9..22..84.7..",
	"52..3.8.1.89...27..........376..1....91.2.7....56.........9...2.32.5....7.....1..",
	"6.......5.3.71.6...975...2.37....96..4...9...2.......4.2...........7..3.4.39..1.2",
	"74....2.8865.1..94.............2.9..471..........7....6.4..5..7.8.......25..81.49",
}

func idOfText(puzzle string) string {
	return canon.IDOf(canon.Minlex(sudoku.MustParse(puzzle))).String()
}

// addUngraded enters the puzzles from the source "sampler".
func (site *testSite) addUngraded(texts ...string) {
	site.t.Helper()
	var puzzles []engine.NewPuzzle
	for _, text := range texts {
		puzzles = append(puzzles, engine.NewPuzzle{Grid: sudoku.MustParse(text)})
	}
	if _, err := site.engine.Add(site.t.Context(), "sampler", puzzles); err != nil {
		site.t.Fatal(err)
	}
}

func (site *testSite) gradeEverything() {
	site.t.Helper()
	if err := site.engine.GradeBacklog(site.t.Context(), 0, 1, func(int) {}); err != nil {
		site.t.Fatal(err)
	}
}

type listed struct {
	Puzzles  []puzzleJSON `json:"puzzles"`
	Next     *string      `json:"next_cursor"`
	Previous *string      `json:"previous_cursor"`
}

// places says which of the sampler's puzzles are listed.
func (l listed) places() []int {
	places := []int{}
	for _, p := range l.Puzzles {
		places = append(places, slices.Index(sampler, p.Puzzle.String()))
	}
	return places
}

func TestThePuzzleAPI(t *testing.T) {
	t.Parallel()
	site := newTestSite(t)
	list := func(query string) listed { return decode[listed](t, site.get("/api/v1/puzzles?"+query), http.StatusOK) }
	site.addUngraded(sampler[:5]...)
	site.gradeEverything()
	site.addUngraded(sampler[5])

	for query, want := range map[string][]int{
		"":                                   {0, 1, 2, 3, 4, 5},
		"sort=newest&level=":                 {5, 4, 3, 2, 1, 0},
		"sort=-rating&min_rating=0.5":        {4, 3, 2, 1, 0},
		"level=hard":                         {2},
		"level=hard&min_rating=5":            {},
		"level=extreme":                      {},
		"min_rating=2.3&max_rating=4.2":      {1, 2, 3},
		"min_rating=2.31&max_rating=4.19":    {2},
		"max_rating=0":                       {},
		"max_givens=23":                      {0},
		"technique=x-wing&hardest=x-wing":    {2},
		"symmetry=rotate180":                 {},
		"symmetry=none&minimal=true&limit=2": {0, 1},
		"source=sampler&sort=rating":         {0, 1, 2, 3, 4, 5},
		"source=" + url.QueryEscape("'; --"): {},
	} {
		if got := list(query).places(); !slices.Equal(got, want) {
			t.Errorf("%s lists %v, want %v", query, got, want)
		}
	}

	first := list("sort=rating&limit=4")
	second := list("sort=rating&limit=4&cursor=" + *first.Next)
	back := list("sort=rating&limit=4&cursor=" + *second.Previous)
	if first.Previous != nil || second.Next != nil || back.Previous != nil || *back.Next != *first.Next ||
		!slices.Equal(second.places(), []int{4, 5}) || !slices.Equal(back.places(), first.places()) {
		t.Errorf("pages %+v, %+v and back to %+v", first, second, back)
	}
	if second.Puzzles[1].gradeJSON != (gradeJSON{}) {
		t.Errorf("an ungraded puzzle has %+v", second.Puzzles[1].gradeJSON)
	}

	one := decode[puzzleJSON](t, site.get("/api/v1/puzzles/"+idOfText(sampler[2])), http.StatusOK)
	if one.Rating.String() != "3.2" || one.Level.String() != "hard" || !*one.RatingExact || one.Solution.Givens() != 81 || *one.Effort <= 0 {
		t.Errorf("got %+v", one)
	}
	if got := decode[puzzleJSON](t, site.get("/api/v1/puzzles/random?level=hard"), http.StatusOK); got.ID != one.ID {
		t.Errorf("picked %+v", got)
	}
	stats := decode[statsJSON](t, site.get("/api/v1/stats"), http.StatusOK)
	if stats.Total != 6 || stats.Ungraded != 1 || len(stats.Levels) != 6 || stats.Levels[*one.Level] != 1 || stats.Techniques[*one.Hardest] == 0 {
		t.Errorf("stats %+v", stats)
	}
	for path, want := range map[string]string{
		"/api/v1/sources": `"name":"sampler","credit":"","licence":"","puzzles":6`,
		"/api/v1/puzzles/" + idOfText(sampler[4]) + "/steps": `"chains":[{`,
		"/metrics": `sudokudb_puzzles{level="hard"} 1`,
	} {
		if got := site.get(path); got.status != http.StatusOK || !strings.Contains(got.body, want) {
			t.Errorf("%s: %d %.300s", path, got.status, got.body)
		}
	}
	for _, path := range []string{"/puzzles/random?level=extreme", "/puzzles/0000000000000000", "/nothing"} {
		decode[problem](t, site.get(apiPrefix+path), http.StatusNotFound)
	}
	if got := decode[problem](t, site.get("/api/v1/puzzles?cursor="+*first.Next), http.StatusBadRequest); got.Parameter != "cursor" {
		t.Errorf("another order's cursor: %+v", got)
	}
}

func TestABadParameterIsNamed(t *testing.T) {
	t.Parallel()
	site := newTestSite(t)
	for _, query := range []string{
		"level=tricky", "level=easy&level=hard", "colour=easy", "min_rating=x", "max_rating=NaN", "min_rating=-1", "min_rating=5&max_rating=4",
		"min_givens=2.5", "max_givens=82", "max_effort=1e9", "symmetry=round", "minimal=maybe", "technique=guess", "sort=size",
		"limit=0", "limit=101", "cursor=AAAAAAAAAAAAAAAA", "source=%00", "source=%ff", "source=%zz", "source=" + strings.Repeat("x", 201),
	} {
		name, _, _ := strings.Cut(query, "=")
		for _, route := range []string{"/api/v1/puzzles?", "/api/v1/puzzles/random?"} {
			got := site.get(route + query)
			if p := decode[problem](t, got, http.StatusBadRequest); p.Parameter != name || !strings.HasPrefix(p.Detail, name) ||
				got.header.Get("Content-Type") != "application/problem+json" || got.header.Get("Access-Control-Allow-Origin") != "*" {
				t.Errorf("%s%s: %+v", route, query, got)
			}
		}
	}
	for _, path := range []string{"/puzzles/short", "/puzzles/%00", "/puzzles/%ff/steps"} {
		decode[problem](t, site.get(apiPrefix+path), http.StatusBadRequest)
	}
}
