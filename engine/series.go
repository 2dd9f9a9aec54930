package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/store"
)

// Limits of a series.
const (
	maxSeries     = 100 // the home page shows them all
	maxSlug       = 40
	maxSeriesName = 100
	maxDaysAhead  = 366
)

// SeriesSettings is what an editor decides about a series. Its JSON is the API's.
type SeriesSettings struct {
	Slug        string `json:"slug"`
	Name        string `json:"name"`
	TimeZone    string `json:"time_zone"`
	ReleaseTime string `json:"release_time"`
	// DaysAhead is how many dates after today the planner keeps filled.
	DaysAhead int  `json:"days_ahead"`
	Rules     Week `json:"rules"`
}

// DefaultSeriesSettings has all but a slug and a name.
func DefaultSeriesSettings() SeriesSettings {
	return SeriesSettings{TimeZone: "UTC", ReleaseTime: "00:00", DaysAhead: 30, Rules: defaultWeek()}
}

// Series is a named run of daily puzzles.
type Series struct {
	SeriesSettings
	key      int32
	schedule calendar.Schedule
}

// Rule returns the rule of a date's weekday, or nil if that has no puzzle.
func (s *Series) Rule(d calendar.Date) *Rule { return s.Rules[d.Weekday()] }

// Release is when a date's puzzle comes out, in the series' time zone.
func (s *Series) Release(d calendar.Date) time.Time { return s.schedule.Release(d).In(s.schedule.Zone) }

// NextRelease is the first release time after now, whether or not that date has a puzzle: it tells
// nothing of the plan.
func (s *Series) NextRelease(now time.Time) time.Time { return s.Release(s.schedule.Today(now) + 1) }

// Today is the date in the series' time zone, whether or not its puzzle is out.
func (s *Series) Today(now time.Time) calendar.Date { return calendar.DateOf(now.In(s.schedule.Zone)) }

// RefusalError is an edit that is well formed, but that the state of the plan does not allow.
// It matches store.ErrConflict.
type RefusalError struct{ Reason string }

func (e *RefusalError) Error() string { return e.Reason }

// Is makes the error match store.ErrConflict.
func (e *RefusalError) Is(target error) bool { return target == store.ErrConflict }

func refuseEdit(format string, args ...any) error { return &RefusalError{fmt.Sprintf(format, args...)} }

// AbsentError is a series or a daily that is not there, in words that a visitor may read. It
// matches store.ErrNotFound.
type AbsentError struct{ Reason string }

func (e *AbsentError) Error() string { return e.Reason }

// Is makes the error match store.ErrNotFound.
func (e *AbsentError) Is(target error) bool { return target == store.ErrNotFound }

// checkLine wants one line of text, neither empty nor longer than limit.
func checkLine(field, text string, limit int) error {
	switch length := utf8.RuneCountInString(text); {
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return Invalid(field, "it must be one line of UTF-8 text")
	case strings.TrimSpace(text) == "":
		return Invalid(field, "it is empty")
	case length > limit:
		return Invalid(field, "it has %d characters, and the most is %d", length, limit)
	}
	return nil
}

func validSlug(slug string) bool {
	for word := range strings.SplitSeq(slug, "-") {
		if word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
			return false
		}
	}
	// The admin pages have /admin/series/new.
	return len(slug) <= maxSlug && slug != "new"
}

// stored checks the settings. Its errors are InvalidErrors.
func (s SeriesSettings) stored() (store.Series, error) {
	if !validSlug(s.Slug) {
		return store.Series{}, Invalid("slug", `use up to %d lower-case letters and digits, with hyphens between words, and not "new"`, maxSlug)
	}
	if err := checkLine("name", s.Name, maxSeriesName); err != nil {
		return store.Series{}, err
	}
	if _, err := calendar.LoadZone(s.TimeZone); err != nil {
		return store.Series{}, Invalid("time_zone", "%v", err)
	}
	at, err := calendar.ParseTimeOfDay(s.ReleaseTime)
	if err != nil {
		return store.Series{}, Invalid("release_time", "%v", err)
	}
	if s.DaysAhead < 1 || s.DaysAhead > maxDaysAhead {
		return store.Series{}, Invalid("days_ahead", "it runs from 1 to %d", maxDaysAhead)
	}
	for _, day := range Weekdays {
		if rule := s.Rules[day]; rule != nil {
			if err := rule.validate(); err != nil {
				return store.Series{}, Invalid(WeekdayName(day), "%v", err)
			}
		}
	}
	rules, err := json.Marshal(s.Rules)
	return store.Series{
		Slug: s.Slug, Name: strings.TrimSpace(s.Name), TimeZone: s.TimeZone, ReleaseMinute: int16(at), DaysAhead: s.DaysAhead, Rules: rules,
	}, err
}

func seriesOf(stored store.Series) (*Series, error) {
	s := &Series{key: stored.Key, schedule: calendar.Schedule{At: calendar.TimeOfDay(stored.ReleaseMinute)}}
	s.SeriesSettings = SeriesSettings{
		Slug: stored.Slug, Name: stored.Name, TimeZone: stored.TimeZone, ReleaseTime: s.schedule.At.String(), DaysAhead: stored.DaysAhead,
	}
	var err error
	if s.schedule.Zone, err = calendar.LoadZone(stored.TimeZone); err == nil {
		err = json.Unmarshal(stored.Rules, &s.Rules)
	}
	if err != nil {
		return nil, fmt.Errorf("read the series %s: %w", stored.Slug, err)
	}
	return s, nil
}

// planReader is the store, or a transaction on the plan.
type planReader interface {
	Series(ctx context.Context, slug string) (store.Series, error)
	Publications(ctx context.Context, filter store.PublicationFilter) ([]store.Publication, error)
}

func readSeries(ctx context.Context, from planReader, slug string) (*Series, error) {
	if validSlug(slug) {
		stored, err := from.Series(ctx, slug)
		if err == nil {
			return seriesOf(stored)
		}
		if !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	return nil, noSuchSeries(slug)
}

func noSuchSeries(slug string) error {
	return &AbsentError{fmt.Sprintf("there is no series %.50q", slug)}
}

// Series returns the series with this slug, or an AbsentError.
func (e *Engine) Series(ctx context.Context, slug string) (*Series, error) {
	return readSeries(ctx, e.store, slug)
}

// AllSeries lists every series, the oldest first.
func (e *Engine) AllSeries(ctx context.Context) ([]*Series, error) {
	stored, err := e.store.AllSeries(ctx)
	all := make([]*Series, len(stored))
	for i := 0; err == nil && i < len(stored); i++ {
		all[i], err = seriesOf(stored[i])
	}
	return all, err
}
