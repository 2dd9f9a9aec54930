package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

// Everything in this file may be shown to anyone: it reads publications only through released.
// Release is nothing but the clock passing a row's time, so it needs no job.

func (e *Engine) released(ctx context.Context, filter store.PublicationFilter, now time.Time) ([]store.Publication, error) {
	filter.ReleasedBy = now
	return e.store.Publications(ctx, filter)
}

// Today is a series' current date.
type Today struct {
	Day
	// Absence says why the date has no publication, if it has none.
	Absence string
	// Until is the next release time.
	Until time.Time
}

// Today returns the series' latest released date. Over weekdays without a rule the last puzzle
// stays current, but it never stands in for a date that should have had one.
func (e *Engine) Today(ctx context.Context, s *Series) (Today, error) {
	now := e.now()
	due := s.schedule.Today(now)
	today := Today{Day: Day{Date: due}, Until: s.NextRelease(now)}
	latest, err := e.released(ctx, store.PublicationFilter{SeriesKey: s.key, LatestFirst: true, Limit: 1}, now)
	if err != nil {
		return today, err
	}
	if len(latest) == 0 {
		today.Date, today.Absence = s.Today(now), fmt.Sprintf("%s has published no puzzle yet", s.Name)
		return today, nil
	}
	last := calendar.DateOf(latest[0].Date)
	for d := due; d > last && d > due-7; d-- {
		if s.Rule(d) != nil {
			today.Date, today.Absence = d, fmt.Sprintf("%s has no puzzle for %s", s.Name, d.Long())
			return today, nil
		}
	}
	today.Day, err = e.releasedDay(ctx, s, last, now)
	return today, err
}

// ReleasedDay returns a date that has had a puzzle. A date to come gets the same AbsentError
// whether or not anything is planned for it.
func (e *Engine) ReleasedDay(ctx context.Context, s *Series, d calendar.Date) (Day, error) {
	return e.releasedDay(ctx, s, d, e.now())
}

func (e *Engine) releasedDay(ctx context.Context, s *Series, d calendar.Date, now time.Time) (Day, error) {
	stored, err := e.released(ctx, s.between(d, d), now)
	if err != nil {
		return Day{}, err
	}
	if len(stored) == 0 {
		return Day{}, &AbsentError{fmt.Sprintf("%s has published no puzzle for %s", s.Name, d)}
	}
	e.listOnFirstRead(ctx, stored)
	return daysOf(d, d, stored)[0], nil
}

// ReleasedDays returns every date from one to another, with what has come out on it.
func (e *Engine) ReleasedDays(ctx context.Context, s *Series, from, to calendar.Date) ([]Day, error) {
	stored, err := e.released(ctx, s.between(from, to), e.now())
	return daysOf(from, to, stored), err
}

// ReleasedAround returns the series' last released date before from and its first after to. Either
// is nil if there is none.
func (e *Engine) ReleasedAround(ctx context.Context, s *Series, from, to calendar.Date) (before, after *calendar.Date, err error) {
	nearest := func(filter store.PublicationFilter) (*calendar.Date, error) {
		filter.SeriesKey, filter.Limit = s.key, 1
		found, err := e.released(ctx, filter, e.now())
		if len(found) == 0 {
			return nil, err
		}
		return new(calendar.DateOf(found[0].Date)), err
	}
	if before, err = nearest(store.PublicationFilter{To: new((from - 1).Time()), LatestFirst: true}); err == nil {
		after, err = nearest(store.PublicationFilter{From: new((to + 1).Time())})
	}
	return before, after, err
}

// RecentlyReleased lists the series' latest dates, the newest first, withdrawn ones too.
func (e *Engine) RecentlyReleased(ctx context.Context, s *Series, limit int) ([]Publication, error) {
	return publicationsOf(e.released(ctx, store.PublicationFilter{SeriesKey: s.key, Shown: true, LatestFirst: true, Limit: limit}, e.now()))
}

// CurrentDailies returns today's puzzle of every series that has one.
func (e *Engine) CurrentDailies(ctx context.Context) ([]Publication, error) {
	all, err := e.AllSeries(ctx)
	if err != nil {
		return nil, err
	}
	var dailies []Publication
	for _, s := range all {
		today, err := e.Today(ctx, s)
		if err != nil {
			return nil, err
		}
		if p := today.Current(); p != nil {
			dailies = append(dailies, *p)
		}
	}
	return dailies, nil
}

// Runs lists, by date, where the puzzles with these canonical forms have run.
func (e *Engine) Runs(ctx context.Context, canonicals ...sudoku.Grid) ([]Publication, error) {
	forms := make([]string, len(canonicals))
	for i, canonical := range canonicals {
		forms[i] = canonical.String()
	}
	return publicationsOf(e.released(ctx, store.PublicationFilter{Canonicals: forms}, e.now()))
}

// listReleased enters into the catalogue what was pasted or imported, and has come out.
func (e *Engine) listReleased(ctx context.Context) error {
	due, err := e.released(ctx, store.PublicationFilter{Unlisted: true}, e.now())
	if err != nil {
		return err
	}
	return e.list(ctx, due)
}

// listOnFirstRead does the planning job's listing in case no job is running. The daily is served
// whether or not that works.
func (e *Engine) listOnFirstRead(ctx context.Context, released []store.Publication) {
	const patience = 500 * time.Millisecond // an import may hold the catalogue
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := e.list(ctx, released); err != nil {
		e.logger.WarnContext(ctx, "a released daily is not in the catalogue yet", "error", err)
	}
}

// list enters released puzzles with their series' name as the source.
func (e *Engine) list(ctx context.Context, released []store.Publication) error {
	bySource := map[string][]store.Publication{}
	for _, p := range released {
		if !p.Listed {
			bySource[p.SeriesName] = append(bySource[p.SeriesName], p)
		}
	}
	for source, unlisted := range bySource {
		for batch := range slices.Chunk(unlisted, 2000) {
			arrivals, keys := make([]store.Arrival, len(batch)), make([]int32, len(batch))
			for i, p := range batch {
				arrivals[i].Entry, keys[i] = p.Entry, p.Key
				if !p.Grade.Exact {
					arrivals[i].Grade = nil // the grade job will finish it
				}
			}
			if _, err := e.store.Enter(ctx, source, arrivals); err != nil {
				return err
			}
			if err := e.store.MarkListed(ctx, keys); err != nil {
				return err
			}
		}
	}
	return nil
}
