//go:build linux || darwin

package localpg

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
)

// installedBin is the folder of the Postgres that the other tests use.
func installedBin(t *testing.T) string {
	t.Helper()
	search := programSearch{options: Options{}.withDefaults(), program: "postgres", oldest: oldestMajor, newest: anyMajor, command: exec.CommandContext}
	dir, err := search.run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestFailedDownloadSaysWhatToDo(t *testing.T) {
	t.Parallel()
	for status, reason := range map[int]string{http.StatusOK: "SHA-256 mismatch", http.StatusNotFound: "404"} {
		var asked atomic.Value
		mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			asked.Store(r.URL.Path)
			w.WriteHeader(status)
			fmt.Fprint(w, "not the pinned archive")
		}))
		defer mirror.Close()
		dir := newDir(t, "d")
		_, err := Start(t.Context(), Options{Dir: dir, BinDir: t.TempDir(), Mirror: mirror.URL, cacheBase: t.TempDir()})
		wantError(t, err, reason, "apt install postgresql", "DATABASE_URL")
		if path, _ := asked.Load().(string); !strings.Contains(path, fmt.Sprintf("/postgresql-%d.", downloadedMajor)) {
			t.Errorf("asked for %q", path)
		}
		if _, err := os.Stat(folder{dir}.home()); err == nil {
			t.Error("a cluster was begun")
		}
	}
}

// The checksums are pinned, so no archive of ours would pass. What follows the unpacking is tested with
// scripts that lead to the installed programs, laid out as the library lays out a download.
func TestDownloadedProgramsRun(t *testing.T) {
	t.Parallel()
	entry, err := os.MkdirTemp("/tmp", "localpg")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(entry) })
	bundle := filepath.Join(entry, "postgresql")
	layOut := exec.Command("sh", "-ec", `mkdir -p "$1/bin"; for name in postgres initdb; do
		printf '#!/bin/sh\nexec "%s" "$@"\n' "$2/$name" >"$1/bin/$name"; done; chmod -R 755 "$1"`, "sh", bundle, installedBin(t))
	if output, err := layOut.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	server := mustStart(t, Options{Dir: newDir(t, "d"), BinDir: t.TempDir(), Mirror: "unused", cacheBase: t.TempDir(),
		provider: embeddedpostgres.ProviderFunc(func(context.Context, embeddedpostgres.BinaryRequest) (*embeddedpostgres.Installation, error) {
			return &embeddedpostgres.Installation{Dir: bundle}, nil
		})})
	wantAnswer(t, server.URL(), "SELECT current_database()", "sudokudb")
}

func TestClientProgramIsNeverOlderThanTheServer(t *testing.T) {
	options := Options{BinDir: installedBin(t), Mirror: "off", cacheBase: t.TempDir()}
	path, err := ClientProgram(t.Context(), options, "pg_dump", oldestMajor)
	if err != nil || path != filepath.Join(options.BinDir, "pg_dump") {
		t.Errorf("got %q, %v", path, err)
	}
	_, err = ClientProgram(t.Context(), options, "pg_dump", 99)
	wantError(t, err, "version 99 or later", "postgresql-client-99")
}
