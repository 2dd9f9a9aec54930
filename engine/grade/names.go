package grade

import (
	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/grade/internal/chain"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// The scale knows skyscrapers, W-wings and the like only as chains of some size. This file gives
// them the names that players use, which changes no rating.

// nameChain returns the technique of a proof in a position.
func nameChain(b *board.Board, p *chain.Proof) Technique {
	switch p.Family {
	case chain.Simple:
		return nameSimpleChain(b, p)
	case chain.Nishio:
		return Nishio
	case chain.Multiple:
		if p.Argument == chain.Cell {
			return CellForcingChain
		}
		return RegionForcingChain
	case chain.Dynamic:
		return DynamicChain
	case chain.Plus:
		return DynamicChainPlus
	default:
		return NestedChain
	}
}

func nameSimpleChain(b *board.Board, p *chain.Proof) Technique {
	if p.Argument == chain.Cycle {
		return [...]Technique{chain.XPass: XCycle, chain.YPass: XYCycle, chain.MixedPass: MixedCycle}[p.Pass]
	}
	technique, _ := namedPart(b, p)
	return technique
}

// namedPart returns the name of a forcing chain, and the links that the name refers to: these begin
// and end with a strong link, so that one of their two ends is true.
func namedPart(b *board.Board, p *chain.Proof) (Technique, []chain.Link) {
	links := p.Branches[0].Links
	if p.Placement == 0 {
		links = links[1 : len(links)-1]
		return nameLinks(b, p.Pass, links), links
	}
	// A chain that places its start removes the start's partner at either end, and so leaves it alone
	// in that unit. Read it the way that has the better name.
	early, late := links[:len(links)-2], links[2:]
	first, second := nameLinks(b, p.Pass, early), nameLinks(b, p.Pass, late)
	if first == ForcingChain || second != ForcingChain && (first == TurbotFish || first == XChain) {
		return second, late
	}
	return first, early
}

func nameLinks(b *board.Board, pass chain.Pass, links []chain.Link) Technique {
	start, end := links[0].From.Candidate, links[len(links)-1].To.Candidate
	pair := b.Digits(start.Cell())
	samePair, insideCells := pair.Len() == 2, true
	for _, l := range links {
		samePair = samePair && b.Digits(l.To.Candidate.Cell()) == pair
		insideCells = insideCells && l.Unit.IsCell() == l.To.On
	}
	switch {
	case start.Digit() != end.Digit() || start == end:
		return ForcingChain
	case samePair:
		return RemotePair
	case pass == chain.XPass && len(links) == 3:
		return nameTurbotFish(b, links)
	case pass == chain.XPass:
		return XChain
	case len(links) == 5 && links[0].Unit.IsCell() && !links[2].Unit.IsCell() && links[4].Unit.IsCell() &&
		b.Digits(end.Cell()) == pair:
		return WWing
	case insideCells:
		return XYChain
	default:
		return ForcingChain
	}
}

// nameTurbotFish tells apart the chains of one digit with two strong links. In a skyscraper they
// are parallel lines, joined by a crossing line. In a kite they are a row and a column, joined in a box.
func nameTurbotFish(b *board.Board, links []chain.Link) Technique {
	first, firstIsLine := strongLine(b, links[0])
	second, secondIsLine := strongLine(b, links[2])
	from, to := links[1].From.Candidate.Cell(), links[1].To.Candidate.Cell()
	switch parallel := first.Kind() == second.Kind(); {
	case !firstIsLine || !secondIsLine:
		return TurbotFish
	case parallel && (from.Column() == to.Column() || from.Row() == to.Row()):
		return Skyscraper
	case !parallel && from.Box() == to.Box():
		return TwoStringKite
	default:
		return TurbotFish
	}
}

// strongLine returns the row or column in which a link of one digit is strong, if there is one.
func strongLine(b *board.Board, l chain.Link) (sudoku.House, bool) {
	from, to := l.From.Candidate.Units(), l.To.Candidate.Units()
	for i := 2; i < len(from); i++ {
		if from[i] == to[i] && board.Count(b.Open[from[i]]) == 2 {
			return from[i].House(), true
		}
	}
	return 0, false
}

// nameInnerPattern returns the technique of a pattern inside a dynamic chain.
func nameInnerPattern(via *chain.Via) Technique {
	if via.Pattern == chain.Intersection && via.Find.Base.First().Kind() != sudoku.BoxKind {
		return Claiming
	}
	return [...]Technique{chain.Intersection: Pointing, chain.HiddenPair: HiddenPair, chain.NakedPair: NakedPair, chain.XWing: XWing}[via.Pattern]
}
