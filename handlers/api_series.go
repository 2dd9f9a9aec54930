package handlers

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/store"
)

// editTimeout allows for grading, and for planning years.
const editTimeout = 2 * time.Minute

func (s *server) routeSeriesAPI(r router) {
	r.GET("/series", s.listSeries)
	r.POST("/series", s.postSeries)
	r.GET("/series/:series", s.getSeries)
	r.add(http.MethodPatch, "/series/:series", takingOnly(s.patchSeries, "replan"))
	r.DELETE("/series/:series", answerNothing(s.deleteSeries))
	r.GET("/series/:series/stock", s.getStock)
	r.transfer(editTimeout).POST("/series/:series/plan", s.postPlan)
	r.transfer(editTimeout).body(engine.MaxHistoryBytes).POST("/series/:series/history",
		takingOnly(s.postHistory, "dry_run", "dates", "date_column", "name"))
	r.GET("/series/:series/days", takingOnly(s.listDays, "from", "to"))

	const day = "/series/:series/days/:date"
	r.transfer(editTimeout).PUT(day, editByAPI(s, func(c echo.Context, d calendar.Date, body struct{ Puzzle string }) ([]string, error) {
		return s.pin(c, d, body.Puzzle)
	}))
	r.DELETE(day, answerNothing(func(c echo.Context) error {
		d, err := readDate("date", c.Param("date"))
		if err != nil {
			return err
		}
		return s.reopen(c, d)
	}))
	r.POST(day+"/swap", editByAPI(s, func(c echo.Context, d calendar.Date, body struct{ With string }) ([]string, error) {
		return nil, s.swap(c, d, body.With)
	}))
	r.POST(day+"/withdraw", editByAPI(s, func(c echo.Context, d calendar.Date, body struct{ Note string }) ([]string, error) {
		return nil, s.withdraw(c, d, body.Note)
	}))
}

// takingOnly refuses other parameters: a misspelt dry_run must not import for good, nor a misspelt
// date send the wrong weeks to print.
func takingOnly(next echo.HandlerFunc, known ...string) echo.HandlerFunc {
	return func(c echo.Context) error {
		for _, name := range slices.Sorted(maps.Keys(c.QueryParams())) {
			if !slices.Contains(known, name) {
				return engine.Invalid(name, "there is no such parameter; use %s", strings.Join(known, ", "))
			}
		}
		return next(c)
	}
}

func answerNothing(change echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := change(c); err != nil {
			return err
		}
		return c.NoContent(http.StatusNoContent)
	}
}

func (s *server) listSeries(c echo.Context) error {
	all, err := s.engine.AllSeries(c.Request().Context())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		Series []*engine.Series `json:"series"`
	}{all})
}

func (s *server) getSeries(c echo.Context) error {
	series, err := s.series(c)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, series)
}

func (s *server) postSeries(c echo.Context) error {
	// Rules that are given stand alone, rather than among the default ones.
	body := struct {
		engine.SeriesSettings
		Rules *engine.Week `json:"rules"`
	}{SeriesSettings: engine.DefaultSeriesSettings()}
	if err := readJSON(c, &body); err != nil {
		return err
	}
	settings := body.SeriesSettings
	settings.Rules = *cmp.Or(body.Rules, &settings.Rules)
	series, err := s.createSeries(c, settings)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, apiPrefix+"/series/"+series.Slug)
	return c.JSON(http.StatusCreated, series)
}

func (s *server) patchSeries(c echo.Context) error {
	replan, err := switchParameter(c, "replan")
	if err != nil {
		return err
	}
	// The body is read before the plan is locked, so that a slow sender holds nobody up.
	return readBodyFirst(func(c echo.Context) error {
		series, err := s.updateSeries(c, replan, func(settings *engine.SeriesSettings) error { return readJSON(c, settings) })
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, series)
	})(c)
}

func (s *server) getStock(c echo.Context) error {
	stock, err := s.engine.Stock(c.Request().Context(), c.Param("series"))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, stock)
}

func (s *server) postPlan(c echo.Context) error {
	var body struct {
		Days     int
		Generate bool
	}
	if err := readJSON(c, &body); err != nil {
		return err
	}
	report, err := s.plan(c, body.Days, body.Generate)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, report)
}

func (s *server) postHistory(c echo.Context) error {
	preview, err := switchParameter(c, "dry_run")
	if err != nil {
		return err
	}
	file := engine.HistoryFile{Name: cmp.Or(c.QueryParam("name"), "history"), DateColumn: c.QueryParam("date_column")}
	if file.Order, err = calendar.ParseOrder(c.QueryParam("dates")); err != nil {
		return engine.Invalid("dates", "%v", err)
	}
	if file.Content, err = io.ReadAll(c.Request().Body); err != nil {
		return unreadableBody(err)
	}
	report, err := s.importHistory(c, file, preview)
	switch {
	case errors.As(err, new(*calendar.AmbiguousError)):
		return engine.Invalid("dates", "%v: say which, as in dates=dmy", err)
	case errors.As(err, new(*engine.DateColumnError)):
		return engine.Invalid("date_column", "%v: name the one that says when the puzzles ran", err)
	case err != nil:
		return err
	}
	return c.JSON(http.StatusOK, report)
}

// plannedDayJSON is a date as an editor sees it.
type plannedDayJSON struct {
	Date calendar.Date `json:"date"`
	// Status is "planned", "published", "withdrawn", "open" or "off".
	Status      string        `json:"status"`
	ReleaseAt   time.Time     `json:"release_at"`
	ChosenBy    store.Chooser `json:"chosen_by,omitempty"`
	Puzzle      *puzzleJSON   `json:"puzzle"`
	Withdrawals []string      `json:"withdrawals,omitempty"`
	Warnings    []string      `json:"warnings,omitempty"`
}

func (s *server) plannedDaysJSON(c echo.Context, series *engine.Series, from, to calendar.Date) ([]plannedDayJSON, error) {
	days, err := s.engine.PlannedDays(c.Request().Context(), series, from, to)
	objects := make([]plannedDayJSON, len(days))
	for i, day := range days {
		o := plannedDayJSON{Date: day.Date, Status: "open", ReleaseAt: series.Release(day.Date).UTC(), Withdrawals: day.Withdrawals()}
		if p := day.Current(); p != nil {
			o.Status, o.ReleaseAt, o.ChosenBy, o.Puzzle = p.Status(s.engine.Now()), p.ReleaseAt, p.ChosenBy, new(newPuzzleJSON(p.Puzzle))
		} else if len(o.Withdrawals) > 0 {
			o.Status = "withdrawn"
		} else if series.Rule(day.Date) == nil {
			o.Status = "off"
		}
		objects[i] = o
	}
	return objects, err
}

func (s *server) listDays(c echo.Context) error {
	series, from, to, err := s.readRange(c)
	if err != nil {
		return err
	}
	days, err := s.plannedDaysJSON(c, series, from, to)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		Days []plannedDayJSON `json:"days"`
	}{days})
}

// editByAPI reads a date and a body, which may be absent, makes the edit, and answers with the date as it then stands.
func editByAPI[Body any](s *server, edit func(echo.Context, calendar.Date, Body) (warnings []string, err error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		series, d, err := s.seriesDate(c)
		if err != nil {
			return err
		}
		var body Body
		if c.Request().ContentLength != 0 {
			if err := readJSON(c, &body); err != nil {
				return err
			}
		}
		warnings, err := edit(c, d, body)
		if err != nil {
			return err
		}
		days, err := s.plannedDaysJSON(c, series, d, d)
		if err != nil {
			return err
		}
		days[0].Warnings = warnings
		return c.JSON(http.StatusOK, days[0])
	}
}
