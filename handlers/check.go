package handlers

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/calendar"
	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/templates"
)

func (s *server) routeCheck(r routes) {
	r.catalogue.costly().GET("/check", s.showCheck)
	r.catalogue.costly().POST("/check", s.showCheck)
	r.catalogueAPI.costly().GET("/lookup", s.lookUp)
}

// showCheck takes its form by POST, which keeps an unpublished proof out of histories and logs. A
// link may still give the grid.
func (s *server) showCheck(c echo.Context) (err error) {
	fields := c.QueryParams()
	if c.Request().Method == http.MethodPost {
		if fields, err = readForm(c); err != nil {
			return err
		}
	}
	page := &templates.CheckPage{Text: fields.Get("puzzle")}
	page.Title, page.Canonical = "Check a puzzle", "/check"
	page.Description = "Paste a Sudoku to see whether it has one solution, how hard it is, and whether it is known in any disguise."
	if !fields.Has("puzzle") {
		return s.render(c, page)
	}
	page.Lookup, err = s.engine.Lookup(c.Request().Context(), page.Text)
	if invalid, ok := errors.AsType[*engine.InvalidError](err); ok {
		page.Notice = templates.Notice{Kind: templates.Failure, Text: "That cannot be read as a puzzle: " + invalid.Reason + "."}
		return s.renderStatus(c, http.StatusBadRequest, page)
	} else if err != nil {
		return err
	}
	return s.render(c, page)
}

type lookupJSON struct {
	Puzzle      sudoku.Grid       `json:"puzzle"`
	Warning     *string           `json:"warning"`
	Solutions   string            `json:"solutions"`
	Solution    *sudoku.Grid      `json:"solution"`
	Clashes     []clashJSON       `json:"clashes"`
	Differences []sudoku.Cell     `json:"differences"`
	Canonical   *sudoku.Grid      `json:"canonical"`
	ID          *canon.ID         `json:"id"`
	Givens      int               `json:"givens"`
	Minimal     bool              `json:"minimal"`
	Symmetry    sudoku.Symmetry   `json:"symmetry"`
	Symmetries  []sudoku.Symmetry `json:"symmetries"`
	gradeJSON
	Match *puzzleJSON `json:"match"`
	relationJSON
	Near []nearJSON `json:"near"`
}

type clashJSON struct {
	Digit sudoku.Digit   `json:"digit"`
	House sudoku.House   `json:"house"`
	Cells [2]sudoku.Cell `json:"cells"`
}

// relationJSON says how a grid becomes an entry, and where that has run.
type relationJSON struct {
	Transform  *sudoku.Transform `json:"transform"`
	Directions []string          `json:"directions"`
	Runs       []checkedRunJSON  `json:"runs"`
}

type checkedRunJSON struct {
	Series    string        `json:"series"`
	Date      calendar.Date `json:"date"`
	Withdrawn bool          `json:"withdrawn"`
}

type nearJSON struct {
	puzzleJSON
	Misprint *engine.Misprint `json:"misprint"`
	Summary  string           `json:"summary"`
	relationJSON
}

func newRelationJSON(m engine.Match) relationJSON {
	relation := relationJSON{Transform: &m.Transform, Directions: m.Directions(), Runs: []checkedRunJSON{}}
	for _, run := range m.Runs {
		relation.Runs = append(relation.Runs, checkedRunJSON{run.SeriesSlug, run.Date, run.Withdrawal != ""})
	}
	return relation
}

func (s *server) lookUp(c echo.Context) error {
	l, err := s.engine.Lookup(c.Request().Context(), c.QueryParam("puzzle"))
	if err != nil {
		return err
	}
	symmetries := l.Grid.Symmetries()
	answer := lookupJSON{
		Puzzle: l.Grid, Warning: nullIfEmpty(l.Warning), Solutions: l.Verdict.String(), Clashes: []clashJSON{},
		Differences: l.Differences(), Canonical: l.Canonical, Givens: l.Grid.Givens(), Minimal: l.Minimal,
		Symmetry: symmetries.Strongest(), Symmetries: symmetries.List(), gradeJSON: newGradeJSON(l.Grade),
		relationJSON: relationJSON{Directions: []string{}, Runs: []checkedRunJSON{}}, Near: []nearJSON{},
	}
	if len(l.Solutions) == 1 {
		answer.Solution, answer.ID = &l.Solutions[0], new(canon.IDOf(*l.Canonical))
	}
	for _, clash := range l.Clashes {
		answer.Clashes = append(answer.Clashes, clashJSON{clash.Digit, clash.House, [2]sudoku.Cell{clash.First, clash.Second}})
	}
	if l.Match != nil {
		answer.Match, answer.relationJSON = new(newPuzzleJSON(l.Match.Puzzle)), newRelationJSON(*l.Match)
	}
	for _, near := range l.Near {
		answer.Near = append(answer.Near, nearJSON{newPuzzleJSON(near.Puzzle), near.Misprint, near.Summary(), newRelationJSON(near)})
	}
	return c.JSON(http.StatusOK, answer)
}
