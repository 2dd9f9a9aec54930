package canon_test

import (
	"fmt"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func ExampleOf() {
	g := sudoku.MustParse("6.....972.85.1.........9......531....426....3...........1..7..6...2..8..8.4....5.")
	form := canon.Of(g)
	fmt.Println(form.Grid)
	fmt.Println(canon.IDOf(form.Grid), form.Automorphisms, form.Transform.Apply(g) == form.Grid)
	// Output:
	// ...............123..1.45..6.......7.....382..7946.......6.2..9..3.85....8.......4
	// ys340avby924hjtt 1 true
}
