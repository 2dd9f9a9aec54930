// Package storetest gives each test a migrated database of its own. The test package's TestMain
// must call pgtest.Main.
package storetest

import (
	"context"
	"testing"

	"github.com/sudokudb/sudokudb/migrations"
	"github.com/sudokudb/sudokudb/store"
	"github.com/sudokudb/sudokudb/store/pgtest"
)

// URL returns the address of a new database that has been migrated and nothing else.
func URL(t testing.TB) string {
	t.Helper()
	fingerprint, err := migrations.Fingerprint()
	if err != nil {
		t.Fatal(err)
	}
	return pgtest.Copy(t, fingerprint, func(ctx context.Context, url string) error {
		s, err := store.Open(ctx, store.Config{URL: url})
		if err == nil {
			s.Close()
		}
		return err
	})
}

// New opens a new database until the test ends.
func New(t testing.TB) *store.Store {
	t.Helper()
	return Open(t, URL(t))
}

// Open opens a database until the test ends.
func Open(t testing.TB, url string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), store.Config{URL: url})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}
