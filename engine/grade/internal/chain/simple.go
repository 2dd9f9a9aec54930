package chain

import (
	"math/bits"

	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
)

// A simple chain alternates weak and strong links among fixed candidates. A forcing chain assumes
// its start on and derives it off, or the reverse; it counts the start twice. A cycle assumes its
// start on and derives it on again; see cycles.go.
//
// The scale searches breadth first from every candidate. That is slow, so we first flood the links
// from 64 starts at once, which gives the size of every forcing chain and tells where a useful cycle
// could be. Only those starts are then searched one by one, in the scale's order.

// Pass is a choice of links. The three passes' finds compete together.
type Pass uint8

// The passes.
const (
	// XPass keeps to one digit.
	XPass Pass = iota
	// YPass has strong links only inside cells. The scale takes only its cycles: an XY-chain is left
	// to the mixed pass, and so rates half a point more.
	YPass
	MixedPass
)

// The units that a pass links by are given as places in graph.units.
var passes = [...]struct {
	firstUnit, lastStrongUnit  int
	cycleRating, forcingRating uint8
}{
	XPass:     {1, 3, 65, 66},
	YPass:     {0, 0, 65, 0},
	MixedPass: {0, 3, 70, 70},
}

type link struct{ a, b id }

type simpleSearch struct {
	pass Pass
	// linked lists the candidates with a strong link. No other can be inside a chain.
	linked       []id
	isLinked     [maxCandidates]bool
	strong, weak []link

	// Bit i of these stands for assuming the i-th of 64 starts on. For a candidate it says that the
	// start switches it off directly, that it has come out on, and that it has come out off.
	sees, on, off [maxCandidates]uint64
	inUnit        [board.Units]uint64
	// cycleLengths has bit k if a useful cycle with k strong links may pass through the candidate.
	cycleLengths [maxCandidates]uint64

	walk
}

func (s *Searcher) searchSimple() {
	for pass := range Pass(len(passes)) {
		s.simple.pass = pass
		if s.cycleCost(0, 2) > s.best.cost {
			continue
		}
		s.listLinks()
		for first := 0; first < s.size; first += 64 {
			s.flood(id(first), id(min(first+64, s.size)))
		}
		s.searchCycles()
	}
}

// For one start the scale meets cycles first, then the chain from on, then the chain from off.
func (s *Searcher) cycleCost(start id, strongLinks int) cost {
	size, pass := 2*strongLinks, s.simple.pass
	return newCost(passes[pass].cycleRating+lengthIncrement(size), size, uint8(pass), int(start)*3)
}

func (s *Searcher) offerForcing(assumption node, size int) {
	pass := s.simple.pass
	order := int(assumption.id())*3 + 2 - int(assumption&1)
	s.offer(find{
		cost:       newCost(passes[pass].forcingRating+lengthIncrement(size), size, uint8(pass), order),
		conclusion: assumption.negate(), argument: ForcingChain, subject: uint16(assumption.id()),
	})
}

// listLinks lists the pass's strong links, and the weak links between their ends.
func (s *Searcher) listLinks() {
	m, pass := &s.simple, &passes[s.simple.pass]
	m.linked, m.strong, m.weak = m.linked[:0], m.strong[:0], m.weak[:0]
	clear(m.isLinked[:s.size])
	first, strongEnd := board.Unit(0), board.Unit(board.Units)
	if pass.firstUnit > 0 {
		first = board.HouseUnit(0, 1)
	}
	if pass.lastStrongUnit == 0 {
		strongEnd = board.HouseUnit(0, 1)
	}
	for u := first; u < strongEnd; u++ {
		if s.count(u) == 2 {
			a, b := s.members[u][0], s.members[u][1]
			m.strong = append(m.strong, link{a, b})
			m.isLinked[a], m.isLinked[b] = true, true
		}
	}
	for c := range id(s.size) {
		if !m.isLinked[c] {
			continue
		}
		m.linked, m.cycleLengths[c] = append(m.linked, c), 0
		for _, u := range s.units[c][pass.firstUnit:] {
			for _, other := range &s.members[u] {
				if other == c {
					break
				}
				if m.isLinked[other] {
					m.weak = append(m.weak, link{other, c})
				}
			}
		}
	}
	s.Meter.Spend(len(m.weak) / 2)
}

// flood assumes each of the starts on, and follows one more strong link in each round.
func (s *Searcher) flood(first, end id) {
	m := &s.simple
	s.startFlood(first, end)
	var refuted uint64
	for length := 1; s.cycleCost(0, length) < s.best.cost; length++ {
		grew := spread(m.strong, &m.off, &m.on)
		var clashing uint64
		for _, c := range m.linked {
			clashing |= m.on[c] & m.sees[c]
		}
		if clashing != 0 && m.pass != YPass {
			s.offerForcingChains(first, clashing&^refuted, 2*length+2)
		}
		refuted |= clashing
		s.Meter.Spend((len(m.strong) + len(m.weak)) / 12)
		if !grew {
			s.markCycles(first, refuted, length, 1<<64-1)
			return
		}
		s.markCycles(first, refuted, length, 1)
		spread(m.weak, &m.on, &m.off)
	}
}

func (s *Searcher) startFlood(first, end id) {
	m := &s.simple
	clear(m.inUnit[:])
	for c := first; c < end; c++ {
		for _, u := range s.units[c][passes[m.pass].firstUnit:] {
			m.inUnit[u] |= 1 << ((c - first) & 63)
		}
	}
	for _, c := range m.linked {
		units := &s.units[c]
		sees := (m.inUnit[units[0]] | m.inUnit[units[1]] | m.inUnit[units[2]] | m.inUnit[units[3]]) &^ (1 << (c - first))
		m.sees[c], m.off[c], m.on[c] = sees, sees, 0
	}
}

// spread carries states across links both ways, and reports whether any is new.
func spread(links []link, from, to *[maxCandidates]uint64) bool {
	var fresh uint64
	for _, l := range links {
		a, b := l.a%maxCandidates, l.b%maxCandidates
		fresh |= from[b]&^to[a] | from[a]&^to[b]
		to[a] |= from[b]
		to[b] |= from[a]
	}
	return fresh != 0
}

// offerForcingChains offers the starts that have just refuted themselves. And where a start has
// switched on its partner in a strong link, the same loop read from the partner places that one.
func (s *Searcher) offerForcingChains(first id, refuted uint64, size int) {
	for ; refuted != 0; refuted &= refuted - 1 {
		s.offerForcing((first + id(bits.TrailingZeros64(refuted))).on(), size)
	}
	m := &s.simple
	for _, l := range m.strong {
		if m.on[l.a]>>(l.b-first)&1 != 0 {
			s.offerForcing(l.a.off(), size)
		}
		if m.on[l.b]>>(l.a-first)&1 != 0 {
			s.offerForcing(l.b.off(), size)
		}
	}
}

// markCycles notes where cycles may be that beat what is known. A candidate that a cycle removes
// switches off a node of each state, and so drives the whole cycle both ways: it refutes itself,
// and makes every candidate of the cycle both on and off. Lengths is 1 for this length alone.
func (s *Searcher) markCycles(first id, refuted uint64, length int, lengths uint64) {
	if refuted == 0 {
		return
	}
	cheapest := s.cycleCost(0, length)
	for rest := refuted; rest != 0; rest &= rest - 1 {
		if cheapest > s.toBeat((first + id(bits.TrailingZeros64(rest))).off()) {
			refuted &^= rest & -rest
		}
	}
	m := &s.simple
	for _, c := range m.linked {
		if m.on[c]&m.off[c]&refuted != 0 {
			m.cycleLengths[c] |= lengths << min(length, 63)
		}
	}
}
