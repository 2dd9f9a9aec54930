package handlers

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"runtime/debug"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/templates"
)

// answerHeadAsGet routes a copy of the request. net/http still has the original, and drops the body.
func answerHeadAsGet(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Method == http.MethodHead {
			request = request.Clone(request.Context())
			request.Method = http.MethodGet
		}
		next.ServeHTTP(w, request)
	})
}

func recoverPanics(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer func() {
			if value := recover(); value == http.ErrAbortHandler { //nolint:errorlint // net/http compares it so
				panic(value)
			} else if value != nil {
				err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
			}
		}()
		return next(c)
	}
}

func setSecurityHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(echo.HeaderContentSecurityPolicy, templates.ContentSecurityPolicy+"; frame-ancestors 'none'")
		header.Set(echo.HeaderXFrameOptions, "DENY")
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		header.Set(echo.HeaderReferrerPolicy, "same-origin")
		return next(c)
	}
}

// allowFraming lets any site put this response in a frame.
func allowFraming(c echo.Context) {
	c.Response().Header().Set(echo.HeaderContentSecurityPolicy, templates.ContentSecurityPolicy)
	c.Response().Header().Del(echo.HeaderXFrameOptions)
}

func compress() echo.MiddlewareFunc {
	packed := []string{".png", ".pdf", ".gz", ".zip", ".woff2"}
	return middleware.GzipWithConfig(middleware.GzipConfig{
		Level:     4,
		MinLength: 512,
		Skipper: func(c echo.Context) bool {
			return slices.Contains(packed, path.Ext(c.Request().URL.Path)) || c.Request().Header.Get("Range") != ""
		},
	})
}

const maxQueryBytes = 8 << 10

// refuseBadText answers 400 to an address that is not text, before any of it can reach a query.
func refuseBadText(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		address := c.Request().URL
		if !isText(address.Path) {
			return engine.Invalid("path", notText)
		}
		if len(address.RawQuery) > maxQueryBytes {
			return newProblem(http.StatusRequestURITooLong, "The query string is longer than %d bytes.", maxQueryBytes)
		}
		for pair := range strings.SplitSeq(address.RawQuery, "&") {
			values, err := url.ParseQuery(pair)
			if err != nil {
				name, _, _ := strings.Cut(pair, "=")
				return engine.Invalid(printable(name), "%v", err)
			}
			if err := checkText(values); err != nil {
				return err
			}
		}
		return next(c)
	}
}

const notText = "it holds invalid UTF-8 or a NUL"

func isText(s string) bool { return utf8.ValidString(s) && !strings.ContainsRune(s, 0) }

func printable(s string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", "\uFFFD"), "\uFFFD")
}

func checkText(values url.Values) error {
	for name, texts := range values {
		if !isText(name) || slices.ContainsFunc(texts, func(text string) bool { return !isText(text) }) {
			return engine.Invalid(printable(name), notText)
		}
	}
	return nil
}

// refuseCrossSite keeps another site's page from making a change with a visitor's sign-in. The
// routes that are open to any origin change nothing.
func (s *server) refuseCrossSite() (echo.MiddlewareFunc, error) {
	protection := http.NewCrossOriginProtection()
	if s.config.BaseURL != "" {
		if err := protection.AddTrustedOrigin(s.config.BaseURL); err != nil {
			return nil, fmt.Errorf("base URL: %w", err)
		}
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if err := protection.Check(c.Request()); err != nil {
				return newProblem(http.StatusForbidden, "The request came from another site's page.")
			}
			return next(c)
		}
	}, nil
}

func allowAnyOrigin(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderAccessControlAllowOrigin, "*")
		c.Response().Header().Set(echo.HeaderAccessControlExposeHeaders, "ETag, Retry-After, Content-Disposition")
		return next(c)
	}
}

func answerPreflight(c echo.Context) error {
	header := c.Response().Header()
	header.Set(echo.HeaderAccessControlAllowMethods, "GET, HEAD, POST")
	header.Set(echo.HeaderAccessControlAllowHeaders, "Authorization, Content-Type, If-None-Match")
	header.Set(echo.HeaderAccessControlMaxAge, "86400")
	return c.NoContent(http.StatusNoContent)
}
