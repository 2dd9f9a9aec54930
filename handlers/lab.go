package handlers

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/anneal"
	"github.com/sudokudb/sudokudb/engine/anneal/sweep"
	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
)

// The bounds of a visitor's run. The moves take about a quarter of a second.
const (
	visitorMoves = 30_000_000
	visitorTime  = 3 * time.Second
)

// labMoments is the most of a run's moments that a page plots and replays, besides the reheats.
const labMoments = 400

func (s *server) routeLab(r routes) {
	// Reading the page is free. Only a run goes through the gates of a costly route.
	gates := r.catalogue.gates
	watch := gates.costlyRate.limit(gates.cores.admit(s.watchAnnealing))
	r.catalogue.GET("/lab", func(c echo.Context) error {
		if c.QueryParams().Has("puzzle") {
			return watch(c)
		}
		return s.renderLab(c, http.StatusOK, &templates.LabPage{})
	})
	r.openAPI.costly().POST("/solve", solveGrid)
}

func (s *server) renderLab(c echo.Context, status int, page *templates.LabPage) (err error) {
	page.Title, page.Canonical = "Lab", "/lab"
	page.Description = "Solving Sudoku by simulated annealing: watch a run, and see where it gets hard."
	if page.Points, err = sweep.Recorded(); err != nil {
		return err
	}
	return s.renderStatus(c, status, page)
}

func (s *server) watchAnnealing(c echo.Context) error {
	page := &templates.LabPage{Puzzle: strings.TrimSpace(c.QueryParam("puzzle"))}
	run, err := s.annealForLab(c, page.Puzzle)
	if err != nil {
		p := problemOf(err)
		if p.Status != http.StatusBadRequest && p.Status != http.StatusNotFound {
			return err
		}
		page.Notice = templates.Notice{Kind: templates.Failure, Text: p.Detail}
		return s.renderLab(c, p.Status, page)
	}
	page.Run = run
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	c.Response().Header().Set("X-Robots-Tag", "noindex, nofollow")
	return s.renderLab(c, http.StatusOK, page)
}

func (s *server) annealForLab(c echo.Context, id string) (*templates.LabRun, error) {
	seed := uint64(rand.Uint32())
	if text := c.QueryParam("seed"); text != "" {
		var err error
		if seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return nil, newProblem(http.StatusBadRequest, "A seed is a whole number, 0 or more.")
		}
	}
	p, err := s.labPuzzle(c, id)
	if err != nil {
		return nil, err
	}
	givens, err := anneal.FromSudoku(p.Grid)
	if err != nil {
		return nil, err
	}
	trace := anneal.Trace{Limit: labMoments}
	result, err := anneal.Lewis(c.Request().Context(), givens,
		anneal.Options{Seed: seed, MaxMoves: visitorMoves, MaxTime: visitorTime, Observe: trace.Observe})
	return &templates.LabRun{ID: p.ID, Givens: p.Grid, Grade: p.Grade, Seed: seed, Result: result, Moments: trace.Moments()}, err
}

// labPuzzle returns the entry with this id, or any entry if the id is empty.
func (s *server) labPuzzle(c echo.Context, text string) (engine.Puzzle, error) {
	if text == "" {
		p, err := s.engine.Random(c.Request().Context(), engine.Filter{})
		if errors.Is(err, store.ErrNotFound) {
			return p, newProblem(http.StatusNotFound, "The catalogue has no puzzle yet.")
		}
		return p, err
	}
	id, err := canon.ParseID(text)
	if err != nil {
		return engine.Puzzle{}, newProblem(http.StatusBadRequest, "That is not a puzzle's id: %v.", err)
	}
	p, err := s.engine.Puzzle(c.Request().Context(), id)
	if errors.Is(err, store.ErrNotFound) {
		return p, newProblem(http.StatusNotFound, "The catalogue has no puzzle %s.", id)
	}
	return p, err
}
