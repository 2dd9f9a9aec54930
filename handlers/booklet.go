package handlers

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/templates"
	"github.com/sudokudb/sudokudb/templates/draw"
)

func (s *server) routePrint(r routes) {
	s.routeFiles(r.catalogue, "/puzzles/:id", s.catalogueArtwork)
	r.catalogue.GET("/print", s.showBookletForm)
	r.catalogue.costly().GET("/print/booklet.pdf", s.sendBooklet)
}

func (s *server) showBookletForm(c echo.Context) error {
	query, err := engine.ParseQuery(c.QueryParams(), 1)
	if err != nil {
		return err
	}
	values := query.Filter.Values()
	if query.Sort != engine.Oldest {
		values.Set("sort", query.Sort.String())
	}
	page := &templates.PrintPage{
		BrowseURL: "/puzzles?" + values.Encode(), Level: values.Get("level"), Levels: namesOfAll(grade.AllLevels()),
		MaxPuzzles: draw.MaxBookletPuzzles, MaxTitle: draw.MaxTitleLength,
	}
	page.Title, page.Description = "Print a booklet", "Sudoku puzzles of your choice as a PDF, with answers."
	values.Del("level")
	for _, name := range slices.Sorted(maps.Keys(values)) {
		for _, value := range values[name] {
			page.Filter = append(page.Filter, templates.FormValue{Name: name, Value: value})
		}
	}
	return s.render(c, page)
}

func namesOfAll[T interface{ String() string }](all []T) []string {
	names := make([]string, len(all))
	for i, one := range all {
		names[i] = one.String()
	}
	return names
}

func (s *server) sendBooklet(c echo.Context) error {
	booklet, err := readBooklet(c)
	if err != nil {
		return err
	}
	puzzles, err := s.bookletPuzzles(c)
	if err != nil {
		return err
	}
	if len(puzzles) == 0 {
		return newProblem(http.StatusNotFound, "No puzzle matches the filter, so there is nothing to print. Go back and loosen it.")
	}
	booklet.Footer = s.origin(c)
	for i, p := range puzzles {
		booklet.Puzzles = append(booklet.Puzzles, drawable(p, "No. "+strconv.Itoa(i+1)))
	}
	pdf, err := booklet.PDF()
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "no-cache")
	return s.sendFile(c, time.Time{}, "sudoku-booklet.pdf", pdf)
}

func readBooklet(c echo.Context) (draw.Booklet, error) {
	if err := refuseOtherParameters(c, "sort", "count", "pick", "title", "per_page", "paper", "large", "answers"); err != nil {
		return draw.Booklet{}, err
	}
	booklet, err := readPrintOptions(c)
	if err != nil {
		return booklet, err
	}
	booklet.Title = cmp.Or(c.QueryParam("title"), "Sudoku")
	if booklet.PerPage, err = numberParameter(c, "per_page", 4, 1, 6); err != nil {
		return booklet, err
	}
	if err := booklet.Validate(); err != nil {
		return booklet, newProblem(http.StatusBadRequest, "%v.", err)
	}
	return booklet, nil
}

func (s *server) bookletPuzzles(c echo.Context) ([]engine.Puzzle, error) {
	count, err := numberParameter(c, "count", 12, 1, draw.MaxBookletPuzzles)
	if err != nil {
		return nil, err
	}
	query, err := engine.ParseQuery(c.QueryParams(), 1)
	if err != nil {
		return nil, err
	}
	switch c.QueryParam("pick") {
	case "", "random":
		return s.engine.SomePuzzles(c.Request().Context(), query.Filter, count)
	case "first":
		return s.engine.FirstPuzzles(c.Request().Context(), query.Filter, query.Sort, count)
	}
	return nil, engine.Invalid("pick", "use random or first")
}
