package generate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sudokudb/sudokudb/engine/generate"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

func ExampleNew() {
	order := generate.Order{Technique: new(grade.XWing), Symmetry: sudoku.Rotate180, MinGivens: 28, MaxGivens: 28}
	g, err := generate.New(order, generate.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	p, err := g.Next(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Grid.Givens(), p.Grade.Rating, p.Grade.Level(), p.Grade.Hardest)
	// Output: 28 3.2 hard x-wing
}

func ExampleOrder_Validate() {
	fmt.Println(generate.Order{MaxGivens: 16}.Validate())
	// Output: no puzzle has 16 givens or fewer: one solution takes at least 17
}
