package handlers

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/templates"
)

// In the form, a rule's fields have a filter's names, after their weekday: "monday.min_givens".
// Its level may also be one of these.
const (
	anyLevel = "any"
	dayOff   = "off"
)

func (s *server) showNewSeries(c echo.Context) error {
	return s.render(c, seriesFormPage(seriesFormOf(engine.DefaultSeriesSettings()), false))
}

func (s *server) showSeriesSettings(c echo.Context) error {
	series, err := s.series(c)
	if err != nil {
		return err
	}
	return s.render(c, seriesFormPage(seriesFormOf(series.SeriesSettings), true))
}

func (s *server) saveSeriesForm(c echo.Context) error {
	form, err := readForm(c)
	if err != nil {
		return err
	}
	existing := c.Param("series") != ""
	settings, err := readSeriesForm(form)
	if err == nil && existing {
		_, err = s.updateSeries(c, form.Has("replan"), func(old *engine.SeriesSettings) error {
			*old = settings
			return nil
		})
	} else if err == nil {
		_, err = s.createSeries(c, settings)
	}
	if err == nil {
		return c.Redirect(http.StatusSeeOther, "/admin/series/"+settings.Slug)
	}
	page := seriesFormPage(form, existing)
	var status int
	if page.Notice, status = refusalNotice(err); status == 0 {
		return err
	}
	return s.renderStatus(c, status, page)
}

func seriesFormOf(settings engine.SeriesSettings) url.Values {
	form := url.Values{
		"slug": {settings.Slug}, "name": {settings.Name}, "time_zone": {settings.TimeZone},
		"release_time": {settings.ReleaseTime}, "days_ahead": {strconv.Itoa(settings.DaysAhead)},
	}
	for _, day := range engine.Weekdays {
		prefix := engine.WeekdayName(day) + "."
		form.Set(prefix+"level", dayOff)
		if rule := settings.Rules[day]; rule != nil {
			form.Set(prefix+"level", anyLevel)
			for name, values := range rule.Filter().Values() {
				form.Set(prefix+name, strings.Join(values, "\n"))
			}
		}
	}
	return form
}

func readSeriesForm(form url.Values) (engine.SeriesSettings, error) {
	settings := engine.SeriesSettings{
		Slug: form.Get("slug"), Name: form.Get("name"), TimeZone: strings.TrimSpace(form.Get("time_zone")), ReleaseTime: form.Get("release_time"),
	}
	settings.DaysAhead, _ = strconv.Atoi(form.Get("days_ahead")) // the engine refuses 0
	for _, day := range engine.Weekdays {
		values := url.Values{}
		for field, texts := range form {
			if name, ok := strings.CutPrefix(field, engine.WeekdayName(day)+"."); ok {
				values[name] = texts
			}
		}
		switch cmp.Or(values.Get("level"), dayOff) {
		case dayOff:
			continue
		case anyLevel:
			values.Del("level")
		}
		sources := strings.Split(values.Get("source"), "\n")
		for i := range sources {
			sources[i] = strings.TrimSpace(sources[i])
		}
		values["source"] = sources
		var err error
		if settings.Rules[day], err = engine.ParseRule(values); err != nil {
			return settings, engine.Invalid(engine.WeekdayName(day), "%v", err)
		}
	}
	return settings, nil
}

func seriesFormPage(form url.Values, existing bool) *templates.SeriesFormPage {
	page := &templates.SeriesFormPage{
		Existing: existing, Slug: form.Get("slug"), Name: form.Get("name"), TimeZone: form.Get("time_zone"),
		ReleaseTime: form.Get("release_time"), DaysAhead: form.Get("days_ahead"),
		Levels: namesOfAll(grade.AllLevels()), Symmetries: namesOfAll(sudoku.AllSymmetries()),
	}
	page.Title = "New series"
	if existing {
		page.Title = "Settings of " + page.Name
	}
	for _, day := range engine.Weekdays {
		weekday := engine.WeekdayName(day)
		field := func(name string) string { return form.Get(weekday + "." + name) }
		page.Rules = append(page.Rules, templates.RuleFields{
			Weekday: weekday, Level: field("level"), MinRating: field("min_rating"), MaxRating: field("max_rating"),
			MinEffort: field("min_effort"), MaxEffort: field("max_effort"), MinGivens: field("min_givens"), MaxGivens: field("max_givens"),
			Symmetry: field("symmetry"), Sources: field("source"),
		})
	}
	return page
}
