package sweep_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sudokudb/sudokudb/engine/anneal"
	"github.com/sudokudb/sudokudb/engine/anneal/sweep"
)

func ExampleDesign_Run() {
	design := sweep.Design{
		Recipe:    anneal.Recipe{Order: 3, Fixed: 0.6},
		Instances: 4, RunsEach: 2, MaxMoves: sweep.PaperMoves(3), Seed: 1,
	}
	point, err := design.Run(context.Background(), 1, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(point.Solved, "of", point.Runs())
	// Output: 8 of 8
}
