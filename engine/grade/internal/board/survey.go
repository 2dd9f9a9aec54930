package board

import "github.com/sudokudb/sudokudb/engine/sudoku"

// Survey is a board seen as sets of cells.
type Survey struct {
	// Holding has the cells of each digit, from 1 at index 0.
	Holding [9]CellSet
	// AtLeast has, at index n from 1 to 4, the cells with n or more candidates.
	AtLeast [5]CellSet
}

// Take surveys a board.
func (s *Survey) Take(b *Board) {
	var one, two, three, four CellSet
	rows := (*[81]uint16)(b.Open[HouseUnit(sudoku.Row(0), 1):])
	for d := range 9 {
		row := func(r int) uint64 { return uint64(rows[9*r+d]) }
		cells := CellSet{
			low:  row(0) | row(1)<<9 | row(2)<<18 | row(3)<<27 | row(4)<<36 | row(5)<<45 | row(6)<<54 | row(7)<<63,
			high: row(7)>>1 | row(8)<<8,
		}
		s.Holding[d] = cells
		one, two, three, four = one.Or(cells), two.Or(one.And(cells)), three.Or(two.And(cells)), four.Or(three.And(cells))
	}
	s.AtLeast = [5]CellSet{1: one, two, three, four}
}

// Sized returns the cells with from fewest to most candidates, which is at most 3.
func (s *Survey) Sized(fewest, most int) CellSet { return s.AtLeast[fewest].Without(s.AtLeast[most+1]) }

// Holders tells at once which cells hold any of some digits. It has a table for each half of a
// DigitSet.
type Holders struct{ low, high [32]CellSet }

// Index fills the tables.
func (h *Holders) Index(s *Survey) {
	for digits := uint16(1); digits < 32; digits++ {
		h.low[digits] = h.low[digits&(digits-1)].Or(s.Holding[First(digits)])
	}
	for digits := uint16(1); digits < 16; digits++ {
		h.high[digits] = h.high[digits&(digits-1)].Or(s.Holding[5+First(digits)])
	}
}

// Of returns the cells that hold any of the digits.
func (h *Holders) Of(digits uint16) CellSet { return h.low[digits&31].Or(h.high[digits>>5&15]) }
