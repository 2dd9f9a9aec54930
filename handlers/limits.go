package handlers

import (
	"bytes"
	"io"
	"math"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/time/rate"
)

// Rate is a limit on one client's requests to one process. Zero PerSecond means none.
type Rate struct {
	PerSecond float64
	Burst     int
}

const (
	coreWait     = 3 * time.Second
	maxTransfers = 6
)

// gates are what a request must pass to be served.
type gates struct {
	requests, cores, transfers *gate
	rate, costlyRate           *rateLimiter
}

// gate lets a number of requests through at once. The rest wait briefly, if at all, and are then
// turned away, so that overload builds no queue.
type gate struct {
	places chan struct{}
	wait   time.Duration
}

func newGate(places int, wait time.Duration) *gate { return &gate{make(chan struct{}, places), wait} }

func (g *gate) admit(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		select {
		case g.places <- struct{}{}:
		default:
			select {
			case g.places <- struct{}{}:
			case <-time.After(g.wait):
				return &problem{Status: http.StatusServiceUnavailable, Detail: "The server is busy.", retryAfter: 1}
			}
		}
		defer func() { <-g.places }()
		return next(c)
	}
}

// readBodyFirst keeps a slow sender from holding a place at the gate behind it.
func readBodyFirst(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		body, err := io.ReadAll(c.Request().Body)
		if err != nil {
			return unreadableBody(err)
		}
		c.Request().Body = io.NopCloser(bytes.NewReader(body))
		return next(c)
	}
}

type rateLimiter struct {
	Rate
	clients *middleware.RateLimiterMemoryStore
}

func newRateLimiter(r Rate) *rateLimiter {
	return &rateLimiter{r, middleware.NewRateLimiterMemoryStoreWithConfig(
		middleware.RateLimiterMemoryStoreConfig{Rate: rate.Limit(r.PerSecond), Burst: r.Burst})}
}

func (l *rateLimiter) limit(next echo.HandlerFunc) echo.HandlerFunc {
	if l.PerSecond <= 0 {
		return next
	}
	return func(c echo.Context) error {
		if allowed, err := l.clients.Allow(clientOf(c)); err != nil {
			return err
		} else if !allowed {
			return &problem{Status: http.StatusTooManyRequests, Detail: "Too many requests came from your address.",
				retryAfter: int(math.Ceil(1 / l.PerSecond))}
		}
		return next(c)
	}
}

// clientOf names who sent a request. One IPv6 customer has a whole /64 to choose addresses from.
func clientOf(c echo.Context) string {
	address, err := netip.ParseAddr(c.RealIP())
	if err != nil || address.Unmap().Is4() {
		return c.RealIP()
	}
	return netip.PrefixFrom(address, 64).Masked().String()
}

// clientAddress believes X-Forwarded-For only as far back as trusted proxies wrote it.
func clientAddress(proxies []netip.Prefix) echo.IPExtractor {
	if len(proxies) == 0 {
		return echo.ExtractIPDirect()
	}
	options := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		options = append(options, echo.TrustIPRange(&net.IPNet{
			IP: proxy.Masked().Addr().AsSlice(), Mask: net.CIDRMask(proxy.Bits(), proxy.Addr().BitLen())}))
	}
	return echo.ExtractIPFromXFFHeader(options...)
}
