package handlers

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/templates"
)

func (s *server) showDailies(c echo.Context) error {
	all, err := s.engine.AllSeries(c.Request().Context())
	if err != nil {
		return err
	}
	if len(all) == 1 {
		return c.Redirect(http.StatusFound, seriesLabel(all[0]).Path())
	}
	page := &templates.DailyIndexPage{}
	page.Title, page.Canonical = "Daily puzzles", "/daily"
	for _, series := range all {
		today, err := s.engine.Today(c.Request().Context(), series)
		if err != nil {
			return err
		}
		page.Dailies = append(page.Dailies, dailyView(series, today.Day, today.Absence))
	}
	return s.renderUntil(c, s.engine.Now(), page)
}

func (s *server) showDaily(c echo.Context) error {
	series, today, err := s.released(c)
	if err != nil {
		return err
	}
	page := &templates.DailyPage{Daily: dailyView(series, today.Day, today.Absence)}
	page.Title, page.Feed = series.Name+", "+today.Date.Long(), page.Series.Path()+"/feed.atom"
	before, after, err := s.engine.ReleasedAround(c.Request().Context(), series, today.Date, today.Date)
	if err != nil {
		return err
	}
	page.Pager = pagerTo(before, after, func(d calendar.Date) string { return page.Series.Path() + "/" + d.String() })
	if page.Puzzle == nil {
		c.Response().Header().Set(echo.HeaderCacheControl, "no-store") // an editor may give it one at any moment
		return s.renderStatus(c, statusOf(today.Day), page)
	}
	page.Canonical, page.Image = page.Daily.Path(), page.Daily.Path()+"/preview.png"
	page.Description = fmt.Sprintf("The %s Sudoku of %s, to play with hints or to print.", page.Puzzle.Level, today.Date.Long())
	return s.renderUntil(c, today.Until, page)
}

func pagerTo(before, after *calendar.Date, url func(calendar.Date) string) (pager templates.Pager) {
	if before != nil {
		pager.Previous = url(*before)
	}
	if after != nil {
		pager.Next = url(*after)
	}
	return pager
}

func (s *server) showEmbed(c echo.Context) error {
	series, today, err := s.released(c)
	if err != nil {
		return err
	}
	page := &templates.EmbedPage{Daily: dailyView(series, today.Day, today.Absence)}
	page.Title = series.Name
	allowFraming(c)
	if page.Puzzle == nil {
		today.Until = s.engine.Now()
	}
	return s.renderUntil(c, today.Until, page)
}

func (s *server) showArchive(c echo.Context) error {
	series, days, until, err := s.releasedMonth(c)
	if err != nil {
		return err
	}
	before, after, err := s.engine.ReleasedAround(c.Request().Context(), series, days[0].Date, days[len(days)-1].Date)
	if err != nil {
		return err
	}
	page := &templates.ArchivePage{Series: seriesLabel(series)}
	page.Month = newMonth(page.Series.Path()+"/archive", series.Today(s.engine.Now()), before, after)
	for _, day := range days {
		cell := monthDay(day)
		if len(day.Publications) > 0 {
			cell.URL = day.Publications[0].Path()
		}
		page.Month.Days = append(page.Month.Days, cell)
	}
	page.Title, page.Feed = series.Name+", "+page.Month.Name(), page.Series.Path()+"/feed.atom"
	return s.renderUntil(c, until, page)
}

// newMonth returns a month without days, which leads to the months of the dates before and after.
func newMonth(path string, today calendar.Date, before, after *calendar.Date) templates.Month {
	return templates.Month{
		Path: path, Today: today,
		Pager: pagerTo(before, after, func(d calendar.Date) string { return path + d.Time().Format("?month=2006-01") }),
	}
}

func monthDay(day engine.Day) templates.MonthDay {
	cell := templates.MonthDay{Date: day.Date}
	if p := day.Current(); p != nil {
		cell.Preview, cell.Level = &p.Puzzle.Grid, p.Puzzle.Grade.Level().String()
	} else if len(day.Publications) > 0 {
		cell.Status = "Withdrawn"
	}
	return cell
}

func (s *server) sendFeed(c echo.Context) error {
	const entries = 31
	series, err := s.series(c)
	if err != nil {
		return err
	}
	until := series.NextRelease(s.engine.Now())
	recent, err := s.engine.RecentlyReleased(c.Request().Context(), series, entries)
	if err != nil {
		return err
	}
	if len(recent) == 0 || series.Release(recent[0].Date+1).Before(until) {
		until = s.briefly(series) // the current date may still get a puzzle
	}
	feed := templates.Feed{Origin: s.origin(c), Series: seriesLabel(series)}
	for _, p := range recent {
		entry := templates.FeedEntry{
			Daily:    dailyView(series, engine.Day{Date: p.Date, Publications: []engine.Publication{p}}, ""),
			PuzzleID: p.Puzzle.ID.String(), Published: p.ReleaseAt, Updated: p.ReleaseAt,
		}
		if p.ChangedAt.After(p.ReleaseAt) {
			entry.Updated = p.ChangedAt
		}
		feed.Entries = append(feed.Entries, entry)
	}
	atom, err := feed.Atom()
	if err != nil {
		return err
	}
	return s.sendUntil(c, until, "application/atom+xml; charset=utf-8", atom)
}
