package engine

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/riverqueue/river"
)

const (
	planInterval = 10 * time.Second
	// complaintInterval is how often the log repeats that a series has open dates.
	complaintInterval = 10 * time.Minute
)

// planJob keeps every series planned ahead.
type planJob struct{}

func (planJob) Kind() string                 { return "plan" }
func (planJob) InsertOpts() river.InsertOpts { return *reconciling(river.QueueDefault) }

func (e *Engine) dailyJobs(j *jobs) {
	j.every(planInterval, planJob{})

	var running sync.Mutex
	// When each series is next complained of. At first the fill job gets a minute to make its stock.
	complainAt := map[string]time.Time{}
	river.AddWorker(j.workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[planJob]) error {
		if !running.TryLock() {
			return nil
		}
		defer running.Unlock()
		open, err := e.planAhead(ctx)
		for slug := range complainAt {
			if open[slug] == nil {
				delete(complainAt, slug)
			}
		}
		for slug, dates := range open {
			if at, known := complainAt[slug]; !known {
				complainAt[slug] = time.Now().Add(time.Minute)
			} else if time.Now().After(at) {
				complainAt[slug] = time.Now().Add(complaintInterval)
				e.logger.ErrorContext(ctx, "dates stay open: no unused puzzle fits their rule", "series", slug, "dates", len(dates), "first", dates[0])
			}
		}
		return err
	}))
}

// wakePlanner has the planning job run now rather than within its interval.
func (e *Engine) wakePlanner(ctx context.Context) error { return e.store.Wake(ctx, planJob{}) }

// nudgePlanner is wakePlanner after an edit that is already saved, where a failure costs only a wait.
func (e *Engine) nudgePlanner(ctx context.Context) {
	if err := e.wakePlanner(ctx); err != nil && ctx.Err() == nil {
		e.logger.WarnContext(ctx, "could not wake the planner", "error", err)
	}
}

// nudgeFiller has the fill job see to a series' new rules now, even where it had given up on the old.
func (e *Engine) nudgeFiller(ctx context.Context, slug string) {
	var failures []error
	for _, day := range Weekdays {
		failures = append(failures, e.store.ForgiveFillTurns(ctx, seriesOrderName(slug, WeekdayName(day))))
	}
	if err := errors.Join(append(failures, e.store.Wake(ctx, fillJob{}))...); err != nil && ctx.Err() == nil {
		e.logger.WarnContext(ctx, "could not wake the fill job", "error", err)
	}
}
