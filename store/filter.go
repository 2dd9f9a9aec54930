package store

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Filter chooses puzzles. A zero field chooses all; any condition on the grade leaves out the ungraded.
type Filter struct {
	MinRating, MaxRating int16 // tenths
	MinEffort, MaxEffort int16 // hundredths
	MinGivens, MaxGivens int
	// Symmetries holds the bits that must all be set. Asymmetric asks for none to be.
	Symmetries uint8
	Asymmetric bool
	Minimal    *bool
	// Technique is anywhere on the path; Hardest is its peak.
	Technique, Hardest *int16
	// TechniqueFloor is a rating that every puzzle with those techniques reaches. It only shortens the search.
	TechniqueFloor int16
	// Sources names sources, of which one will do.
	Sources []string
	// Exact leaves out lower bounds.
	Exact bool
	// Unused leaves out what is planned or was published in any series.
	Unused bool
}

// replan, as a query's first argument, has Postgres plan it afresh. A plan that was kept from when
// the catalogue was small, or from another filter, could scan all of it.
const replan = pgx.QueryExecModeDescribeExec

func (f Filter) needsGrade() bool {
	return f.MinRating != 0 || f.MaxRating != 0 || f.MinEffort != 0 || f.MaxEffort != 0 ||
		f.Technique != nil || f.Hardest != nil || f.Exact
}

// techniques lists the techniques that must be on the path.
func (f Filter) techniques() []int16 {
	var techniques []int16
	for _, technique := range []*int16{f.Technique, f.Hardest} {
		if technique != nil {
			techniques = append(techniques, *technique)
		}
	}
	return techniques
}

// conditions is the parts of a WHERE clause on the alias p. Only numbers and booleans are ever
// written into them, where the planner can see them; text goes in parameters.
type conditions []string

func (c *conditions) add(wanted bool, format string, values ...any) {
	if wanted {
		*c = append(*c, fmt.Sprintf(format, values...))
	}
}

func (c conditions) String() string {
	if len(c) == 0 {
		return "true"
	}
	return strings.Join(c, " AND ")
}

// shelfConditions is the part of the filter that shelf_counts can answer too.
func (f Filter) shelfConditions() conditions {
	var c conditions
	c.add(f.needsGrade(), "%s", f.gradedCondition())
	c.add(f.MinRating != 0, "p.rating >= %d", f.MinRating)
	c.add(f.MaxRating != 0, "p.rating <= %d", f.MaxRating)
	c.add(f.MinGivens != 0, "p.givens >= %d", f.MinGivens)
	c.add(f.MaxGivens != 0, "p.givens <= %d", f.MaxGivens)
	c.add(f.Symmetries != 0, "p.symmetries & %[1]d = %[1]d", f.Symmetries)
	c.add(f.Asymmetric, "p.symmetries = 0")
	if f.Minimal != nil {
		c.add(true, "p.minimal = %t", *f.Minimal)
	}
	return c
}

// gradedCondition holds for every puzzle that has the filter's techniques.
func (f Filter) gradedCondition() string {
	return fmt.Sprintf("p.rating BETWEEN %d AND %d", f.TechniqueFloor, ungradedRating-1)
}

// conditionsButSources is all of the filter that can be worded without asking the database.
func (f Filter) conditionsButSources() conditions {
	c := f.shelfConditions()
	for _, technique := range f.techniques() {
		c = append(c, hasTechnique(technique))
	}
	c.add(f.MinEffort != 0, "p.effort >= %d", f.MinEffort)
	c.add(f.MaxEffort != 0, "p.effort <= %d", f.MaxEffort)
	c.add(f.Exact, "p.rating_exact")
	if f.Hardest != nil {
		c.add(true, "p.hardest = %d", *f.Hardest)
	}
	// A scalar subquery is always a probe, where EXISTS might be planned as a hash of the whole table.
	c.add(f.Unused, "(SELECT true FROM publications used WHERE used.canonical = p.canonical LIMIT 1) IS NULL")
	return c
}

// hasTechnique is spelt as the partial indexes are, so that the planner matches them.
func hasTechnique(technique int16) string {
	return fmt.Sprintf("p.techniques & '%d'::bigint <> 0", int64(1)<<technique)
}

func seenIn(sourceKeys []int32) string {
	return fmt.Sprintf("(SELECT true FROM sightings seen WHERE seen.puzzle_key = p.key AND seen.source_key = ANY (%s) LIMIT 1) IS NOT NULL",
		integerArray(sourceKeys))
}

func integerArray(numbers []int32) string {
	text := []byte("'{")
	for i, number := range numbers {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, int64(number), 10)
	}
	return string(text) + "}'::integer[]"
}
