package solve

import (
	"math/bits"
	"math/rand/v2"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// exchangeRounds is enough to bring the mean number of swappable rectangles, a touchy measure of
// bias, within half a percent of where further rounds leave it.
const exchangeRounds = 3

// RandomGrid draws a solved grid. Any of the 6.7×10²¹ can come, with nearly the same chance.
//
// It deals each box's digits to its columns, and then sorts each band's columns into rows, which is
// always possible. That reaches every grid but favours some, so it goes on to make random exchanges
// between lines. Each is as likely as its undoing, which evens the chances out.
func RandomGrid(rng *rand.Rand) sudoku.Grid {
	d := dice{rng: rng}
	var columns [3][9]sudoku.DigitSet // by band
	for stack := range 3 {
		d.dealStack(&columns, stack)
	}
	var g lines
	for band := range columns {
		for row := range 3 {
			d.pickRow(&g[3*band+row], &columns[band], 0, sudoku.AllDigits)
		}
	}
	for range exchangeRounds {
		g = g.transposed()
		for first := range 9 {
			exchange(&g[first], &g[first/3*3+(first+1)%3], sudoku.DigitSet(d.roll(512)))
		}
	}
	var grid sudoku.Grid
	for row := range g {
		copy(grid[9*row:], g[row][:])
	}
	return grid
}

// lines is a grid by rows.
type lines [9][9]sudoku.Digit

func (g *lines) transposed() (t lines) {
	for i := range g {
		for j, digit := range &g[i] {
			t[j][i] = digit
		}
	}
	return t
}

// exchange swaps digits between two rows of a band. Swapping in one column calls for a swap where
// the incoming digit stood, and so on round a cycle; each cycle goes if its lowest digit is chosen.
func exchange(x, y *[9]sudoku.Digit, chosen sudoku.DigitSet) {
	var under [16]sudoku.Digit
	for i, digit := range x {
		under[digit&15] = y[i]
	}
	var swapped sudoku.DigitSet
	for rest := sudoku.AllDigits; rest != 0; {
		first := rest.First()
		cycle := first.Set()
		for digit := under[first&15]; digit != first; digit = under[digit&15] {
			cycle |= digit.Set()
		}
		rest &^= cycle
		swapped |= cycle * (chosen >> (first - 1) & 1)
	}
	for i, digit := range x {
		difference := (digit ^ y[i]) * sudoku.Digit(swapped<<1>>(digit&15)&1)
		x[i] ^= difference
		y[i] ^= difference
	}
}

// dice makes several small draws from each of a generator's numbers.
type dice struct {
	rng      *rand.Rand
	fraction uint64
	bitsLeft int
}

// roll returns a number below n. It leaves 24 bits unused, which keeps any bias below one in 2²⁴.
func (d *dice) roll(n uint) int {
	if d.bitsLeft -= bits.Len(n); d.bitsLeft < 0 {
		d.fraction, d.bitsLeft = d.rng.Uint64(), 40-bits.Len(n)
	}
	var whole uint64
	whole, d.fraction = bits.Mul64(d.fraction, uint64(n))
	return int(whole)
}

// dealStack chooses the digits of each of a stack's columns in each band. Of a column's three digits
// in the top box, some move one column right in the middle box and the rest two; the same number in
// each column. That can be done in 1, 27, 27 and 1 ways for none to three.
func (d *dice) dealStack(columns *[3][9]sudoku.DigitSet, stack int) {
	var digits [9]sudoku.DigitSet
	for i := range digits {
		j := d.roll(uint(i + 1))
		digits[i], digits[j] = digits[j], 1<<i
	}
	movingOne := (d.roll(56) + 26) / 27
	for i, digit := range digits {
		step := 2
		if i%3 < movingOne {
			step = 1
		}
		for band := range columns {
			columns[band][3*stack+(i/3+band*step)%3] |= digit
		}
	}
}

// pickRow takes a different digit from each of a band's columns, from this one on.
func (d *dice) pickRow(row *[9]sudoku.Digit, columns *[9]sudoku.DigitSet, column int, free sudoku.DigitSet) bool {
	if column == len(row) {
		return true
	}
	for options := columns[column] & free; options != 0; {
		second := options & (options - 1)
		digit := [3]sudoku.DigitSet{options, second, second & (second - 1)}[d.roll(uint(options.Len()))]
		digit &= -digit
		if d.pickRow(row, columns, column+1, free&^digit) {
			row[column] = digitOf[digit&511]
			columns[column] &^= digit
			return true
		}
		options &^= digit
	}
	return false
}
