package format

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// parser reads the lines of one text or sheet. Formats may be mixed, as they are in a forum post,
// so each line is judged for itself, with the little that is remembered here.
type parser struct {
	*reader
	block  block          // rows of a grid that takes several lines
	table  table          // the columns, if the lines turn out to have some
	quoted []numberedLine // the lines so far of a row whose quoted cell holds line breaks

	previous     sudoku.Grid // the last puzzle, which a solution or a played copy may follow
	previousLine int
	adjoining    bool // it was a block, and no text has come since

	title   string   // the line before, which may name a block
	headers []string // of an .sdk file

	hasSections  bool // there was a [Puzzle] section
	inSavedState bool // in a section that holds the game as played
}

type numberedLine struct {
	number int
	text   string
}

func (p *parser) physicalLine(number int, line []byte) {
	if len(line) > MaxLine {
		p.finish()
		p.refuse(number, toUTF8(string(line[:excerptLength])), "the line is longer than the limit of "+ByteSize(MaxLine))
		return
	}
	p.joinQuoted(numberedLine{number, toUTF8(string(line))})
}

// finish yields whatever was waiting for more lines.
func (p *parser) finish() {
	p.releaseQuoted()
	p.endBlock()
}

// isPadding is true of spaces, and of the invisible marks that files and editors leave about.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a'
}

// line reads one line, or one row of a table.
func (p *parser) line(number int, raw string) {
	text := strings.TrimFunc(raw, isPadding)
	switch {
	case strings.Trim(text, tablePadding) == "":
		p.blankLine(number, raw)
	case p.section(text) || p.inSavedState:
		p.prose(number, text)
	case text[0] == '{' && strings.Contains(text, `"`):
		p.endBlock()
		p.jsonValue(number, []byte(text), 0)
	case isComment(text) && !p.isNumberedRow(raw, text):
		p.table.consider(raw)
		p.prose(number, text)
	default:
		if found := scan(raw); len(found) > 0 {
			p.endBlock()
			p.puzzleLine(number, raw, found)
		} else {
			p.otherLine(number, raw, text)
		}
	}
}

func isComment(text string) bool {
	return text[0] == '#' && !startsWithCellError(text) || strings.HasPrefix(text, "//")
}

// startsWithCellError recognises what a spreadsheet writes for a formula that failed. A puzzle
// with dashes for blanks is taken for a formula.
func startsWithCellError(text string) bool {
	return slices.ContainsFunc([]string{"#NAME?", "#NUM!", "#VALUE!", "#REF!", "#DIV/0!", "#N/A"},
		func(sign string) bool { return strings.HasPrefix(text, sign) })
}

// isNumberedRow tells "#12,PUZZLE" from a comment that holds an example.
func (p *parser) isNumberedRow(raw, text string) bool {
	found := scan(text)
	if len(found) == 0 || text[0] != '#' {
		return false
	}
	if label := strings.TrimRight(text[1:max(found[0].start, 1)], delimiters+` :."`); isDigits(label) {
		return true
	}
	return p.table.puzzleColumn > 0 && len(text) > 1 && text[1] != ' ' && len(scan(p.table.puzzleCell(raw))) > 0
}

// otherLine reads a line in which no single word is a puzzle.
func (p *parser) otherLine(number int, raw, text string) {
	cells, comment, _ := strings.Cut(text, " #")
	if f, ok := spacedGrid(cells); ok {
		p.endBlock()
		p.puzzles(number, []finding{f}, comment, nil)
		return
	}
	if p.tableRowWithoutWord(number, raw) {
		return
	}
	if row, ok := readRow(raw, !p.block.empty()); ok {
		row.numberedLine = numberedLine{number, printable(text, excerptLength)}
		p.addRow(row)
		return
	}
	if isRule(text) {
		return
	}
	if utf8.RuneCountInString(text) == sudoku.Cells && !strings.ContainsAny(text, " \t,;/") {
		p.endBlock()
		p.report(number, readCells(text), "", nil)
		return
	}
	if startsWithCellError(text) && p.table.names == nil && !strings.ContainsAny(strings.TrimRight(text, delimiters), delimiters+" ") {
		p.endBlock()
		p.refuse(number, text, "a spreadsheet took the cell for a formula; format the column as text, enter the puzzles again and re-export")
		return
	}
	if isMostlyCells(text) {
		p.endBlock()
		p.refuse(number, text, `the digits are not 81 cells in even groups; write a blank as "." or "0", not as a space`)
		return
	}
	p.table.consider(raw)
	p.prose(number, text)
}

// isMostlyCells is true of a line with enough digits for a puzzle and hardly a letter, which is
// better refused than passed over as text.
func isMostlyCells(text string) bool {
	var digits, letters int
	for _, r := range text {
		if isDigit(r) {
			digits++
		} else if unicode.IsLetter(r) {
			letters++
		}
	}
	return digits >= sudoku.FewestGivens && len(text) > 60 && letters <= 3
}

// section follows the sections of a SadMan file, of which only [Puzzle] holds givens.
func (p *parser) section(text string) bool {
	text = strings.Trim(text, tablePadding)
	if text[0] != '[' || text[len(text)-1] != ']' || strings.ContainsAny(text, "0123456789.") {
		return false
	}
	name := strings.ToLower(text[1 : len(text)-1])
	p.hasSections = p.hasSections || name == "puzzle"
	p.inSavedState = name != "puzzle" && (p.hasSections || name == "state")
	return true
}

// prose passes over a line of text, and keeps what may describe a grid below it.
func (p *parser) prose(number int, text string) {
	p.endBlock()
	p.skip(number, text)
	p.title, p.adjoining = "", false
	if header := sdkHeader(text); header != "" && len(p.headers) < 16 {
		p.headers = append(p.headers, header)
	} else if len(text) <= 80 && text[0] != '[' && !strings.Contains(text, ":") && !strings.HasSuffix(text, ".") {
		// A sentence, or a line such as "Difficulty: Easy", may be about the grid above.
		p.title = strings.Trim(text, delimiters+`#" `)
	}
}

// sdkHeader spells out a line such as "#LEasy".
func sdkHeader(text string) string {
	if len(text) < 3 || text[0] != '#' {
		return ""
	}
	// In "#Daily", the letter is the start of a word.
	if next, _ := utf8.DecodeRuneInString(text[2:]); unicode.IsLower(next) && !strings.HasPrefix(text, "#Uhttp") {
		return ""
	}
	names := [...]string{"author", "date", "comment", "description", "level", "source", "URL"}
	if i := strings.IndexByte("ABCDLSU", text[1]); i >= 0 {
		return names[i] + ": " + strings.TrimSpace(text[2:])
	}
	return ""
}

func (p *parser) remember(number int, g *sudoku.Grid, isBlock bool) {
	p.previous, p.previousLine, p.adjoining = *g, number, isBlock
	p.title, p.headers = "", nil
}

// continuesPrevious reports whether g is the puzzle before it with digits filled in.
func (p *parser) continuesPrevious(g *sudoku.Grid) bool {
	return extends(g, &p.previous) && p.previous.Givens() >= sudoku.FewestGivens && !isFull(&p.previous)
}

// skipSolution passes over g if it is the solution of the puzzle before it.
func (p *parser) skipSolution(number int, g *sudoku.Grid) bool {
	if !isFull(g) || !p.continuesPrevious(g) || g.HasClash() {
		return false
	}
	p.skip(number, fmt.Sprintf("the solution of the puzzle on line %d", p.previousLine))
	return true
}

func isFull(g *sudoku.Grid) bool {
	for _, d := range g {
		if d == 0 {
			return false
		}
	}
	return true
}

// extends reports whether g has every given of base.
func extends(g, base *sudoku.Grid) bool {
	for c, d := range base {
		if d != 0 && g[c] != d {
			return false
		}
	}
	return true
}
