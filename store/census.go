package store

import (
	"context"
	"fmt"
	"math"

	"github.com/jackc/pgx/v5"
)

// census is what the counts say about one filter.
type census struct {
	filter Filter
	// conditions is the whole filter.
	conditions conditions
	// total counts the catalogue, and onShelves the puzzles on shelves that the filter allows.
	total, onShelves int64
	// aboveFloor counts the puzzles that are rated high enough to have the filter's technique.
	aboveFloor int64
	lastKey    int32
	// Each of these holds the lanes that have a puzzle on such a shelf.
	byRating, byGivens, byShape, byLevel []lane

	bySource      []lane
	withTechnique map[int16]int64
}

// The kinds of row that the census's query returns.
const (
	ratingRow = iota
	givensRow
	shapeRow
	levelRow
	techniqueRow
	sourceRow
	lastKeyRow
)

type censusRow struct {
	Kind          int
	Prefix, Value int32
	Size, Allowed int64
}

func takeCensus(ctx context.Context, db querier, f Filter) (*census, error) {
	rows, err := collect(ctx, db, pgx.RowToStructByPos[censusRow], fmt.Sprintf(`
		SELECT CASE WHEN rating IS NOT NULL THEN %d WHEN givens IS NOT NULL THEN %d WHEN minimal IS NOT NULL THEN %d ELSE %d END,
			coalesce(level, symmetries, 0), coalesce(rating, givens, minimal::integer, 0),
			sum(puzzles), sum(CASE WHEN %s THEN puzzles ELSE 0 END)
		FROM shelf_counts p GROUP BY GROUPING SETS ((rating), (level, givens), (symmetries, minimal), (level))
		UNION ALL SELECT %d, 0, technique, sum(puzzles), 0 FROM technique_counts WHERE technique = ANY ($1) GROUP BY technique
		UNION ALL SELECT %d, 0, key, puzzles, 0 FROM sources JOIN source_counts ON source_key = key WHERE name = ANY ($2)
		UNION ALL SELECT %d, 0, coalesce(max(key), 0), 0, 0 FROM puzzles
		ORDER BY 1, 2, 3`,
		ratingRow, givensRow, shapeRow, levelRow, f.shelfConditions(), techniqueRow, sourceRow, lastKeyRow),
		replan, f.techniques(), f.Sources)
	if err != nil {
		return nil, err
	}
	c := &census{filter: f, withTechnique: map[int16]int64{}}
	shelfLanes := [...]*[]lane{ratingRow: &c.byRating, givensRow: &c.byGivens, shapeRow: &c.byShape, levelRow: &c.byLevel}
	for i, row := range rows {
		next := lane{prefix: row.Prefix, low: row.Value, high: row.Value, size: row.Size, follows: i > 0 && rows[i-1].Allowed > 0}
		switch {
		case row.Kind == lastKeyRow:
			c.lastKey = row.Value
		case row.Kind == techniqueRow:
			c.withTechnique[int16(row.Value)] = row.Size
		case row.Kind == sourceRow && row.Size > 0:
			c.bySource = append(c.bySource, next)
		case row.Allowed > 0:
			*shelfLanes[row.Kind] = append(*shelfLanes[row.Kind], next)
		}
		if row.Kind == ratingRow && row.Value >= int32(f.TechniqueFloor) && row.Value != ungradedRating {
			c.aboveFloor += row.Size
		}
		if row.Kind == levelRow {
			c.total += row.Size
			c.onShelves += row.Allowed
		}
	}
	c.conditions = f.conditionsButSources()
	if len(f.Sources) > 0 {
		c.conditions = append(c.conditions, seenIn(c.sourceKeys()))
	}
	return c, nil
}

func (c *census) sourceKeys() []int32 {
	keys := make([]int32, len(c.bySource))
	for i, source := range c.bySource {
		keys[i] = source.low
	}
	return keys
}

// expected guesses how many puzzles match, taking techniques and sources to be independent of
// shelves. It is 0 only if none can.
func (c *census) expected() int64 {
	if c.onShelves == 0 {
		return 0
	}
	matches := float64(c.onShelves)
	for _, technique := range c.filter.techniques() {
		matches *= float64(c.withTechnique[technique]) / float64(c.aboveFloor)
	}
	if len(c.filter.Sources) > 0 {
		matches *= min(1, float64(path{lanes: c.bySource}.size())/float64(c.total))
	}
	return int64(math.Ceil(matches))
}

// counted returns the number of matches, if the counts alone can tell it.
func (c *census) counted() (matches int64, known bool) {
	if c.expected() == 0 {
		return 0, true
	}
	for _, p := range c.paths() {
		if p.holdsEachMatchOnce() {
			return p.size(), true
		}
	}
	return 0, false
}
