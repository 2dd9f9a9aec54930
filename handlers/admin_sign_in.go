package handlers

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/handlers/auth"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
)

var credentialLimits = templates.Credentials{LongestName: auth.LongestName, ShortestPassword: auth.ShortestPassword}

// SetupLink is the address at which a secret from auth makes the first account.
func SetupLink(origin, secret string) string { return origin + setupPath + "?token=" + secret }

func (s *server) showSignIn(c echo.Context) error {
	next := localPath(c.QueryParam("next"))
	if _, err := s.identify(c); err == nil {
		return c.Redirect(http.StatusSeeOther, next)
	}
	accounts, err := s.store.Accounts(c.Request().Context())
	if err != nil {
		return err
	}
	page := &templates.SignInPage{Next: next, NoAccounts: len(accounts) == 0}
	page.Title = "Sign in"
	return s.renderForm(c, page, nil)
}

func (s *server) signIn(c echo.Context) error {
	form, err := readForm(c)
	if err != nil {
		return err
	}
	page := &templates.SignInPage{Name: form.Get("name"), Next: localPath(form.Get("next"))}
	page.Title = "Sign in"
	account, err := s.auth().CheckPassword(c.Request().Context(), page.Name, form.Get("password"), clientOf(c))
	if err == nil {
		err = s.startSignIn(c, account)
	}
	if errors.Is(err, auth.ErrStranger) {
		s.logger.WarnContext(c.Request().Context(), "wrong name or password", "client", c.RealIP())
	}
	if err != nil {
		return s.renderForm(c, page, err)
	}
	return c.Redirect(http.StatusSeeOther, page.Next)
}

// localPath keeps a link to our sign-in page from leading on to another site.
func localPath(next string) string {
	if !strings.HasPrefix(next, "/") || strings.Contains(next, "//") || strings.Contains(next, `\`) || strings.ContainsFunc(next, unicode.IsControl) {
		return "/admin"
	}
	return next
}

func (s *server) startSignIn(c echo.Context, account store.Account) error {
	secret, err := s.auth().SignIn(c.Request().Context(), account)
	if err == nil {
		s.setSignInCookie(c, secret, int(auth.SignInLife.Seconds()))
	}
	return err
}

// setSignInCookie covers the whole site, since a private catalogue's pages need it too.
func (s *server) setSignInCookie(c echo.Context, secret string, seconds int) {
	c.SetCookie(&http.Cookie{Name: signInCookie, Value: secret, Path: "/", MaxAge: seconds, HttpOnly: true,
		SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(s.origin(c), "https:")})
}

func (s *server) signOut(c echo.Context) error {
	if cookie, missing := c.Cookie(signInCookie); missing == nil {
		if err := s.auth().SignOut(c.Request().Context(), cookie.Value); err != nil {
			return err
		}
		s.setSignInCookie(c, "", -1)
	}
	return c.Redirect(http.StatusSeeOther, signInPath)
}

func (s *server) showSetup(c echo.Context) error {
	secret := c.QueryParam("token")
	return s.renderSetup(c, secret, "", s.auth().CheckSetupSecret(c.Request().Context(), secret))
}

func (s *server) createFirstAccount(c echo.Context) error {
	form, err := readForm(c)
	if err != nil {
		return err
	}
	ctx, secret, name := c.Request().Context(), form.Get("token"), form.Get("name")
	var account store.Account
	if err = s.auth().CheckSetupSecret(ctx, secret); err == nil {
		err = checkPasswordRepeated(form)
	}
	if err == nil {
		account, err = s.auth().CreateFirstAccount(ctx, secret, name, form.Get("password"))
	}
	if err != nil {
		return s.renderSetup(c, secret, name, err)
	}
	c.Set(adminKey, adminFor(account))
	return s.recordChanges(func(c echo.Context) error {
		describeChange(c, "made the first account")
		if err := s.startSignIn(c, account); err != nil {
			return err
		}
		return c.Redirect(http.StatusSeeOther, "/admin")
	})(c)
}

func (s *server) renderSetup(c echo.Context, secret, name string, refusal error) error {
	if errors.Is(refusal, auth.ErrStranger) {
		return newProblem(http.StatusUnauthorized, "This link is wrong, over a day old, or no longer needed. "+
			"Until there is an account, the server prints a new one each time it starts.")
	}
	page := &templates.SetupPage{Credentials: credentialLimits, Secret: secret, Name: name}
	page.Title = "Make the first account"
	return s.renderForm(c, page, refusal)
}

func checkPasswordRepeated(form url.Values) error {
	if form.Get("password") != form.Get("password_again") {
		return auth.InputError("the two new passwords differ")
	}
	return nil
}

// renderForm shows a page that takes secrets, with the reason why its form was refused, if it was.
func (s *server) renderForm(c echo.Context, page templates.Page, refusal error) error {
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	if refusal == nil {
		return s.render(c, page)
	}
	status, reason := http.StatusBadRequest, refusal.Error()
	if limited, ok := errors.AsType[*auth.TooManyAttemptsError](refusal); ok {
		status = http.StatusTooManyRequests
		c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(limited.Seconds()))
	} else if errors.Is(refusal, auth.ErrStranger) {
		status, reason = http.StatusUnauthorized, "the name or the password is wrong"
	} else if !errors.As(refusal, new(auth.InputError)) {
		return refusal
	}
	page.Head().Notice = templates.Notice{Kind: templates.Failure, Text: "That did not work: " + reason + "."}
	return s.renderStatus(c, status, page)
}
