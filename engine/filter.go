package engine

import (
	"cmp"
	"net/url"
	"strconv"

	"github.com/sudokudb/sudokudb/engine/grade"
	"github.com/sudokudb/sudokudb/engine/sudoku"
	"github.com/sudokudb/sudokudb/store"
)

// Filter chooses puzzles. A zero field chooses all; any condition on the grade leaves out the ungraded.
type Filter struct {
	Level                *grade.Level
	MinRating, MaxRating grade.Rating
	MinEffort, MaxEffort float64
	MinGivens, MaxGivens int
	// Symmetry matches every puzzle that has it, whatever others it has. NoSymmetry matches those with none.
	Symmetry *sudoku.Symmetry
	Minimal  *bool
	// Technique is anywhere on the path; Hardest is its peak.
	Technique, Hardest *grade.Technique
	// Sources names sources, of which one will do.
	Sources []string

	// exact leaves out lower bounds, and unused what any series has planned or published. Visitors
	// must not be able to ask for unused, which would show what is to come.
	exact, unused bool
}

// FilterParameter is a name that ParseFilter reads.
type FilterParameter struct{ Name, Help string }

// FilterParameters lists what ParseFilter reads. A command's flags are the same, with hyphens.
func FilterParameters() []FilterParameter {
	return []FilterParameter{
		{"level", "easy, medium, hard, expert, diabolical or extreme"},
		{"min_rating", "lowest rating"},
		{"max_rating", "highest rating"},
		{"min_effort", "least effort"},
		{"max_effort", "most effort"},
		{"min_givens", "fewest givens"},
		{"max_givens", "most givens"},
		{"symmetry", "none, rotate180, rotate90, mirror, flip, diagonal, antidiagonal or dihedral"},
		{"minimal", "true or false: whether every given is needed"},
		{"technique", "a technique anywhere on the path, such as x-wing"},
		{"hardest", "the technique of the hardest step"},
		{"source", "the name of a source"},
	}
}

// ParseFilter reads a filter from a query string or a form. It takes an empty value for none, and
// passes over other names. Its errors are InvalidErrors.
func ParseFilter(values url.Values) (Filter, error) {
	r := &reader{values: values}
	f := Filter{
		Level:     optional(r, "level", grade.ParseLevel),
		Symmetry:  optional(r, "symmetry", sudoku.ParseSymmetry),
		Minimal:   optional(r, "minimal", parseBool),
		Technique: optional(r, "technique", grade.ParseTechnique),
		Hardest:   optional(r, "hardest", grade.ParseTechnique),
		Sources:   r.sources("source"),
	}
	lowest, highest := r.span("rating", grade.MaxRating.Float(), 10)
	f.MinRating, f.MaxRating = grade.Rating(lowest), grade.Rating(highest)
	lowest, highest = r.span("effort", maxEffort, 100)
	f.MinEffort, f.MaxEffort = float64(lowest)/100, float64(highest)/100
	f.MinGivens, f.MaxGivens = r.span("givens", sudoku.Cells, 1)
	return f, r.err
}

const maxEffort = 300

// Values returns what ParseFilter reads as this filter.
func (f Filter) Values() url.Values {
	values := url.Values{}
	set := func(name string, present bool, text func() string) {
		if present {
			values.Set(name, text())
		}
	}
	number := func(name string, n float64) {
		set(name, n != 0, func() string { return strconv.FormatFloat(n, 'f', -1, 64) })
	}
	set("level", f.Level != nil, func() string { return f.Level.String() })
	set("min_rating", f.MinRating != 0, f.MinRating.String)
	set("max_rating", f.MaxRating != 0, f.MaxRating.String)
	number("min_effort", f.MinEffort)
	number("max_effort", f.MaxEffort)
	number("min_givens", float64(f.MinGivens))
	number("max_givens", float64(f.MaxGivens))
	set("symmetry", f.Symmetry != nil, func() string { return f.Symmetry.String() })
	set("minimal", f.Minimal != nil, func() string { return strconv.FormatBool(*f.Minimal) })
	set("technique", f.Technique != nil, func() string { return f.Technique.String() })
	set("hardest", f.Hardest != nil, func() string { return f.Hardest.String() })
	for _, source := range f.Sources {
		values.Add("source", source)
	}
	return values
}

// ratings narrows the rating range to the level. A 0 is no limit.
func (f Filter) ratings() (lowest, highest grade.Rating) {
	if f.Level == nil {
		return f.MinRating, f.MaxRating
	}
	lowest, highest = f.Level.Range()
	return max(lowest, f.MinRating), min(highest, cmp.Or(f.MaxRating, highest))
}

func (f Filter) stored() store.Filter {
	lowest, highest := f.ratings()
	stored := store.Filter{
		MinRating: int16(lowest), MaxRating: int16(highest),
		MinEffort: storedEffort(f.MinEffort), MaxEffort: storedEffort(f.MaxEffort),
		MinGivens: f.MinGivens, MaxGivens: f.MaxGivens,
		Minimal: f.Minimal, Sources: f.Sources, Exact: f.exact, Unused: f.unused,
	}
	if f.Symmetry != nil {
		stored.Symmetries, stored.Asymmetric = uint8(f.Symmetry.Set()), *f.Symmetry == sudoku.NoSymmetry
	}
	stored.Technique, stored.Hardest = storedTechnique(f.Technique), storedTechnique(f.Hardest)
	if technique := cmp.Or(f.Hardest, f.Technique); technique != nil {
		floor, _ := technique.Range()
		stored.TechniqueFloor = int16(floor)
	}
	return stored
}

func storedTechnique(t *grade.Technique) *int16 {
	if t == nil {
		return nil
	}
	return new(int16(*t))
}
