package format_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/sudokudb/sudokudb/engine/format"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func ExampleRead() {
	file := strings.NewReader(`level;puzzle
easy;93....72...8..7..1.7....3..75..8.....6.2.9.7.....5..62..1....4.6..3..2...23....97
hard;4,30021E+78
`)
	err := format.Read(file, format.Options{Name: "list.csv"}, func(r *format.Record) error {
		if r.Refusal != nil {
			fmt.Printf("%s: %.43s\n", r.Place(), r.Refusal.Reason)
		} else {
			fmt.Printf("%s: %s (%s)\n", r.Place(), r.Grid, r.Note)
		}
		return nil
	})
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// list.csv:2: 93....72...8..7..1.7....3..75..8.....6.2.9.7.....5..62..1....4.6..3..2...23....97 (level: easy)
	// list.csv:3: a spreadsheet stored the puzzle as a number
}

func ExampleWriter() {
	w := format.NewWriter(os.Stdout, format.SDM, "")
	err := w.Write(&format.Entry{Puzzle: sudoku.MustParse("93....72...8..7..1.7....3..75..8.....6.2.9.7.....5..62..1....4.6..3..2...23....97")})
	if err == nil {
		err = w.Close()
	}
	if err != nil {
		fmt.Println(err)
	}
	// Output: 930000720008007001070000300750080000060209070000050062001000040600300200023000097
}
