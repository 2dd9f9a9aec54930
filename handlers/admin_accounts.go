package handlers

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/sudokudb/sudokudb/handlers/auth"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/templates"
)

// accountNotices are chosen by ?done=, so that a link cannot put its own words on the page.
var accountNotices = map[string]string{
	"added":    "The account is made.",
	"removed":  "The account is removed, and signed out everywhere.",
	"password": "Your password is changed, and your other browsers are signed out.",
	"revoked":  "The token is revoked.",
}

func (s *server) showAccounts(c echo.Context) error {
	page := &templates.AccountsPage{}
	page.Notice = templates.Notice{Kind: templates.Success, Text: accountNotices[c.QueryParam("done")]}
	return s.renderAccounts(c, page, nil)
}

func (s *server) renderAccounts(c echo.Context, page *templates.AccountsPage, refusal error) (err error) {
	page.Title, page.Credentials = "Accounts and tokens", credentialLimits
	if page.Accounts, err = s.store.Accounts(c.Request().Context()); err != nil {
		return err
	}
	if page.Tokens, err = s.store.Tokens(c.Request().Context()); err != nil {
		return err
	}
	return s.renderForm(c, page, refusal)
}

func backToAccounts(c echo.Context, done string) error {
	return c.Redirect(http.StatusSeeOther, accountsPath+"?done="+done)
}

func (s *server) createAccount(c echo.Context) error {
	form, err := readForm(c)
	if err != nil {
		return err
	}
	var account store.Account
	if err = checkPasswordRepeated(form); err == nil {
		account, err = s.auth().CreateAccount(c.Request().Context(), form.Get("name"), form.Get("password"))
	}
	if err != nil {
		return s.renderAccounts(c, &templates.AccountsPage{NewName: form.Get("name")}, err)
	}
	describeChange(c, "made the account %s", account.Name)
	return backToAccounts(c, "added")
}

func (s *server) removeAccount(c echo.Context) error {
	key := keyInPath(c)
	if key == adminOf(c).accountKey {
		return s.renderAccounts(c, &templates.AccountsPage{}, auth.InputError("you cannot remove your own account"))
	}
	name, err := s.store.RemoveAccount(c.Request().Context(), key)
	if err != nil {
		return err
	}
	describeChange(c, "removed the account %s", name)
	return backToAccounts(c, "removed")
}

func (s *server) changePassword(c echo.Context) error {
	form, err := readForm(c)
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	account, err := s.auth().CheckPassword(ctx, adminOf(c).Name, form.Get("current_password"), clientOf(c))
	if errors.Is(err, auth.ErrStranger) {
		err = auth.InputError("the current password is wrong")
	}
	if err == nil {
		err = checkPasswordRepeated(form)
	}
	if err == nil {
		account, err = s.auth().SetPassword(ctx, account, form.Get("password"))
	}
	if err != nil {
		return s.renderAccounts(c, &templates.AccountsPage{}, err)
	}
	describeChange(c, "changed the password of %s", account.Name)
	if err := s.startSignIn(c, account); err != nil {
		return err
	}
	return backToAccounts(c, "password")
}

func (s *server) createToken(c echo.Context) error {
	form, err := readForm(c)
	if err != nil {
		return err
	}
	token, secret, err := s.auth().CreateToken(c.Request().Context(), form.Get("name"), adminOf(c).Actor)
	if err == nil {
		describeChange(c, "made token %s", auth.TokenLabel(token))
	}
	return s.renderAccounts(c, &templates.AccountsPage{NewSecret: secret}, err)
}

func (s *server) revokeToken(c echo.Context) error {
	token, err := s.store.RevokeToken(c.Request().Context(), keyInPath(c))
	if err != nil {
		return err
	}
	describeChange(c, "revoked token %s", auth.TokenLabel(token))
	return backToAccounts(c, "revoked")
}

// keyInPath is 0, which nothing has, unless the path's :key is a number.
func keyInPath(c echo.Context) int32 {
	key, err := strconv.ParseInt(c.Param("key"), 10, 32)
	if err != nil {
		return 0
	}
	return int32(key)
}
