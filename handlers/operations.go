package handlers

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
)

// routeOperations adds the routes that no limit applies to: probes must be answered under overload,
// and one page needs several static files.
func (s *server) routeOperations(app *echo.Echo) {
	app.GET("/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	app.GET("/readyz", s.ready)
	app.GET(templates.StaticPrefix+"*", echo.WrapHandler(s.pages.Static()))
}

func (s *server) ready(c echo.Context) error {
	ctx, cancel := context.WithTimeout(c.Request().Context(), 3*time.Second)
	defer cancel()
	err := s.store.Ready(ctx)
	if err == nil {
		return c.String(http.StatusOK, "ready\n")
	}
	s.logger.WarnContext(ctx, "not ready", "error", err)
	c.Response().Header().Set(echo.HeaderRetryAfter, "5")
	if errors.Is(err, store.ErrNewerSchema) {
		return c.String(http.StatusServiceUnavailable, "the database's schema is newer than this program\n")
	}
	return c.String(http.StatusServiceUnavailable, "the database is unavailable\n")
}
