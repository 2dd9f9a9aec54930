package handlers

import (
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
)

const changesPerPage = 50

// pageOfChanges also returns the cursor of the next page, or "" on the last.
func (s *server) pageOfChanges(c echo.Context) (changes []store.Change, next string, err error) {
	var before int64
	if cursor := c.QueryParam("cursor"); cursor != "" {
		if before, err = strconv.ParseInt(cursor, 10, 64); err != nil || before < 1 {
			return nil, "", engine.Invalid("cursor", "it did not come from a page of the log")
		}
	}
	changes, err = s.store.Changes(c.Request().Context(), before, changesPerPage+1)
	if len(changes) > changesPerPage {
		changes = changes[:changesPerPage]
		next = strconv.FormatInt(changes[changesPerPage-1].Key, 10)
	}
	return changes, next, err
}

func (s *server) showLog(c echo.Context) error {
	changes, next, err := s.pageOfChanges(c)
	if err != nil {
		return err
	}
	page := &templates.LogPage{Changes: changes}
	page.Title = "Log"
	if c.QueryParam("cursor") != "" {
		page.Newest = c.Path()
	}
	if next != "" {
		page.Older = c.Path() + "?cursor=" + next
	}
	return s.render(c, page)
}

type changeJSON struct {
	At      time.Time           `json:"at"`
	Via     store.Via           `json:"via"`
	Actor   string              `json:"actor"`
	Address string              `json:"address"`
	Action  string              `json:"action"`
	Detail  string              `json:"detail"`
	Outcome store.ChangeOutcome `json:"outcome"`
}

type logJSON struct {
	Changes    []changeJSON `json:"changes"`
	NextCursor *string      `json:"next_cursor"`
}

func (s *server) listChanges(c echo.Context) error {
	changes, next, err := s.pageOfChanges(c)
	if err != nil {
		return err
	}
	answer := logJSON{Changes: make([]changeJSON, len(changes))}
	for i, change := range changes {
		answer.Changes[i] = changeJSON{change.At.UTC(), change.Via, change.Name, change.Address, change.Action, change.Detail, change.Outcome}
	}
	if next != "" {
		answer.NextCursor = &next
	}
	return c.JSON(http.StatusOK, answer)
}
