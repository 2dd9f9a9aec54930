package handlers

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/templates"
)

// explainedPuzzle returns the entry that the path names, and its steps unless a job has yet to find them.
func (s *server) explainedPuzzle(c echo.Context) (engine.Puzzle, []grade.Step, error) {
	p, err := s.puzzle(c)
	if err != nil {
		return p, nil, err
	}
	explanation, err := s.engine.Steps(c.Request().Context(), p)
	if errors.Is(err, engine.ErrStepsPending) {
		return p, nil, nil
	}
	// This is the grade that goes with the steps. The stored one may be missing or older.
	p.Grade = &explanation.Grade
	return p, explanation.Steps, err
}

func (s *server) puzzlePage(c echo.Context) error {
	showSolution, err := strconv.ParseBool(cmp.Or(c.QueryParam("solution"), "false"))
	if err != nil {
		return engine.Invalid("solution", "use true or false")
	}
	p, steps, err := s.explainedPuzzle(c)
	if err != nil {
		return err
	}
	page := templates.NewPuzzlePage(p, steps)
	page.ShowSolution = showSolution
	if page.Sightings, err = s.store.Sightings(c.Request().Context(), p.Key); err != nil {
		return err
	}
	if page.Runs, err = s.engine.Runs(c.Request().Context(), p.Canonical); err != nil {
		return err
	}
	return s.render(c, page)
}

func (s *server) walkthroughPage(c echo.Context) error {
	p, steps, err := s.explainedPuzzle(c)
	if err != nil {
		return err
	}
	number, err := strconv.Atoi(cmp.Or(c.QueryParam("step"), "1"))
	if len(steps) > 0 && (err != nil || number < 1 || number > len(steps)) {
		return engine.Invalid("step", "this solution has steps 1 to %d", len(steps))
	}
	return s.render(c, templates.NewWalkthroughPage(p, steps, number))
}
