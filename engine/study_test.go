package engine

import (
	"testing"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store/storetest"
)

func TestEverySpecimenShowsItsTechnique(t *testing.T) {
	for _, technique := range grade.AllTechniques()[:len(specimens)] {
		example, err := specimenOf(t.Context(), technique)
		if err != nil || example == nil || example.Steps[len(example.Steps)-1].Technique != technique {
			t.Errorf("%s has no example: %v", technique, err)
		}
	}
}

func TestAnExampleComesFromTheCatalogueIfItHasOne(t *testing.T) {
	e := New(storetest.New(t), Config{})
	g := sudoku.MustParse(specimens[grade.Jellyfish])
	graded, err := grade.Rate(t.Context(), g, grade.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := e.Add(t.Context(), "specimens", []NewPuzzle{{g, &graded}}); err != nil {
		t.Fatal(err)
	}
	for technique, want := range map[grade.Technique]int{grade.Jellyfish: 1, grade.Nishio: 0} {
		study, err := e.Study(t.Context(), technique)
		if err != nil {
			t.Fatal(err)
		}
		if len(study.Practice) != want || (study.Example.Entry != nil) != (want > 0) {
			t.Errorf("%s: %d to practise on, and the example's entry is %v", technique, len(study.Practice), study.Example.Entry)
		}
	}
}
