package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/store/storetest"
)

// newsroom is an engine on a database of its own, with a clock that the test sets.
type newsroom struct {
	*Engine
	t     *testing.T
	url   string
	clock atomic.Int64
	rng   *rand.Rand
}

// newNewsroom starts at noon on Monday 4 January 2027.
func newNewsroom(t *testing.T) *newsroom {
	t.Parallel()
	n := &newsroom{t: t, url: storetest.URL(t), rng: rand.New(rand.NewPCG(5, 5))}
	n.setClock(onDate("2027-01-04").Time().Add(12 * time.Hour))
	n.Engine = n.anotherProcess()
	return n
}

func (n *newsroom) anotherProcess() *Engine {
	return New(storetest.Open(n.t, n.url), Config{Now: func() time.Time { return time.Unix(n.clock.Load(), 0) }})
}

func (n *newsroom) setClock(now time.Time) { n.clock.Store(now.Unix()) }

func (n *newsroom) passDays(days int) { n.setClock(n.Now().Add(time.Duration(days) * 24 * time.Hour)) }

func onDate(text string) calendar.Date {
	d, err := calendar.ParseDate(text)
	if err != nil {
		panic(err)
	}
	return d
}

func (n *newsroom) check(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Fatal(err)
	}
}

func (n *newsroom) wantError(err error, words string) {
	n.t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		n.t.Fatalf("got %v, want an error with %q", err, words)
	}
}

// freshPuzzle makes a proper puzzle with enough givens to be graded at once.
func (n *newsroom) freshPuzzle(symmetry sudoku.Symmetry) sudoku.Grid {
	r := solve.Reduction{Puzzle: solve.RandomGrid(n.rng), Symmetry: symmetry, Floor: 34 + n.rng.IntN(10)}
	for _, cell := range n.rng.Perm(sudoku.Cells) {
		r.Order = append(r.Order, sudoku.Cell(cell))
	}
	solve.Minimize(&r)
	return r.Puzzle
}

// stockUp adds real puzzles under made-up grades, which is all that planning looks at.
func (n *newsroom) stockUp(source string, count int, symmetry sudoku.Symmetry, levels ...grade.Level) {
	n.t.Helper()
	var puzzles []NewPuzzle
	for _, level := range levels {
		lowest, highest := level.Range()
		for range count {
			g := grade.Grade{Rating: lowest + grade.Rating(n.rng.IntN(int(min(highest-lowest, 3))+1)), Exact: true, Effort: 0.5 + n.rng.Float64()}
			puzzles = append(puzzles, NewPuzzle{n.freshPuzzle(symmetry), &g})
		}
	}
	_, err := n.Add(n.t.Context(), source, puzzles)
	n.check(err)
}

func (n *newsroom) stockTheWeek(count int) {
	n.stockUp("stock", count, sudoku.Rotate180, grade.Easy, grade.Medium, grade.Hard, grade.Expert, grade.Diabolical)
}

func everyDay(rule *Rule) Week { return Week{rule, rule, rule, rule, rule, rule, rule} }

func (n *newsroom) createSeries(slug, zone, at string, rules Week) *Series {
	n.t.Helper()
	s, err := n.CreateSeries(n.t.Context(), SeriesSettings{slug, "The " + slug, zone, at, 30, rules})
	n.check(err)
	return s
}

func (n *newsroom) series(slug string) *Series {
	n.t.Helper()
	s, err := n.Series(n.t.Context(), slug)
	n.check(err)
	return s
}

func (n *newsroom) plan(slug string, days int) PlanReport {
	n.t.Helper()
	report, err := n.Plan(n.t.Context(), slug, days)
	n.check(err)
	return report
}

// planned returns a date's puzzle, out or not, or nil.
func (n *newsroom) planned(slug, date string) *Publication {
	n.t.Helper()
	days, err := n.PlannedDays(n.t.Context(), n.series(slug), onDate(date), onDate(date))
	n.check(err)
	return days[0].Current()
}

func (n *newsroom) today(slug string) Today {
	n.t.Helper()
	today, err := n.Today(n.t.Context(), n.series(slug))
	n.check(err)
	return today
}

func TestANewDatabaseHasTheDefaultSeries(t *testing.T) {
	n := newNewsroom(t)
	want := DefaultSeriesSettings()
	want.Slug, want.Name = "daily", "Daily Sudoku"
	gotJSON, _ := json.Marshal(n.series("daily").SeriesSettings)
	wantJSON, _ := json.Marshal(want)
	if string(gotJSON) != string(wantJSON) || !strings.Contains(string(gotJSON), `"sunday":{"level":"diabolical","symmetry":"rotate180"}`) {
		t.Errorf("got %s\nwant %s", gotJSON, wantJSON)
	}
}

func TestBadSeriesSettingsNameTheCause(t *testing.T) {
	for change, want := range map[string]string{
		`{"slug": "Two Words"}`:                                  "slug:",
		`{"slug": "new"}`:                                        "slug:",
		`{"name": "a\u0000b"}`:                                   "name:",
		`{"time_zone": "Local"}`:                                 "unknown time zone",
		`{"time_zone": "Europe//London"}`:                        "unknown time zone",
		`{"rules": []}`:                                          "an object with a rule",
		`{"release_time": "24:00"}`:                              "release_time:",
		`{"days_ahead": 0}`:                                      "days_ahead:",
		`{"rules": {"funday": null}}`:                            "not a weekday",
		`{"rules": {"monday": {"grade": "easy"}}}`:               "grade",
		`{"rules": {"monday": {"level":"easy","min_rating":3}}}`: "monday: no rating",
		`{"rules": {"friday": {"max_givens": 16}}}`:              "friday: givens",
		`{"rules": {"friday": {"min_effort": -1}}}`:              "friday: effort",
		`{"rules": {"friday": {"sources": [""]}}}`:               "friday: sources",
	} {
		settings := DefaultSeriesSettings()
		settings.Slug, settings.Name = "a", "A"
		err := json.Unmarshal([]byte(change), &settings)
		if err == nil {
			_, err = settings.stored()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", change, err, want)
		}
	}
}

func TestChangingASeriesLeavesThePlanUnlessAsked(t *testing.T) {
	n := newNewsroom(t)
	n.stockTheWeek(8)
	n.plan("daily", 15)
	_, err := n.Pin(t.Context(), "daily", onDate("2027-01-18"), n.freshPuzzle(sudoku.NoSymmetry).String())
	n.check(err)
	published, tuesday, monday := n.planned("daily", "2027-01-04"), n.planned("daily", "2027-01-05"), n.planned("daily", "2027-01-11")
	update := func(replan bool, change string) {
		_, err := n.UpdateSeries(t.Context(), "daily", replan, func(s *SeriesSettings) error { return json.Unmarshal([]byte(change), s) })
		n.check(err)
	}

	update(false, `{"release_time": "18:00", "time_zone": "Europe/Berlin", "rules": {"monday": {"level": "hard"}}}`)
	if got := n.planned("daily", "2027-01-11"); got.Puzzle.ID != monday.Puzzle.ID || got.ReleaseAt.Hour() != 17 {
		t.Errorf("the next Monday has %s at %s", got.Puzzle.ID, got.ReleaseAt)
	}
	if got := n.today("daily").Current(); got == nil || got.Puzzle.ID != published.Puzzle.ID {
		t.Error("a later release time took back a published puzzle")
	}

	update(true, `{"rules": {"monday": null}}`)
	if n.planned("daily", "2027-01-11") != nil || n.planned("daily", "2027-01-18") == nil || n.planned("daily", "2027-01-04") == nil ||
		n.planned("daily", "2027-01-05").Puzzle.ID != tuesday.Puzzle.ID {
		t.Error("planning again must take back the planner's coming Mondays, and nothing else")
	}
}

func TestOnlyASeriesThatPublishedNothingCanBeDeleted(t *testing.T) {
	n := newNewsroom(t)
	n.stockTheWeek(2)
	n.createSeries("evening", "UTC", "20:00", everyDay(&Rule{}))
	n.plan("daily", 1)
	n.plan("evening", 3)
	n.wantError(n.DeleteSeries(t.Context(), "daily"), "has published")
	n.check(n.DeleteSeries(t.Context(), "evening"))
	if _, err := n.Series(t.Context(), "evening"); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("the deleted series gives %v", err)
	}
}

func TestStockCountsEverySeriesThatDrawsOnARule(t *testing.T) {
	n := newNewsroom(t)
	n.stockUp("stock", 30, sudoku.Rotate180, grade.Easy)
	n.createSeries("weekend", "UTC", "00:00", Week{time.Saturday: {Level: new(grade.Easy)}})
	_, err := n.planAhead(t.Context())
	n.check(err)
	stocks, err := n.Stocks(t.Context())
	n.check(err)

	// Five Mondays and four Saturdays are planned. The Saturdays' rule takes in the Mondays'.
	var got []string
	for _, r := range []RuleStock{stocks[0].Rules[0], stocks[0].Rules[1], stocks[1].Rules[0]} {
		got = append(got, fmt.Sprint(r.Label(), " ", r.Unused, r.Days, r.Low))
	}
	if want := "Mon 21 147 false; Tue, Wed 0 0 true; Sat 21 73 false"; strings.Join(got, "; ") != want {
		t.Errorf("got %q, want %q", strings.Join(got, "; "), want)
	}
	if len(stocks[0].Open) != 31-5 || len(stocks[1].Open) != 0 || stocks[0].Planned != 4 {
		t.Errorf("%+v", stocks)
	}
	orders, err := n.seriesStock(t.Context())
	n.check(err)
	if medium := orders[1]; len(orders) != 6 || medium.Want != 10+2*reserveWeeks || medium.Name != "series/daily/tuesday" {
		t.Errorf("orders: %+v", orders)
	}
}

func TestTheFillJobTriesAgainWhenARuleChanges(t *testing.T) {
	n := newNewsroom(t)
	for range fruitlessTurns {
		_, err := n.store.TakeFillTurn(t.Context(), "series/daily/monday", n.Now(), func() (int, error) { return 0, nil })
		n.check(err)
	}
	_, err := n.UpdateSeries(t.Context(), "daily", false, func(s *SeriesSettings) error {
		s.Rules[time.Monday] = &Rule{Level: new(grade.Easy)}
		return nil
	})
	n.check(err)
	short, err := n.shortSupplies(t.Context())
	n.check(err)
	if slices.ContainsFunc(short, func(s Supply) bool { return s.resting }) {
		t.Error("the new rule is given up on before it was tried")
	}
	jobs, err := n.store.JobCounts(t.Context())
	if !slices.ContainsFunc(jobs, func(c store.JobCount) bool { return c.Kind == fillJob{}.Kind() }) {
		t.Errorf("the fill job was not woken: %v, %v", jobs, err)
	}
}

func TestTheNumberOfSeriesIsLimited(t *testing.T) {
	n := newNewsroom(t)
	for i := range maxSeries - 1 {
		n.createSeries(fmt.Sprint("s", i), "UTC", "00:00", Week{})
	}
	_, err := n.CreateSeries(t.Context(), SeriesSettings{"more", "More", "UTC", "00:00", 30, Week{}})
	n.wantError(err, "at most 100 series")
}
