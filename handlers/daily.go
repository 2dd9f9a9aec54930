package handlers

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/templates"
)

// routeDaily's own routes stay open when the catalogue is private. They read nothing but what
// the engine has released.
func (s *server) routeDaily(r routes) {
	r.open.GET("/daily", s.showDailies)
	r.open.GET("/daily/:series/archive", s.showArchive)
	r.open.GET("/daily/:series/feed.atom", s.sendFeed)
	r.openAPI.GET("/daily", s.listDailies)
	r.openAPI.GET("/daily/:series/archive", s.listArchive)
	for _, path := range []string{"/daily/:series", "/daily/:series/:date"} {
		r.open.GET(path, s.showDaily)
		r.open.GET(path+"/embed", s.showEmbed)
		r.openAPI.GET(path, s.getDaily)
		s.routeFiles(r.open, path, s.dailyArtwork)
	}
	s.routeSeriesPages(r.admin)
	s.routeSeriesAPI(r.adminAPI)
	s.routePrint(r)
	s.measureSeries()
}

func (s *server) series(c echo.Context) (*engine.Series, error) {
	return s.engine.Series(c.Request().Context(), c.Param("series"))
}

func readDate(name, text string) (calendar.Date, error) {
	d, err := calendar.ParseDate(text)
	if err != nil {
		return 0, engine.Invalid(name, "%v", err)
	}
	return d, nil
}

// readMonth returns the first and last date of ?month=, or of the series' current month.
func (s *server) readMonth(c echo.Context, series *engine.Series) (first, last calendar.Date, err error) {
	first = series.Today(s.engine.Now()).Month(0)
	if month := c.QueryParam("month"); month != "" {
		if first, err = calendar.ParseDate(month + "-01"); err != nil {
			return 0, 0, engine.Invalid("month", "write it as 2027-01, in the years %d to %d", calendar.FirstYear, calendar.LastYear)
		}
	}
	return first, first.Month(1) - 1, nil
}

// briefly is how long caches keep what a withdrawal, an import or the next release may change.
func (s *server) briefly(series *engine.Series) time.Time {
	now := s.engine.Now()
	return now.Add(min(10*time.Minute, series.NextRelease(now).Sub(now)))
}

// released returns the date that the path names, or else the series' current one.
func (s *server) released(c echo.Context) (*engine.Series, engine.Today, error) {
	series, err := s.series(c)
	if err != nil {
		return nil, engine.Today{}, err
	}
	if c.Param("date") == "" {
		today, err := s.engine.Today(c.Request().Context(), series)
		return series, today, err
	}
	d, err := readDate("date", c.Param("date"))
	if err != nil {
		return nil, engine.Today{}, err
	}
	dated := engine.Today{Until: s.briefly(series)}
	dated.Day, err = s.engine.ReleasedDay(c.Request().Context(), series, d)
	return series, dated, err
}

// releasedMonth returns every date of ?month=, and how long caches may keep them.
func (s *server) releasedMonth(c echo.Context) (series *engine.Series, days []engine.Day, until time.Time, err error) {
	if series, err = s.series(c); err != nil {
		return nil, nil, until, err
	}
	first, last, err := s.readMonth(c, series)
	if err == nil {
		until = s.briefly(series)
		days, err = s.engine.ReleasedDays(c.Request().Context(), series, first, last)
	}
	return series, days, until, err
}

// statusOf is 200 for a date with a puzzle, 410 if that was withdrawn, and 404 if it has had none.
func statusOf(day engine.Day) int {
	switch {
	case day.Current() != nil:
		return http.StatusOK
	case len(day.Publications) > 0:
		return http.StatusGone
	}
	return http.StatusNotFound
}

// puzzleOn returns the date's publication, or the problem that says why it has none.
func puzzleOn(today engine.Today) (*engine.Publication, error) {
	switch statusOf(today.Day) {
	case http.StatusGone:
		notes := today.Withdrawals()
		return nil, newProblem(http.StatusGone, "The puzzle of %s was withdrawn: %s", today.Date, notes[len(notes)-1])
	case http.StatusNotFound:
		return nil, newProblem(http.StatusNotFound, "%s.", today.Absence)
	}
	return today.Current(), nil
}

func (s *server) dailyArtwork(c echo.Context) (artwork, error) {
	_, today, err := s.released(c)
	if err != nil {
		return artwork{}, err
	}
	p, err := puzzleOn(today)
	if err != nil {
		return artwork{}, err
	}
	art := publicationArtwork(p)
	art.until = today.Until
	return art, nil
}

func publicationArtwork(p *engine.Publication) artwork {
	return artwork{
		Puzzle: drawable(p.Puzzle, p.Date.Long()), heading: printableOr(p.SeriesName, "Sudoku"),
		page: p.Path(), stem: p.SeriesSlug + "-" + p.Date.String(),
	}
}

func seriesLabel(series *engine.Series) templates.SeriesLabel {
	return templates.SeriesLabel{Slug: series.Slug, Name: series.Name, Schedule: series.ReleaseTime + " " + series.TimeZone}
}

func dailyPuzzle(p engine.Puzzle) *templates.DailyPuzzle {
	return &templates.DailyPuzzle{ID: p.ID.String(), Grid: p.Grid, Level: p.Grade.Level().String(), Rating: p.Grade.RatingText()}
}

func dailyView(series *engine.Series, day engine.Day, absence string) templates.Daily {
	view := templates.Daily{Series: seriesLabel(series), Date: day.Date, Withdrawals: day.Withdrawals(), Absence: absence}
	if p := day.Current(); p != nil {
		view.Puzzle = dailyPuzzle(p.Puzzle)
	}
	return view
}
