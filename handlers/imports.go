package handlers

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/store"
)

const (
	importTransferTime = time.Hour
	// maxImportBody leaves room for a form's other fields.
	maxImportBody = engine.MaxUpload + usualMaxBody
	importsOnPage = 30
	linesOnPage   = 100
	maxLinesInAPI = 1000
)

func (s *server) routeImports(r routes) {
	r.admin.GET("/imports", s.showImports)
	r.admin.transfer(importTransferTime).body(maxImportBody).POST("/imports", s.submitImport)
	r.admin.GET("/imports/:number", s.showImport)

	r.adminAPI.GET("/imports", s.listImports)
	r.adminAPI.transfer(importTransferTime).body(maxImportBody).POST("/imports", s.postImport)
	r.adminAPI.GET("/imports/:number", s.getImport)
	r.adminAPI.GET("/imports/:number/lines", s.listImportLines)
	r.adminAPI.transfer(importTransferTime).GET("/imports/:number/report.csv", s.downloadImportReport)

	for name, change := range map[string]importChange{"cancel": s.cancelImport, "undo": s.undoImport, "apply": s.applyImport} {
		r.admin.POST("/imports/:number/"+name, change.then(showChangedImport))
		r.adminAPI.POST("/imports/:number/"+name, change.then(acceptImport))
	}
	s.routeExport(r)
	s.gaugeImports()
}

// importChange does something to an import, and returns the one to look at next.
type importChange func(c echo.Context, key int32) (store.Import, error)

func (change importChange) then(answer func(echo.Context, store.Import) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		key, err := importNumber(c)
		if err != nil {
			return err
		}
		i, err := change(c, key)
		if err != nil {
			return err
		}
		return answer(c, i)
	}
}

func (s *server) cancelImport(c echo.Context, key int32) (store.Import, error) {
	i, err := s.engine.CancelImport(c.Request().Context(), key)
	if err == nil {
		describeChange(c, "cancelled import %d, of %s", key, i.Name)
	}
	return i, err
}

func (s *server) undoImport(c echo.Context, key int32) (store.Import, error) {
	i, err := s.engine.UndoImport(c.Request().Context(), key)
	if err == nil {
		describeChange(c, "undid import %d, of %s", key, i.Name)
	}
	return i, err
}

func (s *server) applyImport(c echo.Context, key int32) (store.Import, error) {
	i, err := s.engine.ApplyDryRun(c.Request().Context(), key, adminName(c))
	if err == nil {
		describeChange(c, "began import %d, of %s, after dry run %d", i.Key, i.Name, key)
	}
	return i, err
}

func importNumber(c echo.Context) (int32, error) {
	key, err := strconv.ParseInt(c.Param("number"), 10, 32)
	if err != nil {
		return 0, engine.Invalid("number", "%q is not the number of an import", c.Param("number"))
	}
	return int32(key), nil
}

func (s *server) importOf(c echo.Context) (store.Import, error) {
	key, err := importNumber(c)
	if err != nil {
		return store.Import{}, err
	}
	return s.engine.Import(c.Request().Context(), key)
}

// countingCursor reads the cursor of a list of imports or of lines, which is 0 on the first page.
func countingCursor(c echo.Context, bits int) (int64, error) {
	cursor, err := strconv.ParseInt(cmp.Or(c.QueryParam("cursor"), "0"), 10, bits)
	if err != nil || cursor < 0 {
		return 0, engine.Invalid("cursor", "it did not come from a page of this list")
	}
	return cursor, nil
}

// pageOfImports also returns the cursor of the next page, or "" on the last.
func (s *server) pageOfImports(c echo.Context) (imports []store.Import, next string, err error) {
	before, err := countingCursor(c, 32)
	if err != nil {
		return nil, "", err
	}
	imports, err = s.store.Imports(c.Request().Context(), int32(before), importsOnPage+1)
	if len(imports) > importsOnPage {
		imports = imports[:importsOnPage]
		next = fmt.Sprint(imports[importsOnPage-1].Key)
	}
	return imports, next, err
}

// pageOfLines also returns the cursor of the next page, or "" on the last.
func (s *server) pageOfLines(c echo.Context, i store.Import, limit int) (lines []engine.ImportLine, next string, err error) {
	kind, err := engine.ParseLineKind(c.QueryParam("outcome"))
	if err != nil {
		return nil, "", err
	}
	after, err := countingCursor(c, 64)
	if err != nil {
		return nil, "", err
	}
	lines, more, err := s.engine.ImportLines(c.Request().Context(), i, kind, after, limit)
	if more {
		next = fmt.Sprint(lines[limit-1].Ordinal)
	}
	return lines, next, err
}
