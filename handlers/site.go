package handlers

import (
	"errors"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
)

// robotsText keeps crawlers from the addresses that have no end, or that make the server compute.
const robotsText = `User-agent: *
Disallow: /*?
Disallow: /admin
Disallow: /api/v1/
Disallow: /print
Disallow: /puzzles/random
Disallow: /puzzles/*/steps
Disallow: /*.pdf
`

func (s *server) routeSite(r routes) {
	r.open.GET("/", s.homePage)
	r.catalogue.GET("/puzzles", s.browsePage)
	r.catalogue.GET("/puzzles/random", s.openRandomPuzzle)
	r.catalogue.computing().GET("/puzzles/:id", s.puzzlePage)
	r.catalogue.computing().GET("/puzzles/:id/steps", s.walkthroughPage)
	r.catalogue.GET("/techniques", s.techniquesPage)
	r.catalogue.computing().GET("/techniques/:name", s.techniquePage)
	r.catalogue.GET("/stats", s.statsPage)
	r.open.GET("/api", s.apiPage())
	r.open.GET("/robots.txt", func(c echo.Context) error { return c.String(http.StatusOK, robotsText) })
	// The dailies need hints even where the catalogue is private.
	r.openAPI.costly().GET("/hint", s.getHint)
}

// showsCatalogue is for the open routes that have more to say to one who may see the catalogue.
// Whoever cannot be identified, for any reason, gets what a stranger does.
func (s *server) showsCatalogue(c echo.Context) bool {
	if !s.config.Private {
		return true
	}
	who, err := s.identify(c)
	if err == nil {
		c.Set(adminKey, who)
		c.Response().Header().Set(echo.HeaderCacheControl, "private, no-store")
	}
	return err == nil
}

func (s *server) homePage(c echo.Context) error {
	page := &templates.HomePage{Header: templates.Header{
		Title: "Sudoku, graded and explained", Canonical: "/",
		Description: "A daily Sudoku that never repeats, and puzzles of six levels to play or print, with hints that teach.",
	}}
	dailies, err := s.engine.CurrentDailies(c.Request().Context())
	if err != nil {
		return err
	}
	page.Dailies = dailies
	c.Response().Header().Set(echo.HeaderCacheControl, "private, no-cache")
	if s.showsCatalogue(c) {
		if err := s.offerLevels(c, page); err != nil {
			return err
		}
	}
	return s.render(c, page)
}

func (s *server) offerLevels(c echo.Context, page *templates.HomePage) error {
	stats, err := s.engine.Stats(c.Request().Context())
	if err != nil {
		return err
	}
	page.Total = stats.Total
	for _, level := range grade.AllLevels() {
		offer := templates.HomeLevel{Level: level, Count: stats.Levels[level]}
		p, err := s.engine.Random(c.Request().Context(), engine.Filter{Level: &level})
		if err == nil {
			offer.Puzzle = &p
		} else if !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrTooRare) {
			return err
		}
		page.Levels = append(page.Levels, offer)
	}
	return nil
}

func (s *server) techniquesPage(c echo.Context) error {
	return s.render(c, &templates.TechniquesPage{Header: templates.Header{
		Title: "Techniques", Canonical: "/techniques",
		Description: "Sudoku techniques from singles to nested chains, with worked examples and puzzles to practise on.",
	}})
}

func (s *server) techniquePage(c echo.Context) error {
	technique, err := grade.ParseTechnique(c.Param("name"))
	if err != nil {
		return newProblem(http.StatusNotFound, "There is no technique called %.40q. Techniques, at the top of the page, lists them all.", c.Param("name"))
	}
	study, err := s.engine.Study(c.Request().Context(), technique)
	if err != nil {
		return err
	}
	return s.render(c, templates.NewTechniquePage(technique, study))
}

func (s *server) statsPage(c echo.Context) error {
	stats, err := s.engine.Stats(c.Request().Context())
	if err != nil {
		return err
	}
	return s.render(c, &templates.StatsPage{Stats: stats, Header: templates.Header{
		Title: "Stats", Canonical: "/stats", Description: "The catalogue by level, rating, givens and technique.",
	}})
}

func (s *server) apiPage() echo.HandlerFunc {
	parse := sync.OnceValues(func() (*templates.APIReference, error) { return templates.ParseAPIReference(s.openAPI) })
	return func(c echo.Context) error {
		reference, err := parse()
		if err != nil {
			return err
		}
		page := &templates.APIPage{APIReference: reference}
		page.Title, page.Canonical, page.Description = "API", "/api", "The routes of the JSON API, with examples."
		if s.showsCatalogue(c) {
			first, err := s.engine.Browse(c.Request().Context(), engine.Query{Limit: 1})
			if err != nil {
				return err
			}
			for _, p := range first.Puzzles {
				page.PuzzleID = p.ID.String()
			}
		}
		return s.render(c, page)
	}
}
