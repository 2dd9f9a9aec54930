package canon

import (
	"math/bits"
	"slices"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// The search settles the form one row at a time, keeping every candidate that gives the smallest
// rows so far. Two things keep the candidates few, about two for an ordinary puzzle:
//
//   - Columns that are blank so far are tied: their order stays open, and each new row sorts them.
//     So it is with stacks that are blank so far. Blanks sort first, so the tied columns of a stack
//     are its leading ones, the tied stacks are the leading ones, and all candidates agree on them.
//   - A digit without a label counts as `fresh`, above every label. Rows compare as they will once
//     their fresh digits are labelled from left to right, so only the winners need labelling.
//
// The search branches only where fresh digits meet in tied places, since then every order of them
// gives the same row but different labels.

// fresh stands for a digit that has no label yet.
const fresh = 10

// crowd is a number of candidates that only dense or very regular grids reach.
const crowd = 4096

// candidate is one way to reach the rows that are settled.
type candidate struct {
	labels  [16]uint8 // by digit; 0 for a blank
	columns [16]uint8 // the first nine: which cell of a line stands in each column of the form
	rows    [9]uint8  // the line in each settled row of the form
	free    lineSet   // lines that are not yet used, all rows or all columns of the grid
	open    lineSet   // those of them that may come next
}

// extension is a candidate with one more line.
type extension struct {
	stacks [3]triple
	line   uint32
	parent int
}

// search is the working memory for one grid at a time. Once its slices have grown, it allocates nothing.
type search struct {
	lines
	sorted     *tripleTable
	tied       [3]uint8 // how many leading columns of each stack are tied
	tiedStacks uint8
	lastLabel  uint8
	live       []candidate
	spare      []candidate
	extensions []extension
	form       sudoku.Grid
}

// run leaves the canonical form of g in s.form and, in s.live, the candidates that reach it.
func (s *search) run(g *sudoku.Grid) {
	sparsest := s.read(g)
	s.tied, s.tiedStacks, s.lastLabel = [3]uint8{3, 3, 3}, 3, 0
	s.live = append(s.live[:0], unarranged, unarranged)
	s.live[0].free, s.live[0].open = allRows, sparsest&allRows
	s.live[1].free, s.live[1].open = allColumns, sparsest&allColumns
	for row := 0; row < 9; row++ {
		if s.isDecided() {
			if row = s.finish(row); row == 9 {
				return
			}
		}
		if row == 3 && s.tiedStacks < 2 {
			s.preferLeadingBlanks()
		}
		s.settle(row, s.smallestExtensions())
		if len(s.live) > crowd && g.HasClash() {
			s.live = s.live[:1] // the answer means nothing, and millions could tie
		}
	}
}

var unarranged = candidate{
	labels:  [16]uint8{0, fresh, fresh, fresh, fresh, fresh, fresh, fresh, fresh, fresh},
	columns: [16]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8},
}

// preferLeadingBlanks cuts the six lines that may open the second band: one that leaves the first
// stack blank beats any that does not, and among those so does one that leaves the second blank.
func (s *search) preferLeadingBlanks() {
	for stack := range 2 {
		var some lineSet
		for i := range s.live {
			c := &s.live[i]
			some |= c.open & s.blankIn[c.columns[stack*3]&15]
		}
		if some == 0 {
			return
		}
		for i := range s.live {
			c := &s.live[i]
			c.open &= s.blankIn[c.columns[stack*3]&15]
		}
	}
}

// smallestExtensions tries every line that may come next, and returns those that give the smallest row.
func (s *search) smallestExtensions() []extension {
	if most := len(s.live) * 9; len(s.extensions) < most {
		s.extensions = make([]extension, most)
	}
	left, middle, right := &s.sorted[s.tied[0]&3], &s.sorted[s.tied[1]&3], &s.sorted[s.tied[2]&3]
	smallest, count := ^uint64(0), 0
	for parent := range s.live {
		c := &s.live[parent]
		open := c.open
		if s.blank&(s.blank-1) != 0 {
			open = s.withoutBlankTwins(open)
		}
		for ; open != 0; open &= open - 1 {
			line := bits.TrailingZeros32(uint32(open))
			cells := &s.cells[line&31]
			x := left[c.values(cells, 0)]
			y := middle[c.values(cells, 3)] + 1*nextStack
			z := right[c.values(cells, 6)] + 2*nextStack
			if s.tiedStacks >= 2 {
				x, y = min(x, y), max(x, y)
				if s.tiedStacks == 3 {
					y, z = min(y, z), max(y, z)
					x, y = min(x, y), max(x, y)
				}
			}
			// Written so that it compiles without branches: which line wins cannot be predicted.
			row := x.values()<<24 | y.values()<<12 | z.values()
			if row < smallest {
				count = 0
			}
			smallest = min(smallest, row)
			e := &s.extensions[count]
			e.stacks[0], e.stacks[1], e.stacks[2], e.line, e.parent = x, y, z, uint32(line), parent
			if row == smallest {
				count++
			}
		}
	}
	return s.extensions[:count]
}

// values returns the labels that a line puts in three columns, as an index into a tripleTable.
func (c *candidate) values(cells *lineCells, first int) uint64 {
	return (uint64(c.labels[cells[c.columns[first]]&15])<<8 |
		uint64(c.labels[cells[c.columns[first+1]]&15])<<4 |
		uint64(c.labels[cells[c.columns[first+2]]&15])) & 0xfff
}

// settle makes the extensions, which all give the same row, the live candidates.
func (s *search) settle(row int, extensions []extension) {
	children := slices.Grow(s.spare[:0], len(extensions))[:len(extensions)]
	for i := range extensions {
		e, child := &extensions[i], &children[i]
		parent := &s.live[e.parent]
		child.labels, child.rows = parent.labels, parent.rows
		child.take(parent, 0, e.stacks[0])
		child.take(parent, 3, e.stacks[1])
		child.take(parent, 6, e.stacks[2])
		child.use(row, e.line, parent.free)
	}
	s.live, s.spare = children, s.live

	x, y, z := extensions[0].stacks[0], extensions[0].stacks[1], extensions[0].stacks[2]
	if (x|y|z)&twinBits != 0 {
		s.branchOnColumns(&extensions[0].stacks)
	}
	if s.tiedStacks >= 2 {
		s.branchOnStacks(x.values(), y.values(), z.values())
	}
	s.tied[0], s.tied[1], s.tied[2] = x.stillTied(), y.stillTied(), z.stillTied()

	digits := (*[9]sudoku.Digit)(s.form[row*9:])
	s.lastLabel = spell(digits, x.values()<<24|y.values()<<12|z.values(), s.lastLabel)
	for i := range s.live {
		c := &s.live[i]
		cells := &s.cells[c.rows[row]&31]
		c.label(cells, digits, 0)
		c.label(cells, digits, 3)
		c.label(cells, digits, 6)
	}
}

// use puts one of the free lines in a row. The rest of its band must follow it.
func (c *candidate) use(row int, line uint32, free lineSet) {
	free &^= 1 << (line & 31)
	open := free & bandOf[line&31]
	if open == 0 {
		open = free
	}
	c.rows[row], c.free, c.open = uint8(line), free, open
}

// take fills three columns with those of the parent that the triple names.
func (c *candidate) take(parent *candidate, first int, t triple) {
	c.columns[first] = parent.columns[t>>8&15]
	c.columns[first+1] = parent.columns[t>>4&15]
	c.columns[first+2] = parent.columns[t&15]
}

// label records the labels in three columns. Writing the known ones again is cheaper than asking.
func (c *candidate) label(cells *lineCells, digits *[9]sudoku.Digit, first int) {
	c.labels[cells[c.columns[first]]&15] = uint8(digits[first])
	c.labels[cells[c.columns[first+1]]&15] = uint8(digits[first+1])
	c.labels[cells[c.columns[first+2]]&15] = uint8(digits[first+2])
}

// branchOnColumns adds every order of the fresh digits that met in tied columns.
func (s *search) branchOnColumns(stacks *[3]triple) {
	for i, t := range stacks {
		if twins := t.twins(); twins != 0 {
			s.permute(i*3+int(s.tied[i])-twins, twins, 1)
		}
	}
}

// branchOnStacks adds every order of the tied stacks that got equal values, unless they stay blank.
func (s *search) branchOnStacks(x, y, z uint64) {
	if s.tiedStacks == 2 {
		z = ^uint64(0) // equal to no other
	}
	s.tiedStacks = 0
	switch {
	case z == 0:
		s.tiedStacks = 3
	case x == z:
		s.permute(0, 3, 3)
	case y == 0:
		s.tiedStacks = 2
	case x == y:
		s.permute(0, 2, 3)
	case y == z:
		s.permute(3, 2, 3)
	}
}

// permute multiplies the live candidates by every order of count blocks of columns, each width
// wide, that start at column first.
func (s *search) permute(first, count, width int) {
	for last := 1; last < count; last++ {
		parents := len(s.live)
		for other := range last {
			start := len(s.live)
			s.live = append(s.live, s.live[:parents]...)
			for i := start; i < len(s.live); i++ {
				columns := &s.live[i].columns
				for k := first; k < first+width; k++ {
					a, b := (k+other*width)&15, (k+last*width)&15
					columns[a], columns[b] = columns[b], columns[a]
				}
			}
		}
	}
}

// transform returns the first candidate of a finished search.
func (s *search) transform() sudoku.Transform {
	c := &s.live[0]
	t := sudoku.Transform{Transpose: c.rows[0] >= 9, Columns: [9]uint8(c.columns[:])}
	for i, line := range c.rows {
		t.Rows[i] = line % 9
	}
	last := s.lastLabel
	for d := 1; d <= 9; d++ {
		label := c.labels[d]
		if label == fresh {
			last++
			label = last
		}
		t.Digits[d] = sudoku.Digit(label)
	}
	return t
}
