// Package auth tells admins from strangers: accounts and their passwords, sign-ins, API tokens, and the
// link that makes the first account. It keeps no state outside the store, and no secret inside it.
package auth

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"strings"

	"github.com/sudokudb/sudokudb/store"
)

// ErrStranger means that a password, sign-in, token or set-up link is wrong, or no longer works.
var ErrStranger = errors.New("not recognised")

// InputError says what is wrong with a name or a new password, in words for whoever typed it.
type InputError string

func (e InputError) Error() string { return string(e) }

// Service is safe for concurrent use.
type Service struct{ store *store.Store }

// New returns the service over a store.
func New(s *store.Store) Service { return Service{s} }

// newSecret has 130 random bits, too many to guess, so a quick hash protects it as well as a slow one.
func newSecret() string { return strings.ToLower(rand.Text()) }

func digest(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

func strangerIfMissing(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return ErrStranger
	}
	return err
}
