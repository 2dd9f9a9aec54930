package handlers

import (
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/handlers/browsertest"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/store/storetest"
)

func wantAdminPage(t *testing.T, got answer, status int, text string) {
	t.Helper()
	if got.status != status || !strings.Contains(html.UnescapeString(got.body), text) {
		t.Errorf("got status %d, want %d and %q in:\n%s", got.status, status, text, got.body)
	}
}

func TestAdminInABrowser(t *testing.T) {
	b := browsertest.New(t)
	site := newTestSite(t)
	b.Open(site.URL + "/admin")
	b.WaitText("main", "There is no account yet")

	secret, _ := site.auth().NewSetupSecret(t.Context())
	b.Open(SetupLink(site.URL, secret))
	b.Audit("admin-setup")
	b.Fill("[name=name]", "ada")
	b.Fill("[name=password]", adminPassword)
	b.Fill("[name=password_again]", adminPassword)
	b.Follow("main button")
	b.WaitText("#changes", "Made the first account")
	b.WaitText("main", "No worker is running")
	b.Audit("admin-overview")

	b.Follow(`nav a[href="/admin/accounts"]`)
	b.Fill("#add-token [name=name]", "<b>nightly</b>")
	b.Follow("#add-token button")
	bearer := []string{"Authorization", "Bearer " + b.Text("#new-token code")}
	b.Audit("admin-accounts")
	decode[logJSON](t, site.get("/api/v1/log", bearer...), http.StatusOK)
	b.AcceptQuestions()
	b.Follow("#tokens button")
	decode[problem](t, site.get("/api/v1/log", bearer...), http.StatusUnauthorized)

	b.Follow(`form[action="/admin/sign-out"] button`)
	b.Open(site.URL + "/admin/log")
	b.WaitText("h1", "Sign in")
	b.Audit("admin-sign-in")
	site.signInBrowser(b, "/admin/log")
	b.WaitText("#changes", "Revoked token 1 (<b>nightly</b>)")
	if status := site.get("/admin/setup?token=" + secret).status; status != http.StatusUnauthorized {
		t.Errorf("the set-up link, used again: status %d", status)
	}
}

func TestSigningIn(t *testing.T) {
	site := serveTestSite(t, engine.New(storetest.New(t), engine.Config{}), Config{BaseURL: "https://sudoku.example.com"})
	name := site.newAccount()
	for next, want := range map[string]string{"/admin/log?cursor=5": "/admin/log?cursor=5", "": "/admin",
		"https://example.org": "/admin", "//example.org": "/admin", `/\example.org`: "/admin", "/\t/example.org": "/admin"} {
		got := site.sendForm(signInPath, url.Values{"name": {name}, "password": {adminPassword}, "next": {next}})
		cookie, err := http.ParseSetCookie(got.header.Get("Set-Cookie"))
		if got.header.Get("Location") != want || err != nil || !cookie.HttpOnly || !cookie.Secure || cookie.SameSite != http.SameSiteLaxMode {
			t.Errorf("next %q: %v", next, got.header)
		}
	}

	// Neither another server nor a made-up forwarding header starts the count afresh.
	other := serveTestSite(t, site.engine, Config{})
	for i := range 10 {
		form := url.Values{"name": {[]string{name, "nobody"}[i%2]}, "password": {"wrong"}}
		got := []*testSite{site, other}[i/5].sendForm(signInPath, form, "X-Forwarded-For", fmt.Sprint("192.0.2.", i))
		wantAdminPage(t, got, http.StatusUnauthorized, "the name or the password is wrong")
	}
	got := site.sendForm(signInPath, url.Values{"name": {name}, "password": {adminPassword}})
	wantAdminPage(t, got, http.StatusTooManyRequests, "too many attempts")
	if got.header.Get("Retry-After") == "" || got.header.Get("Set-Cookie") != "" {
		t.Errorf("headers: %v", got.header)
	}
}

func TestManagingAccounts(t *testing.T) {
	site := newTestSite(t)
	name := site.newAccount()
	me, elsewhere := site.signedInAs(name, adminPassword), site.signedInAs(name, adminPassword)
	const newPassword = "pear kettle fifty"
	form := url.Values{"name": {"bo"}, "password": {newPassword}, "password_again": {"other"}, "current_password": {"wrong"}}

	wantAdminPage(t, site.sendForm(accountsPath, form, me...), http.StatusBadRequest, "passwords differ")
	form.Set("password_again", newPassword)
	wantAdminPage(t, site.sendForm(accountsPath, form, site.bearer()...), http.StatusForbidden, "A token cannot")
	wantAdminPage(t, site.sendForm(accountsPath, form, me...), http.StatusSeeOther, "")
	wantAdminPage(t, site.sendForm(accountsPath, form, me...), http.StatusBadRequest, "already")
	bo := site.signedInAs("bo", newPassword)

	wantAdminPage(t, site.sendForm("/admin/accounts/1/remove", nil, me...), http.StatusBadRequest, "your own")
	wantAdminPage(t, site.sendForm("/admin/accounts/x/remove", nil, me...), http.StatusNotFound, "")
	wantAdminPage(t, site.sendForm("/admin/accounts/2/remove", nil, me...), http.StatusSeeOther, "")

	wantAdminPage(t, site.sendForm("/admin/accounts/password", form, me...), http.StatusBadRequest, "current password is wrong")
	form.Set("current_password", adminPassword)
	renewed := site.cookieOf(site.sendForm("/admin/accounts/password", form, me...))
	for _, ended := range [][]string{bo, elsewhere, me} {
		wantAdminPage(t, site.get("/api/v1/log", ended...), http.StatusUnauthorized, "")
	}

	log := site.get("/api/v1/log", renewed...)
	var lines []string
	for _, change := range decode[logJSON](t, log, http.StatusOK).Changes {
		lines = append(lines, change.Actor+" "+change.Action)
	}
	want := []string{name + " changed the password of " + name, name + " removed the account bo", name + " made the account bo"}
	if !slices.Equal(lines, want) || strings.Contains(log.body, "kettle") {
		t.Errorf("the log: %s", log.body)
	}
}

func TestChangesAreRecordedByDefault(t *testing.T) {
	site := newTestSite(t)
	bearer := site.bearer()
	latest := func() string {
		changes, _ := site.store.Changes(t.Context(), 0, 1)
		if len(changes) == 0 {
			return ""
		}
		c := changes[0]
		return fmt.Sprint(c.Actor, "|", c.Address, "|", c.Action, "|", c.Detail, "|", c.Outcome)
	}
	site.app.POST("/admin/try/:how", func(c echo.Context) error {
		if !strings.HasSuffix(latest(), string(store.ChangeBegun)) {
			t.Error("the work began before its line was written")
		}
		switch c.Param("how") {
		case "refused":
			return engine.Invalid("days", "too many")
		case "broken":
			return errors.New("broken")
		case "preview":
			changedNothing(c)
		case "json":
			return readJSON(c, &struct{ Days int }{})
		}
		if _, err := readForm(c); err != nil {
			return err
		}
		return c.NoContent(http.StatusNoContent)
	}, site.requireAdmin)

	for _, how := range []string{"refused", "preview"} {
		if site.sendForm("/admin/try/"+how, nil, bearer...); latest() != "" {
			t.Errorf("%s: recorded as %q", how, latest())
		}
	}
	const who = "token 1 (test)|127.0.0.1|POST /admin/try/"
	for _, c := range [][4]string{
		{"form?a=1", "application/x-www-form-urlencoded", "days=3%0A%1B&password=x", who + "form|a: 1, days: 3  |done"},
		{"json", "application/json", "{\n \"days\": 3}", who + `json|{ "days": 3}|done`},
		{"broken", "", "", who + "broken||failed"},
	} {
		if site.do(http.MethodPost, "/admin/try/"+c[0], c[2], slices.Concat(bearer, []string{"Content-Type", c[1]})...); latest() != c[3] {
			t.Errorf("recorded as %q, want %q", latest(), c[3])
		}
	}

	for range changesPerPage {
		site.sendForm("/admin/try/again", nil, bearer...)
	}
	older := regexp.MustCompile(`/admin/log\?cursor=(\d+)`).FindStringSubmatch(site.get("/admin/log", bearer...).body)
	if older == nil {
		t.Fatal("the log has no second page")
	}
	if last := decode[logJSON](t, site.get("/api/v1/log?cursor="+older[1], bearer...), http.StatusOK); len(last.Changes) != 3 || last.NextCursor != nil {
		t.Errorf("the last page: %+v", last)
	}
	decode[problem](t, site.get("/api/v1/log?cursor=x", bearer...), http.StatusBadRequest)
}
