package pattern

import "github.com/sudokudb/sudokudb/engine/grade/internal/board"

// Hidden sets, naked sets and fish are one idea: of nine masks, n together have only n bits.

// lockedSet is a choice of masks, and their union.
type lockedSet struct{ chosen, union uint16 }

// lockedRoom is room for the sets of any ordinary house.
type lockedRoom [8]lockedSet

// lockedSets appends each choice of size masks, of two or more bits each, whose union has size
// bits. They come in the scale's subset order, which is that of chosen as a number.
func lockedSets(dst []lockedSet, masks *[9]uint16, size int) []lockedSet {
	fits := &fitting[size]
	fit := func(i int) uint16 { return uint16(fits[masks[i]&511]) << i }
	eligible := fit(0) | fit(1) | fit(2) | fit(3) | fit(4) | fit(5) | fit(6) | fit(7) | fit(8)
	if board.Count(eligible) < size {
		return dst
	}
	return extend(dst, masks, eligible, lockedSet{}, size, size)
}

// extend appends each way to add missing eligible masks to a set so that its union has size bits.
func extend(dst []lockedSet, masks *[9]uint16, eligible uint16, set lockedSet, missing, size int) []lockedSet {
	var below uint16
	for ; eligible != 0; eligible &= eligible - 1 {
		bit := eligible & -eligible
		larger := lockedSet{set.chosen | bit, set.union | masks[board.First(bit)]}
		switch count := board.Count(larger.union); {
		case count > size:
		case missing == 1:
			if count == size {
				dst = append(dst, larger)
			}
		case board.Count(below) >= missing-1:
			dst = extend(dst, masks, below, larger, missing-1, size)
		}
		below |= bit
	}
	return dst
}

// fitting is 1 for a size and a mask with from two to that many bits.
var fitting = func() (table [5][512]uint8) {
	for mask := range uint16(512) {
		for size := board.Count(mask); size >= 2 && size < len(table); size++ {
			table[size][mask] = 1
		}
	}
	return table
}()
