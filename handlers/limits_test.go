package handlers

import (
	"errors"
	"io"
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/store/storetest"
)

func configuredSite(t *testing.T, config Config) *testSite {
	return serveTestSite(t, engine.New(storetest.New(t), engine.Config{}), config)
}

func TestForwardedAddressesCountOnlyFromATrustedProxy(t *testing.T) {
	t.Parallel()
	for proxies, want := range map[string]int{"127.0.0.0/8": http.StatusOK, "192.0.2.0/24": http.StatusTooManyRequests} {
		site := configuredSite(t, Config{Rate: Rate{PerSecond: 0.01, Burst: 2}, TrustedProxies: []netip.Prefix{netip.MustParsePrefix(proxies)}})
		from := func(address string) answer { return site.get("/api/v1/stats", "X-Forwarded-For", address) }
		from("2001:db8::1")
		from("2001:db8::2")
		if got := from("2001:db8::3"); got.status != http.StatusTooManyRequests || got.header.Get("Retry-After") != "100" {
			t.Errorf("a third request from one network: %+v", got)
		}
		if got := from("203.0.113.9"); got.status != want {
			t.Errorf("trusting %s, another client got %d", proxies, got.status)
		}
		if got := site.get("/readyz"); got.status != http.StatusOK {
			t.Errorf("the probe got %d", got.status)
		}
	}
}

func TestOverloadIsTurnedAwayAtOnce(t *testing.T) {
	t.Parallel()
	site := configuredSite(t, Config{MaxRequests: 1})
	// A request whose body has not all come holds the only place.
	body, sender := io.Pipe()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, site.URL+"/check", body)
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Expect", "100-continue")
	patient := &http.Client{Transport: &http.Transport{ExpectContinueTimeout: usualTimeout, DisableKeepAlives: true}}
	done := make(chan struct{})
	go func() {
		defer close(done)
		if response, err := patient.Do(request); err == nil {
			response.Body.Close()
		}
	}()
	if _, err := sender.Write([]byte("puzzle=")); err != nil { // taken only once the handler reads
		t.Fatal(err)
	}
	if got := site.get("/api/v1/stats"); got.status != http.StatusServiceUnavailable || got.header.Get("Retry-After") == "" {
		t.Errorf("under load: %+v", got)
	}
	sender.Close()
	<-done
	if got := site.get("/api/v1/stats"); got.status != http.StatusOK {
		t.Errorf("afterwards: %+v", got)
	}
}

func TestAPrivateCatalogueIsForAdmins(t *testing.T) {
	t.Parallel()
	site := configuredSite(t, Config{Private: true})
	site.addUngraded(sampler[0])
	id, token := idOfText(sampler[0]), site.bearer()
	for _, path := range []string{"/api/v1/puzzles", "/api/v1/puzzles/random", "/api/v1/puzzles/" + id, "/api/v1/stats",
		"/api/v1/lookup?puzzle=" + sampler[0], "/check", "/metrics"} {
		if got := site.get(path); got.status != http.StatusUnauthorized {
			t.Errorf("%s gives a stranger %d", path, got.status)
		}
		if got := site.get(path, token...); got.status != http.StatusOK || !strings.Contains(got.header.Get("Cache-Control"), "no-store") {
			t.Errorf("%s gives an admin %d, %v", path, got.status, got.header)
		}
	}
}

func TestHeadersAndFailures(t *testing.T) {
	t.Parallel()
	site := newTestSite(t)
	site.app.GET("/panic", func(echo.Context) error { panic("a secret") })
	site.app.GET("/cut", func(c echo.Context) error {
		return errors.Join(c.String(http.StatusOK, strings.Repeat("half", 5000)), errors.New("the rest is lost"))
	})
	if got := site.get("/panic"); got.status != http.StatusInternalServerError || strings.Contains(got.body, "a secret") ||
		!strings.Contains(got.header.Get("Content-Security-Policy"), "frame-ancestors 'none'") {
		t.Errorf("a panic: %+v", got)
	}
	if response, err := site.client.Get(site.URL + "/cut"); err == nil {
		defer response.Body.Close()
		if _, err := io.ReadAll(response.Body); err == nil {
			t.Error("half a download passed for a whole one")
		}
	}
	if got := site.do(http.MethodHead, "/api/v1/stats", ""); got.status != http.StatusOK || got.body != "" {
		t.Errorf("HEAD: %+v", got)
	}
	if got := site.do(http.MethodOptions, "/api/v1/puzzles", "", "Origin", "https://example.com"); got.header.Get("Access-Control-Allow-Origin") != "*" {
		t.Errorf("preflight: %+v", got)
	}
	if got := site.do(http.MethodPost, "/check", strings.Repeat("x", usualMaxBody+1)); got.status != http.StatusRequestEntityTooLarge {
		t.Errorf("a large body: %d", got.status)
	}
}
