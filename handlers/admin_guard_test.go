package handlers

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"
)

// waysIn are the only routes below /admin that are open.
var waysIn = []string{signInPath, setupPath, "/admin/sign-out"}

var pathParameter = regexp.MustCompile(`[:*]\w*`)

// isForAdmins judges a route by its address and by the API's description, and not by its router.
func isForAdmins(t *testing.T, route *echo.Route) bool {
	path, isAPI := strings.CutPrefix(route.Path, apiPrefix)
	if !isAPI {
		return strings.HasPrefix(path, "/admin") && !slices.Contains(waysIn, path)
	}
	document, err := description()
	if err != nil {
		t.Fatal(err)
	}
	if route.Method == http.MethodOptions {
		return false
	}
	item := document.Paths.Find(pathParameter.ReplaceAllString(path, "{p}"))
	if item == nil || item.GetOperation(route.Method) == nil {
		t.Errorf("%s %s is not described, so it is not known whom it is for", route.Method, route.Path)
		return false
	}
	security := item.GetOperation(route.Method).Security
	needsToken := security != nil && len(*security) > 0 &&
		!slices.ContainsFunc(*security, func(way openapi3.SecurityRequirement) bool { return len(way) == 0 })
	return needsToken || route.Method == http.MethodPut || route.Method == http.MethodDelete
}

func TestEveryAdminRouteRefusesStrangers(t *testing.T) {
	site := newTestSite(t)
	revoked, signedOut, admin := site.bearer(), site.signedIn(), site.signedIn()
	if _, err := site.store.RevokeToken(t.Context(), 1); err != nil {
		t.Fatal(err)
	}
	site.sendForm("/admin/sign-out", nil, signedOut...)
	_, cookieSecret, _ := strings.Cut(admin[1], "=")
	strangers := map[string][]string{
		"nothing":                      nil,
		"an empty token":               {"Authorization", "Bearer"},
		"a made-up token":              {"Authorization", "Bearer sudokudb_" + strings.Repeat("a", 26)},
		"a revoked token":              revoked,
		"a cookie's secret as a token": {"Authorization", "Bearer " + cookieSecret},
		"a made-up cookie":             {"Cookie", signInCookie + "=" + strings.Repeat("a", 26)},
		"a sign-in that has ended":     signedOut,
	}

	var walked []string
	for _, route := range site.app.Routes() {
		path := pathParameter.ReplaceAllString(route.Path, "1")
		if !isForAdmins(t, route) {
			if strings.HasPrefix(path, apiPrefix) && site.do(route.Method, path, "").status == http.StatusUnauthorized {
				t.Errorf("%s %s needs a token, and its description does not say so", route.Method, route.Path)
			}
			continue
		}
		walked = append(walked, route.Method+" "+route.Path)
		for name, headers := range strangers {
			got := site.do(route.Method, path, "", headers...)
			refused := got.status == http.StatusUnauthorized && strings.HasPrefix(got.header.Get("WWW-Authenticate"), "Bearer")
			if route.Method == http.MethodGet && !strings.HasPrefix(path, apiPrefix) && !slices.Contains(headers, "Authorization") {
				refused = got.status == http.StatusSeeOther && strings.HasPrefix(got.header.Get("Location"), signInPath)
			}
			if !refused {
				t.Errorf("%s %s with %s: status %d", route.Method, route.Path, name, got.status)
			}
		}
		if route.Method == http.MethodGet {
			if got := site.get(path, admin...); got.status == http.StatusUnauthorized || !strings.Contains(got.header.Get("Cache-Control"), "no-store") {
				t.Errorf("GET %s as an admin: status %d, Cache-Control %q", route.Path, got.status, got.header.Get("Cache-Control"))
			}
			continue
		}
		for _, foreign := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "https://example.org"}} {
			if got := site.do(route.Method, path, "", slices.Concat(admin, foreign)...); got.status != http.StatusForbidden {
				t.Errorf("%s %s with %v: status %d", route.Method, route.Path, foreign, got.status)
			}
		}
	}
	for _, known := range []string{"GET /admin", "POST /admin/accounts/tokens", "GET /api/v1/log"} {
		if !slices.Contains(walked, known) {
			t.Errorf("the walk missed %s", known)
		}
	}
	for _, path := range waysIn {
		if got := site.sendForm(path, nil, "Sec-Fetch-Site", "cross-site"); got.status != http.StatusForbidden {
			t.Errorf("POST %s from another site: status %d", path, got.status)
		}
	}
	if changes, err := site.store.Changes(t.Context(), 0, 10); len(changes) > 0 || err != nil {
		t.Errorf("strangers reached the log: %v, %v", changes, err)
	}
	t.Logf("walked %d admin routes", len(walked))
}
