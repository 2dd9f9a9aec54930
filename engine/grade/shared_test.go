//go:build shared

package grade

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// sharedLines reads a file of the reference data, which is not part of the repository.
func sharedLines(t testing.TB, name string) []string {
	t.Helper()
	root := os.Getenv("SUDOKUDB_SHARED")
	if root == "" {
		t.Fatal("SUDOKUDB_SHARED is not set")
	}
	return readLines(t, filepath.Join(root, "data", name))
}

func readLines(t testing.TB, name string) []string {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var in io.Reader = file
	if strings.HasSuffix(name, ".gz") {
		if in, err = gzip.NewReader(file); err != nil {
			t.Fatal(err)
		}
	}
	text, err := io.ReadAll(in)
	if err != nil {
		t.Fatal(err)
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
}
