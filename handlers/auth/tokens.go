package auth

import (
	"context"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sudokudb/sudokudb/store"
)

// tokenPrefix lets people, and scanners for leaked secrets, tell what a token is.
const tokenPrefix = "sudokudb_"

// CreateToken returns a new API token with its secret, which cannot be had again.
func (s Service) CreateToken(ctx context.Context, name string, by store.Actor) (token store.Token, secret string, err error) {
	name = strings.TrimSpace(name)
	if name == "" || utf8.RuneCountInString(name) > LongestName || !utf8.ValidString(name) ||
		strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return token, "", InputError(fmt.Sprintf("a token's name takes 1 to %d printable characters", LongestName))
	}
	secret = tokenPrefix + newSecret()
	if token, err = s.store.CreateToken(ctx, name, digest(secret), by.String()); err != nil {
		return token, "", err
	}
	return token, secret, nil
}

// Bearer returns the actor that a token's secret stands for, or ErrStranger.
func (s Service) Bearer(ctx context.Context, secret string) (store.Actor, error) {
	if !strings.HasPrefix(secret, tokenPrefix) {
		return store.Actor{}, ErrStranger
	}
	token, err := s.store.UseToken(ctx, digest(secret))
	if err != nil {
		return store.Actor{}, strangerIfMissing(err)
	}
	return store.Actor{Via: store.ViaToken, Name: TokenLabel(token)}, nil
}

// TokenLabel names a token in the log. It includes the number, since names may repeat.
func TokenLabel(token store.Token) string { return fmt.Sprintf("%d (%s)", token.Key, token.Name) }
