package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/grade/internal/chain"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

const (
	// mostLinksRetold is the longest proof that a step's own text follows link by link.
	mostLinksRetold = 16
	// longestReason bounds the text of an inner chain, in bytes. A branch meets each candidate
	// once, so with this a step's size is bounded however deep its chains are nested.
	longestReason = 1200
)

// TellsChains reports whether the step's chains are short enough for Text to follow them to the end.
// If not, the reader needs each chain's own text as well.
func (s *Step) TellsChains() bool {
	links := 0
	for _, c := range s.Chains {
		links += len(c.Links)
	}
	return links <= mostLinksRetold
}

// showProof fills in a chain step's links, what they rest on, and its sentences.
func (v view) showProof(s *Step, p *chain.Proof) {
	var cells board.CellSet
	var houses board.HouseSet
	var candidates []board.Candidate
	for _, branch := range p.Branches {
		s.Chains = append(s.Chains, v.chain(branch))
		candidates = append(candidates, branch.Assumption.Candidate)
		for _, l := range branch.Links {
			candidates = append(candidates, l.To.Candidate)
			if l.To.On && !l.Unit.IsCell() {
				houses |= 1 << v.strongHouse(s.Technique, l)
			}
		}
	}
	if p.Argument == chain.Region {
		houses |= 1 << p.Unit.House()
	}
	if p.Argument != chain.Double {
		slices.SortFunc(s.Chains, func(a, b Chain) int { return strings.Compare(a.Assumption.String(), b.Assumption.String()) })
	}
	candidates = slices.DeleteFunc(candidates, func(c board.Candidate) bool { return slices.Contains(p.Removals, c) })
	for _, c := range candidates {
		cells = cells.With(c.Cell())
	}
	s.Cells, s.Houses, s.Candidates = v.cells(cells), v.houses(houses), v.candidates(candidates)
	s.Text = v.proofText(s, p, s.TellsChains())
}

// proofText argues a chain step. Unless it is to retell the chains, it only says where they end.
func (v view) proofText(s *Step, p *chain.Proof, retell bool) string {
	var told string
	if retell {
		for _, c := range s.Chains {
			told += c.Text + " "
		}
	}
	assumption := s.Chains[0].Assumption
	switch p.Argument {
	case chain.ForcingChain:
		if text := v.namedChainText(s, p); text != "" {
			return text
		}
		if !retell {
			told = fmt.Sprintf("If %s, a chain of %d links leads to the opposite. ", assumption, len(s.Chains[0].Links))
		}
		return told + "The assumption defeats itself, so " + outcome(s) + "."
	case chain.Cycle:
		if !retell {
			told = fmt.Sprintf("If %s, a chain of %d links leads back to the same. ", assumption, len(s.Chains[0].Links))
		}
		return told + "The loop also runs backwards with every claim reversed, so one of its two readings is true. " +
			"A candidate that is ruled out by both must go: " + outcome(s) + "."
	case chain.Contradiction:
		if !retell {
			told = fmt.Sprintf("Suppose that %s, and follow the chain. ", assumption)
		}
		clash := v.candidate(p.Clash)
		return fmt.Sprintf("%sNow %s both is and is not %d, which is impossible. So %s.", told, clash.Cell, clash.Digit, outcome(s))
	}
	if !retell {
		told = fmt.Sprintf("Follow the chain from each of these %d cases. ", len(s.Chains))
	}
	return v.casesText(s, p) + " " + told + "In every case, " + outcome(s) + "."
}

// casesText says why one of an argument's assumptions is true.
func (v view) casesText(s *Step, p *chain.Proof) string {
	first := s.Chains[0].Assumption
	var cells []sudoku.Cell
	var digits []sudoku.Digit
	for _, c := range s.Chains {
		cells, digits = append(cells, c.Assumption.Cell), append(digits, c.Assumption.Digit)
	}
	switch p.Argument {
	case chain.Cell:
		return fmt.Sprintf("%s is %s.", first.Cell, join(digits, "or"))
	case chain.Region:
		return fmt.Sprintf("In %s, %d goes in %s.", v.house(p.Unit.House()), first.Digit, join(cells, "or"))
	default:
		return fmt.Sprintf("Either %s or it is not.", first)
	}
}

// namedChainText explains a chain that has an everyday name by its shape, and is empty for others.
func (v view) namedChainText(s *Step, p *chain.Proof) string {
	technique, links := namedPart(v.board, p)
	start, end := v.candidate(links[0].From.Candidate), v.candidate(links[len(links)-1].To.Candidate)
	var reason string
	switch technique {
	case ForcingChain:
		return ""
	case Skyscraper, TwoStringKite, TurbotFish:
		reason = fmt.Sprintf("%s %s %s and %s see each other, so they are not both %d.", v.pairText(technique, links[0]), v.pairText(technique, links[2]),
			v.cell(links[1].From.Candidate.Cell()), v.cell(links[1].To.Candidate.Cell()), start.Digit)
	case WWing:
		other := v.candidate(links[0].To.Candidate).Digit
		reason = fmt.Sprintf("%s and %s are each %d or %d. %s Each of those sees one of the pair, so the pair are not both %d.",
			start.Cell, end.Cell, min(start.Digit, other), max(start.Digit, other), v.pairText(technique, links[2]), other)
	case RemotePair:
		cells := []sudoku.Cell{start.Cell}
		for _, l := range links {
			cells = append(cells, v.cell(l.To.Candidate.Cell()))
		}
		reason = fmt.Sprintf("%s are each %s, and each sees the next, so the two digits alternate along them.",
			join(slices.Compact(cells), "and"), join(v.digits(v.board.Digits(links[0].From.Candidate.Cell())), "or"))
	default:
		reason = v.chain(chain.Branch{Assumption: links[0].From, Links: links}).Text
	}
	text := fmt.Sprintf("%s Therefore %s or %s is %d.", reason, start.Cell, end.Cell, start.Digit)
	if p.Placement == 0 {
		return fmt.Sprintf("%s %s sees both, so it cannot be %d.", text, s.Removals[0].Cell, start.Digit)
	}
	// The start is an end of the named part. Its partner in the remaining strong link sees both ends.
	all := p.Branches[0].Links
	last := all[0]
	if links[0].From == last.From {
		last = all[len(all)-1]
	}
	partner := last.To.Candidate
	if partner == p.Placement {
		partner = last.From.Candidate
	}
	return fmt.Sprintf("%s %s sees both, so it cannot be %d. So %s%s.", text, v.cell(partner.Cell()), start.Digit, outcome(s), v.strongNote(last.Unit))
}

// strongHouse returns where a strong link holds. The search finds it in a box first, but skyscrapers
// and kites are known by their lines.
func (v view) strongHouse(t Technique, l chain.Link) sudoku.House {
	if t == Skyscraper || t == TwoStringKite {
		if line, ok := strongLine(v.board, l); ok {
			return line
		}
	}
	return l.Unit.House()
}

// pairText says a strong link of one digit.
func (v view) pairText(t Technique, l chain.Link) string {
	house := v.strongHouse(t, l)
	from, to := v.candidate(l.From.Candidate), v.candidate(l.To.Candidate)
	return fmt.Sprintf("In %s, %d goes in %s or %s.", v.house(house), from.Digit, min(from.Cell, to.Cell), max(from.Cell, to.Cell))
}

func (v view) strongNote(u board.Unit) string {
	if u.IsCell() {
		return " (its last candidate)"
	}
	return fmt.Sprintf(" (the last place in %s)", v.house(u.House()))
}
