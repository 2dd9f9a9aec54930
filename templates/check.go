package templates

import (
	"fmt"
	"slices"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/solve"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// CheckPage is the form for pasting a grid, and what was found out about one.
type CheckPage struct {
	Header
	Text   string
	Lookup *engine.Lookup // nil until a grid has been read
}

func (*CheckPage) file() string { return "public/check" }

// Verdict says whether the grid is a proper puzzle.
func (p *CheckPage) Verdict() Notice {
	switch l := p.Lookup; {
	case len(l.Clashes) > 0:
		return Notice{Failure, "Not a proper puzzle: its givens clash."}
	case l.Verdict == solve.None:
		return Notice{Failure, "Not a proper puzzle: no givens clash, yet it has no solution."}
	case l.Verdict == solve.Multiple:
		cells := l.Differences()
		first := cells[0]
		return Notice{Failure, fmt.Sprintf("Not a proper puzzle: it has more than one solution. The two shown differ in %d cells; %s can be %d or %d.",
			len(cells), first, l.Solutions[0][first], l.Solutions[1][first])}
	case l.Grade == nil:
		return Notice{Info, "This is a correctly finished grid, with nothing left to solve."}
	default:
		return Notice{Success, "A proper puzzle: it has exactly one solution."}
	}
}

// FirstClashes is as many clashes as are worth reading.
func (p *CheckPage) FirstClashes() []sudoku.Clash {
	return p.Lookup.Clashes[:min(len(p.Lookup.Clashes), 12)]
}

type captioned struct {
	Figure
	Caption string
}

// Figures shows the grid with what is wrong with it marked.
func (p *CheckPage) Figures() []captioned {
	l := p.Lookup
	if l.Verdict == solve.Multiple {
		return []captioned{
			{Figure{Givens: l.Grid, Filled: l.Solutions[0], Marked: l.Differences()}, "One solution"},
			{Figure{Givens: l.Grid, Filled: l.Solutions[1], Marked: l.Differences()}, "Another"},
		}
	}
	var marked []sudoku.Cell
	for _, clash := range l.Clashes {
		marked = append(marked, clash.First, clash.Second)
	}
	slices.Sort(marked)
	return []captioned{{Figure{Givens: l.Grid, Marked: slices.Compact(marked)}, "Your grid"}}
}

type comparison struct {
	engine.Match
	Yours, Theirs Figure
}

// Comparisons sets the grid beside its own entry, and then beside each that is one given away.
func (p *CheckPage) Comparisons() []comparison {
	matches := p.Lookup.Near
	if p.Lookup.Match != nil {
		matches = slices.Concat([]engine.Match{*p.Lookup.Match}, matches)
	}
	comparisons := make([]comparison, len(matches))
	for i, m := range matches {
		c := comparison{m, Figure{Givens: p.Lookup.Grid}, Figure{Givens: m.Puzzle.Grid}}
		if m.Misprint != nil {
			back := m.Transform.Inverse()
			c.Yours.Marked, c.Theirs.Marked = []sudoku.Cell{m.Misprint.Cell}, []sudoku.Cell{back.Source(m.Misprint.Cell)}
		}
		comparisons[i] = c
	}
	return comparisons
}
