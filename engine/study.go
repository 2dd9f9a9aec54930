package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/sudokudb/sudokudb/engine/canon"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Study is what the catalogue has for learning a technique.
type Study struct {
	// Example is nil if none is at hand.
	Example *Example
	// Practice holds the easiest puzzles that use the technique.
	Practice []Puzzle
	// CutShort is true if the search for them ran out of time, so that there may be others.
	CutShort bool
}

// Example is a puzzle's solution, up to and including the first use of a technique.
type Example struct {
	Grid  sudoku.Grid
	Steps []grade.Step
	// Entry is nil if the puzzle is not from the catalogue.
	Entry *canon.ID
}

const practicePuzzles = 5

// Study finds a worked example of a technique, and other puzzles to practise it on. Where the
// catalogue has no example yet, a specimen stands in.
func (e *Engine) Study(ctx context.Context, technique grade.Technique) (Study, error) {
	page, err := e.Browse(ctx, Query{Filter: Filter{Technique: &technique}, Sort: ByRating, Limit: practicePuzzles + 1})
	if err != nil {
		return Study{}, err
	}
	// The example is the first match. It is offered for practice only if there is little else.
	study := Study{Practice: page.Puzzles[max(0, len(page.Puzzles)-practicePuzzles):], CutShort: page.Onward != ""}
	if len(page.Puzzles) > 0 {
		p := page.Puzzles[0]
		explanation, err := e.Steps(ctx, p)
		if err != nil && !errors.Is(err, ErrStepsPending) {
			return Study{}, err
		}
		if study.Example = exampleOf(technique, p.Grid, explanation.Steps); study.Example != nil {
			study.Example.Entry = &p.ID
			return study, nil
		}
	}
	study.Example, err = specimenOf(ctx, technique)
	return study, err
}

func exampleOf(technique grade.Technique, g sudoku.Grid, steps []grade.Step) *Example {
	i := slices.IndexFunc(steps, func(step grade.Step) bool { return step.Technique == technique })
	if i < 0 {
		return nil
	}
	return &Example{Grid: g, Steps: steps[:i+1]}
}

func specimenOf(ctx context.Context, technique grade.Technique) (*Example, error) {
	if int(technique) >= len(specimens) || specimens[technique] == "" {
		return nil, nil //nolint:nilnil // a page does without its example
	}
	g := sudoku.MustParse(specimens[technique])
	explanation, err := grade.Explain(ctx, g, grade.Options{Budget: grade.QuickBudget, NoEffort: true})
	return exampleOf(technique, g, explanation.Steps), err
}
