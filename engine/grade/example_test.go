package grade_test

import (
	"context"
	"fmt"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func ExampleRate() {
	puzzle := sudoku.MustParse(".....5..3.6.1..57.1....4....46...........96..3....1.57....9.4..58.....3..73.....1")
	g, _ := grade.Rate(context.Background(), puzzle, grade.Options{})
	fmt.Println(g.Rating, g.Level(), g.Hardest)
	// Output: 3.8 hard swordfish
}

func ExampleExplain() {
	puzzle := sudoku.MustParse("...47.9....426..1....9..8...286.3.4...........69....3..4..2......1..9..22..84.7..")
	e, _ := grade.Explain(context.Background(), puzzle, grade.Options{})
	for _, step := range e.Steps {
		if step.Technique == grade.XWing {
			fmt.Println(step.Text)
		}
	}
	// Output: In columns 3 and 8, the digit 7 can go only in rows 3 and 5. Each column supplies the 7 of a different row, which leaves none for their other cells. So r3c1, r3c2, r5c1, r5c2, r5c4 and r5c9 cannot be 7.
}
