package handlers

import (
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
)

// dailyJSON is a puzzle on its date.
type dailyJSON struct {
	Series    string        `json:"series"`
	Date      calendar.Date `json:"date"`
	ReleaseAt time.Time     `json:"release_at"`
	URL       string        `json:"url"`
	Puzzle    puzzleJSON    `json:"puzzle"`
}

func (s *server) newDailyJSON(c echo.Context, p *engine.Publication) dailyJSON {
	return dailyJSON{p.SeriesSlug, p.Date, p.ReleaseAt, s.origin(c) + p.Path(), newPuzzleJSON(p.Puzzle)}
}

func (s *server) listDailies(c echo.Context) error {
	all, err := s.engine.AllSeries(c.Request().Context())
	if err != nil {
		return err
	}
	// The rules stay out: they would tell the level of what is to come.
	type seriesJSON struct {
		Slug        string `json:"slug"`
		Name        string `json:"name"`
		TimeZone    string `json:"time_zone"`
		ReleaseTime string `json:"release_time"`
	}
	list := make([]seriesJSON, len(all))
	for i, series := range all {
		list[i] = seriesJSON{series.Slug, series.Name, series.TimeZone, series.ReleaseTime}
	}
	return sendJSONUntil(s, c, s.engine.Now(), struct {
		Series []seriesJSON `json:"series"`
	}{list})
}

func (s *server) getDaily(c echo.Context) error {
	_, today, err := s.released(c)
	if err != nil {
		return err
	}
	p, err := puzzleOn(today)
	if err != nil {
		return err
	}
	return sendJSONUntil(s, c, today.Until, s.newDailyJSON(c, p))
}

func (s *server) listArchive(c echo.Context) error {
	_, days, until, err := s.releasedMonth(c)
	if err != nil {
		return err
	}
	dailies := []dailyJSON{}
	for _, day := range days {
		if p := day.Current(); p != nil {
			dailies = append(dailies, s.newDailyJSON(c, p))
		}
	}
	return sendJSONUntil(s, c, until, struct {
		Dailies []dailyJSON `json:"dailies"`
	}{dailies})
}
