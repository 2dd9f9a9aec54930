package anneal

import (
	"math/bits"
	"math/rand/v2"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// The search keeps a full grid with valid boxes, stored by value rather than by cell.
//
// A box holds each value once, so a band of n boxes holds n copies of it, spread over n rows. A
// tally has three bits for each of those rows, holding its copies plus 3, so that the top bit of
// the three says "present". Stacks and their columns have the same.
//
//	bit        15  14-12  11-9  8-6  5-3  2-0
//	row             4      3     2    1    0
//	copies          0      2     1    0    2
//	tally       0  011    101   100  011  101     three rows hold the value
//
// Five copies in one row carry into the next field, or into bit 15, and so still count as one row.
// The cost is what the "present" bits of all tallies fall short of one for each value of each line.
//
// A token is a value that is free to move within its box. Its place is one copy in its row, in the
// low half of a word, and one in its column, in the high half. Swapping two free cells is swapping
// two tokens' places, which changes four tallies: together they fill one 64-bit word.
const (
	emptyTally  = 0o33333
	presentBits = 0o144444
)

// maxDelta is the most by which a swap changes the cost: one in each of two rows and two columns.
const maxDelta = 4

// token holds an index into places above two indexes into tallies: number<<16 | stack<<8 | band.
type token uint32

func (t token) band() uint8    { return uint8(t) }
func (t token) stack() uint8   { return uint8(t >> 8) }
func (t token) number() uint32 { return uint32(t>>16) % maxTokens }

// maxTokens is maxCells rounded up to a power of two.
const maxTokens = 1 << 10

// choice is a token with the partners that it can swap with. The tokens of a box stand in a ring,
// stored twice over, so that each one's partners are the entries that follow it.
type choice struct {
	token    token
	partners uint16
	next     uint16 // where in the ring they start
}

// state has arrays as long as their index types reach, or a power of two long, so that the inner
// loops need no bounds checks.
type state struct {
	tallies    [1 << 8]uint16
	thresholds [1 << 4]uint64 // by delta + maxDelta: a move passes if its chance is below this
	places     [maxTokens]uint32
	choices    [maxTokens]choice
	ring       [2 * maxTokens]token
	moves      [256]move

	movable uint64 // the number of tokens
	random  uint64
	cost    int
	givens  Grid
}

func newState(givens Grid, seed uint64) *state { return &state{givens: givens, random: seed} }

// talliesOf returns the indexes of a value's tallies in the band and the stack of a box.
func (s *state) talliesOf(box int, value uint8) (band, stack uint8) {
	n := s.givens.order
	return uint8(box/n*maxSide) + value - 1, uint8((MaxOrder+box%n)*maxSide) + value - 1
}

func (s *state) placeOf(cellInBox int) uint32 {
	row, column := cellInBox/s.givens.order, cellInBox%s.givens.order
	return 1<<(3*row) | 1<<(16+3*column)
}

// refill gives every box its missing values in random order.
func (s *state) refill(rng *rand.Rand) {
	g := s.givens
	for box := range g.Side() {
		free, missing := s.freeIn(box)
		rng.Shuffle(len(missing), func(i, j int) { missing[i], missing[j] = missing[j], missing[i] })
		for i, cellInBox := range free {
			g.cells[g.cellOf(sudoku.BoxKind, box, cellInBox)] = missing[i]
		}
	}
	s.load(&g)
}

// freeIn lists the free cells of a box, by their position in it, and the values that its givens lack.
func (s *state) freeIn(box int) (free []int, missing []uint8) {
	var given [maxSide + 1]bool
	for i := range s.givens.Side() {
		value := s.givens.cells[s.givens.cellOf(sudoku.BoxKind, box, i)]
		given[value] = true
		if value == 0 {
			free = append(free, i)
		}
	}
	for value := range uint8(s.givens.Side()) {
		if !given[value+1] {
			missing = append(missing, value+1)
		}
	}
	return free, missing
}

// load starts from a full grid whose boxes are valid and hold the givens.
func (s *state) load(full *Grid) {
	s.movable = 0
	for i := range s.tallies {
		s.tallies[i] = emptyTally
	}
	for box := range full.Side() {
		var placeOfValue [maxSide + 1]uint32
		for i := range full.Side() {
			value, at := full.cells[full.cellOf(sudoku.BoxKind, box, i)], s.placeOf(i)
			band, stack := s.talliesOf(box, value)
			s.tallies[band] += uint16(at)
			s.tallies[stack] += uint16(at >> 16)
			placeOfValue[value] = at
		}
		_, missing := s.freeIn(box)
		if len(missing) < 2 {
			continue // a lone free cell is already right, and has no partner
		}
		first, count := uint16(s.movable), uint16(len(missing))
		for i, value := range missing {
			band, stack := s.talliesOf(box, value)
			t, inRing := token(first+uint16(i))<<16|token(stack)<<8|token(band), 2*first+uint16(i)
			s.ring[inRing], s.ring[inRing+count] = t, t
			s.choices[t.number()] = choice{token: t, partners: count - 1, next: inRing + 1}
			s.places[t.number()] = placeOfValue[value]
		}
		s.movable += uint64(count)
	}
	s.cost = 2 * full.size()
	for _, tally := range s.tallies {
		s.cost -= bits.OnesCount16(tally & presentBits)
	}
}

// grid returns the full grid that the state stands for.
func (s *state) grid() Grid {
	g, number := s.givens, 0
	for box := range g.Side() {
		free, missing := s.freeIn(box)
		if len(free) == 1 {
			g.cells[g.cellOf(sudoku.BoxKind, box, free[0])] = missing[0]
			continue
		}
		for _, value := range missing {
			for _, i := range free {
				if s.placeOf(i) == s.places[number] {
					g.cells[g.cellOf(sudoku.BoxKind, box, i)] = value
				}
			}
			number++
		}
	}
	return g
}
