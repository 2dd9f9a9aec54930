package engine

// stockOrder asks the fill job to keep a number of puzzles that match a filter.
type stockOrder struct {
	// Name is the same from one run to the next, and no other order has it.
	Name   string
	Filter Filter
	Want   int
}
