package handlers

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/templates/draw"
)

// readRange reads ?from= and ?to=, which are by default today and the series' days ahead.
func (s *server) readRange(c echo.Context) (series *engine.Series, from, to calendar.Date, err error) {
	if series, err = s.series(c); err != nil {
		return nil, 0, 0, err
	}
	from = series.Today(s.engine.Now())
	if text := c.QueryParam("from"); text != "" {
		if from, err = readDate("from", text); err != nil {
			return nil, 0, 0, err
		}
	}
	to = from + calendar.Date(min(series.DaysAhead, draw.MaxDeskDays-1))
	if text := c.QueryParam("to"); text != "" {
		to, err = readDate("to", text)
	}
	if err == nil && (to < from || to-from >= draw.MaxDeskDays) {
		err = engine.Invalid("to", "a range runs forwards, and covers at most %d days", draw.MaxDeskDays)
	}
	return series, from, to, err
}

// deskRange is the dates that go to print: those with a puzzle, and those that should have one.
type deskRange struct {
	series   *engine.Series
	from, to calendar.Date
	days     []engine.Day
}

func (s *server) readDeskRange(c echo.Context) (desk deskRange, err error) {
	if desk.series, desk.from, desk.to, err = s.readRange(c); err != nil {
		return desk, err
	}
	days, err := s.engine.PlannedDays(c.Request().Context(), desk.series, desk.from, desk.to)
	for _, day := range days {
		if len(day.Publications) > 0 || desk.series.Rule(day.Date) != nil {
			desk.days = append(desk.days, day)
		}
	}
	if err == nil && len(desk.days) == 0 {
		err = newProblem(http.StatusNotFound, "%s has no puzzle on any of these dates.", desk.series.Name)
	}
	return desk, err
}

func (d deskRange) fileName(extension string) string {
	return fmt.Sprintf("%s-%s-to-%s%s", d.series.Slug, d.from, d.to, extension)
}

func whyNoPuzzle(day engine.Day) string {
	if len(day.Publications) > 0 {
		return "The puzzle was withdrawn"
	}
	return "No puzzle is planned"
}

func (s *server) sendDeskPDF(c echo.Context) error {
	options, err := readPrintOptions(c)
	if err != nil {
		return err
	}
	desk, err := s.readDeskRange(c)
	if err != nil {
		return err
	}
	previous, err := s.engine.PlannedBefore(c.Request().Context(), desk.series, desk.from)
	if err != nil {
		return err
	}
	pages := make([]draw.DeskDay, len(desk.days))
	for i, day := range desk.days {
		if previous != nil {
			pages[i].Previous = new(publicationArtwork(previous).Puzzle)
		}
		pages[i].Puzzle = draw.Puzzle{Name: day.Date.Long(), Note: whyNoPuzzle(day)}
		if previous = day.Current(); previous != nil {
			pages[i].Puzzle = publicationArtwork(previous).Puzzle
		}
	}
	span := desk.from.Time().Format("2 Jan 2006") + " to " + desk.to.Time().Format("2 Jan 2006")
	pdf, err := draw.DeskPDF(printableOr(desk.series.Name, desk.series.Slug), span, pages, options.Paper)
	if err != nil {
		return err
	}
	return s.sendFile(c, time.Time{}, desk.fileName(".pdf"), pdf)
}

func (s *server) sendDeskZip(c echo.Context) error {
	desk, err := s.readDeskRange(c)
	if err != nil {
		return err
	}
	type member struct {
		ending  string
		content []byte
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, day := range desk.days {
		members := []member{{"NO-PUZZLE.txt", []byte(whyNoPuzzle(day) + ".\n")}}
		if p := day.Current(); p != nil {
			drawn := publicationArtwork(p).Puzzle
			members = []member{{"puzzle.svg", draw.SVG(drawn, draw.Question)}, {"solution.svg", draw.SVG(drawn, draw.Answer)}}
		}
		for _, m := range members {
			file, err := archive.CreateHeader(&zip.FileHeader{
				Name: fmt.Sprintf("%s-%s-%s", desk.series.Slug, day.Date, m.ending), Method: zip.Deflate, Modified: s.engine.Now(),
			})
			if err == nil {
				_, err = file.Write(m.content)
			}
			if err != nil {
				return err
			}
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return s.sendFile(c, time.Time{}, desk.fileName(".zip"), packed.Bytes())
}
