package auth

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/sudokudb/sudokudb/store"
)

// Limits, in characters.
const (
	LongestName      = 64
	ShortestPassword = 12
	longestPassword  = 256
)

const setupLinkLife = 24 * time.Hour

// CreateAccount fails with an InputError for a name that is unfit or taken, or an unfit password.
func (s Service) CreateAccount(ctx context.Context, name, password string) (store.Account, error) {
	account, err := newAccount(ctx, name, password)
	if err != nil {
		return store.Account{}, err
	}
	created, err := s.store.CreateAccount(ctx, account)
	if errors.Is(err, store.ErrConflict) {
		err = InputError(fmt.Sprintf("there is already an account named %s", account.Name))
	}
	return created, err
}

// Account finds an account by its name, in any case. It fails with store.ErrNotFound.
func (s Service) Account(ctx context.Context, name string) (store.Account, error) {
	if checkAccountName(strings.TrimSpace(name)) != nil {
		return store.Account{}, store.ErrNotFound
	}
	return s.store.Account(ctx, fold(name))
}

// SetPassword changes an account's password, signs it out everywhere, and returns it as it now is.
func (s Service) SetPassword(ctx context.Context, account store.Account, password string) (_ store.Account, err error) {
	if account.PasswordHash, err = hashNewPassword(ctx, account.Name, password); err != nil {
		return account, err
	}
	return account, s.store.SetPasswordHash(ctx, account.Key, account.PasswordHash)
}

// NewSetupSecret returns the secret of a link that makes the first account and works for a day, or ""
// if there is an account already.
func (s Service) NewSetupSecret(ctx context.Context) (string, error) {
	secret := newSecret()
	if added, err := s.store.AddSetupLink(ctx, digest(secret), setupLinkLife); !added {
		return "", err
	}
	return secret, nil
}

// CheckSetupSecret fails with ErrStranger unless the secret can still make the first account.
func (s Service) CheckSetupSecret(ctx context.Context, secret string) error {
	return strangerIfMissing(s.store.CheckSetupLink(ctx, digest(secret)))
}

// CreateFirstAccount spends a set-up secret.
func (s Service) CreateFirstAccount(ctx context.Context, secret, name, password string) (store.Account, error) {
	// Checked first too, so that a stranger cannot make us hash.
	if err := s.CheckSetupSecret(ctx, secret); err != nil {
		return store.Account{}, err
	}
	account, err := newAccount(ctx, name, password)
	if err != nil {
		return store.Account{}, err
	}
	created, err := s.store.CreateFirstAccount(ctx, digest(secret), account)
	return created, strangerIfMissing(err)
}

func newAccount(ctx context.Context, name, password string) (store.NewAccount, error) {
	name = norm.NFC.String(strings.TrimSpace(name))
	if err := checkAccountName(name); err != nil {
		return store.NewAccount{}, err
	}
	hash, err := hashNewPassword(ctx, name, password)
	return store.NewAccount{Name: name, FoldedName: fold(name), PasswordHash: hash}, err
}

func fold(name string) string { return strings.ToLower(norm.NFKC.String(strings.TrimSpace(name))) }

func checkAccountName(name string) error {
	unfit := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune(".-_@+", r)
	}
	if name == "" || utf8.RuneCountInString(name) > LongestName || strings.ContainsFunc(name, unfit) {
		return InputError(fmt.Sprintf("an account's name takes 1 to %d letters, digits or any of . - _ @ +", LongestName))
	}
	return nil
}

func hashNewPassword(ctx context.Context, name, password string) (string, error) {
	length := utf8.RuneCountInString(password)
	first, _ := utf8.DecodeRuneInString(password)
	switch {
	case !utf8.ValidString(password) || strings.ContainsFunc(password, unicode.IsControl):
		return "", InputError("a password must be one line of UTF-8 text")
	case length < ShortestPassword || length > longestPassword:
		return "", InputError(fmt.Sprintf("a password takes %d to %d characters", ShortestPassword, longestPassword))
	case fold(password) == fold(name) || strings.Trim(password, string(first)) == "":
		return "", InputError("that password is too easy to guess")
	}
	return hashPassword(ctx, password)
}
