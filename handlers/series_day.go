package handlers

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
)

// dayNotices are chosen by ?done=, so that a link cannot put its own words on the page.
var dayNotices = map[string]string{
	"pin":      "The puzzle is pinned.",
	"swap":     "The plan is changed.",
	"reopen":   "The date is open. If this weekday has a rule, the planner will pick again.",
	"withdraw": "The puzzle is withdrawn, and will never run again. Browsers and proxies that have its page may keep that until the next release.",
}

var chooserWords = map[store.Chooser]string{store.ByPlanner: "The planner", store.ByEditor: "An editor", store.ByHistory: "Imported history"}

func (s *server) routeSeriesDay(r router) {
	const day = "/series/:series/days/:date"
	r.GET(day, func(c echo.Context) error {
		page, err := s.dayPage(c)
		if err != nil {
			return err
		}
		page.Notice = templates.Notice{Kind: templates.Success, Text: dayNotices[c.QueryParam("done")]}
		return s.render(c, page)
	})
	s.routeFiles(r, day, s.plannedArtwork)

	r.transfer(editTimeout).POST(day+"/pin", s.editByForm("pin", func(c echo.Context, d calendar.Date, form url.Values) ([]string, error) {
		return s.pin(c, d, form.Get("puzzle"))
	}))
	r.POST(day+"/swap", s.editByForm("swap", func(c echo.Context, d calendar.Date, form url.Values) ([]string, error) {
		return nil, s.swap(c, d, form.Get("with"))
	}))
	r.POST(day+"/reopen", s.editByForm("reopen", func(c echo.Context, d calendar.Date, _ url.Values) ([]string, error) {
		return nil, s.reopen(c, d)
	}))
	r.POST(day+"/withdraw", s.editByForm("withdraw", func(c echo.Context, d calendar.Date, form url.Values) ([]string, error) {
		return nil, s.withdraw(c, d, form.Get("note"))
	}))
}

// editByForm makes an edit and leads back to the date. A refusal or a warning is shown at once.
func (s *server) editByForm(done string, edit func(echo.Context, calendar.Date, url.Values) (warnings []string, err error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		series, d, err := s.seriesDate(c)
		if err != nil {
			return err
		}
		form, err := readForm(c)
		if err != nil {
			return err
		}
		warnings, editErr := edit(c, d, form)
		if editErr == nil && len(warnings) == 0 {
			return c.Redirect(http.StatusSeeOther, dayPath(series, d)+"?done="+done)
		}
		page, err := s.dayPage(c)
		if err != nil {
			return err
		}
		status := http.StatusOK
		page.Notice, page.Warnings = templates.Notice{Kind: templates.Success, Text: dayNotices[done]}, warnings
		if editErr != nil {
			if page.Notice, status = refusalNotice(editErr); status == 0 {
				return editErr
			}
			page.Pasted = form.Get("puzzle")
		}
		return s.renderStatus(c, status, page)
	}
}

// plannedDay returns the date that the path names, out or not.
func (s *server) plannedDay(c echo.Context) (*engine.Series, engine.Day, error) {
	series, d, err := s.seriesDate(c)
	if err != nil {
		return nil, engine.Day{}, err
	}
	days, err := s.engine.PlannedDays(c.Request().Context(), series, d, d)
	return series, days[0], err
}

func (s *server) dayPage(c echo.Context) (*templates.SeriesDayPage, error) {
	series, day, err := s.plannedDay(c)
	if err != nil {
		return nil, err
	}
	page := &templates.SeriesDayPage{
		Daily: dailyView(series, day, ""), MaxNote: engine.MaxWithdrawalNote,
		Neighbour: templates.Pager{Previous: dayPath(series, day.Date-1), Next: dayPath(series, day.Date+1)},
	}
	page.Title = series.Name + ", " + day.Date.Long()
	rule, release := series.Rule(day.Date), series.Release(day.Date)
	if rule != nil {
		page.Rule = rule.String()
	}
	if p := day.Current(); p != nil {
		release = p.ReleaseAt.In(release.Location())
		page.Source, page.OffRule = chooserWords[p.ChosenBy], p.ChosenBy != store.ByHistory && !rule.Admits(p.Puzzle)
	}
	page.Release, page.Released = release.Format("2 January 2006, 15:04 ")+series.TimeZone, !release.After(s.engine.Now())
	for _, p := range day.Publications {
		if !p.Shown {
			page.AlsoRan = append(page.AlsoRan, *dailyPuzzle(p.Puzzle))
		}
	}
	return page, nil
}

func (s *server) plannedArtwork(c echo.Context) (artwork, error) {
	_, day, err := s.plannedDay(c)
	if err != nil {
		return artwork{}, err
	}
	p, err := puzzleOn(engine.Today{Day: day, Absence: "Nothing is planned for " + day.Date.String()})
	if err != nil {
		return artwork{}, err
	}
	return publicationArtwork(p), nil
}
