package chain

import (
	"slices"

	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
)

// walk is the scale's own search for simple chains: breadth first from one node, each node keeping
// the first path that reaches it.
type walk struct {
	queue   []node
	reached [2 * maxCandidates]arrival
	stamp   uint32
	path    []node
}

type arrival struct {
	stamp uint32 // of the walk that made it
	from  node
	links uint16
}

// walkFrom visits the nodes up to so many links from the start, or until it reaches the goal.
func (s *Searcher) walkFrom(start, goal node, links int) {
	w, pass := &s.simple.walk, &passes[s.simple.pass]
	if w.stamp++; w.stamp == 0 {
		clear(w.reached[:])
		w.stamp++
	}
	w.queue = append(w.queue[:0], start)
	w.reached[start] = arrival{stamp: w.stamp}
	for i := 0; i < len(w.queue) && (goal == start || w.reached[goal].stamp != w.stamp); i++ {
		from := w.queue[i]
		next := arrival{w.stamp, from, w.reached[from].links + 1}
		if int(next.links) > links {
			break
		}
		c := from.id()
		if from.isOn() {
			for _, u := range s.units[c][pass.firstUnit:] {
				for _, other := range s.membersOf(u) {
					if other != c {
						w.visit(other.off(), next)
					}
				}
			}
			continue
		}
		for _, u := range s.units[c][pass.firstUnit : pass.lastStrongUnit+1] {
			if rest := s.tallies[u] - c.tally(); rest.count() == 1 {
				w.visit(rest.last().on(), next)
			}
		}
	}
	s.Meter.Spend(len(w.queue))
}

func (w *walk) visit(n node, by arrival) {
	if w.reached[n].stamp != w.stamp {
		w.reached[n] = by
		w.queue = append(w.queue, n)
	}
}

// pathTo returns the nodes from the start of the last walk to one that it reached.
func (w *walk) pathTo(end node) []node {
	length := int(w.reached[end].links) + 1
	w.path = slices.Grow(w.path[:0], length+2)[:length]
	for i := length - 1; i >= 0; i-- {
		w.path[i], end = end, w.reached[end].from
	}
	return w.path
}

// simplePath rebuilds a find's nodes. The last is the start again, in one state or the other.
func (s *Searcher) simplePath(f find) []node {
	s.simple.pass = Pass(f.cost.rank())
	if f.argument == ForcingChain {
		s.walkFrom(f.conclusion.negate(), f.conclusion, f.cost.size())
		return s.simple.pathTo(f.conclusion)
	}
	start := id(f.subject).on()
	s.walkFrom(start, f.lastOn, f.cost.size())
	return append(s.simple.pathTo(f.lastOn), f.lastOff, start)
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
