package grade

import (
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine/grade/internal/chain"
)

// chain shows a branch link by link.
func (v view) chain(branch chain.Branch) Chain {
	shown := Chain{Assumption: v.node(branch.Assumption), Links: []Link{}}
	var text strings.Builder
	text.WriteString("If " + shown.Assumption.String())
	last := shown.Assumption
	for i, l := range inTellingOrder(branch) {
		link := v.link(l)
		switch follows := link.From == last || slices.Contains(link.Also, last); {
		case i == 0:
			text.WriteString(", then ")
		case follows && last.On:
			text.WriteString(". Then ")
		case follows:
			text.WriteString(", so ")
		case link.Strong || link.Via != nil:
			text.WriteString(". Now ")
		default:
			text.WriteString(". As " + link.From.String() + ", ")
		}
		text.WriteString(link.To.String())
		if link.Strong {
			text.WriteString(v.strongNote(l.Unit))
		} else if link.Via != nil {
			text.WriteString(" (" + viaNote(*link.Via) + ")")
		}
		shown.Links, last = append(shown.Links, link), link.To
	}
	if len(shown.Links) == 0 {
		text.WriteString(", there is nothing to show")
	}
	shown.Text = text.String() + "."
	return shown
}

// inTellingOrder follows each line of reasoning to its end, where the search took them in turns.
func inTellingOrder(branch chain.Branch) []chain.Link {
	untold := make(map[chain.Node]chain.Link, len(branch.Links))
	for _, l := range branch.Links {
		if _, repeats := untold[l.To]; repeats || l.To == branch.Assumption {
			return branch.Links // a cycle, which is one line already
		}
		untold[l.To] = l
	}
	ordered := make([]chain.Link, 0, len(branch.Links))
	var tell func(chain.Node)
	tell = func(n chain.Node) {
		l, ok := untold[n]
		if !ok {
			return
		}
		delete(untold, n)
		for _, parent := range l.Also {
			tell(parent)
		}
		tell(l.From)
		ordered = append(ordered, l)
	}
	for _, l := range slices.Backward(branch.Links) {
		tell(l.To)
	}
	return ordered
}

func (v view) link(l chain.Link) Link {
	link := Link{From: v.node(l.From), To: v.node(l.To), Strong: l.To.On}
	for _, n := range l.Also {
		link.Also = append(link.Also, v.node(n))
	}
	if l.Via == nil {
		if !l.Unit.IsCell() {
			link.House = new(v.house(l.Unit.House()))
		}
		return link
	}
	v.board = l.Via.Position
	inner := move{find: l.Via.Find, proof: l.Via.Inner}
	if inner.find != nil {
		inner.technique = nameInnerPattern(l.Via)
	} else {
		inner.technique = nameChain(v.board, inner.proof)
	}
	step := v.step(&inner)
	if inner.proof != nil {
		step.Text = v.proofText(&step, inner.proof, true)
	}
	link.Via, link.Reason = new(inner.technique), shorten(step.Text)
	return link
}

// viaNote names a technique inside a sentence: "by an X-wing".
func viaNote(t Technique) string {
	title := t.Title()
	switch {
	case t == Pointing || t == Claiming:
		return "by " + t.String()
	case title[0] == 'X':
		return "by an " + title
	case t == WWing:
		return "by a " + title
	default:
		return "by a " + strings.ToLower(title)
	}
}

// shorten cuts whole sentences out of the middle of a long text, and keeps its conclusion.
func shorten(text string) string {
	if len(text) <= longestReason {
		return text
	}
	const gap, tail = " … ", 200
	head, end := text[:longestReason-tail-len(gap)], text[len(text)-tail:]
	if _, whole, ok := strings.Cut(end, ". "); ok {
		end = whole
	}
	return head[:strings.LastIndex(head, ". ")+1] + gap + end
}
