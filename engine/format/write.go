package format

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Output is a format that a list of puzzles can be written in. Read reads each of them back.
type Output uint8

// The outputs.
const (
	Lines      Output = iota // the 81 characters alone, with dots for blanks
	SDM                      // the same with zeros, which some of its readers insist on
	CSV                      // with a header, and without solutions, which a spreadsheet would destroy
	JSONLines                // an object a line
	OpenSudoku               // the Android app's XML
)

var outputs = [...]struct{ name, extension, mediaType string }{
	Lines:      {"lines", ".txt", "text/plain; charset=utf-8"},
	SDM:        {"sdm", ".sdm", "text/plain; charset=utf-8"},
	CSV:        {"csv", ".csv", "text/csv; charset=utf-8"},
	JSONLines:  {"jsonl", ".jsonl", "application/jsonl"},
	OpenSudoku: {"opensudoku", ".opensudoku", "application/xml"},
}

// AllOutputs lists the outputs, Lines first.
func AllOutputs() []Output { return []Output{Lines, SDM, CSV, JSONLines, OpenSudoku} }

// ParseOutput reads a name such as "csv".
func ParseOutput(name string) (Output, error) {
	var names []string
	for _, o := range AllOutputs() {
		if o.String() == name {
			return o, nil
		}
		names = append(names, o.String())
	}
	return 0, fmt.Errorf("unknown format %q: use one of %s", name, strings.Join(names, ", "))
}

func (o Output) String() string { return outputs[o].name }

// Extension is the usual end of a file's name: ".csv".
func (o Output) Extension() string { return outputs[o].extension }

// MediaType is the value for a Content-Type header.
func (o Output) MediaType() string { return outputs[o].mediaType }

// Detailed reports whether the output uses more of an Entry than its Puzzle.
func (o Output) Detailed() bool { return o == CSV || o == JSONLines }

// Entry is a puzzle with what is known of it. The grade's fields are nil if it has none.
type Entry struct {
	ID          string          `json:"id"`
	Puzzle      sudoku.Grid     `json:"puzzle"`
	Solution    sudoku.Grid     `json:"solution"`
	Canonical   sudoku.Grid     `json:"canonical"`
	Givens      int             `json:"givens"`
	Minimal     bool            `json:"minimal"`
	Symmetry    sudoku.Symmetry `json:"symmetry"`
	Rating      *float64        `json:"rating"`
	RatingExact *bool           `json:"rating_exact"`
	Level       *string         `json:"level"`
	Effort      *float64        `json:"effort"`
	Techniques  []string        `json:"techniques"`
}

// Writer streams a list of puzzles. Close ends the list and flushes it.
type Writer struct {
	out    *bufio.Writer // its first error sticks, so that only the last write needs checking
	output Output
	table  *csv.Writer
}

// NewWriter starts a list. Only OpenSudoku has a place for the title.
func NewWriter(out io.Writer, output Output, title string) *Writer {
	w := &Writer{out: bufio.NewWriterSize(out, 32<<10), output: output}
	switch output {
	case CSV:
		w.table = csv.NewWriter(w.out)
		_ = w.table.Write([]string{"id", "puzzle", "givens", "minimal", "symmetry", "rating", "rating_exact", "level", "effort", "techniques"})
	case OpenSudoku:
		var name bytes.Buffer
		_ = xml.EscapeText(&name, []byte(title))
		fmt.Fprintf(w.out, "%s<opensudoku>\n  <name>%s</name>\n", xml.Header, &name)
	}
	return w
}

// Write adds a puzzle to the list.
func (w *Writer) Write(e *Entry) error {
	line := w.out.AvailableBuffer()
	switch w.output {
	case Lines:
		line = e.Puzzle.Append(line)
	case SDM:
		line = appendDigits(line, &e.Puzzle)
	case OpenSudoku:
		line = append(appendDigits(append(line, `  <game data="`...), &e.Puzzle), `" />`...)
	case CSV:
		return w.table.Write(e.row())
	case JSONLines:
		return json.NewEncoder(w.out).Encode(e)
	}
	_, err := w.out.Write(append(line, '\n'))
	return err
}

// Close ends the list. It does not close the io.Writer.
func (w *Writer) Close() error {
	if w.output == OpenSudoku {
		_, _ = w.out.WriteString("</opensudoku>\n")
	}
	// The csv.Writer shares this buffer, as bufio.NewWriter does not wrap one that is large enough.
	return w.out.Flush()
}

func appendDigits(dst []byte, g *sudoku.Grid) []byte {
	for _, d := range g {
		dst = append(dst, '0'+byte(d))
	}
	return dst
}

func (e *Entry) row() []string {
	var rating, exact, level, effort string
	if e.Rating != nil {
		rating = strconv.FormatFloat(*e.Rating, 'f', 1, 64)
	}
	if e.RatingExact != nil {
		exact = strconv.FormatBool(*e.RatingExact)
	}
	if e.Level != nil {
		level = *e.Level
	}
	if e.Effort != nil {
		effort = strconv.FormatFloat(*e.Effort, 'f', 2, 64)
	}
	return []string{SpreadsheetText(e.ID), e.Puzzle.String(), strconv.Itoa(e.Givens), strconv.FormatBool(e.Minimal), e.Symmetry.String(),
		rating, exact, SpreadsheetText(level), effort, SpreadsheetText(strings.Join(e.Techniques, " "))}
}

// SpreadsheetText keeps a spreadsheet from running a CSV cell as a formula.
func SpreadsheetText(cell string) string {
	if start := strings.TrimLeft(cell, " "); start != "" && strings.ContainsRune("=+-@\t\r\n", rune(start[0])) {
		return "'" + cell
	}
	return cell
}

// WriteIPUZ writes one puzzle in the ipuz format, with its solution.
func WriteIPUZ(out io.Writer, e *Entry) error {
	rows := func(g *sudoku.Grid) [][]int {
		cells := make([]int, sudoku.Cells)
		for c, d := range g {
			cells[c] = int(d)
		}
		return slices.Collect(slices.Chunk(cells, 9))
	}
	return json.NewEncoder(out).Encode(struct {
		Version    string   `json:"version"`
		Kind       []string `json:"kind"`
		Title      string   `json:"title"`
		UniqueID   string   `json:"uniqueid"`
		Difficulty *string  `json:"difficulty,omitempty"`
		Boxes      bool     `json:"boxes"`
		Puzzle     [][]int  `json:"puzzle"`
		Solution   [][]int  `json:"solution"`
	}{"http://ipuz.org/v2", []string{"http://ipuz.org/sudoku#1"}, "Sudoku " + e.ID, e.ID, e.Level, true, rows(&e.Puzzle), rows(&e.Solution)})
}
