package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/store"
)

// maxPlanDays is how far from today a date can be planned or pinned.
const maxPlanDays = 3660

// PlanReport says what planning did.
type PlanReport struct {
	Planned int `json:"planned"`
	// Open lists the dates for which no unused puzzle fits the rule.
	Open []calendar.Date `json:"open"`
}

// String says it in words: "Dates planned: 12".
func (r PlanReport) String() string {
	words := fmt.Sprintf("Dates planned: %d", r.Planned)
	if len(r.Open) > 0 {
		words += fmt.Sprintf(". Dates that stay open because no unused puzzle fits their rule: %d, the first on %s", len(r.Open), r.Open[0])
	}
	return words
}

// Plan gives a puzzle to every open date among so many days from today on: an unused one that fits
// the weekday's rule, each with the same chance. It changes nothing that is planned, and any number
// of planners may run at once.
func (e *Engine) Plan(ctx context.Context, slug string, days int) (PlanReport, error) {
	report := PlanReport{Open: []calendar.Date{}}
	if days < 1 || days > maxPlanDays {
		return report, Invalid("days", "it runs from 1 to %d", maxPlanDays)
	}
	s, err := e.Series(ctx, slug)
	if err != nil {
		return report, err
	}
	first := s.Today(e.now())
	last := first + calendar.Date(days-1)
	// Most runs find nothing to do, and need no lock to see that.
	planned, err := e.store.Publications(ctx, s.between(first, last))
	if err != nil {
		return report, err
	}
	if err := e.followZoneChanges(ctx, s, planned); err != nil {
		return report, err
	}

	// Editors and other planners get their turn between batches.
	const batchSize = 70
	for batch := range slices.Chunk(s.openDates(first, last, planned), batchSize) {
		var open, left []calendar.Date
		err := e.editPlan(ctx, slug, func(tx *store.PlanTx, s *Series) error {
			from, to := batch[0], batch[len(batch)-1]
			taken, err := tx.Publications(ctx, s.between(from, to))
			if err == nil {
				open = s.openDates(from, to, taken)
				left, err = fillDates(ctx, tx, s, open)
			}
			return err
		})
		if err != nil {
			return report, err
		}
		report.Planned, report.Open = report.Planned+len(open)-len(left), append(report.Open, left...)
	}
	return report, nil
}

// fillDates plans open dates, the earliest first in case stock runs out, and returns those left open.
// The draws come from the runtime's generator, which the system seeds, so nobody outside can foresee them.
func fillDates(ctx context.Context, tx *store.PlanTx, s *Series, open []calendar.Date) (left []calendar.Date, err error) {
	var drawn [7][]store.Puzzle // by weekday
	var exhausted [7]bool
	var unsaved []store.Publication
	used := map[store.ID]bool{}
	for _, d := range open {
		day := d.Weekday()
		drawn[day] = slices.DeleteFunc(drawn[day], func(p store.Puzzle) bool { return used[p.ID] })
		if len(drawn[day]) == 0 && !exhausted[day] {
			if err := tx.Add(ctx, unsaved...); err != nil {
				return nil, err
			}
			unsaved = nil
			drawn[day], err = tx.Pick(ctx, s.Rule(d).stock().stored(), int(open[len(open)-1]-d)/7+1)
			if exhausted[day] = errors.Is(err, store.ErrNotFound); err != nil && !exhausted[day] {
				return nil, err
			}
		}
		if exhausted[day] {
			left = append(left, d)
			continue
		}
		used[drawn[day][0].ID] = true
		unsaved = append(unsaved, s.publication(d, drawn[day][0].Entry, store.ByPlanner, true))
	}
	return left, tx.Add(ctx, unsaved...)
}

// openDates lists the dates that have a rule and no publication. A withdrawn date is not open: only
// an editor gives it another puzzle.
func (s *Series) openDates(from, to calendar.Date, publications []store.Publication) (open []calendar.Date) {
	taken := make(map[calendar.Date]bool, len(publications))
	for _, p := range publications {
		taken[calendar.DateOf(p.Date)] = true
	}
	for d := from; d <= to; d++ {
		if s.Rule(d) != nil && !taken[d] {
			open = append(open, d)
		}
	}
	return open
}

// followZoneChanges moves coming releases if the zone's rules have changed since they were planned.
func (e *Engine) followZoneChanges(ctx context.Context, s *Series, planned []store.Publication) error {
	now := e.now()
	if !slices.ContainsFunc(planned, func(p store.Publication) bool {
		return p.ReleaseAt.After(now) && !p.ReleaseAt.Equal(s.Release(calendar.DateOf(p.Date)))
	}) {
		return nil
	}
	return e.editPlan(ctx, s.Slug, func(tx *store.PlanTx, s *Series) error { return retime(ctx, tx, s, planned) })
}

// planAhead is the planning job's work: it lists what has come out, and fills every series to its
// days ahead. It returns the dates that stay open, by slug.
func (e *Engine) planAhead(ctx context.Context) (open map[string][]calendar.Date, err error) {
	all, err := e.AllSeries(ctx)
	if err != nil {
		return nil, err
	}
	open = map[string][]calendar.Date{}
	var failures []error
	for _, s := range all {
		report, err := e.Plan(ctx, s.Slug, s.DaysAhead+1)
		if len(report.Open) > 0 {
			open[s.Slug] = report.Open
		}
		failures = append(failures, err)
	}
	return open, errors.Join(append(failures, e.listReleased(ctx))...)
}
