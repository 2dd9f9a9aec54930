// Package board holds a puzzle's candidates in the form that the grader's techniques search.
package board

import (
	"math/bits"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Board is a position: the candidates that are left, seen from each of the 324 units.
//
// Every unit has nine bits. A candidate is in four units, and is removed from all four at once.
//
//	unit                            bit 8 ... bit 0
//	0 to 80      a cell             digit 9 ... digit 1
//	81 to 161    a row, a digit     column 9 ... column 1
//	162 to 242   a column, a digit  row 9 ... row 1
//	243 to 323   a box, a digit     its last cell ... its first
//
// A unit that is settled by a placed digit is 0.
type Board struct {
	Open [Units]uint16
	// Empty has a bit for each of a house's cells that holds no digit yet.
	Empty [sudoku.Houses]uint16
	// Left counts the empty cells.
	Left int
	// NearlyFull holds the houses with one empty cell.
	NearlyFull HouseSet
	// MayHaveSingle holds at least the houses where some digit has one position. A search that
	// finds none there may take the house out.
	MayHaveSingle HouseSet
}

// Reset starts from all that a grid without a clash allows.
func (b *Board) Reset(g *sudoku.Grid) {
	*b = Board{MayHaveSingle: 1<<sudoku.Houses - 1}
	for c, digits := range g.Candidates() {
		if g[c] != 0 {
			continue
		}
		b.Left++
		b.Open[c] = uint16(digits)
		box, row, column := seats[c][0], seats[c][1], seats[c][2]
		b.Empty[box.house] |= box.bit
		b.Empty[row.house] |= row.bit
		b.Empty[column.house] |= column.bit
		for ; digits != 0; digits &= digits - 1 {
			b.Open[HouseUnit(box.house, digits.First())] |= box.bit
			b.Open[HouseUnit(row.house, digits.First())] |= row.bit
			b.Open[HouseUnit(column.house, digits.First())] |= column.bit
		}
	}
	for h, empty := range b.Empty {
		b.NearlyFull |= isSingle(empty) << h
	}
}

// Digits returns a cell's candidates.
func (b *Board) Digits(c sudoku.Cell) sudoku.DigitSet { return sudoku.DigitSet(b.Open[c]) }

// Positions returns the positions in a house of digits 1 to 9.
func (b *Board) Positions(h sudoku.House) *[9]uint16 {
	return (*[9]uint16)(b.Open[HouseUnit(h, 1):])
}

// Has reports whether the candidate is still possible.
func (b *Board) Has(c Candidate) bool { return b.Digits(c.Cell()).Has(c.Digit()) }

// Remove rules a candidate out.
func (b *Board) Remove(c Candidate) { b.remove(c.Cell(), c.Digit()) }

func (b *Board) remove(c sudoku.Cell, d sudoku.Digit) {
	b.Open[c] &^= uint16(d.Set())
	for i := range 3 {
		seat := &seats[c][i]
		positions := &b.Open[HouseUnit(seat.house, d)]
		*positions &^= seat.bit
		b.MayHaveSingle |= isSingle(*positions) << (seat.house & 31)
	}
}

// Place fills a cell, and removes the digit from its peers.
func (b *Board) Place(candidate Candidate) {
	c, d := candidate.Cell(), candidate.Digit()
	for rest := b.Digits(c); rest != 0; rest &= rest - 1 {
		b.remove(c, rest.First())
	}
	for _, seat := range &seats[c] {
		for rest := b.Open[HouseUnit(seat.house, d)]; rest != 0; rest &= rest - 1 {
			b.remove(CellIn(seat.house, First(rest)), d)
		}
		b.Empty[seat.house] &^= seat.bit
		b.NearlyFull = b.NearlyFull&^(1<<seat.house) | isSingle(b.Empty[seat.house])<<seat.house
	}
	b.Left--
}

// Count is the number of bits in a unit's nine.
func Count(mask uint16) int { return int(counts[mask&511]) }

// First returns the lowest bit's place in a mask that is not 0.
func First(mask uint16) int { return bits.TrailingZeros32(uint32(mask) | 1<<16) }

func isSingle(mask uint16) HouseSet { return HouseSet(singles[mask&511]) }

// Tables beat the processor's own count, which portable Go guards with a test for each use.
var counts, singles = func() (counts, singles [512]uint8) {
	for mask := range counts {
		counts[mask] = uint8(bits.OnesCount(uint(mask)))
	}
	for bit := range 9 {
		singles[1<<bit] = 1
	}
	return counts, singles
}()
