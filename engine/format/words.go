package format

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// finding is something that is a grid or was meant as one.
type finding struct {
	grid    sudoku.Grid
	warning string

	reason string // why it cannot be read, or empty
	cells  []sudoku.Cell

	text       string
	start, end int  // of text, in its line
	column     int  // in its table row, from 0
	rounded    bool // it has the look of a number that a spreadsheet rounded
}

const (
	blanks = ".0_*-xX"
	// shortestSuspect is the length from which a word of digits and blanks counts as a failed puzzle.
	shortestSuspect = 25
	// keptDigits is how many digits of a number a spreadsheet keeps.
	keptDigits = 15

	spreadsheetDamage = "a spreadsheet stored the puzzle as a number and destroyed its digits; format the column as text, enter the puzzles again and re-export"
)

func isBlank(r rune) bool {
	return r == '.' || r == '0' || r == '_' || r == '*' || r == '-' || r == 'x' || r == 'X'
}

func isDigit(r rune) bool { return r >= '1' && r <= '9' }

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// endsWord is true of what may touch a puzzle. Anything else beside it makes it a longer word,
// so that 82 cells never pass as 81.
func endsWord(r rune) bool {
	if r >= '0' && r <= '9' || r == '.' {
		return false
	}
	return isPadding(r) || strings.ContainsRune(",;|:=#/\"'`()[]{}<>~^\x1f“”‘’«»", r)
}

// scan finds the words and links of a line that are grids, or were meant to be.
func scan(line string) []finding {
	var found []finding
	for start := 0; start < len(line); {
		rest := line[start:]
		if r, size := utf8.DecodeRuneInString(rest); endsWord(r) {
			if r == '#' && len(found) > 0 {
				break
			}
			start += size
			continue
		}
		length := linkLength(rest)
		if length > 0 {
			for _, f := range readLink(rest[:length]) {
				f.text, f.start, f.end = rest[:length], start, start+length
				found = append(found, f)
			}
		} else {
			length = wordLength(rest)
			word := rest[:length]
			if start > 0 && line[start-1] == ' ' && length == sudoku.Cells+1 && strings.TrimSpace(line[:start]) != "" {
				word = withoutFullStop(word)
			}
			if f, ok := readWord(word); ok {
				f.text, f.start, f.end = word, start, start+length
				found = append(found, f)
			}
		}
		start += length
	}
	return found
}

func wordLength(text string) int {
	plain := 0
	for plain < len(text) && (text[plain]-'0' <= 9 || text[plain] == '.') {
		plain++
	}
	if rest := strings.IndexFunc(text[plain:], endsWord); rest >= 0 {
		return plain + rest
	}
	return len(text)
}

// withoutFullStop removes the dot after 81 digits that end a sentence.
func withoutFullStop(word string) string {
	if len(word) == sudoku.Cells+1 && word[sudoku.Cells] == '.' && isDigits(word[:sudoku.Cells]) {
		return word[:sudoku.Cells]
	}
	return word
}

// readWord reports false for a word that is nothing like a puzzle.
func readWord(word string) (finding, bool) {
	if f, ok := plainWord(word); ok {
		return f, true
	}
	if isScientific(word) {
		return finding{reason: spreadsheetDamage}, true
	}
	if len(word) < shortestSuspect {
		return finding{}, false
	}
	if f, ok := readPacked(word); ok {
		return f, true
	}
	var length, digits, plainBlanks, otherBlanks int
	for _, r := range word {
		length++
		switch {
		case isDigit(r):
			digits++
		case r == '.' || r == '0' || r == '…':
			plainBlanks++
		case isBlank(r) || r == '+':
			otherBlanks++
		}
	}
	cellLike := digits + plainBlanks + otherBlanks
	isLarger := otherSize(length) != "" && length > sudoku.Cells && digits > 0 && plainBlanks > length/8
	if digits == 0 && plainBlanks < length || cellLike*5 < length*4 && !isLarger && (length != sudoku.Cells || digits < sudoku.FewestGivens) {
		return finding{}, false
	}
	return readCells(word), true
}

// isScientific recognises a number as long as a puzzle, such as 4.3E+80.
func isScientific(word string) bool {
	e := strings.LastIndexAny(word, "eE")
	if e < 1 || !isDigits(strings.Replace(word[:e], ".", "", 1)) {
		return false
	}
	// Without a sign or a point it may be a hexadecimal hash.
	exponent, err := strconv.Atoi(word[e+1:])
	return err == nil && exponent >= 50 && exponent <= sudoku.Cells && strings.ContainsAny(word, "+.")
}

// otherSize names the grid that has this many cells, if it is not 9×9.
func otherSize(cells int) string {
	for _, side := range [...]int{4, 6, 12, 16, 25} {
		if cells == side*side {
			return fmt.Sprintf("%d×%d", side, side)
		}
	}
	return ""
}

// plainWord quickly reads the usual case, 81 digits and dots. A lone dot at the end may be a full stop.
func plainWord(word string) (f finding, ok bool) {
	var cells [sudoku.Cells]byte
	if len(word) != sudoku.Cells || strings.IndexByte(word, '.') == sudoku.Cells-1 {
		return f, false
	}
	copy(cells[:], word)
	f.text, f.rounded = word, isRounded(word)
	ok = readPlain(&f.grid, &cells)
	return f, ok
}

// readCells reads a word as 81 cells. As in HoDoKu, "+" marks a digit that a player placed.
func readCells(word string) finding {
	if f, ok := plainWord(word); ok {
		return f
	}
	f := finding{text: word}
	cells := make([]rune, 0, sudoku.Cells)
	placed := false
	for i, r := range word {
		switch {
		case r == '+' && i+1 < len(word) && isDigit(rune(word[i+1])):
			placed = true
		case placed:
			cells, placed = append(cells, '.'), false
		default:
			cells = append(cells, r)
		}
	}
	if len(cells) != sudoku.Cells || strings.Contains(word, "…") {
		f.reason = wrongLength(word, len(cells))
		return f
	}
	blank := commonestBlank(cells)
	for i, r := range cells {
		if isDigit(r) {
			f.grid[i] = sudoku.Digit(r - '0')
		} else if r != blank && (blank != '.' || r != '0') {
			f.reason = fmt.Sprintf("character %q at position %d (%s) is not a digit or this puzzle's blank", r, i+1, sudoku.Cell(i))
			f.cells = []sudoku.Cell{sudoku.Cell(i)}
			return f
		}
	}
	if head, ok := strings.CutSuffix(word, "."); ok && isDigits(head) && strings.Contains(head, "0") {
		f.reason = "80 cells and a full stop, need 81"
	}
	return f
}

// commonestBlank returns the sign that stands for a blank, with '.' for dots and zeros. A puzzle
// keeps to one, so a lone "x" among dots is a slip.
func commonestBlank(cells []rune) rune {
	var counts [len(blanks)]int
	for _, r := range cells {
		if i := strings.IndexRune(blanks, r); r == '0' {
			counts[0]++
		} else if i >= 0 {
			counts[i]++
		}
	}
	best := 0
	for i, count := range counts {
		if count > counts[best] {
			best = i
		}
	}
	return rune(blanks[best])
}

// isRounded recognises a long number of which only the first digits were kept.
func isRounded(word string) bool {
	return len(word) > 50 && word[0] != '0' && len(strings.TrimRight(word, "0")) <= keptDigits && isDigits(word)
}

func wrongLength(word string, cells int) string {
	switch {
	case strings.Contains(word, "…"):
		return `a word processor turned "..." into "…"; change each back to three dots`
	case cells == sudoku.Cells*9:
		return "729 characters: these are candidates, not givens"
	case otherSize(cells) != "":
		return fmt.Sprintf("%d cells, as in a %s grid; only 9×9 is supported, which has 81", cells, otherSize(cells))
	case cells < sudoku.Cells && isRounded(word):
		return spreadsheetDamage
	case lostZeros(word):
		return fmt.Sprintf("%d cells, need 81; leading zeros were probably lost when it was read as a number", cells)
	case cells == 1:
		return "1 cell, need 81"
	default:
		return fmt.Sprintf("%d cells, need 81", cells)
	}
}

func lostZeros(word string) bool {
	return len(word) > 50 && len(word) < sudoku.Cells && word[0] != '0' && isDigits(word) && strings.Contains(word, "0")
}

// spacedGrid reads 81 cells that are set apart singly, in threes or in rows. The groups must be
// of one size: digits are never gathered until there are enough.
func spacedGrid(text string) (finding, bool) {
	if len(text) < sudoku.Cells {
		return finding{}, false
	}
	groups := strings.FieldsFunc(text, func(r rune) bool { return separatesCells(r) || r == '/' })
	if len(groups) < 9 || len(groups) == 9 && allCandidates(groups) {
		return finding{}, false
	}
	for _, group := range groups {
		if len(group) != len(groups[0]) || 9%len(group) != 0 || strings.ContainsFunc(group, func(r rune) bool { return !isDigit(r) && !isBlank(r) }) {
			return finding{}, false
		}
	}
	cells := strings.Join(groups, "")
	if len(cells) < 64 || !strings.ContainsAny(cells, ".0123456789") {
		return finding{}, false
	}
	f := readCells(cells)
	f.text = text
	return f, true
}
