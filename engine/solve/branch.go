package solve

import (
	"math/bits"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// bestPairWords returns the cell with two candidates whose filling should spread furthest, or -1 if
// there is none. A cell scores 1 for each peer that shares a candidate with it, and 2 more if that
// peer has only two. On the hardest puzzles this takes a third of the guesses that any such cell
// would. It is the twin of bestPairAVX2.
func bestPairWords(p *position) int {
	var places [16]cellSet // by digit, from 0
	for c := 0; c < sudoku.Cells; c += 4 {
		four := uint64(p[c]) | uint64(p[c+1])<<16 | uint64(p[c+2])<<32 | uint64(p[c+3])<<48
		for d := range 9 {
			// The product gathers one bit of each of the four cells at its top.
			found := (four >> d & eachLane) * (1<<60 | 1<<45 | 1<<30 | 1<<15) >> 60
			places[d] = places[d].or(cellSet{found << uint(c), found << uint(c-64)})
		}
	}
	var once, twice, thrice cellSet
	for _, cells := range places[:9] {
		thrice = thrice.or(twice.and(cells))
		twice = twice.or(once.and(cells))
		once = once.or(cells)
	}
	pairs, best := twice.without(thrice), -1
	for rest := pairs; !rest.empty(); rest = rest.rest() {
		c := rest.first()
		low, high := bits.TrailingZeros16(uint16(p[c])), bits.Len16(uint16(p[c]))-1
		touched := places[low&15].or(places[high&15]).and(peers[c&127])
		best = max(best, (touched.count()+2*touched.and(pairs).count())<<7|c)
	}
	if best < 0 {
		return -1
	}
	return best & 127
}

// fewestCandidates returns the first of the unfilled cells that have the fewest.
func (p *position) fewestCandidates() int {
	best := ^uint(0)
	for c, digits := range p[:sudoku.Cells] {
		best = min(best, uint(digits.Len()-2)<<7|uint(c))
	}
	return int(best & 127)
}

// branchCell picks the unfilled cell of a stalled position in which to guess.
func (p *position) branchCell() int {
	if c := bestPair(p); c >= 0 {
		return c
	}
	return p.fewestCandidates()
}
