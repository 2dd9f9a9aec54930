package solve

import (
	"math/bits"
	"math/rand/v2"

	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// RandomGrid draws a solved grid. Any of them can come.
func RandomGrid(rng *rand.Rand) sudoku.Grid {
	for {
		b := newBoard(&sudoku.Grid{})
		for {
			if _, ok := b.propagate(); !ok {
				break
			}
			band := 0
			for band < 3 && b.open[band] == 0 {
				band++
			}
			if band == 3 {
				return sudoku.RandomTransform(rng).Apply(b.grid())
			}
			cell, d := bits.TrailingZeros32(b.open[band]), rng.IntN(9)
			for b.planes[band][d]>>cell&1 == 0 {
				d = rng.IntN(9)
			}
			b.planes[band][d] &^= bandPeers[cell]
		}
	}
}
