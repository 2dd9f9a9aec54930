package handlers

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/handlers/auth"
	"github.com/sudokudb/sudokudb/store"
)

const (
	signInPath   = "/admin/sign-in"
	setupPath    = "/admin/setup"
	accountsPath = "/admin/accounts"
	signInCookie = "sudokudb_sign_in"
	adminKey     = "admin"
)

func (s *server) routeAdmin(r routes) {
	r.open.GET(signInPath, s.showSignIn)
	r.open.POST(signInPath, s.signIn)
	r.open.POST("/admin/sign-out", s.signOut)
	r.open.GET(setupPath, s.showSetup)
	r.open.POST(setupPath, s.createFirstAccount)

	r.admin.GET("", s.showOverview)
	r.admin.GET("/", func(c echo.Context) error { return c.Redirect(http.StatusSeeOther, "/admin") })
	r.admin.GET("/log", s.showLog)
	r.adminAPI.GET("/log", s.listChanges)

	r.admin.GET("/accounts", accountsOnly(s.showAccounts))
	r.admin.POST("/accounts", accountsOnly(s.createAccount))
	r.admin.POST("/accounts/:key/remove", accountsOnly(s.removeAccount))
	r.admin.POST("/accounts/password", accountsOnly(s.changePassword))
	r.admin.POST("/accounts/tokens", accountsOnly(s.createToken))
	r.admin.POST("/accounts/tokens/:key/revoke", accountsOnly(s.revokeToken))
}

// admin is who sent a request.
type admin struct {
	store.Actor
	accountKey int32 // 0 for a token
}

func adminOf(c echo.Context) admin {
	who, _ := c.Get(adminKey).(admin)
	return who
}

// adminName is the name of the admin who sent the request, or empty.
func adminName(c echo.Context) string { return adminOf(c).String() }

func (s *server) auth() auth.Service { return auth.New(s.store) }

// requireAdmin turns strangers away, and records whatever an admin changes.
func (s *server) requireAdmin(next echo.HandlerFunc) echo.HandlerFunc {
	return s.refuseStrangers(s.recordChanges(next))
}

// refuseStrangers lets in a token or a signed-in browser. Pages' scripts call the API too, so either
// will do anywhere.
func (s *server) refuseStrangers(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
		who, err := s.identify(c)
		if errors.Is(err, auth.ErrStranger) {
			return turnAway(c)
		}
		if err != nil {
			return err
		}
		c.Set(adminKey, who)
		return next(c)
	}
}

func (s *server) identify(c echo.Context) (admin, error) {
	ctx := c.Request().Context()
	if secret, given := bearerToken(c); given {
		actor, err := s.auth().Bearer(ctx, secret)
		return admin{Actor: actor}, err
	}
	cookie, err := c.Cookie(signInCookie)
	if err != nil {
		return admin{}, auth.ErrStranger
	}
	account, err := s.auth().SignedIn(ctx, cookie.Value)
	return adminFor(account), err
}

// bearerToken passes over any other scheme, which is meant for a proxy in front of us.
func bearerToken(c echo.Context) (secret string, given bool) {
	scheme, secret, _ := strings.Cut(c.Request().Header.Get(echo.HeaderAuthorization), " ")
	return strings.TrimSpace(secret), strings.EqualFold(scheme, "Bearer")
}

func adminFor(account store.Account) admin {
	return admin{store.Actor{Via: store.ViaAccount, Name: account.Name}, account.Key}
}

// turnAway leads a browser to the sign-in page. A script would save that page as its download.
func turnAway(c echo.Context) error {
	request := c.Request()
	_, script := bearerToken(c)
	if !script && request.Method == http.MethodGet && strings.HasPrefix(c.Path(), "/admin") {
		return c.Redirect(http.StatusSeeOther, signInPath+"?next="+url.QueryEscape(request.URL.RequestURI()))
	}
	c.Response().Header().Set(echo.HeaderWWWAuthenticate, `Bearer realm="sudokudb"`)
	if script || isAPI(c) {
		return newProblem(http.StatusUnauthorized,
			"This needs the header \"Authorization: Bearer TOKEN\", with a token that has not been revoked. \"sudokudb admin token create NAME\" makes one.")
	}
	return newProblem(http.StatusUnauthorized, "You are not signed in, or your sign-in has ended.")
}

// accountsOnly keeps a leaked token from making itself a way in that outlasts it.
func accountsOnly(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if adminOf(c).Via != store.ViaAccount {
			return newProblem(http.StatusForbidden, "A token cannot manage accounts or tokens.")
		}
		return next(c)
	}
}
