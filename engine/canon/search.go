package canon

import (
	"math/bits"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

const unlabelled = 15

// candidate is one way to give the rows of the form that are settled so far.
type candidate struct {
	labels  [16]uint8
	columns [9]uint8
	rows    [9]uint8
	used    uint32
}

type search struct {
	lines      [32][16]uint8
	blank      uint32
	tied       [3]uint8
	tiedStacks uint8
	nextLabel  uint8
	live, next []candidate
	form       sudoku.Grid
}

func (s *search) run(g *sudoku.Grid) {
	s.blank = 1<<18 - 1
	for row := range 9 {
		for column := range 9 {
			d := uint8(g[row*9+column])
			s.lines[row][column], s.lines[9+column][row] = d, d
			if d != 0 {
				s.blank &^= 1<<row | 1<<(9+column)
			}
		}
	}
	s.tied, s.tiedStacks, s.nextLabel = [3]uint8{3, 3, 3}, 3, 1
	start := candidate{columns: [9]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8}}
	for d := 1; d <= 9; d++ {
		start.labels[d] = unlabelled
	}
	s.live = append(s.live[:0], start, start)
	s.live[0].used, s.live[1].used = 0x1ff<<9, 0x1ff
	for row := range 9 {
		s.settle(row)
	}
}

func (s *search) choices(c *candidate, row int) uint32 {
	free := ^c.used & (1<<18 - 1)
	if row%3 != 0 {
		free &= 7 << (c.rows[row-1] / 3 * 3)
	}
	var choices uint32
	blankBand := false
	for band := 0; band < 18; band += 3 {
		blank := free & s.blank & (7 << band)
		if blank == 7<<band {
			if blankBand {
				continue
			}
			blankBand = true
		}
		choices |= free&(7<<band)&^blank | blank&-blank
	}
	return choices
}

func (s *search) settle(row int) {
	best := ^uint64(0)
	s.next = s.next[:0]
	for i := range s.live {
		c := &s.live[i]
		for rest := s.choices(c, row); rest != 0; rest &= rest - 1 {
			line := bits.TrailingZeros32(rest)
			key, columns := s.arrange(c, &s.lines[line&31])
			if key > best {
				continue
			}
			if key < best {
				best, s.next = key, s.next[:0]
			}
			child := *c
			child.columns, child.rows[row], child.used = columns, uint8(line), c.used|1<<line
			s.next = append(s.next, child)
		}
	}
	s.live, s.next = s.next, s.live
	var values [9]uint8
	for i := range values {
		values[i] = uint8(best>>(32-4*i)) & 15
	}
	for stack := range 3 {
		at, tied, fresh, blank := stack*3, int(s.tied[stack]), 0, 0
		for _, v := range values[at : at+tied] {
			if v == unlabelled {
				fresh++
			} else if v == 0 {
				blank++
			}
		}
		s.branch(at+tied-fresh, fresh, 1)
		s.tied[stack] = uint8(blank)
	}
	blankStacks := uint8(0)
	for first := 0; first < int(s.tiedStacks); {
		key, count := best>>(24-12*first)&0xfff, 1
		for first+count < int(s.tiedStacks) && best>>(24-12*(first+count))&0xfff == key {
			count++
		}
		if key == 0 {
			blankStacks = uint8(count)
		} else {
			s.branch(first*3, count, 3)
		}
		first += count
	}
	s.tiedStacks = blankStacks
	for i, v := range values {
		if v == unlabelled {
			v = s.nextLabel
			s.nextLabel++
			for j := range s.live {
				c := &s.live[j]
				c.labels[s.lines[c.rows[row]][c.columns[i]]] = v
			}
		}
		s.form[row*9+i] = sudoku.Digit(v)
	}
}

func (s *search) branch(at, count, width int) {
	for last := 1; last < count; last++ {
		parents := len(s.live)
		for other := range last {
			for i := range parents {
				c := s.live[i]
				for k := range width {
					a, b := at+other*width+k, at+last*width+k
					c.columns[a], c.columns[b] = c.columns[b], c.columns[a]
				}
				s.live = append(s.live, c)
			}
		}
	}
}

func (s *search) arrange(c *candidate, line *[16]uint8) (key uint64, columns [9]uint8) {
	var stacks [3]uint32
	for i := range stacks {
		cell := func(j int) uint32 {
			column := c.columns[i*3+j]
			return uint32(c.labels[line[column&15]&15])<<12 | uint32(column)
		}
		x, y, z := sortLeading(cell(0), cell(1), cell(2), s.tied[i])
		stacks[i] = x<<8 | y<<4 | z
	}
	stacks[0], stacks[1], stacks[2] = sortLeading(stacks[0], stacks[1], stacks[2], s.tiedStacks)
	for i, stack := range stacks {
		key = key<<12 | uint64(stack>>12)
		columns[i*3], columns[i*3+1], columns[i*3+2] = uint8(stack>>8&15), uint8(stack>>4&15), uint8(stack&15)
	}
	return key, columns
}

func sortLeading(x, y, z uint32, count uint8) (uint32, uint32, uint32) {
	if count >= 2 {
		x, y = min(x, y), max(x, y)
	}
	if count == 3 {
		y, z = min(y, z), max(y, z)
		x, y = min(x, y), max(x, y)
	}
	return x, y, z
}

func (s *search) transform() sudoku.Transform {
	c := &s.live[0]
	t := sudoku.Transform{Transpose: c.rows[0] >= 9, Columns: c.columns}
	for i, line := range c.rows {
		t.Rows[i] = line % 9
	}
	next := s.nextLabel
	for d := 1; d <= 9; d++ {
		label := c.labels[d]
		if label == unlabelled {
			label = next
			next++
		}
		t.Digits[d] = sudoku.Digit(label)
	}
	return t
}

func (s *search) automorphisms() int {
	factorial := [4]int{1, 1, 2, 6}
	count := len(s.live)
	for side := 0; side < 18; side += 9 {
		blankBands := 0
		for band := side; band < side+9; band += 3 {
			blank := bits.OnesCount32(s.blank >> band & 7)
			count *= factorial[blank]
			blankBands += blank / 3
		}
		count *= factorial[blankBands]
	}
	return count
}
