package chain

import (
	"slices"

	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
)

// walk is the scale's own search for simple chains: breadth first from one node, each node keeping
// the first path that reaches it. It goes from on node to on node, a weak and a strong link at a time.
type walk struct {
	queue   []id
	reached [maxCandidates]arrival
	stamp   uint32
	path    []node
}

// hop switches one candidate off, and so another on.
type hop struct{ off, on id }

type arrival struct {
	stamp    uint32 // of the walk that made it
	from, by id
	hops     uint16
}

// hopsFrom returns the hops from a candidate that is on, in the scale's order.
func (s *Searcher) hopsFrom(c id) []hop {
	m := &s.simple
	known := &m.hopsOf[c%maxCandidates]
	if known.end == 0 {
		known.start = uint16(len(m.hops))
		units := &s.units[c]
		for i := passes[m.pass].firstUnit; i < len(units); i++ {
			for _, off := range s.membersOf(units[i]) {
				if off == c || m.partnerCount[off] == 0 || i > 1 && s.units[off][1] == units[1] {
					continue
				}
				for _, on := range m.partnersOf(off) {
					if on != c {
						m.hops = append(m.hops, hop{off, on})
					}
				}
			}
		}
		known.end = uint16(len(m.hops))
		s.Meter.Spend(3)
	}
	return m.hops[known.start:known.end]
}

// beginWalk starts from an assumption.
func (s *Searcher) beginWalk(assumption node) {
	m, start := &s.simple, assumption.id()
	if m.stamp++; m.stamp == 0 {
		clear(m.reached[:])
		m.stamp++
	}
	m.queue = m.queue[:0]
	if assumption.isOn() {
		m.visit(start, arrival{stamp: m.stamp})
		return
	}
	for _, partner := range m.partnersOf(start) {
		m.visit(partner, arrival{stamp: m.stamp})
	}
}

func (w *walk) visit(c id, by arrival) {
	if w.reached[c%maxCandidates].stamp != w.stamp {
		w.reached[c%maxCandidates] = by
		w.queue = append(w.queue, c)
	}
}

// walkOn queues the candidates one hop from a candidate that has been reached.
func (s *Searcher) walkOn(from id) {
	w := &s.simple.walk
	hops := w.reached[from].hops + 1
	for _, h := range s.hopsFrom(from) {
		w.visit(h.on, arrival{w.stamp, from, h.off, hops})
	}
}

// pathTo returns the nodes from the assumption to a candidate that the walk has switched on.
func (w *walk) pathTo(assumption node, end id) []node {
	w.path = append(w.path[:0], end.on())
	for at := w.reached[end]; at.hops > 0; at = w.reached[at.from] {
		w.path = append(w.path, at.by.off(), at.from.on())
	}
	if !assumption.isOn() {
		w.path = append(w.path, assumption)
	}
	slices.Reverse(w.path)
	return w.path
}

// simplePath rebuilds a find's nodes. The last is the start again, in one state or the other.
func (s *Searcher) simplePath(f find) []node {
	m, start := &s.simple, id(f.subject)
	s.usePass(Pass(f.cost.rank()))
	assumption := f.conclusion.negate()
	if f.argument == Cycle {
		assumption = start.on()
	}
	s.beginWalk(assumption)
	for i := 0; ; i++ {
		c := m.queue[i]
		switch {
		case f.argument == Cycle:
			if c == f.last {
				return append(m.pathTo(assumption, c), f.closer.off(), assumption)
			}
		case !assumption.isOn():
			if c == start {
				return m.pathTo(assumption, c)
			}
		case s.linksWeakly(c, start):
			return append(m.pathTo(assumption, c), f.conclusion)
		}
		s.walkOn(c)
		s.Meter.Spend(1)
	}
}

func (s *Searcher) linksWeakly(a, b id) bool {
	x, y := &s.units[a], &s.units[b]
	return a != b && (x[1] == y[1] || x[2] == y[2] || x[3] == y[3] || x[0] == y[0] && s.simple.pass != XPass)
}

// strongUnit returns the first unit by which the pass links two candidates strongly, if any does.
func (s *Searcher) strongUnit(a, b id) (board.Unit, bool) {
	pass := &passes[s.simple.pass]
	for i := pass.firstUnit; i <= pass.lastStrongUnit; i++ {
		if u := s.units[a][i]; u == s.units[b][i] && s.count(u) == 2 {
			return u, true
		}
	}
	return 0, false
}
