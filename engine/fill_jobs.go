package engine

import (
	"context"
	"runtime"
	"time"

	"github.com/riverqueue/river"
)

// fillCheckJob wakes the fill job on the schedule that is kept in the database.
type fillCheckJob struct{}

func (fillCheckJob) Kind() string { return "fill_check" }

// fillJob takes turns for a slice.
type fillJob struct{}

func (fillJob) Kind() string                   { return "fill" }
func (j fillJob) InsertOpts() river.InsertOpts { return *reconciling(j.Kind()) }

func (e *Engine) fillJobs(j *jobs) {
	j.every(5*time.Second, fillCheckJob{})
	j.queues[fillJob{}.Kind()] = river.QueueConfig{MaxWorkers: j.threads}

	river.AddWorker(j.workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[fillCheckJob]) error {
		if due, err := e.store.FillIsDue(ctx); err != nil || !due {
			return err
		}
		return e.store.Wake(ctx, fillJob{})
	}))
	river.AddWorker(j.workers, river.WorkFunc(func(ctx context.Context, job *river.Job[fillJob]) error {
		return e.drain(ctx, j, job.Args, func() (bool, error) { return e.fillWithinShare(ctx, j) })
	}))
}

// fillWithinShare takes a turn, and then idles for as long as keeps this process's fill jobs within
// their share of its cores.
func (e *Engine) fillWithinShare(ctx context.Context, j *jobs) (worked bool, err error) {
	settings, err := e.store.FillSettings(ctx)
	if err != nil {
		return false, err
	}
	j.filling.Add(1)
	defer j.filling.Add(-1)
	var began time.Time
	worked, err = j.onACore(func() (bool, error) {
		began = time.Now()
		short, err := e.shortSupplies(ctx)
		if err != nil {
			return false, err
		}
		return e.fillOnce(ctx, short, func(int) {})
	})
	if err != nil || !worked {
		return false, err
	}
	select {
	case <-j.stopping:
	case <-time.After(min(idleTime(time.Since(began), int(j.filling.Load()), runtime.NumCPU(), settings.SharePercent), jobSlice)):
	}
	return true, nil
}

func idleTime(busy time.Duration, threads, cores, sharePercent int) time.Duration {
	return max(busy*time.Duration(100*threads)/time.Duration(cores*sharePercent)-busy, 0)
}
