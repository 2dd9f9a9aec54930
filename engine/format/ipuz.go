package format

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// ipuzFile is what is read of an ipuz puzzle. The player's progress, "saved", is not.
type ipuzFile struct {
	Version  json.RawMessage `json:"version"`
	Kind     json.RawMessage `json:"kind"`
	Puzzle   json.RawMessage `json:"puzzle"`
	Solution json.RawMessage `json:"solution"`
	Charset  json.RawMessage `json:"charset"`
	Empty    json.RawMessage `json:"empty"`

	Boxes     json.RawMessage `json:"boxes"`
	Cages     json.RawMessage `json:"cages"`
	Zones     json.RawMessage `json:"zones"`
	Diagonals json.RawMessage `json:"diagonals"`

	Title      json.RawMessage `json:"title"`
	Author     json.RawMessage `json:"author"`
	Copyright  json.RawMessage `json:"copyright"`
	Date       json.RawMessage `json:"date"`
	Difficulty json.RawMessage `json:"difficulty"`
}

// ipuzSymbols are a file's own signs for the digits and the blank, if it has any.
type ipuzSymbols struct{ charset, empty string }

func (z *ipuzFile) read() finding {
	var kinds []string
	if json.Unmarshal(z.Kind, &kinds) != nil {
		kinds = []string{jsonText(z.Kind)}
	}
	if len(kinds) == 0 || kinds[0] == "" {
		return finding{reason: `the ipuz file has no "kind"`}
	}
	for _, kind := range kinds {
		_, name, _ := strings.Cut(kind, "://")
		name, _, _ = strings.Cut(name, "#")
		if variant, ok := strings.CutPrefix(name, "ipuz.org/sudoku/"); ok {
			return finding{reason: "the ipuz file is a variant, " + variant + ": its rules would be lost"}
		} else if name != "ipuz.org/sudoku" {
			return finding{reason: "the ipuz file's kind is " + kind + ", not a plain Sudoku"}
		}
	}
	if hasContent(z.Cages) || hasContent(z.Zones) || hasContent(z.Diagonals) || string(z.Boxes) == "false" {
		return finding{reason: "the ipuz file is a variant, with cages, zones or diagonals, or without boxes: its rules would be lost"}
	}
	symbols := ipuzSymbols{jsonText(z.Charset), jsonText(z.Empty)}
	if symbols.charset != "" && len([]rune(symbols.charset)) != 9 {
		return finding{reason: "the ipuz file's charset does not have 9 symbols; only 9×9 is supported"}
	}
	return jsonGrid(z.Puzzle, symbols).checkedAgainst(z.Solution, symbols)
}

// checkedAgainst warns if there is a solution that does not solve f.
func (f finding) checkedAgainst(value json.RawMessage, symbols ipuzSymbols) finding {
	if f.reason != "" || !hasContent(value) {
		return f
	}
	if solution := jsonGrid(value, symbols); solution.reason != "" {
		f.warning = unreadableSolution
	} else if !isFull(&solution.grid) || !f.solvedBy(solution) {
		f.warning = wrongSolution
	}
	return f
}

// jsonGrid reads a string of 81 cells, a list of 81, or nine lists of nine.
func jsonGrid(value json.RawMessage, symbols ipuzSymbols) finding {
	var text string
	if json.Unmarshal(value, &text) == nil {
		if found := readCell(text); len(found) > 0 {
			return found[0]
		}
		return readCells(text)
	}
	var cells []json.RawMessage
	var rows [][]json.RawMessage
	if json.Unmarshal(value, &rows) == nil && len(rows) != sudoku.Cells {
		for i, row := range rows {
			if len(rows) != 9 || len(row) != 9 {
				return finding{reason: fmt.Sprintf("the grid has %d rows, and row %d has %d cells; only 9×9 is supported", len(rows), i+1, len(row))}
			}
		}
		cells = slices.Concat(rows...)
	} else if json.Unmarshal(value, &cells) != nil {
		return finding{reason: "the puzzle is not a string or a list of cells", text: string(value)}
	}
	if len(cells) != sudoku.Cells {
		return finding{reason: wrongLength("", len(cells))}
	}
	var f finding
	for c, cell := range cells {
		digit, ok := symbols.digit(cell)
		if !ok {
			at := sudoku.Cell(c)
			return finding{reason: fmt.Sprintf("%s holds %s, which is not a digit or a blank", at, printable(string(cell), 20)), cells: []sudoku.Cell{at}}
		}
		f.grid[c] = digit
	}
	return f
}

func (s ipuzSymbols) digit(cell json.RawMessage) (sudoku.Digit, bool) {
	if cell[0] == '{' {
		var styled struct {
			Given json.RawMessage `json:"given"`
			Value json.RawMessage `json:"value"` // in a solution
		}
		if json.Unmarshal(cell, &styled) != nil {
			return 0, false
		}
		if cell = styled.Given; cell == nil {
			return 0, styled.Value == nil
		}
	}
	text := jsonText(cell)
	if text == "" || text == s.empty {
		return 0, true
	}
	for i, symbol := range []rune(cmp.Or(s.charset, "123456789")) {
		if text == string(symbol) {
			return sudoku.Digit(i + 1), true
		}
	}
	return 0, text == "0" || text == "."
}
