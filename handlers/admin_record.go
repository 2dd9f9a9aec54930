package handlers

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/store"
)

const recordKey = "record"

// record is the log's line for a request under way.
type record struct {
	store.Change
	described, unchanged, finished bool
	json                           bodyStart
}

// describeChange puts words in the log, such as "undid import 7", in place of the request's method and
// path. Call it once the change is made, and before answering.
func describeChange(c echo.Context, format string, args ...any) {
	if r, ok := c.Get(recordKey).(*record); ok {
		r.Action, r.described = fmt.Sprintf(format, args...), true
	}
}

// changedNothing keeps a request that only looked, such as a preview, out of the log. Call it before answering.
func changedNothing(c echo.Context) {
	if r, ok := c.Get(recordKey).(*record); ok {
		r.unchanged = true
	}
}

// recordChanges logs every request but GET. The line is written first, so that no change is made
// unrecorded, and withdrawn if the request is refused.
func (s *server) recordChanges(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		request := c.Request()
		if request.Method == http.MethodGet {
			return next(c)
		}
		r := &record{Change: store.Change{Actor: adminOf(c).Actor, Address: c.RealIP(),
			Action: request.Method + " " + request.URL.Path, Outcome: store.ChangeBegun}}
		if r.Key, err = s.store.RecordChange(request.Context(), r.Change); err != nil {
			return err
		}
		if strings.Contains(request.Header.Get(echo.HeaderContentType), "json") {
			r.json.ReadCloser, request.Body = request.Body, &r.json
		}
		c.Set(recordKey, r)
		c.Response().Before(func() { s.finishRecord(c, r, c.Response().Status) })
		if err = next(c); err != nil {
			s.finishRecord(c, r, problemOf(err).Status)
		} else {
			s.finishRecord(c, r, http.StatusOK)
		}
		return err
	}
}

func (s *server) finishRecord(c echo.Context, r *record, status int) {
	if r.finished {
		return
	}
	r.finished, r.Outcome, r.Detail = true, store.ChangeDone, r.detail(c)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(c.Request().Context()), 5*time.Second)
	defer cancel()
	if !r.described && status >= statusClientLeft {
		r.Outcome = store.ChangeFailed
	}
	var err error
	if r.unchanged || !r.described && status >= http.StatusBadRequest && status < statusClientLeft {
		err = s.store.WithdrawChange(ctx, r.Key)
	} else {
		err = s.store.FinishChange(ctx, r.Change)
	}
	if err != nil {
		s.logger.ErrorContext(ctx, "could not finish a line of the admin log", "line", r.Key, "error", err)
	}
}

// detail is what the request asked for, without its secrets.
func (r *record) detail(c echo.Context) string {
	const longestValue = 100
	fields := maps.Clone(c.QueryParams())
	maps.Copy(fields, c.Request().PostForm)
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		value := strings.Join(fields[name], " ")
		if value != "" && name != "token" && !strings.Contains(name, "password") {
			parts = append(parts, fmt.Sprintf("%s: %.*s", name, longestValue, value))
		}
	}
	if len(r.json.text) > 0 {
		parts = append(parts, strings.Join(strings.Fields(string(r.json.text)), " "))
	}
	return strings.Join(parts, ", ")
}

// bodyStart remembers the first of what is read from a body.
type bodyStart struct {
	io.ReadCloser
	text []byte
}

func (b *bodyStart) Read(p []byte) (int, error) {
	const most = 2000
	n, err := b.ReadCloser.Read(p)
	b.text = append(b.text, p[:min(n, most-len(b.text))]...)
	return n, err
}
