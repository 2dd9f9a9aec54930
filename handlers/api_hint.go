package handlers

import (
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

type hintJSON struct {
	Mistakes []sudoku.Cell  `json:"mistakes"`
	Steps    []hintStepJSON `json:"steps"`
}

type hintStepJSON struct {
	Title string `json:"title"`
	grade.Step
}

func (s *server) getHint(c echo.Context) error {
	at, err := parseHintPosition(c.QueryParams())
	if err != nil {
		return err
	}
	steps, err := grade.Hint(c.Request().Context(), at, grade.Options{Budget: grade.QuickBudget})
	if errors.Is(err, grade.ErrNoHint) {
		steps, err = s.keptHint(c, at)
	}
	hint := hintJSON{Mistakes: []sudoku.Cell{}, Steps: []hintStepJSON{}}
	switch mistake, mistaken := errors.AsType[*grade.MistakeError](err); {
	case mistaken:
		hint.Mistakes = mistake.Cells
	case errors.Is(err, grade.ErrNoSolution), errors.Is(err, grade.ErrManySolutions):
		return engine.Invalid("puzzle", "%v", err)
	case errors.Is(err, engine.ErrStepsPending):
		return answerStepsPending(c)
	case errors.Is(err, grade.ErrNoHint), errors.Is(err, store.ErrNotFound):
		return newProblem(http.StatusUnprocessableEntity, "The next step is too hard to find for a request, and no solution of this puzzle is kept.")
	case err != nil:
		return err
	}
	for _, step := range steps {
		hint.Steps = append(hint.Steps, hintStepJSON{step.Technique.Title(), step})
	}
	return c.JSON(http.StatusOK, hint)
}

// keptHint does not tell a stranger what a private catalogue holds, beyond its released dailies.
func (s *server) keptHint(c echo.Context, at grade.Position) ([]grade.Step, error) {
	ctx := c.Request().Context()
	if !s.showsCatalogue(c) {
		runs, err := s.engine.Runs(ctx, canon.Minlex(at.Puzzle))
		if err != nil {
			return nil, err
		}
		if len(runs) == 0 {
			return nil, grade.ErrNoHint
		}
	}
	step, err := s.engine.KeptHint(ctx, at)
	return []grade.Step{step}, err
}

func parseHintPosition(query url.Values) (at grade.Position, err error) {
	if at.Puzzle, err = sudoku.Parse(query.Get("puzzle")); err != nil {
		return at, engine.Invalid("puzzle", "%v", err)
	}
	if position := query.Get("position"); position != "" {
		if at.Entries, err = sudoku.Parse(position); err != nil {
			return at, engine.Invalid("position", "%v", err)
		}
	}
	if query.Get("removed") == "" {
		return at, nil
	}
	shape := regexp.MustCompile(`^r[1-9]c[1-9]-[1-9]{1,9}$`)
	for part := range strings.SplitSeq(query.Get("removed"), ",") {
		if !shape.MatchString(part) {
			return at, engine.Invalid("removed", "%.20q is not a cell and its digits, such as r4c7-29", part)
		}
		cell := sudoku.CellAt(int(part[1]-'1'), int(part[3]-'1'))
		for _, digit := range part[len("r4c7-"):] {
			at.Removed = append(at.Removed, grade.Candidate{Cell: cell, Digit: sudoku.Digit(digit - '0')})
		}
	}
	return at, nil
}

func answerStepsPending(c echo.Context) error {
	c.Response().Header().Set(echo.HeaderRetryAfter, "2")
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return c.JSON(http.StatusAccepted, struct {
		Detail string `json:"detail"`
	}{"This puzzle's steps are being worked out. Ask again shortly."})
}
