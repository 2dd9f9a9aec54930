//go:build linux || darwin

package faulttest

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sudokudb/sudokudb/store/storetest"
)

func TestNewerSchemaIsRefused(t *testing.T) {
	t.Parallel()
	url := storetest.IdleURL(t)
	c := catalogueAt(t, url)
	server := c.serve("--no-jobs")
	storetest.PretendNewerSchema(t, url)
	for _, args := range []string{"serve --addr 127.0.0.1:0", "worker", "migrate", "export", "admin token create test"} {
		c.refuse("upgrade sudokudb", strings.Fields(args)...)
	}
	if got := server.get("/readyz"); got.status != http.StatusServiceUnavailable || !strings.Contains(got.body, "newer") {
		t.Errorf("a server that was running already: status %d: %s", got.status, got.body)
	}
}

// This follows the instructions for moving to another major version of Postgres.
func TestPrivateDatabaseMovesByBackup(t *testing.T) {
	t.Parallel()
	dir, backup := filepath.Join(t.TempDir(), "data"), filepath.Join(t.TempDir(), "catalogue.dump")
	c := privateCatalogue(t, dir)
	file, puzzles := c.puzzles("100", "8")
	c.run("import", file)
	token, server := c.token(), c.serve("--no-jobs")
	pending, more := c.puzzles("20", "9")
	location := server.upload(token, pending)
	before := c.run("export", "--format", "csv")
	c.run("backup", backup)
	if info, err := os.Stat(backup); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("others can read the backup: %v", err)
	}
	c.refuse("exists already", "backup", backup)
	c.refuse("in use", "restore", "--replace", backup)
	server.terminate()
	server.wait()
	c.refuse("--replace", "restore", backup)
	waitStopped(t, dir)

	version := filepath.Join(dir, "postgres", "data", "PG_VERSION")
	if err := os.WriteFile(version, []byte("14\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	withoutIt := &catalogue{t, append([]string{"SUDOKUDB_POSTGRES_BIN=" + t.TempDir()}, c.env...)}
	withoutIt.refuse("written by PostgreSQL 14, and was left untouched", "serve", "--addr", "127.0.0.1:0")
	if err := os.Rename(dir, dir+".old"); err != nil {
		t.Fatal(err)
	}

	c.run("restore", backup)
	c.wantExactly(puzzles)
	if c.run("export", "--format", "csv") != before {
		t.Error("the restored catalogue exports differently")
	}
	c.serve().awaitImport(token, location, len(more))
}
