package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/store"
)

// Publication is a puzzle on a date of a series, planned or published.
type Publication struct {
	SeriesSlug, SeriesName string
	Date                   calendar.Date
	// Puzzle has the look and the grade that it was planned with, and always a grade. It has no Key
	// and no AddedAt.
	Puzzle    Puzzle
	ReleaseAt time.Time
	// ChangedAt is when it was planned, or withdrawn.
	ChangedAt time.Time
	ChosenBy  store.Chooser
	// Shown is true of the one publication that stands for its date. Others were replaced after a
	// withdrawal, or are further puzzles of that date in imported history.
	Shown bool
	// Withdrawal is the editor's note if it was withdrawn, and otherwise empty.
	Withdrawal string
}

// Path is the permanent page of the publication's date.
func (p Publication) Path() string { return "/daily/" + p.SeriesSlug + "/" + p.Date.String() }

// Status is "planned", "published" or "withdrawn".
func (p Publication) Status(now time.Time) string {
	switch {
	case p.Withdrawal != "":
		return "withdrawn"
	case p.ReleaseAt.After(now):
		return "planned"
	}
	return "published"
}

func publicationOf(p store.Publication) Publication {
	return Publication{
		SeriesSlug: p.SeriesSlug, SeriesName: p.SeriesName, Date: calendar.DateOf(p.Date),
		Puzzle:    puzzleOf(store.Puzzle{Entry: p.Entry}),
		ReleaseAt: p.ReleaseAt, ChangedAt: p.ChangedAt, ChosenBy: p.ChosenBy, Shown: p.Shown, Withdrawal: p.Withdrawal,
	}
}

func publicationsOf(stored []store.Publication, err error) ([]Publication, error) {
	publications := make([]Publication, len(stored))
	for i, p := range stored {
		publications[i] = publicationOf(p)
	}
	return publications, err
}

// publication puts an entry on a date of the series.
func (s *Series) publication(d calendar.Date, entry store.Entry, by store.Chooser, listed bool) store.Publication {
	return store.Publication{
		SeriesKey: s.key, SeriesSlug: s.Slug, SeriesName: s.Name, Date: d.Time(), ReleaseAt: s.schedule.Release(d),
		ChosenBy: by, Shown: true, Listed: listed, Entry: entry,
	}
}

// between chooses the series' publications from one date to another.
func (s *Series) between(from, to calendar.Date) store.PublicationFilter {
	return store.PublicationFilter{SeriesKey: s.key, From: new(from.Time()), To: new(to.Time())}
}

// whereItRuns says, for editors only, "ran in Daily Sudoku on 2027-01-31" or "is planned in ...".
func whereItRuns(p store.Publication, now time.Time) string {
	if p.ReleaseAt.After(now) {
		return fmt.Sprintf("is planned in %s for %s", p.SeriesName, calendar.DateOf(p.Date))
	}
	return fmt.Sprintf("ran in %s on %s", p.SeriesName, calendar.DateOf(p.Date))
}

// Day is one date of a series, with all that has been on it.
type Day struct {
	Date calendar.Date
	// Publications are in the order in which they came.
	Publications []Publication
}

// Current returns the date's puzzle, or nil if it has none or that was withdrawn.
func (d Day) Current() *Publication {
	for i, p := range d.Publications {
		if p.Shown && p.Withdrawal == "" {
			return &d.Publications[i]
		}
	}
	return nil
}

// Withdrawals lists the notes of the puzzles that were withdrawn from the date.
func (d Day) Withdrawals() (notes []string) {
	for _, p := range d.Publications {
		if p.Withdrawal != "" {
			notes = append(notes, p.Withdrawal)
		}
	}
	return notes
}

// daysOf returns every date from one to another, each with its publications.
func daysOf(from, to calendar.Date, stored []store.Publication) []Day {
	days := make([]Day, max(0, to-from+1))
	for i := range days {
		days[i].Date = from + calendar.Date(i)
	}
	for _, p := range stored {
		day := &days[calendar.DateOf(p.Date)-from]
		day.Publications = append(day.Publications, publicationOf(p))
	}
	return days
}

// PlannedDays returns every date from one to another, with what is to come. It is for editors only.
func (e *Engine) PlannedDays(ctx context.Context, s *Series, from, to calendar.Date) ([]Day, error) {
	stored, err := e.store.Publications(ctx, s.between(from, to))
	return daysOf(from, to, stored), err
}

// PlannedBefore returns the series' last puzzle before a date, out or not, or nil if there is none
// or it was withdrawn. It is for editors only.
func (e *Engine) PlannedBefore(ctx context.Context, s *Series, d calendar.Date) (*Publication, error) {
	found, err := publicationsOf(e.store.Publications(ctx,
		store.PublicationFilter{SeriesKey: s.key, To: new((d - 1).Time()), Shown: true, LatestFirst: true, Limit: 1}))
	return Day{Publications: found}.Current(), err
}

// AllPublications lists the series by date, with what is to come. It is for editors only.
func (e *Engine) AllPublications(ctx context.Context, s *Series) ([]Publication, error) {
	return publicationsOf(e.store.Publications(ctx, store.PublicationFilter{SeriesKey: s.key}))
}
