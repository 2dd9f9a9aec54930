package format

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Errors of a whole input. Read wraps them with its name.
var (
	ErrEmpty     = errors.New("the file is empty")
	ErrNoPuzzles = errors.New("no puzzles found")
)

// Read calls yield for each record of the input, in order, and stops at yield's first error,
// which it returns. The record is reused: yield must copy what it keeps.
func Read(in io.Reader, o Options, yield func(*Record) error) error {
	lines := bufio.NewScanner(in)
	record := Record{File: o.Name}
	for lines.Scan() {
		record.Line++
		text := strings.TrimSpace(lines.Text())
		if text == "" || text[0] == '#' {
			continue
		}
		var err error
		record.Refusal = nil
		if record.Grid, err = sudoku.Parse(text); err != nil {
			record.Refusal = &Refusal{Reason: err.Error()}
		}
		if err := yield(&record); err != nil {
			return err
		}
	}
	return lines.Err()
}
