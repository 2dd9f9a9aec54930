package handlers

import (
	"crypto/rand"
	"net/http"
	"net/url"

	"github.com/sudokudb/sudokudb/handlers/browsertest"
	"github.com/sudokudb/sudokudb/store"
)

const adminPassword = "plum kettle forty"

// bearer returns the header of a new token, for do and get.
func (site *testSite) bearer() []string {
	site.t.Helper()
	_, secret, err := site.auth().CreateToken(site.t.Context(), "test", store.Actor{Via: store.ViaCommand, Name: "test"})
	if err != nil {
		site.t.Fatal(err)
	}
	return []string{"Authorization", "Bearer " + secret}
}

// newAccount returns the name of a new account whose password is adminPassword.
func (site *testSite) newAccount() string {
	site.t.Helper()
	account, err := site.auth().CreateAccount(site.t.Context(), "editor-"+rand.Text()[:6], adminPassword)
	if err != nil {
		site.t.Fatal(err)
	}
	return account.Name
}

// signedIn returns the cookie header of a new account, for do, get and sendForm.
func (site *testSite) signedIn() []string { return site.signedInAs(site.newAccount(), adminPassword) }

func (site *testSite) signedInAs(name, password string) []string {
	site.t.Helper()
	return site.cookieOf(site.sendForm(signInPath, url.Values{"name": {name}, "password": {password}}))
}

func (site *testSite) cookieOf(a answer) []string {
	site.t.Helper()
	cookie, err := http.ParseSetCookie(a.header.Get("Set-Cookie"))
	if err != nil {
		site.t.Fatalf("not signed in: status %d: %s", a.status, a.body)
	}
	return []string{"Cookie", cookie.Name + "=" + cookie.Value}
}

func (site *testSite) sendForm(path string, form url.Values, headers ...string) answer {
	site.t.Helper()
	return site.do(http.MethodPost, path, form.Encode(), append([]string{"Content-Type", "application/x-www-form-urlencoded"}, headers...)...)
}

// signInBrowser signs in through the form, with a new account, and arrives at the path.
func (site *testSite) signInBrowser(b *browsertest.Browser, path string) {
	site.t.Helper()
	name := site.newAccount()
	b.Open(site.URL + signInPath + "?next=" + url.QueryEscape(path))
	b.Fill("[name=name]", name)
	b.Fill("[name=password]", adminPassword)
	if status := b.Follow("main button"); status != http.StatusOK {
		site.t.Fatalf("signing in: status %d", status)
	}
}
