package solve

import (
	"math/bits"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// search is a depth-first walk over the solutions of one board.
type search struct {
	limit, found int
	last         board // the latest solution
	collect      bool
	solutions    []sudoku.Grid
}

// run uses the board up.
func (s *search) run(b *board) {
	for s.found < s.limit {
		pairs, ok := b.propagate()
		if !ok {
			return
		}
		if b.open[0]|b.open[1]|b.open[2] == 0 {
			s.found++
			s.last = *b
			if s.collect {
				s.solutions = append(s.solutions, b.grid())
			}
			return
		}
		band, cell := b.branchCell(pairs)
		d := 0
		for b.planes[band][d]>>cell&1 == 0 {
			d++
		}
		guess := *b
		guess.planes[band][d] &^= bandPeers[cell]
		s.run(&guess)
		b.planes[band][d] &^= 1 << cell
	}
}

// branchCell picks an open cell with the fewest candidates.
func (b *board) branchCell(pairs [3]uint32) (band, cell int) {
	for band, cells := range pairs {
		if cells != 0 {
			return band, bits.TrailingZeros32(cells)
		}
	}
	fewest := uint32(10)
	for i, open := range b.open {
		for ; open != 0; open &= open - 1 {
			c, count := bits.TrailingZeros32(open), uint32(0)
			for _, plane := range &b.planes[i] {
				count += plane >> c & 1
			}
			if count < fewest {
				band, cell, fewest = i, c, count
			}
		}
	}
	return band, cell
}
