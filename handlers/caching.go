package handlers

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/templates"
)

// sendUntil sends a body that any cache may keep until a moment, and then revalidate by its ETag.
// With the zero time it leaves caching as the route's guard has set it.
func (s *server) sendUntil(c echo.Context, until time.Time, contentType string, body []byte) error {
	sum := sha256.Sum256(body)
	tag := fmt.Sprintf(`"%x"`, sum[:12])
	header := c.Response().Header()
	header.Set("ETag", "W/"+tag) // weak, since the body may be compressed on its way
	if !until.IsZero() {
		// Date comes from the same clock, so that the three headers agree.
		now := s.engine.Now()
		header.Set("Date", now.UTC().Format(http.TimeFormat))
		header.Set("Expires", until.UTC().Format(http.TimeFormat))
		header.Set(echo.HeaderCacheControl, fmt.Sprintf("public, max-age=%d, must-revalidate", max(0, until.Sub(now)/time.Second)))
	}
	if held := strings.Join(c.Request().Header.Values("If-None-Match"), ","); held == "*" || strings.Contains(held, tag) {
		return c.NoContent(http.StatusNotModified)
	}
	return c.Blob(http.StatusOK, contentType, body)
}

func (s *server) renderUntil(c echo.Context, until time.Time, page templates.Page) error {
	html, err := s.html(c, page)
	if err != nil {
		return err
	}
	return s.sendUntil(c, until, echo.MIMETextHTMLCharsetUTF8, html)
}

func sendJSONUntil[T any](s *server, c echo.Context, until time.Time, value T) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.sendUntil(c, until, echo.MIMEApplicationJSON, append(body, '\n'))
}
