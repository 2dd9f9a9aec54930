package solve

import (
	"math/bits"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// A plane holds the places that one digit may take in one band, a bit for each cell:
//
//	 0  1  2 |  3  4  5 |  6  7  8
//	 9 10 11 | 12 13 14 | 15 16 17
//	18 19 20 | 21 22 23 | 24 25 26
//
// Working a band and a digit at a time is the idea of Zhou Yundong's solver and of JCZSolve.
const (
	wholeBand   = 1<<27 - 1
	firstRow    = 1<<9 - 1
	firstColumn = 1 | 1<<9 | 1<<18
	firstBox    = 7 * firstColumn
)

// board is a grid partly solved. A cell that is filled stays in the plane of its digit.
type board struct {
	planes  [3][9]uint32 // by band and digit
	settled [3][9]uint32 // each plane as it was when its consequences were last drawn
	open    [3]uint32    // by band, the cells not yet filled
}

// bandPeers holds, for each cell of a band, the other cells of its row and box.
var bandPeers = func() (table [32]uint32) {
	for i := range 27 {
		table[i] = (firstRow<<(i/9*9) | firstBox<<(i%9/3*3)) &^ (1 << i)
	}
	return table
}()

// newBoard enters the givens. A clash leaves a board that cannot be solved.
func newBoard(g *sudoku.Grid) *board {
	var b board
	b.enter(g)
	return &b
}

func (b *board) enter(g *sudoku.Grid) {
	for band := range 3 {
		var given, seen [16]uint32
		for i, digit := range g[band*27 : band*27+27] {
			given[digit&15] |= 1 << i
			seen[digit&15] |= bandPeers[i]
		}
		for d := range 9 {
			b.planes[band][d] = (given[0] | given[d+1]) &^ seen[d+1]
			b.settled[band][d] = wholeBand
		}
		b.open[band] = wholeBand
	}
}

// grid reads a solved board.
func (b *board) grid() (g sudoku.Grid) {
	for band := range 3 {
		for d, plane := range &b.planes[band] {
			for range 3 {
				g[band*27+bits.TrailingZeros32(plane)] = sudoku.Digit(d + 1)
				plane &= plane - 1
			}
		}
	}
	return g
}

// A row meets a box in a triad of cells, and a set of a band's triads takes nine bits:
//
//	0 1 2
//	3 4 5
//	6 7 8
//
// A digit takes one triad of each row and each box, so there are only six ways to choose them.
var (
	// rowTriads gives the triads that a row's places touch.
	rowTriads [512]uint8
	// viableCells gives the cells of those triads of a set that belong to one of the six choices.
	viableCells [512]uint32
	// claimedColumns gives those of a band's columns that are alone in their box, as whole columns.
	claimedColumns [512]uint32
)

func init() {
	var triadCells [9]uint32
	for t := range triadCells {
		triadCells[t] = 7 << (3 * t)
	}
	alone := [8]uint32{1: 1, 2: 2, 4: 4}
	for set := range 512 {
		for box := range 3 {
			part := set >> (3 * box) & 7
			rowTriads[set] |= uint8(min(part, 1) << box)
			claimedColumns[set] |= alone[part] << (3 * box) * firstColumn
		}
		for _, t := range [6][3]int{{0, 4, 8}, {0, 5, 7}, {1, 3, 8}, {1, 5, 6}, {2, 3, 7}, {2, 4, 6}} {
			if set>>t[0]&(set>>t[1])&(set>>t[2])&1 != 0 {
				viableCells[set] |= triadCells[t[0]] | triadCells[t[1]] | triadCells[t[2]]
			}
		}
	}
}

// loneInRow gives a row's places if there is just one.
var loneInRow = [512]uint16{1: 1, 2: 2, 4: 4, 8: 8, 16: 16, 32: 32, 64: 64, 128: 128, 256: 256}

// settle applies locked candidates and hidden singles until nothing changes. It reports false on a
// contradiction.
func (b *board) settle() bool {
	for again := true; again; {
		again = false
		for band := range 3 {
			planes, settled := &b.planes[band], &b.settled[band]
			next, previous := &b.planes[(band+1)%3], &b.planes[(band+2)%3]
			for d := range 9 {
				plane := planes[d]
				if plane == settled[d] {
					continue
				}
				again = true
				triads := uint(rowTriads[plane&511]) | uint(rowTriads[plane>>9&511])<<3 | uint(rowTriads[plane>>18&511])<<6
				plane &= viableCells[triads&511]
				if plane == 0 {
					return false
				}
				top, middle, bottom := plane&511, plane>>9&511, plane>>18&511
				claimed := claimedColumns[top|middle|bottom]
				next[d] &^= claimed
				previous[d] &^= claimed
				filled := uint32(loneInRow[top]) | uint32(loneInRow[middle])<<9 | uint32(loneInRow[bottom])<<18
				b.open[band] &^= filled
				for other := range planes {
					planes[other] &^= filled
				}
				planes[d], settled[d] = plane, plane
			}
		}
	}
	return true
}

// propagate draws every simple consequence, and returns the open cells that have two candidates.
func (b *board) propagate() (pairs [3]uint32, ok bool) {
	for again := true; again; {
		if !b.settle() {
			return pairs, false
		}
		again = false
		for band := range 3 {
			planes := &b.planes[band]
			var once, twice, thrice uint32
			for _, plane := range planes {
				thrice |= twice & plane
				twice |= once & plane
				once |= plane
			}
			if once != wholeBand {
				return pairs, false
			}
			pairs[band] = twice &^ thrice
			if singles := b.open[band] &^ twice; singles != 0 {
				again = true
				for d, plane := range planes {
					for own := plane & singles; own != 0; own &= own - 1 {
						planes[d] &^= bandPeers[bits.TrailingZeros32(own)&31]
					}
				}
			}
		}
	}
	return pairs, true
}
