package chain

import (
	"context"
	"math"
	"slices"

	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/grade/internal/pattern"
)

// Proof is a chain step.
type Proof struct {
	Family   Family
	Argument Argument
	// Pass is that of a simple chain.
	Pass Pass
	// Size counts the nodes as the scale does.
	Size int
	// Rating is in tenths.
	Rating uint8
	// Unit is the subject of a cell or region argument.
	Unit board.Unit
	// Clash is the candidate that a contradiction finds both on and off.
	Clash board.Candidate
	// Placement is the candidate that is true, or 0 if the step only removes. Except for a cycle it
	// removes one candidate, even if the same reasoning would remove others.
	Placement board.Candidate
	Removals  []board.Candidate
	Branches  []Branch
}

// Node is a candidate in a state.
type Node struct {
	Candidate board.Candidate
	On        bool
}

// Branch is the part of an assumption's consequences that a proof needs, parents first.
type Branch struct {
	Assumption Node
	Links      []Link
}

// Link derives a node.
type Link struct {
	From, To Node
	// Also holds the node's other parents.
	Also []Node
	// Unit is where the link holds, unless it has a Via.
	Unit board.Unit
	Via  *Via
}

// Via is a pattern or an inner chain that makes a link. Only a detailed proof has Find or Inner.
type Via struct {
	Pattern Pattern
	Find    *pattern.Find
	Inner   *Proof
	// Position is the branch's candidates at the time.
	Position *board.Board
}

func (s *Searcher) export(n node) Node { return Node{s.candidates[n.id()], n.isOn()} }

// prove fills in a proof, reusing its memory.
func (s *Searcher) prove(p *Proof, f find, withLinks bool) {
	*p = Proof{
		Family: s.family, Argument: f.argument, Size: f.cost.size(), Rating: s.rating(f),
		Removals: p.Removals[:0], Branches: p.Branches[:0],
	}
	if conclusion := s.export(f.conclusion); conclusion.On {
		p.Placement = conclusion.Candidate
	} else if f.argument != Cycle {
		p.Removals = append(p.Removals, conclusion.Candidate)
	}
	switch {
	case s.family == Simple:
		s.proveSimple(p, f)
	case withLinks:
		s.proveBranches(p, f)
	}
}

func (p *Proof) addBranch(assumption Node) *Branch {
	p.Branches = slices.Grow(p.Branches, 1)[:len(p.Branches)+1]
	added := &p.Branches[len(p.Branches)-1]
	added.Assumption, added.Links = assumption, added.Links[:0]
	return added
}

func (s *Searcher) proveSimple(p *Proof, f find) {
	path := s.simplePath(f)
	p.Pass = s.simple.pass
	if f.argument == Cycle {
		p.Removals = s.cycleRemovals(p.Removals, path)
	}
	only := p.addBranch(s.export(path[0]))
	for i, to := range path[1:] {
		unit := s.sharedUnit(path[i].id(), to.id())
		if to.isOn() {
			unit, _ = s.strongUnit(path[i].id(), to.id())
		}
		only.Links = append(only.Links, Link{From: s.export(path[i]), To: s.export(to), Unit: unit})
	}
}

func (s *Searcher) proveBranches(p *Proof, f find) {
	endings := s.endingsOf(nil, f)
	if f.argument == Contradiction {
		p.Clash = s.candidates[endings[0].branch.at(endings[0].index).node.id()]
		s.proveBranch(p, endings...)
		return
	}
	if f.argument != Double {
		p.Unit = board.Unit(f.subject)
	}
	for _, end := range endings {
		s.proveBranch(p, end)
	}
}

// proveBranch adds the links that lead to some endings of one branch.
func (s *Searcher) proveBranch(p *Proof, endings ...ending) {
	b := endings[0].branch
	var needed []uint16
	for _, end := range endings {
		needed = append(needed, s.ancestorsOf(b, end.index)...)
	}
	slices.Sort(needed)
	added := p.addBranch(s.export(b.entries[0].node))
	var stall *board.Board
	lastStall := 0
	for _, index := range slices.Compact(needed)[1:] {
		e := b.at(int(index))
		from := b.entries[e.from].node
		l := Link{From: s.export(from), To: s.export(e.node)}
		switch {
		case e.why == weakLink:
			l.Unit = s.sharedUnit(from.id(), e.node.id())
		case e.why < board.Units:
			l.Unit = board.Unit(e.why)
			for _, other := range s.membersOf(l.Unit) {
				if other != from.id() && other != e.node.id() {
					l.Also = append(l.Also, s.export(other.off()))
				}
			}
		default:
			c := &b.causes[e.why-firstCause]
			for _, parent := range c.parents.of(b.parents) {
				if n := s.export(b.entries[parent].node); n != l.From && !slices.Contains(l.Also, n) {
					l.Also = append(l.Also, n)
				}
			}
			l.Via = &Via{Pattern: c.pattern}
			if s.Detailed {
				if c.stall != lastStall {
					stall, lastStall = s.revisit(b, c), c.stall
				}
				s.detail(l.Via, c, l.To.Candidate)
				l.Via.Position = stall
			}
		}
		added.Links = append(added.Links, l)
	}
}

// revisit returns a branch to where it met a cause, and repeats any inner search. Branches keep no
// inner proofs, so that a rating does not pay for them; nor does this count against the budget.
func (s *Searcher) revisit(b *branch, c *cause) *board.Board {
	s.reduced = *s.position
	s.reduce(b.entries[:c.stall])
	if c.size > 0 {
		var free Meter
		free.Reset(context.Background(), math.MaxInt64)
		s.loadInner(&free).search(c.family, true)
	}
	position := s.reduced
	return &position
}

// detail finds again the cause of a removal, in the position that was last revisited.
func (s *Searcher) detail(via *Via, c *cause, removal board.Candidate) {
	if c.size > 0 {
		conclusion := s.inner.ids[c.conclusion.Candidate].off()
		if c.conclusion.On {
			conclusion = conclusion.negate()
		}
		via.Inner = new(Proof)
		s.inner.prove(via.Inner, s.inner.finds[conclusion], true)
		return
	}
	c.pattern.search(&pattern.Finder{Board: &s.reduced, Each: func(f *pattern.Find) {
		if via.Find == nil && slices.Contains(f.Removals, removal) {
			via.Find = &pattern.Find{Shape: f.Shape, Removals: []board.Candidate{removal}}
		}
	}})
}

// StandsIn reports whether a later position still has every candidate of the proof's branches.
func (p *Proof) StandsIn(b *board.Board) bool {
	for _, branch := range p.Branches {
		gone := func(l Link) bool { return !b.Has(l.To.Candidate) }
		if !b.Has(branch.Assumption.Candidate) || slices.ContainsFunc(branch.Links, gone) {
			return false
		}
	}
	return true
}
