package handlers

import (
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

func (s *server) routePuzzleAPI(r routes) {
	r.openAPI.GET("/openapi.json", func(c echo.Context) error { return c.JSONBlob(http.StatusOK, s.openAPI) })
	r.catalogueAPI.GET("/puzzles", s.listPuzzles)
	r.catalogueAPI.GET("/puzzles/random", s.randomPuzzle)
	r.catalogueAPI.GET("/puzzles/:id", s.getPuzzle)
	r.catalogueAPI.computing().GET("/puzzles/:id/steps", s.getSteps)
	r.catalogueAPI.GET("/stats", s.getStats)
	r.catalogueAPI.GET("/sources", s.listSources)
}

// puzzleJSON is the API's puzzle object.
type puzzleJSON struct {
	ID         canon.ID          `json:"id"`
	Puzzle     sudoku.Grid       `json:"puzzle"`
	Solution   sudoku.Grid       `json:"solution"`
	Canonical  sudoku.Grid       `json:"canonical"`
	Givens     int               `json:"givens"`
	Minimal    bool              `json:"minimal"`
	Symmetry   sudoku.Symmetry   `json:"symmetry"`
	Symmetries []sudoku.Symmetry `json:"symmetries"`
	gradeJSON
	AddedAt time.Time `json:"added_at,omitzero"`
}

// gradeJSON is all null for a puzzle that is not graded.
type gradeJSON struct {
	Rating      *grade.Rating       `json:"rating"`
	RatingExact *bool               `json:"rating_exact"`
	Level       *grade.Level        `json:"level"`
	Effort      *float64            `json:"effort"`
	Hardest     *grade.Technique    `json:"hardest"`
	Techniques  *grade.TechniqueSet `json:"techniques"`
}

func newPuzzleJSON(p engine.Puzzle) puzzleJSON {
	return puzzleJSON{
		ID: p.ID, Puzzle: p.Grid, Solution: p.Solution, Canonical: p.Canonical, Givens: p.Givens, Minimal: p.Minimal,
		Symmetry: p.Symmetries.Strongest(), Symmetries: p.Symmetries.List(), gradeJSON: newGradeJSON(p.Grade), AddedAt: p.AddedAt.UTC(),
	}
}

func newGradeJSON(g *grade.Grade) gradeJSON {
	if g == nil {
		return gradeJSON{}
	}
	return gradeJSON{&g.Rating, &g.Exact, new(g.Level()), &g.Effort, &g.Hardest, &g.Techniques}
}

func newPuzzlesJSON(puzzles []engine.Puzzle) []puzzleJSON {
	objects := make([]puzzleJSON, len(puzzles))
	for i, p := range puzzles {
		objects[i] = newPuzzleJSON(p)
	}
	return objects
}

func nullIfEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

const defaultAPIPageSize = 20

func (s *server) listPuzzles(c echo.Context) error {
	if err := refuseOtherParameters(c, "sort", "limit", "cursor"); err != nil {
		return err
	}
	query, err := engine.ParseQuery(c.QueryParams(), defaultAPIPageSize)
	if err != nil {
		return err
	}
	page, err := s.engine.Browse(c.Request().Context(), query)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		Puzzles  []puzzleJSON `json:"puzzles"`
		Next     *string      `json:"next_cursor"`
		Previous *string      `json:"previous_cursor"`
	}{newPuzzlesJSON(page.Puzzles), nullIfEmpty(page.Next), nullIfEmpty(page.Previous)})
}

func (s *server) randomPuzzle(c echo.Context) error {
	// A client may keep a list's whole query string, of which only the filter counts here.
	if err := refuseOtherParameters(c, "sort", "limit", "cursor"); err != nil {
		return err
	}
	query, err := engine.ParseQuery(c.QueryParams(), 1)
	if err != nil {
		return err
	}
	p, err := s.engine.Random(c.Request().Context(), query.Filter)
	if errors.Is(err, store.ErrNotFound) {
		return newProblem(http.StatusNotFound, "No puzzle matches the filter.")
	} else if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return c.JSON(http.StatusOK, newPuzzleJSON(p))
}

func (s *server) getPuzzle(c echo.Context) error {
	p, err := s.puzzle(c)
	if err != nil {
		return err
	}
	sightings, err := s.store.Sightings(c.Request().Context(), p.Key)
	if err != nil {
		return err
	}
	type sightingJSON struct {
		sourceJSON
		Notes []string `json:"notes"`
	}
	sources := make([]sightingJSON, len(sightings))
	for i, sighting := range sightings {
		sources[i] = sightingJSON{sourceJSON(sighting.Source), sighting.Notes}
	}
	return c.JSON(http.StatusOK, struct {
		puzzleJSON
		Sources []sightingJSON `json:"sources"`
	}{newPuzzleJSON(p), sources})
}

func (s *server) getSteps(c echo.Context) error {
	p, err := s.puzzle(c)
	if err != nil {
		return err
	}
	explanation, err := s.engine.Steps(c.Request().Context(), p)
	if errors.Is(err, engine.ErrStepsPending) {
		return answerStepsPending(c)
	} else if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		ID     canon.ID    `json:"id"`
		Puzzle sudoku.Grid `json:"puzzle"`
		Level  grade.Level `json:"level"`
		grade.Explanation
	}{p.ID, p.Grid, explanation.Level(), explanation})
}
