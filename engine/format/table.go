package format

import (
	"slices"
	"strings"
	"unicode"
)

// delimiters are what may stand between a table's cells.
const delimiters = "\t;,|"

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
	const wrapping = ` "'=`
	if after := strings.TrimLeft(line[f.end:], wrapping); after != "" && strings.IndexByte(delimiters, after[0]) >= 0 {
		return after[0]
	}
	if before := strings.TrimRight(line[:f.start], wrapping); before != "" && strings.IndexByte(delimiters, before[len(before)-1]) >= 0 {
		return before[len(before)-1]
	}
	return 0
}

// readCell reads a cell that holds a grid and nothing else, but for a wrapper such as ="...".
func readCell(cell string) []finding {
	if len(cell) < len("1E+80") {
		return nil
	}
	cell = strings.TrimFunc(cell, endsWord)
	if len(cell) > 1 && cell[1] == ',' && isScientific(cell[:1]+"."+cell[2:]) {
		return []finding{{reason: spreadsheetDamage, text: cell}}
	}
	if found := scan(cell); len(found) > 0 && found[0].start == 0 && found[0].end == len(cell) {
		return found
	}
	if f, ok := spacedGrid(cell); ok {
		return []finding{f}
	}
	return nil
}

// tableRow reads a line as cells. It reports false if none of them is a grid by itself, or if
// that would lose one of the inWords grids that the line has when it is read as words.
func (p *parser) tableRow(number int, line string, delimiter byte, inWords int) bool {
	cells := splitRow(line, delimiter)
	found := make([]finding, 0, 2)
	for column, cell := range cells {
		for _, f := range readCell(cell) {
			if f.column = column; f.rounded && len(cells) > 1 {
				f.reason = spreadsheetDamage
			}
			found = append(found, f)
		}
	}
	if len(found) == 0 {
		return false
	}
	p.endBlock()
	t := &p.table
	isPuzzle := func(f finding) bool { return f.reason == "" && !isFull(&f.grid) }
	first := slices.IndexFunc(found, isPuzzle)
	if !t.hasRows || delimiter != t.delimiter {
		t.adopt(delimiter, cells, found[max(first, 0)].column)
	} else if first >= 0 && len(found) <= 2 && !isOtherHeading(t.name(found[first].column)) {
		t.puzzleColumn = found[first].column
	}
	if first < 0 && isTotals(cells) {
		p.prose(number, line)
		return true
	}
	// Under a header, a grid within a sentence is a note about the row's puzzle.
	if len(found) < inWords && (t.names == nil || !slices.ContainsFunc(found, finding.hasBlanks) && !slices.ContainsFunc(found, isPuzzle)) {
		return false
	}
	for _, f := range found {
		cells[f.column] = ""
	}
	note, fields := p.describe(cells, found)
	// Content decides, but where several columns hold grids with blanks the headings tell which.
	isAside := func(f finding) bool { return (f.reason != "" || isPuzzle(f)) && isOtherHeading(t.name(f.column)) }
	isWanted := func(f finding) bool { return (f.reason != "" || isPuzzle(f)) && !isOtherHeading(t.name(f.column)) }
	if len(found) > 1 && slices.ContainsFunc(found, isWanted) {
		found = slices.DeleteFunc(found, func(f finding) bool { return f.hasBlanks() && isAside(f) })
	}
	p.puzzles(number, found, note, fields)
	return true
}

func isTotals(cells []string) bool {
	return strings.EqualFold(strings.TrimRight(cells[0], "sS:"), "total")
}

// describe gives the row's other cells as a note, and as fields if those were asked for.
func (p *parser) describe(cells []string, found []finding) (string, []Field) {
	var note strings.Builder
	var fields []Field
	for column, cell := range cells {
		name := p.table.name(column)
		if p.options.Fields && !slices.ContainsFunc(found, func(f finding) bool { return f.column == column }) {
			isDate := column < len(p.table.dates) && p.table.dates[column]
			fields = append(fields, Field{Name: name, Column: column + 1, Value: cell, IsDate: isDate})
		}
		if cell == "" {
			continue
		}
		if note.Len() > 0 {
			note.WriteString("; ")
		}
		if name != "" {
			note.WriteString(name)
			note.WriteString(": ")
		}
		note.WriteString(cell)
	}
	return strings.TrimLeft(note.String(), "# "), fields
}

// tableRowWithoutWord deals with a line in which no word is a puzzle, if it belongs to a table:
// a row whose grid is spaced out in one cell, a header, or a row with something else for a puzzle.
func (p *parser) tableRowWithoutWord(number int, line string) bool {
	for _, delimiter := range []byte(delimiters) {
		if len(line) > 81 && strings.IndexByte(line, delimiter) >= 0 && p.tableRow(number, line, delimiter, 0) {
			return true
		}
	}
	t := &p.table
	if t.names == nil {
		return false
	}
	cells := splitRow(line, t.delimiter)
	if len(cells) < 2 || len(cells) > len(t.names)+1 {
		return false
	}
	cell := t.puzzleCell(line)
	isRemark := filled(cells) < 2 && !startsWithDigit(cell) || len(strings.Fields(cell)) > 2 && strings.ContainsFunc(cell, unicode.IsLetter)
	isHeading := cell == t.name(t.puzzleColumn)
	if t.consider(line) || isHeading || cell == "" || isRemark || isRule(line) || isTotals(cells) {
		p.prose(number, line)
		return true
	}
	p.endBlock()
	f := finding{column: t.puzzleColumn, text: line, reason: "the puzzle's column holds “" + printable(cell, 40) + "”, not 81 cells"}
	cells[t.puzzleColumn] = ""
	note, fields := p.describe(cells, []finding{f})
	p.report(number, f, note, fields)
	return true
}
