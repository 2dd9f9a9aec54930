package chain

import (
	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/grade/internal/pattern"
)

// From family Plus on, a dynamic branch that runs dry turns to other techniques, on the candidates
// that it has left. The first that finds anything adds all its removals as off nodes, and the branch
// goes on. Such a node's parents are the branch's removals that made the technique possible. Four
// patterns come first; they add nothing to the size beyond their nodes. Then come the inner chains
// of nested.go.

// Pattern is a technique that dynamic chains of family Plus and above use inside a branch.
type Pattern uint8

// The patterns, in the order that they are tried. Here the hidden pair comes before the naked pair.
const (
	Intersection Pattern = iota
	HiddenPair
	NakedPair
	XWing
	patterns
)

func (p Pattern) search(finder *pattern.Finder) {
	switch p {
	case Intersection:
		finder.Pointing()
		finder.Claiming()
	case HiddenPair:
		finder.HiddenSet(2)
	case NakedPair:
		finder.NakedSet(2)
	case XWing:
		finder.Fish(2)
	}
}

// cause is a pattern or an inner chain that a branch has used.
type cause struct {
	parents, reliedOn span
	// stall is the number of entries that the branch had.
	stall   int
	pattern Pattern

	// The rest describes an inner chain. For a pattern, size is 0.
	size       int
	family     Family
	conclusion Node
	identity   uint64
}

// span is a part of one of a branch's lists.
type span struct{ start, end int }

func (p span) of(list []uint16) []uint16 { return list[p.start:p.end] }

// advance is the memory for pushing one branch on.
type advance struct {
	reduced board.Board
	finder  pattern.Finder
	growing *branch
	// next is the cause that is being put together.
	next    cause
	inner   *Searcher
	counted []uint64
	// onPattern is usePattern as a value, made once.
	onPattern func(*pattern.Find)
}

// pushOn alternates techniques and propagation until neither yields more.
func (s *Searcher) pushOn(b *branch) {
	if s.onPattern == nil {
		s.onPattern = s.usePattern
	}
	s.reduced, s.growing = *s.position, b
	s.finder.Board, s.finder.Each = &s.reduced, s.onPattern
	for applied := 0; !b.clashed && !s.Meter.Spent(); {
		s.reduce(b.entries[applied:])
		applied = len(b.entries)
		for p := Intersection; p < patterns && len(b.entries) == applied; p++ {
			s.next = cause{stall: applied, pattern: p}
			p.search(&s.finder)
			s.Meter.Spend(30)
		}
		if len(b.entries) == applied && s.family > Plus {
			s.useInnerChains(b)
		}
		if len(b.entries) == applied {
			return
		}
		s.propagate(b, applied)
	}
}

// reduce removes the candidates that are off. A cell that is on still counts as empty.
func (s *Searcher) reduce(entries []entry) {
	for _, e := range entries {
		if !e.node.isOn() {
			s.reduced.Remove(s.candidates[e.node.id()])
		}
	}
}

func (s *Searcher) usePattern(f *pattern.Find) {
	b := s.growing
	s.beginCause(b)
	if s.next.pattern == NakedPair {
		for c := range f.Cells.All() {
			s.relyOn(b, board.Unit(c), 0)
		}
	} else {
		for h := range f.Base.All() {
			for d := range f.Digits.All() {
				s.relyOn(b, board.HouseUnit(h, d), f.Cover)
			}
		}
	}
	s.endCause(b, f.Removals)
}

func (s *Searcher) beginCause(b *branch) {
	s.next.parents.start, s.next.reliedOn.start = len(b.parents), len(b.reliedOn)
}

// relyOn makes parents of the branch's removals from a unit, except those in the given houses.
func (s *Searcher) relyOn(b *branch, u board.Unit, except board.HouseSet) {
	b.reliedOn = append(b.reliedOn, u)
	if board.Count(s.reduced.Open[u]) == s.count(u) {
		return
	}
	for _, c := range s.membersOf(u) {
		candidate := s.candidates[c]
		if !s.reduced.Has(candidate) && board.HousesOf(candidate.Cell())&except == 0 {
			b.parents = append(b.parents, uint16(b.places[c].index()))
		}
	}
}

// endCause switches off those of the removals that are new. The scale ignores a find that owes
// nothing to the branch.
func (s *Searcher) endCause(b *branch, removals []board.Candidate) {
	s.next.parents.end, s.next.reliedOn.end = len(b.parents), len(b.reliedOn)
	if s.next.parents.start == s.next.parents.end {
		return
	}
	before := len(b.entries)
	for _, candidate := range removals {
		if c := s.ids[candidate]; b.places[c] == 0 {
			b.add(entry{node: c.off(), from: b.parents[s.next.parents.start], why: uint16(firstCause + len(b.causes))})
		}
	}
	if len(b.entries) > before {
		b.causes = append(b.causes, s.next)
	}
}
