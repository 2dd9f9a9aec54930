// Command sudokudb runs a self-hosted Sudoku catalogue, and solves, canonicalises, grades and
// generates puzzles without one.
package main

import (
	"context"
	"os"

	"github.com/sudokudb/sudokudb/store/localpg"
)

func main() {
	localpg.RunWatchdogIfAsked()
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
