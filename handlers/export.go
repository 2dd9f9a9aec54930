package handlers

import (
	"cmp"
	"io"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/format"
)

// What a stranger may export. Fewer run at once than there are places for transfers, so that an
// admin's upload always finds one.
const (
	maxPublicExport     = 100_000
	publicExportTime    = 2 * time.Minute
	publicExportsAtOnce = maxTransfers / 2
)

func (s *server) routeExport(r routes) {
	r.catalogueAPI.transfer(publicExportTime).GET("/export", newGate(publicExportsAtOnce, 0).admit(s.exportSome))
	r.adminAPI.transfer(importTransferTime).GET("/export/all", s.exportAll)
	r.catalogueAPI.GET("/puzzles/:id/puzzle.ipuz", s.exportIPUZ)
}

// limitParameter reads "limit", which is from 1 to most.
func limitParameter(c echo.Context, absent, most int) (int, error) {
	text := c.QueryParam("limit")
	if text == "" {
		return absent, nil
	}
	limit, err := strconv.Atoi(text)
	if err != nil || limit < 1 || limit > most {
		return 0, engine.Invalid("limit", "%q is not a whole number from 1 to %d", text, most)
	}
	return limit, nil
}

func exportOf(c echo.Context, most int) (x engine.Export, err error) {
	if err := refuseOtherParameters(c, "format", "sort", "limit"); err != nil {
		return x, err
	}
	if x.Filter, err = engine.ParseFilter(c.QueryParams()); err != nil {
		return x, err
	}
	if x.Output, err = format.ParseOutput(cmp.Or(c.QueryParam("format"), format.Lines.String())); err != nil {
		return x, engine.Invalid("format", "%v", err)
	}
	if x.Sort, err = engine.ParseSort(cmp.Or(c.QueryParam("sort"), engine.Oldest.String())); err != nil {
		return x, engine.Invalid("sort", "%v", err)
	}
	x.Limit, err = limitParameter(c, 0, most)
	return x, err
}

// exportSome refuses what is over its limit, since a list that was cut would pass for a whole one.
func (s *server) exportSome(c echo.Context) error {
	x, err := exportOf(c, maxPublicExport)
	if err != nil {
		return err
	}
	if x.Limit == 0 {
		matches, err := s.engine.CountUpTo(c.Request().Context(), x.Filter, maxPublicExport+1)
		if err != nil {
			return err
		}
		if matches > maxPublicExport {
			return engine.Invalid("limit", "more than %d puzzles match: narrow the filter, or ask for the first so many", maxPublicExport)
		}
	}
	return s.sendExport(c, x)
}

func (s *server) exportAll(c echo.Context) error {
	x, err := exportOf(c, math.MaxInt32)
	if err != nil {
		return err
	}
	return s.sendExport(c, x)
}

func (s *server) sendExport(c echo.Context, x engine.Export) error {
	return s.streamDownload(c, "puzzles"+x.Output.Extension(), x.Output.MediaType(), func(out io.Writer) error {
		return s.engine.Export(c.Request().Context(), out, x, nil)
	})
}

func (s *server) exportIPUZ(c echo.Context) error {
	p, err := s.puzzle(c)
	if err != nil {
		return err
	}
	return s.streamDownload(c, p.ID.String()+".ipuz", echo.MIMEApplicationJSON, func(out io.Writer) error {
		return format.WriteIPUZ(out, new(p.FileEntry()))
	})
}

// streamDownload sends a file as it is written. Its name must hold no text of a user's. A failure
// halfway breaks the connection, so that the client cannot take a part for the whole.
func (s *server) streamDownload(c echo.Context, name, mediaType string, write func(io.Writer) error) error {
	response := c.Response()
	response.Header().Set(echo.HeaderContentType, mediaType)
	response.Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+name+`"`)
	err := write(response)
	switch {
	case err != nil && response.Committed:
		s.logger.WarnContext(c.Request().Context(), "a download broke off", "path", c.Path(), "error", err)
		panic(http.ErrAbortHandler)
	case err == nil && !response.Committed:
		return c.NoContent(http.StatusOK)
	}
	return err
}
