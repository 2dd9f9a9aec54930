package engine

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// Every job is a reconciler: it does whatever is due, so it is safe to run twice, late or on several
// workers. Long work is done in slices, which lets River rescue a killed job soon.
const (
	// jobSlice is how long a job should work before it hands over to a successor.
	jobSlice    = 15 * time.Second
	jobTimeout  = 40 * time.Second
	rescueAfter = 45 * time.Second
	// drainTime is how long jobs have to finish once the process is asked to stop.
	drainTime = 5 * time.Second
)

// WorkConfig says how a process works the jobs.
type WorkConfig struct {
	// Threads is the most cores that filling and grading keep busy between them. Imports, and the
	// grading of the hardest puzzles, may each take as many again. It is at least 1.
	Threads int
	// PollOnly does without LISTEN, which a connection pooler in transaction mode lacks.
	PollOnly bool
}

// jobs collects what each part of the engine wants run.
type jobs struct {
	threads int
	// stopping is closed when the process has been asked to stop. A slice should end then.
	stopping <-chan struct{}
	workers  *river.Workers
	// queues keeps kinds of work apart, so that none holds up another. river.QueueDefault is for short jobs.
	queues    map[string]river.QueueConfig
	periodic  []*river.PeriodicJob
	recurring []river.JobArgs
	// cores has a place for each thread. Filling and the first pass of grading take turns at them.
	cores chan struct{}
	// filling counts the fill jobs that are taking a turn.
	filling atomic.Int32
}

// Work runs the background jobs until ctx ends, and then lets them drain.
func (e *Engine) Work(ctx context.Context, config WorkConfig) error {
	j := &jobs{
		threads:  max(config.Threads, 1),
		cores:    make(chan struct{}, max(config.Threads, 1)),
		stopping: ctx.Done(),
		workers:  river.NewWorkers(),
		queues:   map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 3}},
	}
	e.gradeJobs(j)
	e.fillJobs(j)
	e.importJobs(j)
	e.dailyJobs(j)
	// Only River's leader queues periodic jobs, and after a crash there is none for a while.
	for _, job := range j.recurring {
		if err := e.store.Wake(ctx, job); err != nil {
			return err
		}
	}
	return e.store.Work(ctx, &river.Config{
		Workers:                     j.workers,
		Queues:                      j.queues,
		PeriodicJobs:                j.periodic,
		JobTimeout:                  jobTimeout,
		RescueStuckJobsAfter:        rescueAfter,
		SoftStopTimeout:             drainTime,
		CompletedJobRetentionPeriod: 10 * time.Minute,
		DiscardedJobRetentionPeriod: 24 * time.Hour,
		PollOnly:                    config.PollOnly,
		ErrorHandler:                jobLogger{e},
		Logger:                      warningsOnly(e.logger),
	})
}

// every queues a short job at start-up and then at each interval.
func (j *jobs) every(interval time.Duration, job river.JobArgs) {
	j.recurring = append(j.recurring, job)
	j.periodic = append(j.periodic, river.NewPeriodicJob(river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) { return job, reconciling(river.QueueDefault) }, nil))
}

// reconciling returns the options of a job that is not worth retrying, because its next run does the same.
func reconciling(queue string) *river.InsertOpts {
	return &river.InsertOpts{Queue: queue, MaxAttempts: 1}
}

// onACore runs a step when one of the cores is free, so that endless work leaves room for pages.
func (j *jobs) onACore(step func() (worked bool, err error)) (bool, error) {
	select {
	case j.cores <- struct{}{}:
		defer func() { <-j.cores }()
		return step()
	case <-j.stopping:
		return false, nil
	}
}

// sliceOver reports whether a job that began then should hand over.
func (j *jobs) sliceOver(began time.Time) bool {
	select {
	case <-j.stopping:
		return true
	default:
		return time.Since(began) >= jobSlice
	}
}

// jobLogger reports the failures of jobs, which River only records in their rows.
type jobLogger struct{ e *Engine }

func (l jobLogger) HandleError(ctx context.Context, job *rivertype.JobRow, err error) *river.ErrorHandlerResult {
	if ctx.Err() == nil {
		l.e.logger.ErrorContext(ctx, "job failed", "kind", job.Kind, "attempt", job.Attempt, "error", err)
	}
	return nil
}

func (l jobLogger) HandlePanic(ctx context.Context, job *rivertype.JobRow, value any, trace string) *river.ErrorHandlerResult {
	l.e.logger.ErrorContext(ctx, "job panicked", "kind", job.Kind, "panic", value, "trace", trace)
	return nil
}
