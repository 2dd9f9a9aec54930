package format

import (
	"slices"
	"strings"
)

const (
	// delimiters are what may stand between a table's cells.
	delimiters = "\t;,|"
	// tablePadding is what a spreadsheet may add to a line that it saves.
	tablePadding = delimiters + ` "`
)

// table is what is known of the columns. A row's delimiter is whatever touches its puzzle, so
// nothing has to be guessed from the head of the file.
type table struct {
	delimiter    byte
	names        []string
	puzzleColumn int      // from 0; meaningful once delimiter is set
	above        []string // the last lines of text, of which one may be the header
	hasRows      bool

	isSheet bool
	dates   []bool // which cells of a sheet's row are dates
}

func isPuzzleHeading(name string) bool {
	switch strings.ToLower(name) {
	case "puzzle", "puzzles", "quiz", "quizzes", "question", "grid":
		return true
	}
	return false
}

// isOtherHeading is true of a column whose grids are not puzzles of the list.
func isOtherHeading(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"solution", "answer", "canonical", "minlex", "progress", "state", "saved", "current", "note", "comment"},
		func(word string) bool { return strings.Contains(name, word) })
}

// consider takes note of a line of text, and reports whether it is plainly a header.
func (t *table) consider(line string) bool {
	// gsf's directive, "#!sudoku -c1,", stands before the names.
	if i := strings.IndexAny(line, delimiters); strings.HasPrefix(line, "#!") && i >= 0 {
		line = line[i+1:]
	}
	for _, delimiter := range []byte(delimiters) {
		if strings.IndexByte(line, delimiter) < 0 {
			continue
		}
		names := splitRow(line, delimiter)
		if column := slices.IndexFunc(names, isPuzzleHeading); column >= 0 && filled(names) > 1 && !slices.ContainsFunc(names, startsWithDigit) {
			t.delimiter, t.names, t.puzzleColumn, t.above, t.hasRows = delimiter, names, column, nil, false
			return true
		}
	}
	if t.above = append(t.above, line); len(t.above) > 8 {
		t.above = t.above[1:]
	}
	return false
}

func startsWithDigit(text string) bool { return text != "" && isDigits(text[:1]) }

func filled(cells []string) (count int) {
	for _, cell := range cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// adopt settles the header at the first row: the nearest line above that names its columns.
func (t *table) adopt(delimiter byte, cells []string, puzzleColumn int) {
	if delimiter != t.delimiter {
		t.delimiter, t.names, t.hasRows = delimiter, nil, false
	}
	for i := len(t.above) - 1; i >= 0 && t.names == nil && !t.hasRows; i-- {
		names := splitRow(t.above[i], delimiter)
		if filled(names) > 1 && len(names) > puzzleColumn && names[puzzleColumn] != "" && len(names)+1 >= filled(cells) && !slices.ContainsFunc(names, startsWithDigit) {
			t.names = names
		}
	}
	t.puzzleColumn, t.above, t.hasRows = puzzleColumn, nil, true
}

// likelyHeader gives the delimiter and the number of columns of the header. Until the first row
// has confirmed one in unknown words, the last line of text is taken for it. There may be neither.
func (t *table) likelyHeader() (delimiter byte, columns int) {
	if t.names != nil {
		return t.delimiter, len(t.names)
	}
	if t.hasRows || len(t.above) == 0 {
		return 0, 0
	}
	line := t.above[len(t.above)-1]
	for _, d := range []byte(delimiters) {
		if strings.IndexByte(line, d) < 0 {
			continue
		}
		if names := splitRow(line, d); filled(names) > max(1, columns) && !slices.ContainsFunc(names, startsWithDigit) {
			delimiter, columns = d, len(names)
		}
	}
	return delimiter, columns
}

func (t *table) name(column int) string {
	if column < len(t.names) {
		return t.names[column]
	}
	return ""
}

// puzzleCell returns what the line has in the puzzles' column.
func (t *table) puzzleCell(line string) string {
	if t.delimiter == 0 {
		return ""
	}
	if cells := splitRow(line, t.delimiter); t.puzzleColumn < len(cells) {
		return cells[t.puzzleColumn]
	}
	return ""
}

// delimiterBeside returns the delimiter of the line that holds f, or 0.
func (t *table) delimiterBeside(line string, f finding) byte {
	if t.isSheet {
		return '\t'
	}
	if t.names != nil && strings.IndexByte(line, t.delimiter) >= 0 {
		return t.delimiter
	}
	if delimiter, columns := t.likelyHeader(); columns > 0 && len(splitRow(line, delimiter)) == columns {
		return delimiter
	}
	const wrapping = ` "'=`
	if after := strings.TrimLeft(line[f.end:], wrapping); after != "" && strings.IndexByte(delimiters, after[0]) >= 0 {
		return after[0]
	}
	if before := strings.TrimRight(line[:f.start], wrapping); before != "" && strings.IndexByte(delimiters, before[len(before)-1]) >= 0 {
		return before[len(before)-1]
	}
	return 0
}
