package sudoku

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf8"
)

// FewestGivens is the least that any puzzle with one solution has (McGuire, Tugemann and
// Civario, 2012).
const FewestGivens = 17

// Grid holds the digit of each cell in reading order. Every function that takes one assumes
// digits from 0 to 9, which Parse guarantees.
type Grid [Cells]Digit

// Parse reads exactly 81 cells: 1 to 9, and "." or "0" for a blank. It does not look for clashes.
func Parse(text string) (Grid, error) {
	var g Grid
	if count := utf8.RuneCountInString(text); count != Cells {
		return g, fmt.Errorf("%d cells, need %d", count, Cells)
	}
	for i, r := range text {
		switch {
		case r >= '0' && r <= '9':
			g[i] = Digit(r - '0')
		case r != '.':
			return Grid{}, fmt.Errorf("character %q at position %d (%s) is not a digit or a blank", r, i+1, Cell(i))
		}
	}
	return g, nil
}

// MustParse is Parse for text that is known to be right. It panics on an error.
func MustParse(text string) Grid {
	g, err := Parse(text)
	if err != nil {
		panic("sudoku: " + err.Error())
	}
	return g
}

// Append adds the grid's 81 characters to dst, with "." for a blank.
func (g *Grid) Append(dst []byte) []byte {
	const ones = 0x0101010101010101
	dst = slices.Grow(dst, Cells)[:len(dst)+Cells]
	text := (*[Cells]byte)(dst[len(dst)-Cells:])
	for i := 0; i < Cells-1; i += 8 {
		d := (*[8]Digit)(g[i:])
		eight := uint64(d[0]) | uint64(d[1])<<8 | uint64(d[2])<<16 | uint64(d[3])<<24 |
			uint64(d[4])<<32 | uint64(d[5])<<40 | uint64(d[6])<<48 | uint64(d[7])<<56
		given := (eight + 15*ones) >> 4 & ones
		binary.LittleEndian.PutUint64(text[i:], eight+'.'*ones+('0'-'.')*given)
	}
	text[Cells-1] = ".123456789??????"[g[Cells-1]&15]
	return dst
}

func (g Grid) String() string { return string(g.Append(make([]byte, 0, Cells))) }

// MarshalText gives the grid's 81 characters.
func (g Grid) MarshalText() ([]byte, error) { return g.Append(nil), nil }

// UnmarshalText reads what Parse reads.
func (g *Grid) UnmarshalText(text []byte) (err error) {
	*g, err = Parse(string(text))
	return err
}

// Givens counts the cells that are not blank.
func (g *Grid) Givens() int {
	count := 0
	for _, d := range g {
		if d != 0 {
			count++
		}
	}
	return count
}

// Candidates returns, for each blank cell, the digits that none of its houses holds.
func (g *Grid) Candidates() [Cells]DigitSet {
	var used [Houses]DigitSet
	for c, d := range g {
		for _, h := range housesOf[c] {
			used[h] |= d.Set()
		}
	}
	var candidates [Cells]DigitSet
	for c, d := range g {
		if h := housesOf[c]; d == 0 {
			candidates[c] = AllDigits &^ (used[h[0]] | used[h[1]] | used[h[2]])
		}
	}
	return candidates
}

var housesOf = func() (table [Cells][3]House) {
	for c := range Cell(Cells) {
		table[c] = c.Houses()
	}
	return table
}()
