package handlers

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/format"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
)

func (s *server) importsPage(c echo.Context) (*templates.ImportsPage, error) {
	imports, next, err := s.pageOfImports(c)
	if err != nil {
		return nil, err
	}
	page := &templates.ImportsPage{Imports: imports, MaxUpload: engine.MaxUpload, MaxUploadText: format.ByteSize(engine.MaxUpload), Outputs: format.AllOutputs()}
	page.Title = "Imports"
	if c.QueryParam("cursor") != "" {
		page.Newest = c.Path()
	}
	if next != "" {
		page.Older = c.Path() + "?cursor=" + next
	}
	page.Sources, err = s.store.Sources(c.Request().Context(), 100)
	return page, err
}

func (s *server) showImports(c echo.Context) error {
	page, err := s.importsPage(c)
	if err != nil {
		return err
	}
	return s.render(c, page)
}

func (s *server) submitImport(c echo.Context) error {
	fields := url.Values{}
	i, err := s.receiveImport(c, fields)
	if err == nil {
		return showChangedImport(c, i)
	}
	invalid, ok := errors.AsType[*engine.InvalidError](err)
	if !ok {
		return err
	}
	page, err := s.importsPage(c)
	if err != nil {
		return err
	}
	page.Form = store.ImportRequest{Source: printable(fields.Get("source")), Credit: printable(fields.Get("credit")), Licence: printable(fields.Get("licence"))}
	page.Notice = templates.Notice{Kind: templates.Failure, Text: "Nothing was imported. The " + invalid.Error() + "."}
	return s.renderStatus(c, http.StatusBadRequest, page)
}

func showChangedImport(c echo.Context, i store.Import) error {
	return c.Redirect(http.StatusSeeOther, fmt.Sprintf("/admin/imports/%d", i.Key))
}

func (s *server) showImport(c echo.Context) error {
	i, err := s.importOf(c)
	if err != nil {
		return err
	}
	lines, next, err := s.pageOfLines(c, i, linesOnPage)
	if err != nil {
		return err
	}
	page := &templates.ImportPage{Import: i, Outcome: store.LineKind(c.QueryParam("outcome")), IsLater: c.QueryParam("cursor") != "", NextCursor: next}
	page.Title = i.Name
	for _, line := range lines {
		page.Lines = append(page.Lines, reportRowOf(i, line))
	}
	if !i.Finished() && (i.HasUpload || i.State == store.ImportUndoing) {
		hasWorker, err := s.store.HasWorker(c.Request().Context())
		if err != nil {
			return err
		}
		page.LacksWorker = !hasWorker
	}
	return s.render(c, page)
}

func reportRowOf(i store.Import, l engine.ImportLine) templates.ReportRow {
	row := templates.ReportRow{Line: l.Line, Outcome: l.Outcome, ID: l.ID, Earlier: l.Earlier(),
		Reason: l.Reason, Text: l.Text, Note: l.Note, Warning: l.Warning}
	if l.File != i.Name {
		row.File = l.File
	}
	// What a dry run would add is not there to link to, nor what an undo took away.
	isOwn := l.Outcome == store.LineAdded || l.EarlierLine != 0
	row.Listed = l.ID != "" && (!isOwn || !i.DryRun && i.State != store.ImportUndone)
	if grid, err := sudoku.Parse(l.Text); err == nil && l.Outcome != store.LineSkipped {
		row.Figure = &templates.Figure{Givens: grid}
		for _, name := range l.Cells {
			var cell sudoku.Cell
			if cell.UnmarshalText([]byte(name)) == nil {
				row.Figure.Marked = append(row.Figure.Marked, cell)
			}
		}
	}
	return row
}
