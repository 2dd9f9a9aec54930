package grade

import (
	"slices"
	"testing"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// fitsName checks a step against the textbook shape of its technique. A step that places a digit
// has one more cell, which sees both ends of the pattern.
func (r *replay) fitsName(s *Step) bool {
	var digits sudoku.DigitSet
	for _, c := range s.Candidates {
		digits |= c.Digit.Set()
	}
	pairs, mostAlike := map[sudoku.DigitSet]int{}, 0
	bivalue := 0
	for _, c := range s.Cells {
		if marks := r.marks[c]; marks.Len() == 2 {
			pairs[marks]++
			bivalue, mostAlike = bivalue+1, max(mostAlike, pairs[marks])
		}
	}
	var houses [3]int
	for _, h := range s.Houses {
		houses[h.Kind()]++
	}
	cells := len(s.Cells) - len(s.Placements)
	switch s.Technique {
	case Skyscraper:
		return digits.Len() == 1 && cells == 4 && max(houses[sudoku.RowKind], houses[sudoku.ColumnKind]) >= 2
	case TwoStringKite:
		return digits.Len() == 1 && cells == 4 && houses[sudoku.RowKind] >= 1 && houses[sudoku.ColumnKind] >= 1
	case TurbotFish:
		return digits.Len() == 1 && cells == 4
	case XChain, XCycle:
		return digits.Len() == 1 && (cells >= 6 || s.Technique == XCycle)
	case RemotePair:
		return mostAlike >= 4
	case WWing:
		return digits.Len() == 2 && cells == 4 && mostAlike >= 2
	case XYChain, XYCycle:
		return bivalue >= cells && cells >= 4
	default:
		return true
	}
}

func TestChainsHaveTheirEverydayNames(t *testing.T) {
	var met TechniqueSet
	for _, puzzle := range spread(t) {
		r := newReplay(puzzle)
		e, err := Explain(t.Context(), puzzle, Options{NoEffort: true, Ceiling: 75})
		for i := 0; err == nil && i < len(e.Steps); i++ {
			if !r.fitsName(&e.Steps[i]) {
				t.Errorf("%s: not a %s: %s", puzzle, e.Steps[i].Technique, e.Steps[i].Text)
			}
			err = r.take(&e.Steps[i])
		}
		if err != nil {
			t.Fatal(err)
		}
		met |= e.Techniques
	}
	named := []Technique{Skyscraper, TwoStringKite, TurbotFish, XChain, XCycle, RemotePair, WWing, XYChain, XYCycle}
	if missing := slices.DeleteFunc(named, met.Has); len(missing) > 0 {
		t.Errorf("never met: %v", missing)
	}
}
