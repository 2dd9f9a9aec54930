package anneal_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sudokudb/sudokudb/engine/anneal"
)

func ExampleLewis() {
	givens, err := anneal.Parse("1 0 0 0  0 0 1 2  0 1 0 3  4 0 0 0")
	if err != nil {
		log.Fatal(err)
	}
	result, err := anneal.Lewis(context.Background(), givens, anneal.Options{Seed: 1, MaxMoves: 1_000_000})
	fmt.Println(result.Solved, result.Grid, err)
	// Output: true 1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1 <nil>
}

func ExampleSolutions() {
	ctx := context.Background()
	instance, err := anneal.Recipe{Order: 4, Fixed: 0.2}.Instance(ctx, 1)
	if err != nil {
		log.Fatal(err)
	}
	solutions, err := anneal.Solutions(ctx, instance, 2)
	fmt.Println("several solutions:", len(solutions) == 2, err)
	// Output: several solutions: true <nil>
}
