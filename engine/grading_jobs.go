package engine

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/store"
)

// gradeCheckJob wakes the two passes if they have anything to do.
type gradeCheckJob struct{}

func (gradeCheckJob) Kind() string { return "grade_check" }

// gradeJob runs the first pass for a slice.
type gradeJob struct{}

func (gradeJob) Kind() string                   { return "grade" }
func (j gradeJob) InsertOpts() river.InsertOpts { return *reconciling(j.Kind()) }

// gradeHardJob runs the second pass for a slice, or for one puzzle if that takes longer.
type gradeHardJob struct{}

func (gradeHardJob) Kind() string                   { return "grade_hard" }
func (j gradeHardJob) InsertOpts() river.InsertOpts { return *reconciling(j.Kind()) }

type gradeHardWorker struct {
	river.WorkerDefaults[gradeHardJob]
	work func(context.Context) error
}

func (w *gradeHardWorker) Work(ctx context.Context, _ *river.Job[gradeHardJob]) error {
	return w.work(ctx)
}

// Timeout is far beyond the work budget. A killed job needs no rescue: its claim dies with it.
func (*gradeHardWorker) Timeout(*river.Job[gradeHardJob]) time.Duration { return 2 * time.Hour }

var wholeBacklog = store.Backlog{Grader: grade.Version}

func (e *Engine) gradeJobs(j *jobs) {
	j.every(3*time.Second, gradeCheckJob{})
	j.queues[gradeJob{}.Kind()] = river.QueueConfig{MaxWorkers: j.threads}
	j.queues[gradeHardJob{}.Kind()] = river.QueueConfig{MaxWorkers: j.threads}

	river.AddWorker(j.workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[gradeCheckJob]) error {
		return e.wakeGraders(ctx)
	}))
	river.AddWorker(j.workers, river.WorkFunc(func(ctx context.Context, job *river.Job[gradeJob]) error {
		return e.drain(ctx, j, job.Args, func() (bool, error) {
			return j.onACore(func() (bool, error) { return e.gradeForATurn(ctx) })
		})
	}))
	river.AddWorker(j.workers, &gradeHardWorker{work: func(ctx context.Context) error {
		return e.drain(ctx, j, gradeHardJob{}, func() (bool, error) { return e.gradeInFull(ctx, wholeBacklog) })
	}})
}

// gradeForATurn runs the first pass for as long as a turn of the fill job, and reports whether there may be more.
func (e *Engine) gradeForATurn(ctx context.Context) (more bool, err error) {
	for began := time.Now(); time.Since(began) < turnTime; {
		if graded, err := e.gradeQuickly(ctx, wholeBacklog); err != nil || graded == 0 {
			return false, err
		}
	}
	return true, nil
}

func (e *Engine) wakeGraders(ctx context.Context) error {
	due, deferred, err := e.store.GradingLeft(ctx, wholeBacklog)
	if err == nil && due {
		err = e.store.Wake(ctx, gradeJob{})
	}
	if err == nil && deferred {
		err = e.store.Wake(ctx, gradeHardJob{})
	}
	return err
}

// drain repeats a step for a slice, or until it finds nothing to do. While there is work it keeps
// another such job waiting: an idle worker takes that at once, and otherwise it is the successor.
func (e *Engine) drain(ctx context.Context, j *jobs, job river.JobArgs, step func() (worked bool, err error)) error {
	for began := time.Now(); !j.sliceOver(began); {
		if worked, err := step(); err != nil || !worked {
			return err
		}
		if err := e.store.Wake(ctx, job); err != nil {
			return err
		}
	}
	return nil
}
