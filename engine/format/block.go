package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// block gathers the rows of grids that take several lines. Rows are counted only when their run
// ends, so that a grid that is a row short spoils itself and does not borrow from the next.
type block struct {
	run []gridRow // since the last blank line

	// A grid may have a blank line after every row or every band. These are its parts so far.
	parts    []gridRow
	partSize int
}

// maxRun bounds the rows held back when grids follow one another with nothing between them.
const maxRun = 9 * 1000

// longestLabel is the most digits that are a count or a heading's number, and not a failed puzzle.
const longestLabel = 2

func (b *block) empty() bool { return len(b.run) == 0 && len(b.parts) == 0 }

func (p *parser) addRow(row gridRow) {
	if p.block.run = append(p.block.run, row); len(p.block.run) == maxRun {
		p.endRun()
	}
}

func (p *parser) blankLine(number int, line string) {
	run := p.block.run
	if row, ok := readDelimitedRow(line); ok && len(run)%9 != 0 && run[len(run)-1].delimited {
		row.number = number
		p.addRow(row)
		return
	}
	p.endRun()
}

func (p *parser) endBlock() {
	if !p.block.empty() {
		p.endRun()
		p.endParts()
	}
}

func (p *parser) endRun() {
	b := &p.block
	run := b.run
	b.run = nil
	for _, stroke := range "-_*" {
		if !slices.ContainsFunc(run, func(r gridRow) bool { return r.blank == stroke && r.digits != [9]sudoku.Digit{} }) {
			run = slices.DeleteFunc(run, func(r gridRow) bool { return r.blank == stroke && r.fault == "" })
		}
	}
	if len(run) == 0 {
		return
	}
	if len(run) != b.partSize {
		p.endParts()
	}
	if (len(run) == 1 || len(run) == 3) && slices.ContainsFunc(run, func(r gridRow) bool { return r.width == 9 }) {
		if b.parts, b.partSize = append(b.parts, run...), len(run); len(b.parts) == 9 {
			p.endParts()
		}
		return
	}
	p.endParts()
	p.rows(run)
}

func (p *parser) endParts() {
	parts := p.block.parts
	p.block.parts, p.block.partSize = nil, 0
	if len(parts) > 0 {
		p.rows(parts)
	}
}

// rows yields the grids of a run, or says why it has none.
func (p *parser) rows(run []gridRow) {
	isNine := func(r gridRow) bool { return r.width == 9 }
	// A number or a date above each grid is its title.
	for len(run)%10 == 0 && len(run) > 0 && !isNine(run[0]) && run[0].width < 8 && !slices.ContainsFunc(run[1:10], func(r gridRow) bool { return !r.sound() }) {
		p.skip(run[0].number, run[0].text)
		p.title, p.adjoining = run[0].text, false
		p.grid(run[1:10])
		run = run[10:]
	}
	if len(run) == 0 {
		return
	}
	first := run[0]
	sameWidth := !slices.ContainsFunc(run, func(r gridRow) bool { return r.width != first.width })
	switch {
	case sameWidth && !isNine(first) && len(run) == first.width && len(run) > 3:
		p.refuse(first.number, first.text, fmt.Sprintf("a %d×%d grid; only 9×9 is supported", len(run), len(run)))
	case !slices.ContainsFunc(run, isNine):
		for _, row := range run {
			if row.width <= longestLabel || p.table.isSheet && row.width < 9 {
				p.skip(row.number, row.text)
			} else {
				p.refuse(row.number, row.text, wrongLength("", row.width))
			}
		}
	case len(run)%9 == 0:
		for rows := range slices.Chunk(run, 9) {
			p.grid(rows)
		}
	case len(run) == 10 && run[9].width < 5 && !slices.ContainsFunc(run[:9], func(r gridRow) bool { return !r.sound() }):
		p.grid(run[:9])
		p.skip(run[9].number, run[9].text) // a rating, or a page's number
	case len(run) == 1:
		p.refuse(first.number, first.text, "9 cells, need 81, or 8 more rows")
	default:
		p.refuse(first.number, first.text, fmt.Sprintf("%s has %d rows, need 9", cmp.Or(p.title, "the grid"), len(run)))
	}
	p.title, p.headers = "", nil
}

// grid yields nine rows, unless they only repeat the puzzle above with more filled in.
func (p *parser) grid(rows []gridRow) {
	number := rows[0].number
	var f finding
	var candidates bool
	for i, row := range rows {
		if !row.sound() {
			f.text = row.text
			f.reason = fmt.Sprintf("row %d of the grid, on line %d, %s", i+1, row.number, cmp.Or(row.fault, fmt.Sprintf("has %d cells, need 9", row.width)))
			if row.column > 0 {
				f.cells = []sudoku.Cell{sudoku.CellAt(i, row.column-1)}
			}
			p.report(number, f, p.title, nil)
			return
		}
		copy(f.grid[i*9:], row.digits[:])
		candidates = candidates || row.candidates
	}
	if p.skipSolution(number, &f.grid) {
		return
	}
	// Simple Sudoku and HoDoKu copy a game as its givens, the grid as played, and the candidates.
	if p.continuesPrevious(&f.grid) && (candidates || p.adjoining && f.grid != p.previous && !isFull(&f.grid)) {
		p.skip(number, fmt.Sprintf("the puzzle on line %d as it stood in play", p.previousLine))
		return
	}
	if p.continuesPrevious(&f.grid) && f.grid != p.previous && !isFull(&f.grid) {
		f.warning = fmt.Sprintf("it is the puzzle on line %d with more filled in, and may hold a player's digits", p.previousLine)
	}
	if candidates {
		f.warning = "read from pencil marks: every lone digit was taken as a given, though a player may have placed some"
		if f.grid.Givens() == 0 {
			f.reason, f.text = "pencil marks without givens, as in a Sukaku, are not a Sudoku puzzle", rows[0].text
		}
	}
	note := cmp.Or(strings.Join(p.headers, "; "), p.title)
	var fields []Field
	if p.options.Fields && p.title != "" {
		fields = []Field{{Column: 1, Value: p.title}}
	}
	p.remember(number, &f.grid, true)
	p.report(number, f, note, fields)
}
