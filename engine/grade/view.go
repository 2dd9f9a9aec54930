package grade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/grade/internal/chain"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// view shows a position of the canonical form as it looks in the puzzle. Its methods take canonical
// cells, digits and houses, and return shown ones, sorted and never nil.
type view struct {
	board     *board.Board
	toCanon   *sudoku.Transform
	digitsOut [10]sudoku.Digit
}

func newView(toCanon sudoku.Transform, b *board.Board) view {
	return view{b, &toCanon, toCanon.Inverse().Digits}
}

// step describes a move that is about to be made.
func (v view) step(m *move) Step {
	placement, removals := m.effect()
	s := Step{
		Technique: m.technique, Rating: m.rating, Chains: []Chain{},
		Placements: []Candidate{}, Removals: v.candidates(removals),
	}
	if placement != 0 {
		s.Placements = append(s.Placements, v.candidate(placement))
	}
	if m.find != nil {
		v.showPattern(&s, m.find)
	} else {
		v.showProof(&s, m.proof)
	}
	return s
}

func (v view) cell(c sudoku.Cell) sudoku.Cell { return v.toCanon.Source(c) }

func (v view) cells(set board.CellSet) []sudoku.Cell {
	cells := []sudoku.Cell{}
	for c := range set.All() {
		cells = append(cells, v.cell(c))
	}
	slices.Sort(cells)
	return cells
}

func (v view) digits(set sudoku.DigitSet) []sudoku.Digit {
	digits := []sudoku.Digit{}
	for d := range set.All() {
		digits = append(digits, v.digitsOut[d])
	}
	slices.Sort(digits)
	return digits
}

func (v view) house(h sudoku.House) sudoku.House {
	first, last := v.cell(board.CellIn(h, 0)), v.cell(board.CellIn(h, 8))
	switch {
	case h.Kind() == sudoku.BoxKind:
		return sudoku.Box(first.Box())
	case first.Row() == last.Row():
		return sudoku.Row(first.Row())
	default:
		return sudoku.Column(first.Column())
	}
}

func (v view) houses(set board.HouseSet) []sudoku.House {
	houses := []sudoku.House{}
	for h := range set.All() {
		houses = append(houses, v.house(h))
	}
	slices.Sort(houses)
	return houses
}

func (v view) candidate(c board.Candidate) Candidate {
	return Candidate{v.cell(c.Cell()), v.digitsOut[c.Digit()]}
}

func (v view) candidates(list []board.Candidate) []Candidate {
	candidates := make([]Candidate, len(list))
	for i, c := range list {
		candidates[i] = v.candidate(c)
	}
	slices.SortFunc(candidates, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(a.Cell, b.Cell), cmp.Compare(a.Digit, b.Digit))
	})
	return slices.Compact(candidates)
}

func (v view) node(n chain.Node) Node { return Node{v.candidate(n.Candidate), n.On} }

// String says the claim in words: "r4c7 is 3" or "r4c7 is not 3".
func (n Node) String() string {
	if n.On {
		return fmt.Sprintf("%s is %d", n.Cell, n.Digit)
	}
	return fmt.Sprintf("%s is not %d", n.Cell, n.Digit)
}

// join writes a list as "a, b and c".
func join[T any](items []T, conjunction string) string {
	var text strings.Builder
	for i, item := range items {
		if i == len(items)-1 && i > 0 {
			text.WriteString(" " + conjunction + " ")
		} else if i > 0 {
			text.WriteString(", ")
		}
		fmt.Fprint(&text, item)
	}
	return text.String()
}

// outcome says what a step does, as the end of a sentence: "r1c2 and r1c5 cannot be 4".
func outcome(s *Step) string {
	if len(s.Placements) > 0 {
		return Node{s.Placements[0], true}.String()
	}
	var lost [sudoku.Cells]sudoku.DigitSet
	var order []sudoku.DigitSet
	for _, c := range s.Removals {
		lost[c.Cell] |= c.Digit.Set()
	}
	cells := map[sudoku.DigitSet][]sudoku.Cell{}
	for c, digits := range lost {
		if digits != 0 {
			if cells[digits] == nil {
				order = append(order, digits)
			}
			cells[digits] = append(cells[digits], sudoku.Cell(c))
		}
	}
	parts := make([]string, len(order))
	for i, digits := range order {
		parts[i] = join(cells[digits], "and") + " cannot be " + join(slices.Collect(digits.All()), "or")
	}
	return strings.Join(parts, "; ")
}
