package chain

import (
	"math/bits"
	"slices"

	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// A cycle leads from a candidate that is on, through at least four nodes, back to the same one.
// It reads as well backwards with the states swapped, so either all its on nodes are true or all
// its off nodes are. A candidate that sees one of each is false.
//
// Two things differ from the textbook's continuous loop. Nothing is removed from the cycle's own
// cells. And a cycle is met only along the first path to its last on node, so one that would remove
// something can hide behind one that does not.

func (s *Searcher) searchCycles() {
	for _, start := range s.simple.linked {
		for lengths := s.simple.cycleLengths[start] &^ 3; lengths != 0; {
			longest := bits.Len64(lengths) - 1
			if s.cycleCost(start, longest) < s.best.cost {
				s.cyclesFrom(start, longest)
				break
			}
			lengths &^= 1 << longest
		}
	}
}

// cyclesFrom offers the cycles through a start that have at most so many strong links.
func (s *Searcher) cyclesFrom(start id, strongLinks int) {
	m, pass := &s.simple, &passes[s.simple.pass]
	var closerRoom [4]id
	closers := closerRoom[:0]
	for _, u := range s.units[start][pass.firstUnit : pass.lastStrongUnit+1] {
		if rest := s.tallies[u] - start.tally(); rest.count() == 1 {
			closers = append(closers, rest.last())
		}
	}
	s.walkFrom(start.on(), start.on(), 2*strongLinks-2)
	for _, last := range m.queue[1:] {
		if !last.isOn() {
			continue
		}
		for i := pass.firstUnit; i < 4; i++ {
			for _, closer := range closers {
				if s.units[closer][i] == s.units[last.id()][i] && closer != last.id() {
					s.offerCycle(start, last, closer.off())
				}
			}
		}
	}
}

func (s *Searcher) offerCycle(start id, lastOn, lastOff node) {
	path := s.simple.pathTo(lastOn)
	if slices.Contains(path, lastOff) {
		return
	}
	path = append(path, lastOff)
	f := find{cost: s.cycleCost(start, len(path)/2), argument: Cycle, subject: uint16(start), lastOn: lastOn, lastOff: lastOff}
	var room [16]board.Candidate
	for _, removal := range s.cycleRemovals(room[:0], path) {
		f.conclusion = s.ids[removal].off()
		s.offer(f)
	}
	s.Meter.Spend(len(path))
}

// cycleRemovals appends the candidates that see an on node and an off node of their digit.
func (s *Searcher) cycleRemovals(removals []board.Candidate, path []node) []board.Candidate {
	var own board.CellSet
	var digits sudoku.DigitSet
	var seen [10][2]board.CellSet
	for _, n := range path {
		candidate := s.candidates[n.id()]
		own, digits = own.With(candidate.Cell()), digits|candidate.Digit().Set()
		by := &seen[candidate.Digit()][n&1]
		*by = by.Or(board.Peers(candidate.Cell()))
	}
	for d := range digits.All() {
		for c := range seen[d][0].And(seen[d][1]).Without(own).All() {
			if s.position.Digits(c).Has(d) {
				removals = append(removals, board.CandidateAt(c, d))
			}
		}
	}
	return removals
}
