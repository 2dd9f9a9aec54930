package handlers

import (
	"html"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store/storetest"
)

// Generated puzzles: one of hidden singles alone, and one whose hardest step is an XY-chain.
var (
	singlesPuzzle = sudoku.MustParse("1.7..2.8.42...6...5...38....4....5....65.12....5....6....91...7...3...58.7.6..4.2")
	chainPuzzle   = sudoku.MustParse("....1.42..9...263....5.3...13..8......6...3......6..78...9.6....847...5..15.3....")
)

func pagePath(g sudoku.Grid) string { return "/puzzles/" + canon.IDOf(canon.Minlex(g)).String() }

// shelve grades puzzles and adds them.
func (site *testSite) shelve(source string, grids ...sudoku.Grid) {
	site.t.Helper()
	var puzzles []engine.NewPuzzle
	for _, g := range grids {
		graded, err := grade.Rate(site.t.Context(), g, grade.Options{Budget: grade.QuickBudget})
		if err != nil {
			site.t.Fatal(err)
		}
		puzzles = append(puzzles, engine.NewPuzzle{Grid: g, Grade: &graded})
	}
	if _, err := site.engine.Add(site.t.Context(), source, puzzles); err != nil {
		site.t.Fatal(err)
	}
}

func seededSymmetricPuzzles(count int) []sudoku.Grid {
	rng := rand.New(rand.NewPCG(7, 7))
	grids := make([]sudoku.Grid, count)
	for i := range grids {
		reduction := solve.Reduction{Puzzle: solve.RandomGrid(rng), Symmetry: sudoku.Rotate180}
		for _, c := range rng.Perm(sudoku.Cells) {
			reduction.Order = append(reduction.Order, sudoku.Cell(c))
		}
		solve.Minimize(&reduction)
		grids[i] = reduction.Puzzle
	}
	return grids
}

func (site *testSite) pageText(path string, status int) string {
	site.t.Helper()
	page := site.get(path)
	if page.status != status {
		site.t.Fatalf("%s: status %d, want %d\n%s", path, page.status, status, page.body)
	}
	return page.body
}

// captured returns the first group of every match, as a browser would read it.
func captured(pattern, page string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	return found
}

func TestPublicPagesOfAnEmptyCatalogue(t *testing.T) {
	site := newTestSite(t)
	for path, want := range map[string]string{
		"/": "None yet", "/puzzles": "The catalogue is empty", "/stats": "nothing to count",
		"/puzzles?level=easy": "The catalogue is empty",
		"/techniques":         "Swordfish", "/techniques/nested-chain": "No puzzle in this catalogue needs it",
		"/techniques/jellyfish": "A worked example", "/api": "curl &#39;" + site.URL + "/api/v1/stats",
	} {
		if !strings.Contains(site.pageText(path, http.StatusOK), want) {
			t.Errorf("%s does not say %q", path, want)
		}
	}
}

func TestAnEmptyResultSaysWhichFilterToLoosen(t *testing.T) {
	site := newTestSite(t)
	site.shelve("ours", singlesPuzzle, chainPuzzle)
	page := site.pageText("/puzzles?level=easy&max_givens=17&source=ours", http.StatusOK)
	got := captured(`href="([^"]*)">Drop`, page)
	if want := []string{"/puzzles?level=easy&source=ours"}; !slices.Equal(got, want) {
		t.Errorf("it offers %q, want %q", got, want)
	}
	if page := site.pageText("/puzzles?level=extreme&max_givens=17", http.StatusOK); !strings.Contains(page, "any one filter is not enough") {
		t.Error("two filters that each match nothing are not explained")
	}
}

func TestUngradedPuzzlesAreListedAndAccountedFor(t *testing.T) {
	site := newTestSite(t)
	if _, err := site.engine.Add(t.Context(), "ours", []engine.NewPuzzle{{Grid: singlesPuzzle}}); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"/puzzles": "Not graded yet", "/puzzles?level=easy": "Waiting for a grade: 1 puzzle",
		"/stats": "Waiting for a grade</dt><dd>1<", pagePath(singlesPuzzle): "Why it is easy",
	} {
		if !strings.Contains(site.pageText(path, http.StatusOK), want) {
			t.Errorf("%s does not say %q", path, want)
		}
	}
}

func TestBadAddressesOfPagesAreExplained(t *testing.T) {
	site := newTestSite(t)
	site.shelve("ours", singlesPuzzle)
	for _, c := range []struct {
		path   string
		status int
		says   string
	}{
		{"/puzzles?level=tricky", http.StatusBadRequest, "level: unknown level"},
		{"/puzzles?min_rating=5&max_rating=2", http.StatusBadRequest, "min_rating"},
		{"/puzzles?cursor=cut", http.StatusBadRequest, "cursor"},
		{"/puzzles/random?symmetry=round", http.StatusBadRequest, "unknown symmetry"},
		{"/puzzles/abc", http.StatusNotFound, "not a puzzle"},
		{pagePath(chainPuzzle), http.StatusNotFound, "has no puzzle"},
		{pagePath(singlesPuzzle) + "/steps?step=99", http.StatusBadRequest, "steps 1 to 53"},
		{pagePath(singlesPuzzle) + "?solution=perhaps", http.StatusBadRequest, "true or false"},
		{"/techniques/guessing", http.StatusNotFound, "no technique called"},
	} {
		if !strings.Contains(site.pageText(c.path, c.status), c.says) {
			t.Errorf("%s does not say %q", c.path, c.says)
		}
	}
}

func TestTheSolutionIsHiddenUntilAskedFor(t *testing.T) {
	site := newTestSite(t)
	site.shelve("ours", singlesPuzzle)
	solution := solve.Solve(singlesPuzzle).Solution.String()
	for query, want := range map[string]bool{"": false, "?solution=true": true} {
		if got := strings.Contains(site.pageText(pagePath(singlesPuzzle)+query, http.StatusOK), solution); got != want {
			t.Errorf("with %q the page holds the solution: %t", query, got)
		}
	}
}

func TestEachBarOfTheStatsLeadsToWhatItCounts(t *testing.T) {
	site := newTestSite(t)
	site.shelve("ours", seededSymmetricPuzzles(40)...)
	page := site.pageText("/stats", http.StatusOK)
	for _, bar := range []string{
		`href="(/puzzles\?[^"]*)" class="[^"]*"><span>.*?<span>(\d+)</span>`,
		`href="(/puzzles\?[^"]*)" class="[^"]*"><title>[^<]*: (\d+)</title>`,
		`class="heat-\d" href="([^"]*)">(\d+)<`,
	} {
		matches := regexp.MustCompile(bar).FindAllStringSubmatch(page, -1)
		if len(matches) < 6 {
			t.Fatalf("%d bars match %s", len(matches), bar)
		}
		for _, match := range matches {
			list := site.pageText(html.UnescapeString(match[1])+"&limit=100", http.StatusOK)
			if got := strconv.Itoa(strings.Count(list, `class="card"`)); got != match[2] {
				t.Errorf("%s lists %s puzzles, and its bar counts %s", match[1], got, match[2])
			}
		}
	}
}

func TestTheAPIPageHasEveryOperation(t *testing.T) {
	page := newTestSite(t).pageText("/api", http.StatusOK)
	document, err := description()
	if err != nil {
		t.Fatal(err)
	}
	for path, item := range document.Paths.Map() {
		for method, operation := range item.Operations() {
			if !strings.Contains(page, `id="`+operation.OperationID+`"`) {
				t.Errorf("%s %s is missing", method, path)
			}
		}
	}
}

func TestAPrivateCatalogueShowsNoPuzzlesOnItsPages(t *testing.T) {
	site := serveTestSite(t, engine.New(storetest.New(t), engine.Config{}), Config{Private: true})
	site.shelve("ours", singlesPuzzle)
	if strings.Contains(site.pageText("/", http.StatusOK), "/puzzles") {
		t.Error("the home page links to the catalogue")
	}
	if !strings.Contains(site.get("/", site.signedIn()...).body, pagePath(singlesPuzzle)) {
		t.Error("an admin's home page lacks the catalogue")
	}
	if strings.Contains(site.pageText("/api", http.StatusOK), pagePath(singlesPuzzle)) {
		t.Error("the API page names a puzzle")
	}
	for _, path := range []string{"/puzzles", "/puzzles/random", pagePath(singlesPuzzle), pagePath(singlesPuzzle) + "/steps", "/techniques/hidden-single", "/stats"} {
		if got := site.get(path); got.status == http.StatusOK || strings.HasPrefix(got.header.Get("Location"), "/puzzles/") {
			t.Errorf("%s is open", path)
		}
	}
	if got := site.get("/api/v1/hint?puzzle=" + singlesPuzzle.String()); got.status != http.StatusOK {
		t.Errorf("a hint gets %d, so the dailies have none", got.status)
	}
}
