package effort

import (
	"math/bits"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// A blank's digit can come to light in four ways: as a single in its row, its column or its box
// (the order of sudoku.Cell.Houses), or as the last candidate of the cell.
const (
	inCell = 3
	ways   = 4
)

// habits says how readily a player notices each kind of single, relative to one another.
type habits struct {
	box, line, cell int32
	// insight is the same for anything beyond singles, which is always there to be found.
	insight int32
	// sameDigit multiplies the weight of singles of the digit just placed: people scan by digit.
	sameDigit int32
}

// rival is a wrong candidate. It hides four singles, one of each way: its own cell's, and those of
// the cells where its digit belongs in its row, column and box. Filling any of the same four cells
// strikes it out.
type rival [ways]sudoku.Cell

const (
	maxRivals  = 8 * sudoku.Cells
	rivalWords = (maxRivals + 63) / 64
	cellSlots  = 128 // a power of two, which spares the bounds checks
)

type rivalSet [rivalWords]uint64

// cellSet holds cell c in bit c%64 of word c/64.
type cellSet [2]uint64

// puzzle is what stays the same through every play.
type puzzle struct {
	habits
	notice  [ways]int32
	twins   [sudoku.Cells]cellSet // the cells with the same digit
	rivals  []rival
	strikes [sudoku.Cells]rivalSet // the rivals that go when a cell is filled
	start   position
}

type position struct {
	standing rivalSet
	hiding   [cellSlots][ways]uint8 // how many rivals hide each single
	weight   [cellSlots]int32       // notice, summed over the ways in which the cell is a single
	total    int32                  // weight, summed over the blanks
	open     cellSet                // the blanks with any weight
	inView   cellSet                // those of them with the digit just placed
	viewed   int32                  // weight, summed over those
	filled   [sudoku.Cells]bool
	blanks   int
}

func (p *puzzle) set(givens, solution *sudoku.Grid, h habits) {
	p.habits, p.notice = h, [ways]int32{h.line, h.line, h.box, h.cell}
	var home [sudoku.Houses][10]sudoku.Cell
	var cellsOf [10]cellSet
	for cell := range sudoku.Cell(sudoku.Cells) {
		cellsOf[solution[cell]][cell/64] |= 1 << (cell % 64)
		for _, house := range cell.Houses() {
			home[house][solution[cell]] = cell
		}
	}
	for i, candidates := range givens.Candidates() {
		cell := sudoku.Cell(i)
		houses := cell.Houses()
		p.twins[cell] = cellsOf[solution[cell]]
		for digit := range (candidates &^ solution[cell].Set()).All() {
			r := rival{home[houses[0]][digit], home[houses[1]][digit], home[houses[2]][digit], inCell: cell}
			word, bit := len(p.rivals)/64, uint64(1)<<(len(p.rivals)%64)
			p.rivals = append(p.rivals, r)
			p.start.standing[word] |= bit
			for way, hidden := range r {
				p.start.hiding[hidden][way]++
				p.strikes[hidden][word] |= bit
			}
		}
	}
	for cell := range sudoku.Cell(sudoku.Cells) {
		if p.start.filled[cell] = givens[cell] != 0; givens[cell] == 0 {
			p.start.blanks++
			for way := range ways {
				p.start.hiding[cell][way]++
				p.start.uncover(cell, way, p.notice[way])
			}
		}
	}
}

// uncover takes one rival off a single, and opens it if that was the last. A branch here would be
// mispredicted half the time.
func (s *position) uncover(cell sudoku.Cell, way int, notice int32) {
	cell %= cellSlots
	left := s.hiding[cell][way] - 1
	s.hiding[cell][way] = left
	opened := (int32(left) - 1) >> 31
	s.weight[cell] += notice & opened
	s.total += notice & opened
	s.open[cell/64] |= uint64(opened&1) << (cell % 64)
}

func (p *puzzle) fill(s *position, cell sudoku.Cell) {
	for word := range (len(p.rivals) + 63) / 64 {
		struck := s.standing[word] & p.strikes[cell][word]
		s.standing[word] &^= struck
		for ; struck != 0; struck &= struck - 1 {
			r := &p.rivals[word*64+bits.TrailingZeros64(struck)]
			s.uncover(r[0], 0, p.notice[0])
			s.uncover(r[1], 1, p.notice[1])
			s.uncover(r[2], 2, p.notice[2])
			s.uncover(r[3], 3, p.notice[3])
		}
	}
	s.total -= s.weight[cell]
	s.open[cell/64] &^= 1 << (cell % 64)
	s.filled[cell] = true
	s.blanks--

	s.inView, s.viewed = cellSet{s.open[0] & p.twins[cell][0], s.open[1] & p.twins[cell][1]}, 0
	for half, cells := range s.inView {
		for ; cells != 0; cells &= cells - 1 {
			s.viewed += s.weight[half*64+bits.TrailingZeros64(cells)]
		}
	}
}

// noticeable is the weight of all the open singles, as the player sees them now.
func (p *puzzle) noticeable(s *position) int32 { return s.total + (p.sameDigit-1)*s.viewed }

// next returns the cell that the player fills: an open single, the more noticeable the likelier,
// or failing that the blank that is nearest to being one.
func (p *puzzle) next(s *position, random uint32) sudoku.Cell {
	among, left := s.open, int32(uint64(random)*uint64(p.noticeable(s))>>32)
	if left >= s.total && s.viewed > 0 {
		among, left = s.inView, (left-s.total)%s.viewed
	}
	for half, open := range among {
		for ; open != 0; open &= open - 1 {
			cell := half*64 + bits.TrailingZeros64(open)
			if left -= s.weight[cell]; left < 0 {
				return sudoku.Cell(cell)
			}
		}
	}
	nearest, fewest := 0, maxRivals
	for i := range sudoku.Cells {
		cell := (i + int(random>>8)) % sudoku.Cells
		h := &s.hiding[cell]
		if count := int(h[0] + h[1] + h[2] + h[3]); !s.filled[cell] && count < fewest {
			nearest, fewest = cell, count
		}
	}
	return sudoku.Cell(nearest)
}

// plays is how many solving orders are averaged. More would add time, and little accuracy.
const plays = 16

// search returns the looking that the puzzle takes: at each step, the blanks to look through over
// the singles open, counted in singles in a box. It is all integers until the last division.
func search(givens, solution *sudoku.Grid, h habits) float64 {
	const scale = 1 << 10
	p := puzzle{rivals: make([]rival, 0, maxRivals)}
	p.set(givens, solution, h)
	var sum, random uint64
	for range plays {
		for s := p.start; s.blanks > 0; {
			sum += uint64(int32(s.blanks) * h.box * scale / (p.noticeable(&s) + h.insight))
			random = random*6364136223846793005 + 1442695040888963407 // Knuth's MMIX generator
			p.fill(&s, p.next(&s, uint32(random>>32)))
		}
	}
	return float64(sum) / (plays * scale)
}
