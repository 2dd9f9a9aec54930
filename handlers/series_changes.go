package handlers

import (
	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
)

// The changes that the admin pages and the API both make, each with its words for the log.

// logged describes a change if it was made.
func logged(c echo.Context, err error, format string, args ...any) error {
	if err == nil {
		describeChange(c, format, args...)
	}
	return err
}

func (s *server) seriesDate(c echo.Context) (*engine.Series, calendar.Date, error) {
	series, err := s.series(c)
	if err != nil {
		return nil, 0, err
	}
	d, err := readDate("date", c.Param("date"))
	return series, d, err
}

func (s *server) createSeries(c echo.Context, settings engine.SeriesSettings) (*engine.Series, error) {
	series, err := s.engine.CreateSeries(c.Request().Context(), settings)
	return series, logged(c, err, "made the series %s", settings.Slug)
}

func (s *server) updateSeries(c echo.Context, replan bool, change func(*engine.SeriesSettings) error) (*engine.Series, error) {
	series, err := s.engine.UpdateSeries(c.Request().Context(), c.Param("series"), replan, change)
	return series, logged(c, err, "changed the settings of the series %s", c.Param("series"))
}

func (s *server) deleteSeries(c echo.Context) error {
	return logged(c, s.engine.DeleteSeries(c.Request().Context(), c.Param("series")), "deleted the series %s", c.Param("series"))
}

func (s *server) plan(c echo.Context, days int, generating bool) (engine.PlanReport, error) {
	plan := s.engine.Plan
	if generating {
		plan = s.engine.PlanGenerating
	}
	report, err := plan(c.Request().Context(), c.Param("series"), days)
	return report, logged(c, err, "planned %d more dates of %s", report.Planned, c.Param("series"))
}

func (s *server) pin(c echo.Context, d calendar.Date, text string) ([]string, error) {
	warnings, err := s.engine.Pin(c.Request().Context(), c.Param("series"), d, text)
	return warnings, logged(c, err, "pinned a puzzle to %s of %s", d, c.Param("series"))
}

// swap picks another puzzle for a date, or exchanges it with that of another date.
func (s *server) swap(c echo.Context, d calendar.Date, with string) error {
	ctx, slug := c.Request().Context(), c.Param("series")
	if with == "" {
		return logged(c, s.engine.Swap(ctx, slug, d), "swapped the puzzle of %s of %s", d, slug)
	}
	other, err := readDate("with", with)
	if err != nil {
		return err
	}
	return logged(c, s.engine.Exchange(ctx, slug, d, other), "exchanged the puzzles of %s and %s of %s", d, other, slug)
}

func (s *server) reopen(c echo.Context, d calendar.Date) error {
	return logged(c, s.engine.Reopen(c.Request().Context(), c.Param("series"), d), "reopened %s of %s", d, c.Param("series"))
}

func (s *server) withdraw(c echo.Context, d calendar.Date, note string) error {
	return logged(c, s.engine.Withdraw(c.Request().Context(), c.Param("series"), d, note), "withdrew the puzzle of %s of %s", d, c.Param("series"))
}

func (s *server) importHistory(c echo.Context, file engine.HistoryFile, preview bool) (engine.HistoryReport, error) {
	report, err := s.engine.ImportHistory(c.Request().Context(), c.Param("series"), file, preview)
	if preview {
		changedNothing(c)
		return report, err
	}
	return report, logged(c, err, "imported %d dates of history into %s", report.Recorded+report.Pinned, c.Param("series"))
}
