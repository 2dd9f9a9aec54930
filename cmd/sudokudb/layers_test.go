package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/sudokudb/sudokudb/"

func TestImportsPointOneWay(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	// A package may import its own layer and those after it. The Sudoku library stands apart, and imports only itself.
	layers := []string{"cmd", "handlers", "templates", "engine", "store", "migrations"}
	layer := func(path string) int { return slices.Index(layers, strings.Split(path, "/")[0]) }
	inLibrary := func(path string) bool { return strings.HasPrefix(path, "engine/") }
	packages := 0
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], module)
		packages++
		for _, path := range paths[1:] {
			to, ours := strings.CutPrefix(path, module)
			switch {
			case ours && (layer(to) < layer(from) || inLibrary(from) && !inLibrary(to)),
				inLibrary(from) && (path == "net/http" || path == "database/sql"),
				strings.Contains(path, "/pgx/") && layer(from) < layer("store"),
				strings.Contains(path, "/echo/") && from != "handlers":
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
	if packages < len(layers) {
		t.Errorf("only %d packages were listed", packages)
	}
}
