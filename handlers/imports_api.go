package handlers

import (
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/format"
	"github.com/sudokudb/sudokudb/store"
)

type importJSON struct {
	ID         int32             `json:"id"`
	State      store.ImportState `json:"state"`
	Finished   bool              `json:"finished"`
	Error      string            `json:"error,omitempty"`
	DryRun     bool              `json:"dry_run"`
	Name       string            `json:"name"`
	Source     string            `json:"source"`
	Credit     string            `json:"credit"`
	Licence    string            `json:"licence"`
	Actor      string            `json:"actor"`
	Size       int64             `json:"size"`
	Progress   float64           `json:"progress"`
	Added      int64             `json:"added"`
	Duplicates int64             `json:"duplicates"`
	Isomorphs  int64             `json:"isomorphs"`
	Refused    int64             `json:"refused"`
	Skipped    int64             `json:"skipped"`
	Warnings   int64             `json:"warnings"`
	Removed    int64             `json:"removed"`
	CreatedAt  time.Time         `json:"created_at"`
	FinishedAt *time.Time        `json:"finished_at"`
}

func newImportJSON(i store.Import) importJSON {
	answer := importJSON{
		ID: i.Key, State: i.State, Finished: i.Finished(), Error: i.Failure, DryRun: i.DryRun,
		Name: i.Name, Source: i.Source, Credit: i.Credit, Licence: i.Licence, Actor: i.Actor,
		Size: i.Size, Progress: math.Floor(i.Progress()*1000) / 1000, CreatedAt: i.CreatedAt.UTC(),
		Added: i.Added, Duplicates: i.Duplicates(), Isomorphs: i.Isomorphs, Refused: i.Refused, Skipped: i.Skipped,
		Warnings: i.Warnings, Removed: i.Removed,
	}
	if i.FinishedAt != nil {
		answer.FinishedAt = new(i.FinishedAt.UTC())
	}
	return answer
}

func (s *server) postImport(c echo.Context) error {
	i, err := s.receiveImport(c, maps.Clone(c.QueryParams()))
	if err != nil {
		return err
	}
	return acceptImport(c, i)
}

func acceptImport(c echo.Context, i store.Import) error {
	c.Response().Header().Set(echo.HeaderLocation, fmt.Sprintf("%s/imports/%d", apiPrefix, i.Key))
	return c.JSON(http.StatusAccepted, newImportJSON(i))
}

func (s *server) getImport(c echo.Context) error {
	i, err := s.importOf(c)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, newImportJSON(i))
}

func cursorOrNull(cursor string) *string {
	if cursor == "" {
		return nil
	}
	return &cursor
}

type importListJSON struct {
	Imports    []importJSON `json:"imports"`
	NextCursor *string      `json:"next_cursor"`
}

func (s *server) listImports(c echo.Context) error {
	imports, next, err := s.pageOfImports(c)
	if err != nil {
		return err
	}
	answer := importListJSON{make([]importJSON, len(imports)), cursorOrNull(next)}
	for n, i := range imports {
		answer.Imports[n] = newImportJSON(i)
	}
	return c.JSON(http.StatusOK, answer)
}

type importLinesJSON struct {
	Lines      []engine.ImportLine `json:"lines"`
	NextCursor *string             `json:"next_cursor"`
}

func (s *server) listImportLines(c echo.Context) error {
	i, err := s.importOf(c)
	if err != nil {
		return err
	}
	limit, err := limitParameter(c, linesOnPage, maxLinesInAPI)
	if err != nil {
		return err
	}
	lines, next, err := s.pageOfLines(c, i, limit)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, importLinesJSON{lines, cursorOrNull(next)})
}

func (s *server) downloadImportReport(c echo.Context) error {
	i, err := s.importOf(c)
	if err != nil {
		return err
	}
	kind, err := engine.ParseLineKind(c.QueryParam("outcome"))
	if err != nil {
		return err
	}
	return s.streamDownload(c, fmt.Sprintf("import-%d.csv", i.Key), format.CSV.MediaType(), func(out io.Writer) error {
		// Without the mark, Excel takes UTF-8 for Windows-1252.
		if _, err := io.WriteString(out, "\ufeff"); err != nil {
			return err
		}
		return s.engine.WriteImportReport(c.Request().Context(), out, i, kind)
	})
}
