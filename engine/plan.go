package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/store"
)

// MaxPlanDays is how far from today a date can be planned or pinned.
const MaxPlanDays = 3660

// PlanReport says what planning did.
type PlanReport struct {
	Planned int `json:"planned"`
	// Open lists the dates for which no unused puzzle fits the rule.
	Open []calendar.Date `json:"open"`
}

// Plan gives a puzzle to every open date among so many days from today on: an unused one that fits
// the weekday's rule, each with the same chance. It changes nothing that is planned, and any number
// of planners may run at once.
func (e *Engine) Plan(ctx context.Context, slug string, days int) (PlanReport, error) {
	report := PlanReport{Open: []calendar.Date{}}
	if days < 1 || days > MaxPlanDays {
		return report, Invalid("days", "it runs from 1 to %d", MaxPlanDays)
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

	var exhausted [7]bool // by weekday
	// Editors and other planners get their turn between batches.
	const batchSize = 50
	for batch := range slices.Chunk(s.openDates(first, last, planned), batchSize) {
		var added int
		err := e.editPlan(ctx, slug, func(tx *store.PlanTx, s *Series) error {
			from, to := batch[0], batch[len(batch)-1]
			taken, err := tx.Publications(ctx, s.between(from, to))
			if err != nil {
				return err
			}
			for _, d := range s.openDates(from, to, taken) {
				if !exhausted[d.Weekday()] {
					p, err := pickFor(ctx, tx, s, d)
					if exhausted[d.Weekday()] = errors.Is(err, store.ErrNotFound); err == nil {
						err = tx.Add(ctx, p)
					}
					if err != nil && !exhausted[d.Weekday()] {
						return err
					}
				}
				if exhausted[d.Weekday()] {
					report.Open = append(report.Open, d)
				} else {
					added++
				}
			}
			return nil
		})
		if err != nil {
			return report, err
		}
		report.Planned += added
	}
	return report, nil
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

// pickFor draws a puzzle for a date that has a rule, or returns store.ErrNotFound. The draw comes
// from the runtime's generator, which the system seeds, so nobody outside can foresee it.
func pickFor(ctx context.Context, tx *store.PlanTx, s *Series, d calendar.Date) (store.Publication, error) {
	puzzle, err := tx.Pick(ctx, s.Rule(d).stock().stored())
	return s.publication(d, puzzle.Entry, store.ByPlanner, true), err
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

// PlanAhead is the planning job's work: it lists what has come out, and fills every series to its
// days ahead. It returns the dates that stay open, by slug.
func (e *Engine) PlanAhead(ctx context.Context) (open map[string][]calendar.Date, err error) {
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
