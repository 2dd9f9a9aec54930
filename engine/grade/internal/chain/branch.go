package chain

import (
	"slices"

	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
)

// A branch assumes one node and collects what follows. New nodes wait their turn, but on nodes go
// before off nodes. Each keeps its first derivation, and the branch ends at the first node whose
// opposite it holds; what it has collected until then still counts as its consequences.
//
// In a static branch (Multiple) the candidates stay fixed. In a dynamic one, a candidate is gone
// once its off node has had its turn, so that new strong links appear. Nishio is dynamic, but keeps
// to one digit.
type branch struct {
	// entries holds the consequences in the order that they were derived. After a contradiction
	// there is one more beyond the length: the node that clashed.
	entries []entry
	// places finds a candidate among the entries.
	places  []place
	clashed bool

	causes []cause
	// parents and reliedOn hold the lists that causes refer to.
	parents  []uint16
	reliedOn []board.Unit
}

type entry struct {
	node node
	// from is the place among the entries of the node that triggered this one.
	from uint16
	// why is a unit for a strong link, firstCause and up for a cause, or one of the two below.
	why uint16
	// weight is the number of distinct nodes in the derivation, or 0 if not yet counted.
	weight uint16
}

const (
	assumed = board.Units + iota
	weakLink
	firstCause
)

// place is 0 for a candidate that a branch has not reached.
//
//	bits 15-1: its index among the entries, plus 1    bit 0: 1 for on, 0 for off
type place uint16

func (p place) index() int { return int(p>>1) - 1 }

// holds returns the index of a node among the consequences, or -1.
func (b *branch) holds(n node) int {
	p := b.places[n.id()]
	if (p^place(n))&1 != 0 {
		return -1
	}
	return p.index()
}

// clash returns the indices of the two nodes of a contradiction.
func (b *branch) clash() (held, derived int) {
	derived = len(b.entries)
	return b.places[b.at(derived).node.id()].index(), derived
}

// at returns an entry, which may be the one that clashed.
func (b *branch) at(index int) *entry { return &b.entries[:index+1][index] }

// branches is the memory for a branch from each node.
type branches struct {
	byNode    []branch
	entryPool []entry
	placePool []place
	// remaining counts the candidates of each unit that the branch in hand has not removed.
	remaining [board.Units]tally

	ancestry
}

func (s *Searcher) resetBranches() {
	count := 2 * s.size
	s.byNode = slices.Grow(s.byNode[:0], count)[:count]
	s.entryPool = slices.Grow(s.entryPool[:0], count*(s.size+1))
	s.placePool = slices.Grow(s.placePool[:0], count*s.size)
	s.listWeakLinks()
}

// grow makes the branch that assumes a node.
func (s *Searcher) grow(assumption node) *branch {
	b := &s.byNode[assumption]
	used := len(s.placePool)
	s.placePool = s.placePool[:used+s.size]
	b.places = s.placePool[used:]
	clear(b.places)
	b.entries = s.entryPool[len(s.entryPool):]
	b.causes, b.parents, b.reliedOn = b.causes[:0], b.parents[:0], b.reliedOn[:0]
	b.add(entry{node: assumption, why: assumed, weight: 1})

	s.remaining = s.tallies
	s.propagate(b, 0)
	if s.family >= Plus {
		s.pushOn(b)
	}
	s.entryPool = s.entryPool[:len(s.entryPool)+len(b.entries)+1]
	s.Meter.Spend(len(b.entries)/2 + 2)
	return b
}

func (b *branch) add(e entry) {
	b.entries = append(b.entries, e)
	b.places[e.node.id()] = place(len(b.entries))<<1 | place(e.node&1)
}

// propagate gives each entry from next on its turn. Only the first of them may be an on node.
func (s *Searcher) propagate(b *branch, next int) {
	entries, places := b.entries[:s.size+1], b.places
	end := len(b.entries)
	firstUnit, dynamic := 0, s.family != Multiple
	if s.family == Nishio {
		firstUnit = 1
	}
	waitingOn := end
	if entries[next].node.isOn() {
		waitingOn = next
	}
	for {
		for last := end; waitingOn < last; waitingOn++ {
			c := entries[waitingOn].node.id() % maxCandidates
			weak := s.weak[s.weakStart[c]:s.weakStart[c+1]]
			if firstUnit != 0 {
				weak = weak[s.count(s.units[c][0])-1:]
			}
			for _, other := range weak {
				// Half of these are off already. Writing them all beats guessing which.
				entries[end] = entry{node: other.off(), from: uint16(waitingOn), why: weakLink}
				p, after := places[other], end
				if p&1 != 0 {
					b.entries, b.clashed = entries[:end], true
					return
				}
				if p == 0 {
					after++
				}
				places[other] = p | place(after<<1&(end-after))
				end = after
			}
		}
		for waitingOn = end; waitingOn == end; next++ {
			if next == end {
				b.entries, b.clashed = entries[:end], false
				return
			}
			n := entries[next].node
			if n.isOn() {
				continue
			}
			for _, u := range s.units[n.id()%maxCandidates][firstUnit:] {
				rest := s.remaining[u] - n.id().tally()
				if dynamic {
					s.remaining[u] = rest
				}
				if rest.count() != 1 {
					continue
				}
				p := places[rest.last()]
				if p&1 != 0 {
					continue
				}
				entries[end] = entry{node: rest.last().on(), from: uint16(next), why: uint16(u)}
				if p != 0 {
					b.entries, b.clashed = entries[:end], true
					return
				}
				end++
				places[rest.last()] = place(end)<<1 | 1
			}
		}
	}
}
