package handlers

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
)

const (
	// browsePageSize fills whole rows of two, three or five cards.
	browsePageSize = 30
	// sourcesOffered is how many of the largest sources the filter lists. Any can be named in the address.
	sourcesOffered = 200
)

func (s *server) browsePage(c echo.Context) error {
	ctx, values := c.Request().Context(), browseValues(c.QueryParams())
	// A form sends its empty fields too. Leaving them out gives an address fit to share.
	if slices.Contains(slices.Concat(slices.Collect(maps.Values(c.QueryParams()))...), "") {
		return c.Redirect(http.StatusSeeOther, browseURL(values))
	}
	sources, err := s.store.Sources(ctx, sourcesOffered)
	if err != nil {
		return err
	}
	page := &templates.BrowsePage{Values: values, Sources: sources, MostExported: maxPublicExport}
	page.Title, page.Description = "Puzzles", "Graded Sudoku puzzles, by level, rating, givens, symmetry, technique and source."

	query, err := engine.ParseQuery(values, browsePageSize)
	if err == nil {
		page.Page, err = s.engine.Browse(ctx, query)
	}
	if invalid, ok := errors.AsType[*engine.InvalidError](err); ok {
		page.Invalid, page.Notice = true, templates.Notice{Kind: templates.Failure, Text: invalid.Error()}
		return s.renderStatus(c, http.StatusBadRequest, page)
	} else if err != nil {
		return err
	}
	if len(page.Page.Puzzles) == 0 && page.Page.Next == "" && query.Cursor == "" {
		if err := s.explainNoMatch(ctx, query.Filter, page); err != nil {
			return err
		}
	}
	return s.render(c, page)
}

// browseValues keeps the parameters that browsing reads and that have a value. A link that was shared
// often comes back with others.
func browseValues(query url.Values) url.Values {
	names := []string{"sort", "limit", "cursor"}
	for _, parameter := range engine.FilterParameters() {
		names = append(names, parameter.Name)
	}
	values := url.Values{}
	for _, name := range names {
		for _, value := range query[name] {
			if value != "" {
				values.Add(name, value)
			}
		}
	}
	return values
}

func browseURL(values url.Values) string {
	return (&url.URL{Path: "/puzzles", RawQuery: values.Encode()}).String()
}

// explainNoMatch finds out why a filter matches nothing.
func (s *server) explainNoMatch(ctx context.Context, filter engine.Filter, page *templates.BrowsePage) error {
	stats, err := s.engine.Stats(ctx)
	if err != nil {
		return err
	}
	page.Total, page.Ungraded = stats.Total, stats.Ungraded
	page.Looser, err = s.loosen(ctx, filter)
	return err
}

// loosen tries a filter without each of its parts in turn, and keeps those that may then match.
func (s *server) loosen(ctx context.Context, filter engine.Filter) ([]templates.Loosening, error) {
	var looser []templates.Loosening
	for _, name := range slices.Sorted(maps.Keys(filter.Values())) {
		values := filter.Values()
		values.Del(name)
		query, err := engine.ParseQuery(values, 1)
		if err != nil {
			continue // what is left still contradicts itself
		}
		page, err := s.engine.Browse(ctx, query)
		if err != nil {
			return nil, err
		}
		if len(page.Puzzles) > 0 || page.Onward != "" {
			looser = append(looser, templates.Loosening{Parameter: name, Page: page})
		}
	}
	return looser, nil
}

// openRandomPuzzle leads to any match. If none is found, the list says why.
func (s *server) openRandomPuzzle(c echo.Context) error {
	filter, err := engine.ParseFilter(c.QueryParams())
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	p, err := s.engine.Random(c.Request().Context(), filter)
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrTooRare) {
		return c.Redirect(http.StatusSeeOther, browseURL(filter.Values()))
	} else if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/puzzles/"+p.ID.String())
}
