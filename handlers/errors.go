package handlers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
)

// problem is an error that the client may read: RFC 9457 problem details, or an error page.
type problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail,omitempty"`
	// Parameter names the one at fault.
	Parameter string `json:"parameter,omitempty"`
	// retryAfter is in seconds.
	retryAfter int
}

func (p *problem) Error() string { return p.Detail }

func newProblem(status int, format string, args ...any) error {
	return &problem{Status: status, Detail: fmt.Sprintf(format, args...)}
}

// statusClientLeft is nginx's code for a request that nobody waited for. It is only ever logged.
const statusClientLeft = 499

// problemOf is the one place where errors become statuses.
func problemOf(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if invalid, ok := errors.AsType[*engine.InvalidError](err); ok {
		return &problem{Status: http.StatusBadRequest, Detail: invalid.Error(), Parameter: invalid.Field}
	}
	if absent, ok := errors.AsType[*engine.AbsentError](err); ok {
		return &problem{Status: http.StatusNotFound, Detail: absent.Reason}
	}
	if refusal, ok := errors.AsType[*engine.RefusalError](err); ok {
		return &problem{Status: http.StatusConflict, Detail: refusal.Reason}
	}
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &problem{Status: http.StatusRequestEntityTooLarge, Detail: fmt.Sprintf("The request's body is over the limit of %d bytes.", large.Limit)}
	}
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		return &problem{Status: routing.Code}
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return &problem{Status: http.StatusNotFound}
	case errors.Is(err, store.ErrConflict):
		return &problem{Status: http.StatusConflict, Detail: "That exists already."}
	case errors.Is(err, store.ErrTooRare):
		return &problem{Status: http.StatusServiceUnavailable, retryAfter: 1,
			Detail: "No match was found in the time allowed. Try again, loosen the filter, or page through its matches."}
	case errors.Is(err, store.ErrDiskFull):
		return &problem{Status: http.StatusInsufficientStorage, Detail: "The database's disk is full, so nothing was changed."}
	case errors.Is(err, store.ErrUnavailable):
		return &problem{Status: http.StatusServiceUnavailable, Detail: "The database is unavailable.", retryAfter: 5}
	case errors.Is(err, store.ErrTimeout), errors.Is(err, context.DeadlineExceeded):
		return &problem{Status: http.StatusServiceUnavailable, Detail: "The request took too long.", retryAfter: 5}
	case errors.Is(err, context.Canceled):
		return &problem{Status: statusClientLeft}
	default:
		return &problem{Status: http.StatusInternalServerError}
	}
}

func isAPI(c echo.Context) bool { return strings.HasPrefix(c.Request().URL.Path, apiPrefix+"/") }

func (s *server) answerError(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	p := *problemOf(err)
	p.Type, p.Title = "about:blank", http.StatusText(p.Status)
	header := c.Response().Header()
	for _, ofTheAnswer := range []string{"ETag", "Expires", echo.HeaderContentDisposition, echo.HeaderContentType} {
		header.Del(ofTheAnswer)
	}
	header.Set(echo.HeaderCacheControl, "no-store")
	if p.retryAfter > 0 {
		header.Set(echo.HeaderRetryAfter, strconv.Itoa(p.retryAfter))
	}
	if isAPI(c) {
		if c.Request().Method == http.MethodGet { // so that another site's script can read why
			header.Set(echo.HeaderAccessControlAllowOrigin, "*")
		}
		body, _ := json.Marshal(p) // cannot fail: strings and numbers
		err = c.Blob(p.Status, "application/problem+json", append(body, '\n'))
	} else {
		err = s.renderStatus(c, p.Status, templates.NewErrorPage(p.Status, p.Detail))
	}
	if err != nil {
		s.logger.DebugContext(c.Request().Context(), "could not send an error", "error", err)
	}
}
