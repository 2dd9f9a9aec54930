package engine

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

const maxRuleGivens = sudoku.Cells - 1

// Rule says which puzzles may run on a weekday. A zero field sets no limit, and ranges include their ends.
type Rule struct {
	Level     *grade.Level     `json:"level,omitempty"`
	MinRating grade.Rating     `json:"min_rating,omitempty"`
	MaxRating grade.Rating     `json:"max_rating,omitempty"`
	MinEffort float64          `json:"min_effort,omitempty"`
	MaxEffort float64          `json:"max_effort,omitempty"`
	MinGivens int              `json:"min_givens,omitempty"`
	MaxGivens int              `json:"max_givens,omitempty"`
	Symmetry  *sudoku.Symmetry `json:"symmetry,omitempty"`
	// Sources names sources, of which one will do.
	Sources []string `json:"sources,omitempty"`
}

// ratings is the range that the level and the rating limits leave.
func (r *Rule) ratings() (lowest, highest grade.Rating) {
	lowest, highest = grade.MinRating, grade.MaxRating
	if r.Level != nil {
		lowest, highest = r.Level.Range()
	}
	return max(lowest, r.MinRating), min(highest, cmp.Or(r.MaxRating, highest))
}

func (r *Rule) efforts() (least, most int16) {
	return storedEffort(r.MinEffort), storedEffort(cmp.Or(r.MaxEffort, maxEffort))
}

func (r *Rule) givens() (fewest, most int) {
	return cmp.Or(r.MinGivens, sudoku.FewestGivens), cmp.Or(r.MaxGivens, maxRuleGivens)
}

func (r *Rule) validate() error {
	if lowest, highest := r.ratings(); lowest > highest {
		return fmt.Errorf("no rating is both at least %s and at most %s", lowest, highest)
	}
	for _, effort := range []float64{r.MinEffort, r.MaxEffort} {
		if effort != 0 && !(effort >= 0.01 && effort <= maxEffort) {
			return fmt.Errorf("effort runs from 0.01 to %d, not %g", maxEffort, effort)
		}
	}
	if least, most := r.efforts(); least > most {
		return errors.New("the least effort is above the most")
	}
	if fewest, most := r.givens(); fewest < sudoku.FewestGivens || most > maxRuleGivens || fewest > most {
		return fmt.Errorf("givens must be a range within %d to %d, not %d to %d", sudoku.FewestGivens, maxRuleGivens, fewest, most)
	}
	if len(r.Sources) > maxSourcesInFilter {
		return fmt.Errorf("a rule names at most %d sources", maxSourcesInFilter)
	}
	for _, source := range r.Sources {
		if err := checkLine("sources", source, store.MaxSourceName); err != nil {
			return err
		}
	}
	return nil
}

// ParseRule reads a rule under the names of a filter. Its errors are InvalidErrors.
func ParseRule(values url.Values) (*Rule, error) {
	f, err := ParseFilter(values)
	return &Rule{f.Level, f.MinRating, f.MaxRating, f.MinEffort, f.MaxEffort, f.MinGivens, f.MaxGivens, f.Symmetry, f.Sources}, err
}

// Filter chooses the catalogue's puzzles that fit the rule.
func (r *Rule) Filter() Filter {
	return Filter{
		Level: r.Level, MinRating: r.MinRating, MaxRating: r.MaxRating, MinEffort: r.MinEffort, MaxEffort: r.MaxEffort,
		MinGivens: r.MinGivens, MaxGivens: r.MaxGivens, Symmetry: r.Symmetry, Sources: r.Sources,
	}
}

// stock chooses those of them that may still be planned.
func (r *Rule) stock() Filter {
	f := r.Filter()
	f.exact, f.unused = true, true
	return f
}

// Admits reports whether a graded puzzle fits the rule, its sources aside. A nil rule admits none.
func (r *Rule) Admits(p Puzzle) bool {
	if r == nil {
		return false
	}
	lowest, highest := r.ratings()
	least, most := r.efforts()
	fewestGivens, mostGivens := r.givens()
	rating, effort := p.Grade.Rating, storedEffort(p.Grade.Effort)
	return lowest <= rating && rating <= highest && least <= effort && effort <= most &&
		fewestGivens <= p.Givens && p.Givens <= mostGivens && (r.Symmetry == nil || p.Symmetries.Has(*r.Symmetry))
}

// covers reports whether every puzzle that fits inner surely fits r too.
func (r *Rule) covers(inner *Rule) bool {
	if r == nil || inner == nil {
		return r == inner
	}
	foreign := func(source string) bool { return !slices.Contains(r.Sources, source) }
	return spans((*Rule).ratings, r, inner) && spans((*Rule).efforts, r, inner) && spans((*Rule).givens, r, inner) &&
		(r.Symmetry == nil || inner.Symmetry != nil && *r.Symmetry == *inner.Symmetry) &&
		(len(r.Sources) == 0 || len(inner.Sources) > 0 && !slices.ContainsFunc(inner.Sources, foreign))
}

func (r *Rule) sameAs(other *Rule) bool { return r.covers(other) && other.covers(r) }

func spans[T cmp.Ordered](limits func(*Rule) (T, T), outer, inner *Rule) bool {
	low, high := limits(outer)
	innerLow, innerHigh := limits(inner)
	return low <= innerLow && innerHigh <= high
}

// String is the rule in words: "hard, 24 to 28 givens, rotate180".
func (r *Rule) String() string {
	if r == nil {
		return "no puzzle"
	}
	var parts []string
	if r.Level != nil {
		parts = append(parts, r.Level.String())
	}
	parts = appendRange(parts, "rated %s", r.MinRating, r.MaxRating)
	parts = appendRange(parts, "effort %s", r.MinEffort, r.MaxEffort)
	parts = appendRange(parts, "%s givens", r.MinGivens, r.MaxGivens)
	if r.Symmetry != nil {
		parts = append(parts, "symmetry "+r.Symmetry.String())
	}
	if len(r.Sources) > 0 {
		parts = append(parts, "from "+strings.Join(r.Sources, " or "))
	}
	return cmp.Or(strings.Join(parts, ", "), "any puzzle")
}

func appendRange[T comparable](parts []string, format string, low, high T) []string {
	var none T
	var words string
	switch {
	case low == none && high == none:
		return parts
	case high == none:
		words = fmt.Sprintf("at least %v", low)
	case low == none:
		words = fmt.Sprintf("at most %v", high)
	default:
		words = fmt.Sprintf("%v to %v", low, high)
	}
	return append(parts, fmt.Sprintf(format, words))
}
