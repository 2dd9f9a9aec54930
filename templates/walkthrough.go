package templates

import (
	"encoding/json"
	"fmt"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
)

// Walk is a solution, paused just before one of its steps.
type Walk struct {
	Givens sudoku.Grid
	Steps  []grade.Step
	Number int // of the step, from 1
}

// Step is the step to be taken.
func (w Walk) Step() *grade.Step { return &w.Steps[w.Number-1] }

// StepJSON is the step for the script that draws it.
func (w Walk) StepJSON() (string, error) {
	text, err := json.Marshal(w.Step())
	return string(text), err
}

// Board replays the earlier steps.
func (w Walk) Board() Board {
	board := Board{Givens: w.Givens, Entries: w.Givens, Marked: w.Step().Cells}
	var removed [sudoku.Cells]sudoku.DigitSet
	for _, step := range w.Steps[:w.Number-1] {
		for _, c := range step.Placements {
			board.Entries[c.Cell] = c.Digit
		}
		for _, c := range step.Removals {
			removed[c.Cell] |= c.Digit.Set()
		}
	}
	for c, candidates := range board.Entries.Candidates() {
		board.Candidates[c] = candidates &^ removed[c]
	}
	return board
}

// WalkthroughPage steps through a puzzle's solution. Without steps it waits for the job that finds them.
type WalkthroughPage struct {
	Header
	Puzzle engine.Puzzle
	Walk
}

// NewWalkthroughPage returns the page at the step with this number.
func NewWalkthroughPage(p engine.Puzzle, steps []grade.Step, number int) *WalkthroughPage {
	return &WalkthroughPage{
		Header: Header{Title: puzzleTitle(p) + ", step by step", Canonical: "/puzzles/" + p.ID.String() + "/steps"},
		Puzzle: p,
		Walk:   Walk{Givens: p.Grid, Steps: steps, Number: number},
	}
}

func (*WalkthroughPage) file() string { return "public/walkthrough" }

// StepURL is the address of the step with this number, kept within the solution.
func (p *WalkthroughPage) StepURL(number int) string {
	return fmt.Sprintf("/puzzles/%s/steps?step=%d", p.Puzzle.ID, min(max(number, 1), len(p.Steps)))
}

// Pager leads to the steps before and after. At either end it leads to the step itself.
func (p *WalkthroughPage) Pager() Pager {
	return Pager{Previous: p.StepURL(p.Number - 1), Next: p.StepURL(p.Number + 1)}
}

// Hardest is the number of the step that sets the rating.
func (p *WalkthroughPage) Hardest() int { return hardestStep(p.Steps) }

type listedStep struct {
	grade.Step
	Number int
	Effect string
}

// List is every step, with what it does in a few signs: "r4c7 = 2".
func (p *WalkthroughPage) List() []listedStep {
	list := make([]listedStep, len(p.Steps))
	for i, step := range p.Steps {
		list[i] = listedStep{step, i + 1, fmt.Sprintf("%d removals", len(step.Removals))}
		if len(step.Placements) > 0 {
			list[i].Effect = fmt.Sprintf("%s = %d", step.Placements[0].Cell, step.Placements[0].Digit)
		} else if len(step.Removals) == 1 {
			list[i].Effect = fmt.Sprintf("%s ≠ %d", step.Removals[0].Cell, step.Removals[0].Digit)
		}
	}
	return list
}
