package templates

import (
	"fmt"
	"strings"

	"github.com/sudokudb/sudokudb/engine"
	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/store"
)

// PuzzlePage is an entry of the catalogue, to play and to read about.
type PuzzlePage struct {
	Header
	Puzzle engine.Puzzle
	// Steps is empty while a job works them out.
	Steps     []grade.Step
	Sightings []store.Sighting
	// Runs holds each day on which it was a daily.
	Runs         []engine.Publication
	ShowSolution bool
}

// NewPuzzlePage returns the page with its header set.
func NewPuzzlePage(p engine.Puzzle, steps []grade.Step) *PuzzlePage {
	path := "/puzzles/" + p.ID.String()
	description := fmt.Sprintf("A Sudoku with %d givens", p.Givens)
	if p.Grade != nil {
		description += ", rated " + p.Grade.RatingText()
	}
	return &PuzzlePage{Puzzle: p, Steps: steps, Header: Header{
		Title: puzzleTitle(p), Description: description + ". Play it with hints that teach, or print it.",
		Canonical: path, Image: path + "/preview.png",
	}}
}

func (*PuzzlePage) file() string { return "public/puzzle" }

// puzzleTitle names a puzzle in a heading: "Hard puzzle 4k2m9x".
func puzzleTitle(p engine.Puzzle) string {
	if p.Grade == nil {
		return "Puzzle " + shortID(p)
	}
	return capital(p.Grade.Level()) + " puzzle " + shortID(p)
}

// Player leads on to another puzzle of the level.
func (p *PuzzlePage) Player() Player {
	next := Link{Label: "Another puzzle", URL: "/puzzles/random"}
	if g := p.Puzzle.Grade; g != nil {
		next = Link{Label: "Another " + g.Level().String() + " one", URL: "/puzzles/random?level=" + g.Level().String()}
	}
	return Player{Puzzle: p.Puzzle.Grid, Next: next}
}

// Solution is the grid filled in.
func (p *PuzzlePage) Solution() Figure {
	return Figure{Givens: p.Puzzle.Grid, Filled: p.Puzzle.Solution}
}

// Digits is the puzzle as other sites take it, with 0 for a blank.
func (p *PuzzlePage) Digits() string { return strings.ReplaceAll(p.Puzzle.Grid.String(), ".", "0") }

// Symmetry names the strongest symmetry of the givens.
func (p *PuzzlePage) Symmetry() string { return symmetryTitle(p.Puzzle.Symmetries.Strongest()) }

// HardestStep is the number, from 1, of the step that sets the rating, or 0 without steps.
func (p *PuzzlePage) HardestStep() int { return hardestStep(p.Steps) }

func hardestStep(steps []grade.Step) int {
	number := 0
	for i, step := range steps {
		if number == 0 || step.Rating > steps[number-1].Rating {
			number = i + 1
		}
	}
	return number
}

type techniqueUse struct {
	Technique grade.Technique
	Steps     int
}

// Techniques counts the steps of each technique on the path.
func (p *PuzzlePage) Techniques() []techniqueUse {
	var uses []techniqueUse
	for _, technique := range p.Puzzle.Grade.Techniques.List() {
		use := techniqueUse{Technique: technique}
		for _, step := range p.Steps {
			if step.Technique == technique {
				use.Steps++
			}
		}
		uses = append(uses, use)
	}
	return uses
}

// Chart shows each step's rating along the solution.
func (p *PuzzlePage) Chart() columnChart {
	chart := columnChart{Label: "The rating of each step", Height: 90, Glance: true, Top: 45}
	for i, step := range p.Steps {
		chart.Bars = append(chart.Bars, chartBar{
			Title: fmt.Sprintf("Step %d: %s, %s", i+1, step.Technique.Title(), step.Rating),
			Class: "level-" + step.Rating.Level().String(),
			URL:   fmt.Sprintf("/puzzles/%s/steps?step=%d", p.Puzzle.ID, i+1),
			Value: int64(step.Rating),
		})
	}
	return chart
}
