package handlers

import (
	"context"
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
	"github.com/sudokudb/sudokudb/templates/draw"
)

func (s *server) routeSeriesPages(r router) {
	r.GET("/series", s.showSeriesList)
	r.GET("/series/new", s.showNewSeries)
	r.POST("/series", s.saveSeriesForm)
	r.GET("/series/:series", func(c echo.Context) error { return s.showCalendar(c, templates.Notice{}) })
	r.GET("/series/:series/settings", s.showSeriesSettings)
	r.POST("/series/:series/settings", s.saveSeriesForm)
	r.POST("/series/:series/delete", s.deleteSeriesByForm)
	r.transfer(editTimeout).POST("/series/:series/plan", s.planByForm)
	r.GET("/series/:series/history", s.showHistoryForm)
	r.transfer(editTimeout).body(maxHistoryForm).POST("/series/:series/history", s.takeHistoryForm)
	r.computing().GET("/series/:series/desk.pdf", takingOnly(s.sendDeskPDF, "from", "to", "paper"))
	r.computing().GET("/series/:series/desk.zip", takingOnly(s.sendDeskZip, "from", "to", "paper")) // one form asks for both
	s.routeSeriesDay(r)
}

func stockView(stock engine.Stock) templates.SeriesStock {
	view := templates.SeriesStock{Series: seriesLabel(stock.Series), Open: stock.Open, Planned: stock.Planned}
	for _, r := range stock.Rules {
		view.Rules = append(view.Rules, templates.RuleStock{
			Weekdays: r.Label(), Rule: r.Rule.String(), Unused: r.Unused, Days: r.Days, AtLeast: r.AtLeast, Low: r.Low,
		})
	}
	return view
}

// stockViews is how every series stands, for the "open-dates" and "stock" partials.
func (s *server) stockViews(ctx context.Context) ([]templates.SeriesStock, error) {
	stocks, err := s.engine.Stocks(ctx)
	views := make([]templates.SeriesStock, len(stocks))
	for i, stock := range stocks {
		views[i] = stockView(stock)
	}
	return views, err
}

func (s *server) showSeriesList(c echo.Context) error {
	views, err := s.stockViews(c.Request().Context())
	if err != nil {
		return err
	}
	return s.render(c, &templates.SeriesListPage{Header: templates.Header{Title: "Series"}, Series: views})
}

func (s *server) showCalendar(c echo.Context, notice templates.Notice) error {
	stock, err := s.engine.Stock(c.Request().Context(), c.Param("series"))
	if err != nil {
		return err
	}
	series := stock.Series
	first, last, err := s.readMonth(c, series)
	if err != nil {
		return err
	}
	days, err := s.engine.PlannedDays(c.Request().Context(), series, first, last)
	if err != nil {
		return err
	}
	today := series.Today(s.engine.Now())
	page := &templates.SeriesPage{SeriesStock: stockView(stock), DeskFrom: today + 1, DeskTo: today + 14, MaxDeskDays: draw.MaxDeskDays}
	page.Title, page.Notice = series.Name, notice
	page.Month = newMonth(page.Series.AdminPath(), today, new(first-1), new(last+1))
	for _, day := range days {
		cell := monthDay(day)
		cell.URL = dayPath(series, day.Date)
		switch p := day.Current(); {
		case p == nil && slices.Contains(stock.Open, day.Date):
			cell.Status, cell.Alert = "Open", true
		case p == nil:
		case !p.ReleaseAt.After(s.engine.Now()):
			cell.Status = "Out"
		case p.ChosenBy == store.ByEditor:
			cell.Status = "Pinned"
		case !series.Rule(day.Date).Admits(p.Puzzle):
			cell.Status, cell.Alert = "Old rule", true
		}
		page.Month.Days = append(page.Month.Days, cell)
	}
	return s.render(c, page)
}

func dayPath(series *engine.Series, d calendar.Date) string {
	return seriesLabel(series).AdminPath() + "/days/" + d.String()
}

func (s *server) planByForm(c echo.Context) error {
	form, err := readForm(c)
	if err != nil {
		return err
	}
	days, _ := strconv.Atoi(form.Get("days")) // Plan refuses 0
	report, err := s.plan(c, days, form.Has("generate"))
	if err != nil {
		return err
	}
	notice := templates.Notice{Kind: templates.Success, Text: report.String() + "."}
	if len(report.Open) > 0 {
		notice.Kind = templates.Failure
	}
	return s.showCalendar(c, notice)
}

func (s *server) deleteSeriesByForm(c echo.Context) error {
	if err := s.deleteSeries(c); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/admin/series")
}

// refusalNotice turns an error that the editor can mend into a notice, with its status. For any
// other error the status is 0.
func refusalNotice(err error) (templates.Notice, int) {
	if p := problemOf(err); p.Status == http.StatusBadRequest || p.Status == http.StatusConflict {
		return templates.Notice{Kind: templates.Failure, Text: "Nothing was changed: " + p.Detail + "."}, p.Status
	}
	return templates.Notice{}, 0
}

func (s *server) measureSeries() {
	s.gauge("sudokudb_series_stock_days", "Days that a weekday's unused puzzles last beyond the plan. Counting stops at 371.",
		[]string{"series", "weekday"}, func(ctx context.Context, set setGauge) error {
			stocks, err := s.engine.Stocks(ctx)
			for _, stock := range stocks {
				for _, rule := range stock.Rules {
					for _, weekday := range rule.Weekdays {
						set(float64(rule.Days), stock.Series.Slug, weekday)
					}
				}
			}
			return err
		})
	s.gauge("sudokudb_series_open_dates", "Dates within a series' days ahead that should have a puzzle and have none.",
		[]string{"series"}, func(ctx context.Context, set setGauge) error {
			stocks, err := s.engine.Demand(ctx)
			for _, stock := range stocks {
				set(float64(len(stock.Open)), stock.Series.Slug)
			}
			return err
		})
}
