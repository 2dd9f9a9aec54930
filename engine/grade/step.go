package grade

import "github.com/sudokudb/sudokudb/engine/sudoku"

// Explanation is a puzzle's grade and the steps that earn it. If the grade is not exact, the steps
// stop short of the solution.
type Explanation struct {
	Grade
	Steps []Step `json:"steps"`
}

// Step is one deduction. To replay it, make its placements and its removals; placing a digit also
// removes it from the cell's row, column and box, which Removals does not list.
type Step struct {
	Technique Technique `json:"technique"`
	Rating    Rating    `json:"rating"`
	// Text explains the step to a player.
	Text string `json:"text"`
	// Cells, Houses and Candidates are what the step rests on.
	Cells      []sudoku.Cell  `json:"cells"`
	Houses     []sudoku.House `json:"houses"`
	Candidates []Candidate    `json:"candidates"`
	// Chains has one entry for each assumption that a chain technique follows up.
	Chains     []Chain     `json:"chains"`
	Placements []Candidate `json:"placements"`
	Removals   []Candidate `json:"removals"`
}

// Candidate is a digit in a cell.
type Candidate struct {
	Cell  sudoku.Cell  `json:"cell"`
	Digit sudoku.Digit `json:"digit"`
}

// Node is a claim about a candidate: that it is the cell's digit (on), or that it is not (off).
type Node struct {
	Candidate
	On bool `json:"on"`
}

// Chain is what follows from one assumption.
type Chain struct {
	Assumption Node `json:"assumption"`
	// Links come in an order in which each rests only on the assumption and on earlier links.
	Links []Link `json:"links"`
	// Text says the links in words.
	Text string `json:"text"`
}

// Link is one inference of a chain.
type Link struct {
	From Node `json:"from"`
	To   Node `json:"to"`
	// Strong is true where a candidate is on because nothing else is left, and false where a
	// candidate is switched off.
	Strong bool `json:"strong"`
	// House is where the inference holds. It is nil inside one cell, and with Via.
	House *sudoku.House `json:"house,omitempty"`
	// Also lists the earlier claims that the inference needs besides From, in a dynamic chain.
	Also []Node `json:"also,omitempty"`
	// Via names the technique that makes the inference, where it is not a plain link.
	Via *Technique `json:"via,omitempty"`
	// Reason says in words how Via applies. That of a long inner chain is cut short.
	Reason string `json:"reason,omitempty"`
}
