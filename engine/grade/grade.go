// Package grade rates puzzles on the scale of Nicolas Juillerat's Sudoku Explainer 1.2.1, and
// explains their solutions step by step.
//
// A puzzle is solved as a person would: thirty families of techniques are tried from the easiest
// on, one step is taken, and the search starts again. The rating is that of the hardest step. The
// path is always found on the canonical form, so isomorphs get the same grade.
package grade

// Version rises whenever a puzzle's grade could change, so that stored grades can be renewed.
const Version = 1

// Work is counted in steps of the search, so a budget ends at the same place on every machine.
const (
	// QuickBudget is some 50 ms of work: for a web request, or a first pass over a backlog.
	QuickBudget = 1_500_000
	// DefaultBudget is a few minutes of work, many times what the hardest known puzzles take.
	DefaultBudget = 5_000_000_000
)

// Options bound the work of grading. The zero value grades in full.
type Options struct {
	// Budget is the most work to do, or 0 for DefaultBudget. When it ends, the grade is a lower bound.
	Budget int64
	// Ceiling, unless 0, ends the work with a lower bound as soon as the rating is surely higher.
	Ceiling Rating
	// NoEffort leaves Effort at 0.
	NoEffort bool
}

// Grade says how hard a puzzle is.
type Grade struct {
	// Rating is that of the hardest step.
	Rating Rating `json:"rating"`
	// Exact is false if the work ended early. Rating is then a lower bound, Techniques covers the
	// steps that were found, and Hardest may be the family that was being searched.
	Exact bool `json:"rating_exact"`
	// Hardest is the technique of the first step that has the puzzle's rating.
	Hardest Technique `json:"hardest"`
	// Techniques holds the technique of every step.
	Techniques TechniqueSet `json:"techniques"`
	// Effort is how long people take, relative to a typical puzzle.
	Effort float64 `json:"effort"`
}

// Level returns the band of the rating.
func (g Grade) Level() Level { return g.Rating.Level() }

// RatingText returns the rating as it is shown: "7.2", or "9.5+" for a lower bound.
func (g Grade) RatingText() string {
	if g.Exact {
		return g.Rating.String()
	}
	return g.Rating.String() + "+"
}
