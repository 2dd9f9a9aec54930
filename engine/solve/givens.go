package solve

import "github.com/sudokudb/sudokudb/engine/sudoku"

// givens indexes a puzzle without a clash, to tell at a glance that a given is spare.
type givens struct {
	grid   sudoku.Grid
	count  int
	filled cellSet
	places [16]cellSet         // by digit
	digits [32]sudoku.DigitSet // by house
}

var housesOf = func() (table [sudoku.Cells][3]sudoku.House) {
	for c := range sudoku.Cell(sudoku.Cells) {
		table[c] = c.Houses()
	}
	return table
}()

func (g *givens) reset(puzzle *sudoku.Grid) {
	*g = givens{}
	for c, digit := range puzzle {
		if digit != 0 {
			g.add(sudoku.Cell(c), digit)
		}
	}
}

func (g *givens) add(c sudoku.Cell, digit sudoku.Digit) {
	g.grid[c] = digit
	g.count++
	g.flip(c, digit)
}

func (g *givens) remove(c sudoku.Cell) {
	g.flip(c, g.grid[c])
	g.grid[c] = 0
	g.count--
}

func (g *givens) flip(c sudoku.Cell, digit sudoku.Digit) {
	cell, set, houses := onlyCell[c], digit.Set(), &housesOf[c]
	g.filled = g.filled.xor(cell)
	g.places[digit&15] = g.places[digit&15].xor(cell)
	g.digits[houses[0]&31] ^= set
	g.digits[houses[1]&31] ^= set
	g.digits[houses[2]&31] ^= set
}

// force reports whether the givens make a digit a naked or a hidden single in a blank cell.
func (g *givens) force(c sudoku.Cell, digit sudoku.Digit) bool {
	houses := &housesOf[c]
	if g.digits[houses[0]&31]|g.digits[houses[1]&31]|g.digits[houses[2]&31]|digit.Set() == sudoku.AllDigits {
		return true
	}
	elsewhere := peers[c].without(g.filled)
	for rest := g.places[digit&15]; !rest.empty(); rest = rest.rest() {
		elsewhere = elsewhere.without(peers[rest.first()&127])
	}
	return elsewhere.and(houseCells[houses[2]]).empty() ||
		elsewhere.and(houseCells[houses[0]]).empty() ||
		elsewhere.and(houseCells[houses[1]]).empty()
}

// forceAnyGiven reports whether some given is a single of the others.
func (g *givens) forceAnyGiven() bool {
	for rest := g.filled; !rest.empty(); rest = rest.rest() {
		c := sudoku.Cell(rest.first())
		digit := g.grid[c]
		g.remove(c)
		forced := g.force(c, digit)
		if g.add(c, digit); forced {
			return true
		}
	}
	return false
}
