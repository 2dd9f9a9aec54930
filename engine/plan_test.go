package engine

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

func TestTenYearsOfThreeSeries(t *testing.T) {
	n := newNewsroom(t)
	// All three draw on the same medium and hard puzzles.
	n.stockUp("stock", 600, sudoku.Rotate180, grade.Easy, grade.Expert, grade.Diabolical)
	n.stockUp("stock", 4200, sudoku.Rotate180, grade.Medium)
	n.stockUp("stock", 6000, sudoku.Rotate180, grade.Hard)
	n.stockUp("house", 600, sudoku.Mirror, grade.Extreme)
	islands := everyDay(&Rule{MinRating: 15, MaxRating: 41})
	islands[time.Sunday] = &Rule{Sources: []string{"house"}}
	mountains := everyDay(&Rule{Level: new(grade.Hard), MinEffort: 0.55, MaxGivens: 43})
	mountains[time.Monday], mountains[time.Tuesday] = &Rule{Level: new(grade.Medium), MinGivens: 36}, &Rule{Level: new(grade.Medium)}
	all := []*Series{
		n.series("daily"),
		n.createSeries("islands", "Pacific/Kiritimati", "00:00", islands),
		n.createSeries("mountains", "America/Santiago", "00:30", mountains),
	}

	// Planning a season at a time keeps the rounds few.
	for _, s := range all {
		_, err := n.UpdateSeries(t.Context(), s.Slug, false, func(s *SeriesSettings) error {
			s.DaysAhead = 100
			return nil
		})
		n.check(err)
	}

	start := n.Now()
	seenOut := map[string]canon.ID{}
	planners := []*Engine{n.anotherProcess(), n.anotherProcess(), n.anotherProcess()}
	for step := 0; n.Now().Before(start.AddDate(10, 0, 0)); step++ {
		if step%4 == 3 {
			restarted := &planners[step/4%len(planners)]
			(*restarted).store.Close()
			*restarted = n.anotherProcess()
		}
		var racing sync.WaitGroup
		for _, planner := range planners {
			racing.Go(func() {
				if open, err := planner.planAhead(t.Context()); err != nil || len(open) > 0 {
					t.Errorf("on %s: %v stay open, %v", n.Now(), open, err)
				}
			})
		}
		racing.Wait()
		n.passDays(80 + n.rng.IntN(20))
		dailies, err := n.CurrentDailies(t.Context())
		if err != nil || len(dailies) != len(all) || t.Failed() {
			t.Fatalf("on %s: %d dailies, %v", n.Now(), len(dailies), err)
		}
		for _, p := range dailies {
			seenOut[p.Path()] = p.Puzzle.ID
		}
	}

	ran := map[sudoku.Grid]string{}
	for _, s := range all {
		publications, err := n.AllPublications(t.Context(), s)
		n.check(err)
		if len(publications) < 3653 {
			t.Errorf("%s has %d dates", s.Slug, len(publications))
		}
		for i, p := range publications {
			if want := s.Today(start) + calendar.Date(i); p.Date != want {
				t.Fatalf("%s has %s where %s belongs", s.Slug, p.Date, want)
			}
			rule := s.Rule(p.Date)
			if fromHouse := p.Puzzle.Grade.Level() == grade.Extreme; !rule.Admits(p.Puzzle) || fromHouse != (rule.Sources != nil) {
				t.Fatalf("%s does not fit %s: %+v", p.Path(), rule, p.Puzzle.Grade)
			}
			form := canon.Minlex(p.Puzzle.Grid)
			if earlier, twice := ran[form]; twice {
				t.Fatalf("%s repeats %s", p.Path(), earlier)
			}
			ran[form] = p.Path()
			if id, seen := seenOut[p.Path()]; seen && id != p.Puzzle.ID {
				t.Fatalf("%s changed after its release", p.Path())
			}
		}
	}
	t.Logf("%d dates, all different", len(ran))
}

func TestTheRightPuzzleASecondEitherSideOfRelease(t *testing.T) {
	n := newNewsroom(t)
	n.stockUp("stock", 40, sudoku.NoSymmetry, grade.Easy)
	for i, c := range []struct{ zone, at, date, release string }{
		{"Pacific/Kiritimati", "00:00", "2028-02-29", "2028-02-28T10:00:00Z"},
		{"Pacific/Kiritimati", "00:00", "2028-03-01", "2028-02-29T10:00:00Z"},
		{"Asia/Kathmandu", "06:00", "2028-02-29", "2028-02-29T00:15:00Z"},
		{"America/Santiago", "00:00", "2024-09-08", "2024-09-08T04:00:00Z"}, // skipped
		{"America/Santiago", "00:30", "2024-09-08", "2024-09-08T04:00:00Z"}, // skipped
		{"America/Santiago", "23:30", "2024-04-06", "2024-04-07T02:30:00Z"}, // twice
		{"Europe/Berlin", "02:30", "2027-10-31", "2027-10-31T00:30:00Z"},    // twice
	} {
		release, _ := time.Parse(time.RFC3339, c.release)
		date := onDate(c.date)
		n.setClock(release.Add(-72 * time.Hour))
		s := n.createSeries(fmt.Sprint("s", i), c.zone, c.at, everyDay(&Rule{}))
		n.plan(s.Slug, 5)
		for after, want := range map[time.Duration]calendar.Date{-time.Second: date - 1, 0: date, time.Second: date, 45 * time.Minute: date} {
			n.setClock(release.Add(after))
			today := n.today(s.Slug)
			if got := today.Current(); got == nil || got.Puzzle.ID != n.planned(s.Slug, want.String()).Puzzle.ID {
				t.Errorf("%s at %s, %s after release: %s, want %s", c.zone, c.at, after, today.Date, want)
			}
			_, err := n.ReleasedDay(t.Context(), s, date)
			if errors.Is(err, store.ErrNotFound) != (after < 0) || after < 0 && !today.Until.Equal(release) {
				t.Errorf("%s at %s, %s after release: %v, current until %s", c.zone, c.at, after, err, today.Until)
			}
		}
	}
}

func TestAWeekOfDowntime(t *testing.T) {
	n := newNewsroom(t)
	n.stockTheWeek(15)
	_, err := n.planAhead(t.Context())
	n.check(err)
	before, err := n.AllPublications(t.Context(), n.series("daily"))
	n.check(err)

	n.store.Close()
	n.passDays(7)
	n.Engine = n.anotherProcess()
	for _, want := range before[:8] {
		if day, err := n.ReleasedDay(t.Context(), n.series("daily"), want.Date); err != nil || day.Current().Puzzle.ID != want.Puzzle.ID {
			t.Errorf("%s did not come out as planned: %v", want.Date, err)
		}
	}
	_, err = n.planAhead(t.Context())
	n.check(err)
	after, err := n.AllPublications(t.Context(), n.series("daily"))
	n.check(err)
	samePuzzle := func(a, b Publication) bool { return a.Puzzle.ID == b.Puzzle.ID }
	if len(before) != 31 || len(after) != 38 || !slices.EqualFunc(before, after[:31], samePuzzle) {
		t.Errorf("%d dates became %d, want 31 unchanged and 7 more", len(before), len(after))
	}
}

func TestADateStaysOpenWhenNothingFits(t *testing.T) {
	n := newNewsroom(t)
	n.stockUp("stock", 1, sudoku.Rotate180, grade.Easy)
	n.stockUp("stock", 5, sudoku.NoSymmetry, grade.Easy, grade.Medium)
	bound := n.freshPuzzle(sudoku.Rotate180)
	entry, err := properEntry(bound)
	n.check(err)
	entry.Grade = new(storedGrade(grade.Grade{Rating: 20, Effort: 1}))
	_, err = n.store.Enter(t.Context(), "stock", []store.Arrival{{Entry: entry}})
	n.check(err)

	if report := n.plan("daily", 8); report.Planned != 1 || len(report.Open) != 7 || report.Open[6] != onDate("2027-01-11") {
		t.Errorf("%+v", report)
	}
	n.passDays(1)
	if today := n.today("daily"); today.Current() != nil || today.Absence != "Daily Sudoku has no puzzle for Tuesday 5 January 2027" {
		t.Errorf("yesterday's puzzle must not stand in: %+v", today)
	}
}

func TestThePuzzleStaysCurrentOverDaysOff(t *testing.T) {
	n := newNewsroom(t)
	n.stockUp("stock", 3, sudoku.NoSymmetry, grade.Easy)
	n.createSeries("weekly", "UTC", "06:00", Week{time.Monday: {}})
	if report := n.plan("weekly", 14); report.Planned != 2 {
		t.Errorf("%+v", report)
	}
	n.passDays(6)
	if today := n.today("weekly"); today.Date != onDate("2027-01-04") || today.Current() == nil {
		t.Errorf("%+v", today)
	}
}

func TestPicksDifferBetweenEqualCatalogues(t *testing.T) {
	n := newNewsroom(t)
	n.stockUp("stock", 40, sudoku.NoSymmetry, grade.Easy)
	var plans [2][]canon.ID
	for i := range plans {
		s := n.createSeries("trial", "UTC", "23:00", everyDay(&Rule{}))
		n.plan("trial", 10)
		publications, err := n.AllPublications(t.Context(), s)
		n.check(err)
		for _, p := range publications {
			plans[i] = append(plans[i], p.Puzzle.ID)
		}
		n.check(n.DeleteSeries(t.Context(), "trial"))
	}
	if slices.Equal(plans[0], plans[1]) {
		t.Error("the same catalogue and dates gave the same plan twice")
	}
}

func TestTheDatabaseItselfRefusesARepeat(t *testing.T) {
	n := newNewsroom(t)
	s, grid := n.series("daily"), n.freshPuzzle(sudoku.NoSymmetry)
	add := func(date string, by store.Chooser) error {
		entry, err := properEntry(sudoku.RandomTransform(n.rng).Apply(grid))
		n.check(err)
		entry.Grade = new(storedGrade(grade.Grade{Rating: 12, Exact: true}))
		return n.editPlan(t.Context(), "daily", func(tx *store.PlanTx, _ *Series) error {
			return tx.Add(t.Context(), s.publication(onDate(date), entry, by, false))
		})
	}
	n.check(add("2020-01-01", store.ByHistory))
	n.check(add("2021-01-01", store.ByHistory))
	n.wantError(add("2027-02-01", store.ByPlanner), "never_twice")
	n.wantError(add("2027-02-01", store.ByEditor), "never_twice")
}

func TestGeneratingMakesUpForWhatAWiderRuleTakes(t *testing.T) {
	n := newNewsroom(t)
	n.createSeries("mixed", "UTC", "00:00", Week{
		time.Monday: {}, time.Tuesday: {Level: new(grade.Easy), Symmetry: new(sudoku.Mirror)}, time.Friday: {Sources: []string{"house"}},
	})
	report, err := n.PlanGenerating(t.Context(), "mixed", 20*7)
	if err != nil || report.Planned != 40 || len(report.Open) != 20 {
		t.Errorf("want all but the Fridays planned: %s, %v", report, err)
	}
}
