package handlers

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"
)

const apiPrefix = "/api/v1"

// routes has a router for each kind of access. A route gets its guard from the router that it is
// added to, so none can forget it.
type routes struct {
	// open is for everyone, catalogue for everyone unless the catalogue is private, and admin
	// (below /admin) for admins.
	open, catalogue, admin router
	// These are the same, below /api/v1. Anyone's page may call the first two.
	openAPI, catalogueAPI, adminAPI router
}

func (s *server) newRoutes(app *echo.Echo, gates *gates, crossSite echo.MiddlewareFunc) routes {
	plain := router{app: app, gates: gates, maxBody: usualMaxBody, timeout: usualTimeout}
	return routes{
		open:         plain.below("", crossSite),
		catalogue:    plain.below("", crossSite, s.guardCatalogue),
		admin:        plain.below("/admin", crossSite, s.requireAdmin),
		openAPI:      plain.below(apiPrefix).forAnyOrigin(),
		catalogueAPI: plain.below(apiPrefix, s.guardCatalogue).forAnyOrigin(),
		adminAPI:     plain.below(apiPrefix, crossSite, s.requireAdmin),
	}
}

// guardCatalogue keeps a private catalogue for admins, and out of shared caches.
func (s *server) guardCatalogue(next echo.HandlerFunc) echo.HandlerFunc {
	if !s.config.Private {
		return next
	}
	return s.refuseStrangers(func(c echo.Context) error {
		c.Response().Before(func() { c.Response().Header().Set(echo.HeaderCacheControl, "private, no-store") })
		return next(c)
	})
}

const (
	usualMaxBody = 64 << 10
	usualTimeout = 10 * time.Second
)

// router adds routes with one set of guards and limits. Its other methods return a changed copy.
type router struct {
	app       *echo.Echo
	gates     *gates
	prefix    string
	guards    []echo.MiddlewareFunc
	anyOrigin bool
	// These choose further gates.
	isComputing, isCostly, isTransfer bool
	maxBody                           int64
	timeout                           time.Duration
}

func (r router) below(prefix string, guards ...echo.MiddlewareFunc) router {
	r.prefix, r.guards = prefix, guards
	return r
}

func (r router) forAnyOrigin() router {
	r.anyOrigin = true
	return r
}

// computing is for routes that may keep a core busy for a moment. Only as many run at once as there
// are cores.
func (r router) computing() router {
	r.isComputing = true
	return r
}

// costly is for computing routes whose work a stranger can choose. They have a lower rate limit too.
func (r router) costly() router {
	r.isComputing, r.isCostly = true, true
	return r
}

// transfer is for long uploads and downloads, of which only a few run at once.
func (r router) transfer(timeout time.Duration) router {
	r.isTransfer, r.timeout = true, timeout
	return r
}

// body raises the limit on the size of a request's body.
func (r router) body(maxBytes int64) router {
	r.maxBody = maxBytes
	return r
}

func (r router) GET(path string, h echo.HandlerFunc)    { r.add(http.MethodGet, path, h) }
func (r router) POST(path string, h echo.HandlerFunc)   { r.add(http.MethodPost, path, h) }
func (r router) PUT(path string, h echo.HandlerFunc)    { r.add(http.MethodPut, path, h) }
func (r router) DELETE(path string, h echo.HandlerFunc) { r.add(http.MethodDelete, path, h) }

func (r router) add(method, path string, h echo.HandlerFunc) {
	chain := slices.Concat([]echo.MiddlewareFunc{r.gates.rate.limit, r.gates.requests.admit, r.bound}, r.guards)
	if r.isCostly || r.isTransfer {
		chain = append(chain, r.gates.costlyRate.limit)
	}
	if r.isTransfer {
		chain = append(chain, r.gates.transfers.admit)
	} else if r.isComputing {
		chain = append(chain, readBodyFirst, r.gates.cores.admit)
	}
	if r.anyOrigin {
		chain = slices.Insert(chain, 0, allowAnyOrigin)
		r.app.Add(http.MethodOptions, r.prefix+path, answerPreflight, allowAnyOrigin)
	}
	r.app.Add(method, r.prefix+path, h, chain...)
}

// bound applies the router's limits on time and on the body.
func (r router) bound(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		if request.ContentLength > r.maxBody {
			return &http.MaxBytesError{Limit: r.maxBody}
		}
		request.Body = http.MaxBytesReader(c.Response().Writer, request.Body, r.maxBody)
		if r.isTransfer {
			// The server's own timeouts suit ordinary requests.
			connection, deadline := http.NewResponseController(c.Response()), time.Now().Add(r.timeout)
			err := errors.Join(connection.SetReadDeadline(deadline), connection.SetWriteDeadline(deadline))
			if err != nil && !errors.Is(err, http.ErrNotSupported) {
				return err
			}
		}
		ctx, cancel := context.WithTimeout(request.Context(), r.timeout)
		defer cancel()
		c.SetRequest(request.WithContext(ctx))
		return next(c)
	}
}
