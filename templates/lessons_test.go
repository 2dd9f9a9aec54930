package templates

import (
	"slices"
	"testing"

	"github.com/sudokudb/sudokudb/engine/grade"
)

func TestEveryTechniqueHasOneLesson(t *testing.T) {
	var taught []grade.Technique
	for _, l := range lessons() {
		taught = append(taught, l.Technique)
	}
	slices.Sort(taught)
	if !slices.Equal(taught, grade.AllTechniques()) {
		t.Errorf("the lessons teach %v, want %v", taught, grade.AllTechniques())
	}
}
