package grade

import (
	"fmt"
	"slices"

	"github.com/sudokudb/sudokudb/engine/grade/internal/board"
	"github.com/sudokudb/sudokudb/engine/grade/internal/pattern"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// showPattern fills in what a pattern rests on, and its sentence.
func (v view) showPattern(s *Step, f *pattern.Find) {
	cells := f.Cells.Or(f.Special).Or(f.SetCells)
	var candidates []board.Candidate
	if f.Placement != 0 && cells.IsEmpty() {
		cells, candidates = cells.With(f.Placement.Cell()), append(candidates, f.Placement)
	}
	digits := f.Digits | f.Extras | f.SetDigits
	if s.Technique == XYWing || s.Technique == XYZWing || s.Technique == AlignedPairExclusion || s.Technique == AlignedTripletExclusion {
		digits = sudoku.AllDigits
	}
	for c := range cells.All() {
		for d := range (v.board.Digits(c) & digits).All() {
			if candidate := board.CandidateAt(c, d); !slices.Contains(f.Removals, candidate) {
				candidates = append(candidates, candidate)
			}
		}
	}
	s.Cells, s.Candidates = v.cells(cells), v.candidates(candidates)
	s.Houses = slices.Concat(v.houses(f.Base), v.houses(f.Cover), v.houses(f.Target))
	if s.Houses == nil {
		s.Houses = []sudoku.House{}
	}
	s.Text = v.patternText(s, f)
}

func (v view) patternText(s *Step, f *pattern.Find) string {
	digits, cells := join(v.digits(f.Digits), "and"), join(v.cells(f.Cells), "and")
	base, cover := join(v.houses(f.Base), "and"), join(v.houses(f.Cover), "and")
	var placed Candidate
	if f.Placement != 0 {
		placed = v.candidate(f.Placement)
	}
	var reason string
	switch s.Technique {
	case HiddenSingle:
		if f.Variant == pattern.LastCell {
			return fmt.Sprintf("%s is the last empty cell of %s, so it is %d.", placed.Cell, base, placed.Digit)
		}
		return fmt.Sprintf("In %s, %d can go only in %s.", base, placed.Digit, placed.Cell)
	case NakedSingle:
		return fmt.Sprintf("Every other digit is ruled out for %s, so it is %d.", placed.Cell, placed.Digit)
	case DirectPointing:
		return fmt.Sprintf("In %s, %s can go only in %s. So in %s it must stay out of %s, which leaves only %s.",
			base, digits, cover, join(v.houses(f.Target), "and"), cover, placed.Cell)
	case DirectHiddenPair, DirectHiddenTriplet:
		return fmt.Sprintf("In %s, the digits %s can go only in %s, so they fill those cells. That leaves only %s for %d.",
			base, digits, cells, placed.Cell, placed.Digit)
	case Pointing, Claiming:
		reason = fmt.Sprintf("In %s, %s can go only in %s, which rules it out of the rest of %s.", base, digits, join(v.cells(f.Cells), "or"), cover)
	case NakedPair, NakedTriplet, NakedQuad:
		reason = fmt.Sprintf("%s can hold only %s, so they use up those digits in %s.", cells, digits, base)
	case HiddenPair, HiddenTriplet, HiddenQuad:
		reason = fmt.Sprintf("In %s, the digits %s can go only in %s, so they fill those cells.", base, digits, cells)
	case XWing, Swordfish, Jellyfish:
		reason = fmt.Sprintf("In %s, the digit %s can go only in %s. Each %s supplies the %s of a different %s, which leaves none for their other cells.",
			linesText(v.houses(f.Base)), digits, linesText(v.houses(f.Cover)), v.house(f.Base.First()).Kind(), digits, v.house(f.Cover.First()).Kind())
	case XYWing, XYZWing:
		reason = v.wingText(f)
	case UniqueRectangle, UniqueLoop:
		reason = fmt.Sprintf("If %s held only %s, the two could be swapped, and the puzzle would have two solutions. %s",
			cells, digits, v.extrasText(f))
	case BUG:
		reason = fmt.Sprintf("But for %s in %s, every empty cell would have two candidates and every digit two places in each house, "+
			"and such a grid never has just one solution. %s", join(v.digits(f.Extras), "and"), join(v.cells(f.Special), "and"), v.extrasText(f))
	default:
		reason = v.alignedText(f)
	}
	return reason + " So " + outcome(s) + "."
}

// linesText names parallel lines: "rows 2 and 7".
func linesText(lines []sudoku.House) string {
	numbers := make([]int, len(lines))
	for i, line := range lines {
		numbers[i] = line.Index() + 1
	}
	return lines[0].Kind().String() + "s " + join(numbers, "and")
}

func (v view) wingText(f *pattern.Find) string {
	var cases []string
	pivot := f.Special.First()
	z := join(v.digits(f.Digits), "")
	for wing := range f.Cells.All() {
		other := join(v.digits(v.board.Digits(wing)&^f.Digits), "")
		cases = append(cases, fmt.Sprintf("If it is %s, then %s is %s.", other, v.cell(wing), z))
	}
	slices.Sort(cases)
	holders := f.Cells
	if v.board.Digits(pivot)&f.Digits != 0 {
		holders = holders.With(pivot)
	}
	return fmt.Sprintf("%s is %s. %s %s Either way one of %s is %s, and no cell that sees them all can be.",
		v.cell(pivot), join(v.digits(v.board.Digits(pivot)), "or"), cases[0], cases[1], join(v.cells(holders), "and"), z)
}

// extrasText draws the conclusion of a unique loop or a BUG: one of the extras is true.
func (v view) extrasText(f *pattern.Find) string {
	special, extras := join(v.cells(f.Special), "or"), join(v.digits(f.Extras), "or")
	base, set, setCells := join(v.houses(f.Base), ""), join(v.digits(f.SetDigits), "and"), join(v.cells(f.SetCells), "and")
	switch f.Variant {
	case pattern.Type1:
		return fmt.Sprintf("Therefore %s is %s (type 1).", special, extras)
	case pattern.Type2:
		return fmt.Sprintf("Therefore %s is %s, and no cell that sees them all can be (type 2).", special, extras)
	case pattern.Type3Naked:
		return fmt.Sprintf("Therefore %s is %s, and together with %s that cell uses up %s in %s (type 3).", special, extras, setCells, set, base)
	case pattern.Type3Hidden:
		return fmt.Sprintf("Therefore %s is %s. In %s, the digits %s can then go only in the other of the two and in %s, so they fill those cells (type 3).",
			special, extras, base, set, setCells)
	default:
		return fmt.Sprintf("Therefore %s is %s. The other of the two is %s, which has no other place in %s (type 4).", special, extras, set, base)
	}
}

func (v view) alignedText(f *pattern.Find) string {
	var removed []string
	for _, c := range v.candidates(f.Removals) {
		removed = append(removed, Node{c, true}.String())
	}
	var excluders []string
	for c := range f.Cells.All() {
		excluders = append(excluders, fmt.Sprintf("%s (%s)", v.cell(c), join(v.digits(v.board.Digits(c)), "or")))
	}
	slices.Sort(excluders)
	return fmt.Sprintf("Try each way to fill %s. Every way in which %s either repeats a digit in a house or leaves nothing for a cell that sees them all: %s.",
		join(v.cells(f.Special), "and"), join(removed, "or"), join(excluders, "or"))
}
