// Package handlers serves the pages, the JSON API and the admin area. A handler reads the request,
// calls the engine or the store, and renders. Echo goes no further than this package.
package handlers

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/netip"
	"runtime"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
)

// Config holds the server's settings. The zero value is a public catalogue with no rate limits.
type Config struct {
	// BaseURL is the public scheme and host, without a final slash. By default it is each request's own.
	BaseURL string
	// TrustedProxies are the addresses whose X-Forwarded-For and X-Forwarded-Proto are believed.
	TrustedProxies []netip.Prefix
	// Rate limits each client's requests, and CostlyRate those that make the server compute.
	Rate, CostlyRate Rate
	// MaxRequests is the most that are served at once; more get 503. 0 means DefaultMaxRequests.
	MaxRequests int
	// Private closes the catalogue to all but admins, and leaves the released dailies public.
	Private bool
	// Version is the program's, for the metrics.
	Version string
	// Logger is silent by default.
	Logger *slog.Logger
}

// DefaultMaxRequests is the default of Config.MaxRequests.
const DefaultMaxRequests = 128

type server struct {
	engine  *engine.Engine
	store   *store.Store
	pages   *templates.Set
	config  Config
	logger  *slog.Logger
	metrics *prometheus.Registry
	// openAPI is the API's description, as JSON.
	openAPI []byte
}

// New returns the whole site.
func New(e *engine.Engine, config Config) (http.Handler, error) {
	_, app, err := newServer(e, config)
	return answerHeadAsGet(app), err
}

func newServer(e *engine.Engine, config Config) (*server, *echo.Echo, error) {
	s := &server{engine: e, store: e.Store(), config: config, metrics: prometheus.NewRegistry(),
		logger: cmp.Or(config.Logger, slog.New(slog.DiscardHandler))}
	var err error
	if s.pages, err = templates.Load(); err != nil {
		return nil, nil, err
	}
	if s.openAPI, err = loadOpenAPI(); err != nil {
		return nil, nil, err
	}
	crossSite, err := s.refuseCrossSite()
	if err != nil {
		return nil, nil, err
	}
	app := echo.New()
	app.HTTPErrorHandler = s.answerError
	app.IPExtractor = clientAddress(config.TrustedProxies)
	app.Use(s.observe(), recoverPanics, setSecurityHeaders, compress(), refuseBadText)

	gates := &gates{
		requests:   newGate(cmp.Or(config.MaxRequests, DefaultMaxRequests), 0),
		cores:      newGate(runtime.NumCPU(), coreWait),
		transfers:  newGate(maxTransfers, 0),
		rate:       newRateLimiter(config.Rate),
		costlyRate: newRateLimiter(config.CostlyRate),
	}
	r := s.newRoutes(app, gates, crossSite)
	s.routeOperations(app)
	s.routeMetrics(r)
	s.routePuzzleAPI(r)
	s.routeCheck(r)
	s.routeSite(r)
	s.routeDaily(r)
	s.routeLab(r)
	s.routeAdmin(r)
	s.routeImports(r)
	s.routeFill(r)
	return s, app, nil
}
