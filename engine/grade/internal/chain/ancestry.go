package chain

import "github.com/sudokudb/sudokudb/engine/grade/internal/board"

// ancestry is the memory for tracing a node back to its branch's assumption.
type ancestry struct {
	ancestors []uint16
	met       [maxCandidates]uint32
	stamp     uint32
}

// ancestorsOf returns the indices of the distinct nodes in an entry's derivation, itself first.
// The list is good until the next call.
func (s *Searcher) ancestorsOf(b *branch, index int) []uint16 {
	if s.stamp++; s.stamp == 0 {
		clear(s.met[:])
		s.stamp++
	}
	list := append(s.ancestors[:0], uint16(index))
	meet := func(parent uint16) {
		if s.met[parent%maxCandidates] != s.stamp {
			s.met[parent%maxCandidates] = s.stamp
			list = append(list, parent)
		}
	}
	entries := b.entries[:index+1]
	for i := 0; i < len(list); i++ {
		switch e := &entries[list[i]]; {
		case e.why == weakLink:
			meet(e.from)
		case e.why < board.Units: // all the unit's other candidates were off
			for _, other := range s.membersOf(board.Unit(e.why)) {
				if other != e.node.id() {
					meet(uint16(b.places[other].index()))
				}
			}
		case e.why != assumed:
			for _, parent := range b.causes[e.why-firstCause].parents.of(b.parents) {
				meet(parent)
			}
		}
	}
	s.ancestors = list
	return list
}

// weight returns the number of distinct nodes in an entry's derivation, itself included.
func (s *Searcher) weight(b *branch, index int) int {
	if weight := b.at(index).weight; weight != 0 {
		return int(weight)
	}
	return s.weigh(b, index)
}

func (s *Searcher) weigh(b *branch, index int) (weight int) {
	e := b.at(index)
	if e.why == weakLink || e.why < board.Units && s.count(board.Unit(e.why)) == 2 {
		weight = s.weight(b, int(e.from)) + 1
	} else {
		weight = len(s.ancestorsOf(b, index))
		s.Meter.Spend(weight / 4)
	}
	e.weight = uint16(weight)
	return weight
}
