package format

import (
	"crypto/sha1"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// puzzleLine reads a line on which scan found something.
func (p *parser) puzzleLine(number int, line string, found []finding) {
	if delimiter := p.table.delimiterBeside(line, found[0]); delimiter != 0 && p.tableRow(number, line, delimiter, len(found)) {
		return
	}
	var words []string
	from := 0
	for _, f := range found {
		words = append(words, strings.FieldsFunc(line[from:max(from, f.start)], isPadding)...)
		from = f.end
	}
	words = append(words, strings.FieldsFunc(line[from:], isPadding)...)
	words = slices.DeleteFunc(words, func(word string) bool { return strings.TrimFunc(word, endsWord) == "" })

	var fields []Field
	if p.options.Fields {
		for i, word := range words {
			fields = append(fields, Field{Column: i + 1, Value: strings.Trim(word, `#:,;"`)})
		}
	}
	note := strings.Trim(strings.Join(words, " "), "#,; ")
	if technique, ok := hodokuTechnique(line); ok {
		note = technique
	} else if len(found) == 1 && isBankRecord(words, found[0]) {
		note = "Explainer " + words[1]
		if sum := sha1.Sum([]byte(found[0].text)); hex.EncodeToString(sum[:6]) != words[0] {
			found[0].warning = "the record's checksum does not match its digits, so the puzzle may have been altered"
		}
	}
	p.puzzles(number, found, note, fields)
}

// hodokuTechnique recognises a library line, ":technique:digits:grid:...", and gives its note.
func hodokuTechnique(line string) (string, bool) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, ":") || strings.Count(line, ":") < 6 {
		return "", false
	}
	if technique, _, _ := strings.Cut(line[1:], ":"); technique != "0000" {
		return "HoDoKu technique " + technique, true
	}
	return "", true
}

// isBankRecord recognises the Sudoku Exchange bank's "hash puzzle rating".
func isBankRecord(words []string, f finding) bool {
	return len(words) == 2 && len(words[0]) == 12 && f.start == 13 && strings.Trim(words[0], "0123456789abcdef") == "" &&
		isDigits(f.text) && isDigits(strings.Replace(words[1], ".", "", 1))
}

// puzzles yields the puzzles among the grids of one line or row, and checks a solution beside them.
func (p *parser) puzzles(number int, found []finding, note string, fields []Field) {
	alone := len(found) == 1
	if f := &found[0]; alone && f.reason == "" && !p.options.KeepSolutions && p.skipSolution(number, &f.grid) {
		return
	}
	for _, f := range choose(found) {
		if f.reason == "" {
			p.remember(number, &f.grid, false)
		}
		p.report(number, f, note, fields)
	}
}

// choose returns those of a line's findings that are its puzzles, readable or not.
func choose(found []finding) []finding {
	if len(found) == 1 {
		if found[0].rounded {
			found[0].warning = "it looks as if " + spreadsheetDamage
		}
		return found
	}
	var puzzles, solutions, unreadable []finding
	for _, f := range found {
		if f.rounded {
			f.reason = spreadsheetDamage
		}
		switch {
		case f.reason != "":
			unreadable = append(unreadable, f)
		case isFull(&f.grid):
			solutions = append(solutions, f)
		default:
			puzzles = append(puzzles, f)
		}
	}
	if len(puzzles) == 0 && len(unreadable) == 0 {
		return withoutCopies(solutions)
	}
	if len(puzzles) == 0 {
		f := unreadable[max(0, slices.IndexFunc(unreadable, finding.hasBlanks))]
		if lostZeros(f.text) && len(solutions) > 0 {
			if padded := readCells(strings.Repeat("0", sudoku.Cells-len(f.text)) + f.text); extends(&solutions[0].grid, &padded.grid) {
				f.reason += ". The solution beside it confirms that it was " + padded.grid.String()
			}
		}
		return []finding{f}
	}
	puzzles = withoutCopies(puzzles)
	// Beside a puzzle, a grid that is all but full is a solution with a slip in it.
	if kept := slices.DeleteFunc(slices.Clone(puzzles), finding.isNearlyFull); len(kept) > 0 && len(kept) < len(puzzles) {
		puzzles = kept
		puzzles[0].warning = unreadableSolution
	}
	for i := range puzzles {
		if len(solutions) > 0 && !slices.ContainsFunc(solutions, puzzles[i].solvedBy) {
			puzzles[i].warning = wrongSolution
		}
	}
	for _, f := range unreadable {
		if f.hasBlanks() && len(f.text) > sudoku.Cells*3/4 && len(f.text) < sudoku.Cells*5/4 {
			puzzles = append(puzzles, f)
		} else if f.reason == spreadsheetDamage || len(f.text) > sudoku.Cells*3/4 && !f.hasBlanks() {
			puzzles[0].warning = unreadableSolution
		}
	}
	return puzzles
}

const (
	wrongSolution      = "the solution beside the puzzle does not solve it, and was ignored"
	unreadableSolution = "the solution beside the puzzle is unreadable, and was ignored"
)

func (f finding) hasBlanks() bool {
	return f.reason != spreadsheetDamage && strings.Count(f.text, ".")+strings.Count(f.text, "0")+strings.Count(f.text, "…") > 9
}

func (f finding) isNearlyFull() bool { return f.grid.Givens() > sudoku.Cells*3/4 }

func (f finding) solvedBy(solution finding) bool {
	return extends(&solution.grid, &f.grid) && !solution.grid.HasClash()
}

// withoutCopies drops a grid that is another one part played, or the first one's canonical form.
func withoutCopies(grids []finding) []finding {
	if len(grids) == 1 {
		return grids
	}
	first := &grids[0].grid
	var kept []finding
	for i, f := range grids {
		isPlayed := slices.ContainsFunc(grids[max(0, i-2):min(len(grids), i+3)], func(base finding) bool {
			return base.grid != f.grid && extends(&f.grid, &base.grid) && base.grid.Givens() >= sudoku.FewestGivens
		})
		isCanonical := i > 0 && i < 3 && f.grid.Givens() == first.Givens() && !first.HasClash() && (f.grid == *first || f.grid == canon.Minlex(*first))
		if !isPlayed && !isCanonical {
			kept = append(kept, f)
		}
	}
	return kept
}
