package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

func (s *server) routeAdmin(routes) {}

func (s *server) requireAdmin(echo.HandlerFunc) echo.HandlerFunc {
	return func(echo.Context) error { return newProblem(http.StatusUnauthorized, "This is for admins.") }
}

// adminName is the name of the admin who sent the request, or empty.
func adminName(echo.Context) string { return "" }
