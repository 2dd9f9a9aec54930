// Command sudokudb runs a self-hosted Sudoku catalogue, and solves, canonicalises, grades and
// generates puzzles without one.
package main

import (
	"context"
	"os"
)

func main() {
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
